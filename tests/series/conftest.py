from pathlib import Path

import pytest

from climcheck.series.store import SeriesStore


@pytest.fixture(scope="session")
def files(shared_data):
    return shared_data / "series"


@pytest.fixture(scope="session")
def added(files, tmp_path_factory):
    store = SeriesStore(tmp_path_factory.mktemp("series"))
    return store, {Path(each.origin).name: each for each in store.add([files])}


@pytest.fixture(scope="session")
def full(added):
    """A store with every reference file in it. Do not change it."""
    return added[0]


@pytest.fixture
def store(tmp_path):
    return SeriesStore(tmp_path / "home")
