"""Agreement between raters. A figure that is undefined is None.

A tally has a row for each item and a column for each category, and counts the raters.
"""

import numpy as np

from climcheck.stats.bootstrap import Counts, Floats


def observed_agreement(tally: Counts) -> float | None:
    """The chance that two raters of an item agree, as a mean over the items."""
    tally = _rated_twice(tally)
    return float(_agreeing(tally).mean()) if len(tally) else None


def cohen_kappa(first: Counts, second: Counts) -> float | None:
    """From two raters' categories for the same items."""
    if not len(first):
        return None
    size = int(max(first.max(), second.max())) + 1
    expected = np.bincount(first, minlength=size) @ np.bincount(second, minlength=size)
    return _beyond_chance((first == second).mean(), float(expected) / len(first) ** 2)


def fleiss_kappa(tally: Counts) -> float | None:
    """Items may have different numbers of raters. Each item weighs the same."""
    tally = _rated_twice(tally)
    if not len(tally):
        return None
    shares = (tally / tally.sum(1, keepdims=True)).mean(0)
    return _beyond_chance(_agreeing(tally).mean(), shares @ shares)


def krippendorff_alpha(tally: Counts) -> float | None:
    """For categories with no order."""
    tally = _rated_twice(tally)
    if not len(tally):
        return None
    observed = np.average(_agreeing(tally), weights=tally.sum(1))
    return _beyond_chance(observed, _agreeing(tally.sum(0, keepdims=True))[0])


def spearman(first: Floats, second: Floats) -> float | None:
    # A value's summed signs against all the others are its centred rank, with ties averaged.
    return _cosine(_signs(first).sum(1), _signs(second).sum(1))


def kendall(first: Floats, second: Floats) -> float | None:
    """Tau-b, which allows for ties."""
    return _cosine(_signs(first), _signs(second))


def _rated_twice(tally: Counts) -> Counts:
    rated: Counts = tally[tally.sum(1) > 1]
    return rated


def _agreeing(tally: Counts) -> Floats:
    raters = tally.sum(1)
    shares: Floats = (tally * (tally - 1)).sum(1) / (raters * (raters - 1))
    return shares


def _beyond_chance(observed: float, expected: float) -> float | None:
    return float((observed - expected) / (1 - expected)) if expected < 1 else None


def _signs(values: Floats) -> Floats:
    return np.sign(values[:, None] - values)


def _cosine(first: Floats, second: Floats) -> float | None:
    scale = np.sqrt((first**2).sum() * (second**2).sum())
    return float((first * second).sum() / scale) if scale else None
