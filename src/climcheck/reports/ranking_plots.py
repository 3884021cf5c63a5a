"""What the macros in ranking_plots.html draw."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from climcheck.ranking.ranking import Ranking, Rating

MAX_MATRIX_SYSTEMS = 20


@dataclass(frozen=True)
class RatingsPlot:
    """For the `ratings_plot` macro. Its axis runs from `low` to `high`."""

    ratings: Sequence[Rating]
    low: float
    high: float
    ticks: range

    def x(self, rating: float) -> str:
        return f"{(rating - self.low) / (self.high - self.low):.2%}"


def ratings_plot(ranking: Ranking, *same_axis: Ranking) -> RatingsPlot:
    """The axis also spans the rankings in `same_axis`, so that their plots can be compared."""
    ratings = [rating for each in (ranking, *same_axis) for rating in each.ratings]
    low = min(rating.low for rating in ratings) - 1
    high = max(rating.high for rating in ratings) + 1
    least = max((high - low) / 5, 1)
    power = 10 ** math.floor(math.log10(least))
    step = next(size * power for size in (1, 2, 5, 10) if size * power >= least)
    ticks = range(math.ceil(low / step) * step, math.floor(high) + 1, step)
    return RatingsPlot(ranking.ratings, low, high, ticks)


@dataclass(frozen=True)
class Meeting:
    """The record of a row's system against a column's."""

    wins: int
    ties: int
    losses: int

    @property
    def rate(self) -> float:
        return (self.wins + self.ties / 2) / (self.wins + self.ties + self.losses)


@dataclass(frozen=True)
class WinMatrix:
    """For the `win_matrix` macro. It shows the best `systems` of the `total`."""

    systems: Sequence[str]
    total: int
    meetings: dict[tuple[str, str], Meeting]


def win_matrix(ranking: Ranking) -> WinMatrix:
    meetings = {}
    for pair in ranking.pairs:
        if pair.wins + pair.ties + pair.losses:
            meetings[pair.system, pair.other] = Meeting(pair.wins, pair.ties, pair.losses)
            meetings[pair.other, pair.system] = Meeting(pair.losses, pair.ties, pair.wins)
    systems = [rating.system for rating in ranking.ratings]
    return WinMatrix(systems[:MAX_MATRIX_SYSTEMS], len(systems), meetings)
