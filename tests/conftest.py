import os
import socket
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")

pytest_plugins = ["quick"]


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the reference data (../shared/data) is not here")
    return folder


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep each test away from the user's own library and settings."""
    for name in os.environ:
        if name.startswith("CLIMCHECK_") and not name.startswith(
            ("CLIMCHECK_CACHE", "CLIMCHECK_TEST_")
        ):
            monkeypatch.delenv(name)
    folder = tmp_path / "home"
    monkeypatch.setenv("CLIMCHECK_HOME", str(folder))
    return folder


@pytest.fixture
def desk(home):
    from climcheck.desk.desk import Desk
    from climcheck.settings import load_settings

    return Desk(load_settings())


@pytest.fixture
def library(desk):
    return desk.library


@pytest.fixture
def add_corpus(library, tmp_path):
    """Store and embed texts as a corpus, one record each."""
    from samples import write_records

    def add(name, *texts, standing="assessment", **fields):
        path = write_records(tmp_path / f"{name}.jsonl", *texts, **fields)
        addition = library.add(name, [path], standing)
        library.embed(name)
        return addition

    return add


@pytest.fixture
def words_only(monkeypatch):
    """The user's corpora are not embedded, which spares a model."""
    monkeypatch.setattr("climcheck.library.library.embed_corpus", lambda *_: 0)


@pytest.fixture
def no_outside_host(monkeypatch):
    """As on a machine with no network, no host is known but this one."""
    real = socket.getaddrinfo

    def resolve(host, *rest, **named):
        if host != "127.0.0.1":
            raise socket.gaierror(socket.EAI_NONAME, "not known")
        return real(host, *rest, **named)

    monkeypatch.setattr(socket, "getaddrinfo", resolve)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", report.longrepr[2]
    return report
