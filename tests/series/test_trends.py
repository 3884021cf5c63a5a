import random

import pytest

from climcheck.series.trends import fit_trend, student_t


def noisy(chance, memory, length, slope=0.02):
    years, weather = {}, 0.0
    for year in range(-20, length):
        weather = memory * weather + chance.gauss(0, 0.1)
        years[year] = slope * year + weather
    return fit_trend(years, 0, length - 1)


@pytest.mark.parametrize(("freedom", "tabled"), [(1, 12.706), (4, 2.776), (10, 2.228), (60, 2.0)])
def test_student_t_matches_the_tables(freedom, tabled):
    assert student_t(freedom) == pytest.approx(tabled, abs=0.003)


def test_a_straight_line_has_no_margin():
    trend = fit_trend({2000: 1, 2001: 3, 2003: 7, 2010: 0}, 1990, 2005)
    assert (trend.first, trend.last, trend.sign) == (2000, 2003, 1)
    assert (trend.slope, trend.margin) == pytest.approx((2, 0), abs=1e-6)
    assert fit_trend({2000: 1, 2001: 2}, 2000, 2001) is None


@pytest.mark.parametrize("memory", [0, 0.6])
def test_the_interval_holds_the_true_slope_though_years_resemble_each_other(memory):
    chance = random.Random(1)
    trends = [noisy(chance, memory, 50) for _ in range(300)]
    held = sum(abs(trend.slope - 0.02) <= trend.margin for trend in trends) / len(trends)
    assert 0.9 <= held <= 0.99


def test_a_rise_that_speeds_up_is_not_taken_for_noise():
    chance, level, years = random.Random(1), 0.0, {}
    for year in range(30):
        years[year] = level = level + 0.5 * year + chance.gauss(0, 1)
    trend = fit_trend(years, 0, 29)
    assert abs(trend.slope - 7.5) < trend.margin < 1
