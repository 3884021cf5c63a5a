"""Estimates a sentence's vector as a sum over its words, far faster than the embedder gives it.

The words' vectors are fitted to sentences of the same corpus that the embedder has read.
"""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from climcheck.encoders.encoders import DIMENSIONS, Vectors, in_eight_bits, unit

WORDS = 5000  # The commonest. The search by words finds the rest.
STEM_LETTERS = 7
LENGTH_DAMPING = 1.4  # Longer sentences have longer sums, and count for less in the fit.
RIDGE = 0.05


class WordVectors:
    def __init__(self, sentences: Sequence[str], vectors: Vectors) -> None:
        counts = Counter(stem for sentence in sentences for stem in _stems(sentence))
        self._rows = {stem: row for row, (stem, _) in enumerate(counts.most_common(WORDS), 1)}
        together = np.eye(len(self._rows) + 1, dtype=np.float32) * np.float32(RIDGE)
        sums = np.zeros((len(together), DIMENSIONS), np.float32)
        for sentence, vector in zip(sentences, vectors, strict=True):
            rows = self._rows_of(sentence)
            weight = len(rows) ** -LENGTH_DAMPING
            together[np.ix_(rows, rows)] += weight
            sums[rows] += weight**0.5 * unit(vector)
        self._table = np.linalg.solve(together, sums)

    def estimate(self, sentences: Sequence[str]) -> Vectors:
        sums = [self._table[self._rows_of(sentence)].sum(axis=0) for sentence in sentences]
        return in_eight_bits(sums)

    def _rows_of(self, sentence: str) -> list[int]:
        """Every sentence has row 0, so that one with no known word still has a direction."""
        return [0, *(self._rows[stem] for stem in _stems(sentence) if stem in self._rows)]


def _stems(sentence: str) -> list[str]:
    return list(dict.fromkeys(word[:STEM_LETTERS] for word in re.findall(r"\w+", sentence.lower())))
