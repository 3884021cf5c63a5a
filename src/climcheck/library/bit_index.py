"""Finds near vectors among more than can each be compared in full."""

import numpy as np
from numpy.typing import NDArray

from climcheck.encoders.encoders import Vectors, unit

SHORTLIST = 4000
_ROWS_AT_ONCE = 32_768  # Their bits stay in the processor's cache.


class BitIndex:
    """One bit for each number of each vector: whether it is above that number's mean."""

    def __init__(self, matrix: Vectors) -> None:
        self._matrix = matrix
        self._centre = matrix[:: 1 + len(matrix) // _ROWS_AT_ONCE].mean(axis=0).astype(np.int8)
        self._blocks = [
            self._bits(matrix[start : start + _ROWS_AT_ONCE])
            for start in range(0, len(matrix), _ROWS_AT_ONCE)
        ]

    def nearest(self, vector: Vectors, limit: int) -> list[int]:
        """The best rows by cosine, among those that share most bits with the vector."""
        bits = self._bits(vector[None])
        apart = np.concatenate(
            [np.bitwise_count(block ^ bits).sum(axis=0, dtype=np.uint16) for block in self._blocks]
        )
        farthest = np.searchsorted(np.bincount(apart).cumsum(), SHORTLIST)
        rows = np.flatnonzero(apart <= farthest)
        rows = rows[np.argsort(apart[rows], kind="stable")[:SHORTLIST]]
        cosines = np.einsum("ij,j->i", unit(self._matrix[rows]), unit(vector))
        best: list[int] = rows[np.argsort(-cosines, kind="stable")[:limit]].tolist()
        return best

    def _bits(self, vectors: Vectors) -> NDArray[np.uint64]:
        return np.packbits(vectors > self._centre, axis=1).view(np.uint64).T.copy()
