import numpy as np

from climcheck.encoders.encoders import DIMENSIONS
from climcheck.library.dense import DenseIndex
from climcheck.library.passages import Prominence


def test_a_sketch_finds_what_exact_search_finds_among_many_vectors():
    generator = np.random.default_rng(0)
    vectors = generator.integers(-60, 60, (20_000, 2, DIMENSIONS), np.int8)
    query = generator.integers(-60, 60, DIMENSIONS, np.int8)
    vectors[::2000, 1] += query
    embedded = [(number, Prominence.BODY, each.tobytes()) for number, each in enumerate(vectors)]
    sketched = DenseIndex(embedded, exact_rows=0)
    found = sketched.search(query, 10, prominent=False)
    assert found == DenseIndex(embedded).search(query, 10, prominent=False)
    assert sorted(found) == [(number, 1) for number in range(0, 20_000, 2000)]
    assert sketched.search(query, 10, prominent=True) == []


def test_a_tier_with_fewer_vectors_than_are_asked_for():
    vector = np.ones(DIMENSIONS, np.int8)
    index = DenseIndex([(7, Prominence.HEADLINE, vector.tobytes())], exact_rows=0)
    assert index.search(vector, 80, prominent=True) == [(7, 0)]
