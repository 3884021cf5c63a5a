"""Precision, recall and F1 from confusion matrices, one or a whole stack at a time.

A matrix has a row for each true class, and a column for each answer: the same classes, and then
one for no answer.
"""

from typing import NamedTuple

import numpy as np

from climcheck.stats.bootstrap import Counts, Floats


class Measures(NamedTuple):
    precision: Floats
    recall: Floats
    f1: Floats


def confusion(truths: Counts, answers: Counts, classes: int) -> Counts:
    """Count pairs of class numbers. The number `classes` means no answer."""
    cells = np.bincount(truths * (classes + 1) + answers, minlength=classes * (classes + 1))
    return cells.reshape(classes, classes + 1)


def answered_only(matrix: Counts) -> Counts:
    answered = matrix.copy()
    answered[..., -1] = 0
    return answered


def accuracy(matrix: Counts) -> Floats:
    return _ratio(_hits(matrix).sum(-1), matrix.sum((-2, -1)), np.nan)


def per_class(matrix: Counts) -> Measures:
    """A measure with nothing to divide by is 0, as in scikit-learn."""
    hits, true, called = _hits(matrix), matrix.sum(-1), _called(matrix)
    return Measures(
        _ratio(hits, called, 0), _ratio(hits, true, 0), _ratio(2 * hits, true + called, 0)
    )


def macro(matrix: Counts) -> Measures:
    """The plain mean over the classes that occur as a truth or as an answer."""
    return _average(matrix, np.sign(matrix.sum(-1) + _called(matrix)))


def weighted(matrix: Counts) -> Measures:
    return _average(matrix, matrix.sum(-1))


def _average(matrix: Counts, weights: Counts) -> Measures:
    total = weights.sum(-1)
    return Measures(
        *(_ratio((part * weights).sum(-1), total, np.nan) for part in per_class(matrix))
    )


def _hits(matrix: Counts) -> Counts:
    return np.diagonal(matrix, axis1=-2, axis2=-1)


def _called(matrix: Counts) -> Counts:
    called: Counts = matrix[..., :-1].sum(-2)
    return called


def _ratio(top: Counts | Floats, bottom: Counts, undefined: float) -> Floats:
    return np.where(bottom > 0, top / np.maximum(bottom, 1), undefined)
