import numpy as np
import pytest

from climcheck.stats.resampling import numbered, resampled_cells


@pytest.mark.parametrize(
    ("items", "clustered", "clusters"),
    [(50, 0, 1), (30_000, 0, 1), (30, 30, 10), (9000, 9000, 40), (600, 300, 100)],
)
def test_counts_have_the_mean_and_covariance_of_drawing_clusters(items, clustered, clusters):
    random = np.random.default_rng(0)
    cells = random.choice(3, items, p=[0.7, 0.29, 0.01])
    labels = np.where(np.arange(items) < clustered, np.arange(items) % clusters, -1)
    units = numbered(np.where(labels < 0, clusters + np.arange(items), labels))[1]
    table = np.zeros((units.max() + 1, 4))
    np.add.at(table, (units, cells), 1)

    draws = np.array(list(resampled_cells(cells, 4, labels, 4000, random)))
    covariance = np.cov(table.T, bias=True) * len(table)
    assert len(draws) == 4000
    assert (abs(draws.mean(0) - table.sum(0)) <= 4 * np.sqrt(covariance.diagonal() / 4000)).all()
    assert np.cov(draws.T) == pytest.approx(covariance, rel=0.1, abs=0.02 * covariance.max())
    assert clustered or (draws.sum(1) == items).all()
