"""Bootstrap counts of cells, for items that come in clusters."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from climcheck.stats.bootstrap import Counts, Floats

_BATCH_ENTRIES = 40_000_000
_GATHERED_ITEMS = 4096
_CROWDED_CELL = 16


def resampled_cells(
    cells: Counts, size: int, clusters: Counts, rounds: int, random: np.random.Generator
) -> Iterator[Floats]:
    """For each round, draw clusters with replacement and count their items in `size` cells.

    An item whose cluster is -1 is a cluster alone. The order of the items does not matter.
    """
    alone = (clusters < 0) | (np.bincount(clusters + 1)[clusters + 1] == 1)
    lone_counts = np.bincount(cells[alone], minlength=size)
    filled, lone = np.flatnonzero(lone_counts), int(alone.sum())
    shares = lone_counts[filled] / max(lone, 1)
    order = np.argsort(cells[~alone])
    names, members = np.unique(clusters[~alone][order], return_inverse=True)
    shared_cells, shared = cells[~alone][order], len(names)

    batch = max(1, _BATCH_ENTRIES // max(shared, 4 * size))
    for done in range(0, rounds, batch):
        lone_draws = random.binomial(
            lone + shared, lone / (lone + shared), min(batch, rounds - done)
        )
        # The chance that one cluster is drawn 256 times is below 1e-500.
        weights = np.empty((len(lone_draws), shared), np.uint8)
        for row, draws in zip(weights, lone + shared - lone_draws, strict=True):
            row[:] = np.bincount(random.integers(max(shared, 1), size=draws), minlength=shared)
        totals = _weighted_counts(shared_cells, size, members, weights)
        for counts, draws in zip(totals, lone_draws, strict=True):
            if lone:
                # Lone items in one cell are alike, so one draw for each cell stands for them all.
                counts[filled] += random.multinomial(draws, shares)
            yield counts


def _weighted_counts(
    cells: Counts, size: int, members: Counts, weights: NDArray[np.uint8]
) -> Iterator[Floats]:
    """For each row of the clusters' weights, the weight in each cell. `cells` is sorted."""
    if len(cells) < _CROWDED_CELL * size:
        return (np.bincount(cells, row[members], size).astype(float) for row in weights)
    # Summing all rounds of a cell at once reads memory in order, and is several times as fast.
    by_cluster = np.ascontiguousarray(weights.T)
    totals = np.zeros((size, len(weights)), np.uint32)
    starts = np.union1d(
        np.flatnonzero(np.diff(cells)) + 1, np.arange(0, len(cells), _GATHERED_ITEMS)
    )
    for cell, part in zip(cells[starts], np.split(members, starts[1:]), strict=True):
        totals[cell] += by_cluster[part].sum(0, dtype=np.uint32)
    return (row.astype(float) for row in totals.T)
