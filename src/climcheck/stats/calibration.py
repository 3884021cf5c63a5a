"""Whether answers are right as often as their confidence says."""

from collections.abc import Sequence

import numpy as np

from climcheck.records import Record
from climcheck.stats.bootstrap import Counts, Share, share

BINS = 10


class Bin(Record):
    """The answers with a confidence from `start` up to `end`. The last bin includes 1."""

    start: float
    end: float
    confidence: float
    accuracy: Share


class CoveragePoint(Record):
    """What is left when answers under `threshold` are withheld."""

    threshold: float
    coverage: float
    accuracy: float


def reliability(confidences: Sequence[float], right: Sequence[bool]) -> tuple[Bin, ...]:
    """The bins that hold an answer."""
    places = np.minimum(_steps(confidences, BINS), BINS - 1)
    sizes, hits = np.bincount(places), np.bincount(places, right)
    sums = np.bincount(places, confidences)
    return tuple(
        Bin(
            start=place / BINS,
            end=(place + 1) / BINS,
            confidence=sums[place] / sizes[place],
            accuracy=share(int(hits[place]), int(sizes[place])),
        )
        for place in np.flatnonzero(sizes)
    )


def expected_calibration_error(bins: Sequence[Bin]) -> float:
    gaps = sum(abs(bin.accuracy.value - bin.confidence) * bin.accuracy.total for bin in bins)
    return gaps / sum(bin.accuracy.total for bin in bins)


def coverage_curve(
    confidences: Sequence[float], right: Sequence[bool], questions: int
) -> tuple[CoveragePoint, ...]:
    """A point for each threshold, in hundredths, that changes the answers; lowest first."""
    places = _steps(confidences, 100)
    sizes = np.bincount(places)
    kept = sizes[::-1].cumsum()[::-1]
    hits = np.bincount(places, right)[::-1].cumsum()[::-1]
    return tuple(
        CoveragePoint(
            threshold=place / 100,
            coverage=kept[place] / questions,
            accuracy=hits[place] / kept[place],
        )
        for place in np.flatnonzero(sizes)
    )


def _steps(confidences: Sequence[float], steps: int) -> Counts:
    # 0.29 * 100 falls just short of 29.
    return np.floor(np.round(np.multiply(confidences, steps), 9)).astype(np.int64)
