"""Who can be reached from whom, and PageRank."""

import numpy as np
from numpy.typing import NDArray

from climcheck.stats.bootstrap import Counts, Floats

Flags = NDArray[np.bool_]

DAMPING = 0.85
_TOLERANCE = 1e-14


def components(edges: Flags) -> Counts:
    """Label the strongly connected parts of an adjacency matrix, in order of their first nodes."""
    labels = np.full(len(edges), -1)
    while (free := labels < 0).any():
        start = int(free.argmax())
        labels[_reached(edges.T, start, _reached(edges, start, free))] = labels.max() + 1
    return labels


def _reached(edges: Flags, start: int, allowed: Flags) -> Flags:
    front = np.arange(len(edges)) == start
    seen: Flags = front.copy()
    while front.any():
        front = edges[front].any(0) & allowed & ~seen
        seen |= front
    return seen


def pagerank(sources: Counts, targets: Counts, weights: Floats, graphs: Counts) -> Floats:
    """PageRank in many graphs at once. `graphs` numbers each node's graph, whose scores sum to 1.

    A node with no way out shares its score among all the nodes of its graph.
    """
    nodes = len(graphs)
    used = weights > 0
    sources, targets, weights = sources[used], targets[used], weights[used]
    flows = DAMPING * weights / np.bincount(sources, weights, nodes)[sources]
    sizes = np.bincount(graphs)
    scores: Floats = 1 / sizes[graphs]
    # The error shrinks by DAMPING or more with each step.
    for _ in range(int(np.log(_TOLERANCE) / np.log(DAMPING))):
        passed = np.bincount(targets, flows * scores[sources], nodes)
        before, scores = scores, passed + ((1 - np.bincount(graphs, passed)) / sizes)[graphs]
        if np.abs(scores - before).max() < _TOLERANCE:
            break
    return scores
