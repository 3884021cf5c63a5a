"""Search by meaning over a corpus's 8-bit sentence vectors."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from usearch.index import MetricKind, search

from climcheck.encoders.encoders import DIMENSIONS, Vectors
from climcheck.library.bit_index import BitIndex
from climcheck.library.passages import Prominence, SentenceKey

EXACT_ROWS = 200_000  # Past this many sentences, a search starts from their sketches.


@dataclass
class _Tier:
    vectors: bytearray = field(default_factory=bytearray)
    passage_ids: list[int] = field(default_factory=list)
    first_rows: list[int] = field(default_factory=list)
    sketch: BitIndex | None = None

    @property
    def matrix(self) -> Vectors:
        return np.frombuffer(self.vectors, np.int8).reshape(-1, DIMENSIONS)

    def nearest(self, vector: Vectors, limit: int) -> list[int]:
        if self.sketch:
            return self.sketch.nearest(vector, limit)
        limit = min(limit, len(self.matrix))
        rows: list[int] = search(
            self.matrix, vector, limit, MetricKind.Cos, exact=True
        ).keys.tolist()
        return rows


class DenseIndex:
    def __init__(
        self, embedded: Iterable[tuple[int, int, bytes]], exact_rows: int = EXACT_ROWS
    ) -> None:
        self._tiers = {True: _Tier(), False: _Tier()}
        for passage_id, prominence, vectors in embedded:
            tier = self._tiers[prominence >= Prominence.DIGEST]
            tier.passage_ids.append(passage_id)
            tier.first_rows.append(len(tier.vectors) // DIMENSIONS)
            tier.vectors += vectors
        for tier in self._tiers.values():
            if len(tier.matrix) > exact_rows:
                tier.sketch = BitIndex(tier.matrix)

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
        rows = tier.nearest(vector, limit)
        owners = [(bisect_right(tier.first_rows, row) - 1, row) for row in rows]
        return [(tier.passage_ids[owner], row - tier.first_rows[owner]) for owner, row in owners]
