"""Least-squares trends, with intervals that allow for one year's resemblance to the next."""

import math
from dataclasses import dataclass
from statistics import NormalDist, fmean, linear_regression

from climcheck.series.values import Years

FEWEST_YEARS = 3
_NORMAL = NormalDist().inv_cdf(0.975)
_SMALL_T = {1: 12.7062, 2: 4.3027, 3: 3.1824}


@dataclass(frozen=True, slots=True)
class Trend:
    """`slope` is per year, and `margin` is half of its 95% interval."""

    first: int
    last: int
    slope: float
    intercept: float
    margin: float

    @property
    def sign(self) -> int:
        """The direction, or 0 where the interval includes no change."""
        return sign(self.slope) if abs(self.slope) > self.margin else 0

    @property
    def length(self) -> int:
        return self.last - self.first + 1

    def at(self, year: float) -> float:
        return self.intercept + self.slope * year


def fit_trend(years: Years, first: int, last: int) -> Trend | None:
    times = sorted(year for year in years if first <= year <= last)
    if len(times) < FEWEST_YEARS:
        return None
    window = {year: years[year] for year in times}
    slope, intercept = linear_regression(times, list(window.values()))
    middle = fmean(times)
    margin = _spread(window) / math.sqrt(sum((year - middle) ** 2 for year in times))
    # A smooth series, such as an ice sheet's mass, leaves almost no independent years. Its slope is
    # no less certain than that of a random walk, whose variance is 6/5 of the mean step's. The
    # steps get a line of their own, or a rise that speeds up would count as noise that persists.
    steps = {year: window[year] - window[year - 1] for year in times if year - 1 in window}
    if len(steps) >= FEWEST_YEARS:
        margin = min(margin, _spread(steps) * math.sqrt(1.2 / len(steps)))
    return Trend(times[0], times[-1], slope, intercept, margin)


def _spread(years: Years) -> float:
    """t times the deviation from a line. With lag-one correlation r, n years are n(1-r)/(1+r)."""
    slope, intercept = linear_regression(list(years), list(years.values()))
    residuals = {year: value - intercept - slope * year for year, value in years.items()}
    squares = sum(residual**2 for residual in residuals.values())
    lagged = sum(residual * residuals.get(year + 1, 0) for year, residual in residuals.items())
    correlation = max(0.0, lagged / squares) if squares else 0.0
    freedom = max(1.0, len(residuals) * (1 - correlation) / (1 + correlation) - 2)
    return student_t(round(freedom)) * math.sqrt(squares / freedom)


def student_t(freedom: int) -> float:
    """The 97.5th percentile, by the Cornish-Fisher expansion."""
    z = _NORMAL
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    expanded = z + sum(term / freedom**power for power, term in enumerate(terms, 1))
    return _SMALL_T.get(freedom, expanded)


def sign(value: float) -> int:
    return (value > 0) - (value < 0)
