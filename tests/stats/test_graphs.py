import numpy as np
import pytest

from climcheck.stats.graphs import components, pagerank


def test_a_one_way_edge_does_not_join_two_parts():
    edges = np.zeros((5, 5), bool)
    edges[[0, 2, 2, 1, 3], [2, 0, 1, 3, 1]] = True
    assert components(edges).tolist() == [0, 1, 0, 1, 2]


def test_each_graph_has_its_own_pagerank():
    sources, targets = np.array([0, 2, 3]), np.array([1, 3, 2])
    scores = pagerank(sources, targets, np.array([1, 5, 0.5]), np.array([0, 0, 1, 1]))
    assert scores == pytest.approx([1 / 2.85, 1.85 / 2.85, 0.5, 0.5])
