"""Seeded percentile bootstrap, for statistics that depend only on a table of counts."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from climcheck.records import Record

Counts = NDArray[np.int64]
Floats = NDArray[np.float64]

RESAMPLES = 2000


class Estimate(Record):
    """A figure with its 95% interval."""

    value: float
    low: float
    high: float


class Share(Estimate):
    count: int
    total: int


def resampled(counts: Counts) -> Counts:
    """The table itself, then its resamples, along a new first axis.

    Drawing items with replacement is a multinomial draw over the cells, so neither the number of
    items nor their order matters.
    """
    total = int(counts.sum())
    filled = counts > 0
    tables = np.zeros((1 + RESAMPLES, *counts.shape), dtype=np.int64)
    tables[0] = counts
    tables[1:, filled] = np.random.default_rng(0).multinomial(
        total, counts[filled] / total, RESAMPLES
    )
    return tables


def estimate(values: Floats) -> Estimate:
    """Sum up a statistic of `resampled` tables, leaving out those where it is NaN."""
    value = float(values[0])
    low, high = np.nanpercentile(values, [2.5, 97.5])
    # Rare classes drop out of resamples, which can shift a macro average past its own value.
    return Estimate(value=value, low=min(value, float(low)), high=max(value, float(high)))


def share(count: int, total: int) -> Share:
    tables = resampled(np.array([count, total - count]))
    return Share(count=count, total=total, **dict(estimate(tables[:, 0] / total)))


def share_of(flags: Sequence[bool]) -> Share | None:
    return share(sum(flags), len(flags)) if flags else None
