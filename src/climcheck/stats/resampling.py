"""Bootstrap counts of cells, for items that come in clusters."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from climcheck.stats.bootstrap import Counts, Floats

_BATCH_BYTES = 80_000_000
_GATHERED_ITEMS = 4096
_CROWDED_CELL = 16
_MANY_ITEMS = 20_000


def numbered(keys: Counts) -> tuple[Counts, Counts]:
    """The distinct keys in order, and each key's place among them. No key is negative."""
    if keys.max(initial=0) > 4 * keys.size:
        return np.unique(keys, return_inverse=True)
    present = np.bincount(keys.ravel()) > 0
    return np.flatnonzero(present), (present.cumsum() - 1)[keys]


def resampled_cells(
    cells: Counts, size: int, clusters: Counts, rounds: int, random: np.random.Generator
) -> Iterator[Floats]:
    """For each round, draw clusters with replacement and count their items in `size` cells.

    An item whose cluster is -1 is a cluster alone. The order of the items does not matter.
    """
    alone = (clusters < 0) | (np.bincount(clusters + 1)[clusters + 1] == 1)
    lone_cells = np.sort(cells[alone])
    order = np.flatnonzero(~alone)[np.argsort(cells[~alone])]
    names, members = numbered(clusters[order])
    lone, shared = len(lone_cells), len(names)

    batch = max(1, _BATCH_BYTES // (2 * shared + 8 * size))
    for done in range(0, rounds, batch):
        draws = random.binomial(lone + shared, lone / (lone + shared), min(batch, rounds - done))
        parts = [_lone_counts(lone_cells, size, draws, random)] if lone else []
        if shared:
            # The chance that one cluster is drawn 256 times is below 1e-500.
            weights = np.empty((len(draws), shared), np.uint8)
            for row, drawn in zip(weights, lone + shared - draws, strict=True):
                row[:] = np.bincount(random.integers(shared, size=drawn), minlength=shared)
            parts.append(_weighted_counts(cells[order], size, members, weights))
        for counts in zip(*parts, strict=True):
            yield np.sum(counts, axis=0, dtype=float)


def _lone_counts(
    cells: Counts, size: int, draws: Counts, random: np.random.Generator
) -> Iterator[Counts]:
    """For each number in `draws`, the cells' counts of so many items drawn with replacement."""
    counts = np.bincount(cells, minlength=size)
    filled = np.flatnonzero(counts)
    # Poisson counts are multinomial given their sum, and much quicker to draw. Aim a little low,
    # and draw the rest one by one.
    least = int(draws.min())
    rate = (least - 4 * least**0.5) / len(cells) if least >= _MANY_ITEMS else 0
    table = np.zeros((size, len(draws)), np.uint32)
    for count in np.unique(counts[filled]) if rate else ():
        alike = filled[counts[filled] == count]
        table[alike] = _poisson(rate * count, len(alike) * len(draws), random).reshape(
            len(alike), -1
        )
    for start, wanted in zip(np.ascontiguousarray(table.T), draws, strict=True):
        drawn = int(start.sum())
        if drawn > wanted:
            start[:], drawn = 0, 0
        rest = cells[random.integers(len(cells), size=wanted - drawn)]
        yield start + np.bincount(rest, minlength=size)


def _poisson(mean: float, size: int, random: np.random.Generator) -> Counts:
    """Draws how often each value occurs and shuffles, in a third of NumPy's time."""
    reach = 9 * mean**0.5 + 12
    values = np.arange(max(int(mean - reach), 0), int(mean + reach))
    logs = np.append(0, np.log(mean / values[1:]).cumsum())
    chances = np.exp(logs - logs.max())
    drawn = np.repeat(values, random.multinomial(size, chances / chances.sum()))
    random.shuffle(drawn)
    return drawn


def _weighted_counts(
    cells: Counts, size: int, members: Counts, weights: NDArray[np.uint8]
) -> Iterator[Counts]:
    """For each row of the clusters' weights, the weight in each cell. `cells` is sorted."""
    if len(cells) < _CROWDED_CELL * size:
        return (np.bincount(cells, row[members], size) for row in weights)
    # Summing all rounds of a cell at once reads memory in order, and is several times as fast.
    by_cluster = np.ascontiguousarray(weights.T)
    totals = np.zeros((size, len(weights)), np.uint32)
    starts = np.union1d(
        np.flatnonzero(np.diff(cells)) + 1, np.arange(0, len(cells), _GATHERED_ITEMS)
    )
    for cell, part in zip(cells[starts], np.split(members, starts[1:]), strict=True):
        totals[cell] += by_cluster.take(part, axis=0).sum(0, dtype=np.uint32)
    return iter(np.ascontiguousarray(totals.T))
