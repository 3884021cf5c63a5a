import numpy as np
from pytest import approx

from climcheck.stats.classification import (
    accuracy,
    answered_only,
    confusion,
    macro,
    per_class,
    weighted,
)

# Class 2 is only ever an answer, class 3 never occurs, and the last column is no answer.
MATRIX = np.array([[3, 1, 0, 0, 2], [1, 2, 1, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 0, 0]])


def test_pairs_are_counted_with_a_column_for_no_answer():
    matrix = confusion(np.array([0, 0, 1, 1]), np.array([0, 2, 0, 0]), 2)
    assert matrix.tolist() == [[1, 0, 1], [2, 0, 0]]


def test_no_answer_lowers_recall_and_not_precision():
    precision, recall, f1 = per_class(MATRIX)
    assert precision == approx([3 / 4, 2 / 3, 0, 0])
    assert recall == approx([3 / 6, 2 / 4, 0, 0])
    assert f1 == approx([6 / 10, 4 / 7, 0, 0])
    assert accuracy(MATRIX) == 5 / 10
    assert accuracy(answered_only(MATRIX)) == 5 / 8


def test_macro_averages_the_classes_that_occur():
    assert macro(MATRIX) == approx(((3 / 4 + 2 / 3) / 3, 1 / 3, (6 / 10 + 4 / 7) / 3))


def test_weighted_averages_by_true_counts():
    assert weighted(MATRIX) == approx((0.6 * 3 / 4 + 0.4 * 2 / 3, 0.5, 0.6 * 0.6 + 0.4 * 4 / 7))


def test_a_stack_is_scored_matrix_by_matrix():
    scores = macro(np.stack([MATRIX, answered_only(MATRIX), MATRIX * 0])).f1
    assert scores[:2] == approx([(6 / 10 + 4 / 7) / 3, (6 / 8 + 4 / 7) / 3])
    assert np.isnan(scores[2])
