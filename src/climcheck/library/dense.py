"""Exact search by meaning over a corpus's 8-bit sentence vectors."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from usearch.index import MetricKind, search

from climcheck.encoders.encoders import DIMENSIONS, Vectors
from climcheck.library.passages import Prominence, SentenceKey


@dataclass
class _Tier:
    vectors: bytearray = field(default_factory=bytearray)
    passage_ids: list[int] = field(default_factory=list)
    first_rows: list[int] = field(default_factory=list)


class DenseIndex:
    def __init__(self, embedded: Iterable[tuple[int, int, bytes]]) -> None:
        self._tiers = {True: _Tier(), False: _Tier()}
        for passage_id, prominence, vectors in embedded:
            tier = self._tiers[prominence >= Prominence.DIGEST]
            tier.passage_ids.append(passage_id)
            tier.first_rows.append(len(tier.vectors) // DIMENSIONS)
            tier.vectors += vectors

    def vector(self, key: SentenceKey) -> Vectors | None:
        for tier in self._tiers.values():
            owner = bisect_right(tier.passage_ids, key[0]) - 1
            if owner >= 0 and tier.passage_ids[owner] == key[0]:
                start = (tier.first_rows[owner] + key[1]) * DIMENSIONS
                return np.frombuffer(tier.vectors, np.int8, DIMENSIONS, start)
        return None

    def search(self, vector: Vectors, limit: int, *, prominent: bool) -> list[SentenceKey]:
        """The nearest sentences, either of the summaries or of the rest."""
        tier = self._tiers[prominent]
        if not tier.vectors:
            return []
        matrix = np.frombuffer(tier.vectors, np.int8).reshape(-1, DIMENSIONS)
        found = search(matrix, vector, min(limit, len(matrix)), MetricKind.Cos, exact=True)
        owners = [(bisect_right(tier.first_rows, row) - 1, row) for row in found.keys.tolist()]
        return [(tier.passage_ids[owner], row - tier.first_rows[owner]) for owner, row in owners]
