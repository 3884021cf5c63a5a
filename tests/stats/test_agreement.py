import numpy as np
import pytest

from climcheck.stats import agreement


def test_alpha_allows_for_missing_ratings():
    # Of 7 pairable values, 4 and 3 in each category, one item holds a disagreement.
    tally = np.array([[3, 0], [1, 1], [0, 2], [1, 0]])
    assert agreement.krippendorff_alpha(tally) == pytest.approx(1 - (2 / 7) / (24 / 42))
    assert agreement.observed_agreement(tally) == pytest.approx(2 / 3)
    assert agreement.fleiss_kappa(tally) == pytest.approx(1 / 3)


def test_rank_correlations_allow_for_ties():
    first, second = np.array([1.0, 2, 2, 9]), np.array([1.0, 3, 2, 4])
    assert agreement.spearman(first, second) == pytest.approx(0.9**0.5)
    assert agreement.kendall(first, second) == pytest.approx(5 / 30**0.5)


def test_nothing_is_claimed_where_no_one_could_disagree():
    same = np.zeros(3, int)
    assert agreement.cohen_kappa(same, same) is None
    assert agreement.krippendorff_alpha(np.array([[2, 0]])) is None
    assert agreement.spearman(same, np.arange(3)) is None
