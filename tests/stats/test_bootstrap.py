import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from climcheck.stats.bootstrap import estimate, resampled, share


def test_resamples_keep_the_total_and_the_empty_cells():
    counts = np.array([[5, 0], [2, 9]])
    tables = resampled(counts)
    assert (tables[0] == counts).all()
    assert (tables.sum((1, 2)) == 16).all()
    assert not tables[:, 0, 1].any()
    assert (tables == resampled(counts)).all()


def test_a_large_sample_has_the_textbook_interval():
    result, margin = share(800, 1000), 1.96 * (0.8 * 0.2 / 1000) ** 0.5
    assert (result.low, result.high) == approx((0.8 - margin, 0.8 + margin), abs=0.003)


@given(st.integers(0, 10**6), st.integers(1, 10**6))
def test_a_share_lies_in_its_interval(hits, misses):
    result = share(hits, hits + misses)
    assert 0 <= result.low <= result.value <= result.high <= 1


def test_undefined_resamples_are_left_out():
    result = estimate(np.array([0.5, np.nan, 0.5]))
    assert (result.low, result.high) == (0.5, 0.5)
