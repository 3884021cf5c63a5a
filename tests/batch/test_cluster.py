"""A real Dask scheduler and two workers, each a process on loopback."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest
from distributed import Client
from samples import CORAL, GLACIERS, SEAS, climcheck, command, write_records

from climcheck.desk import cluster as clusters
from climcheck.desk.check import open_checker
from climcheck.errors import ClimcheckError, InputError
from climcheck.records import FactCheck

CLAIMS = ["2016 is the warmest year on record", SEAS, CORAL, "Glaciers are growing.", GLACIERS]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def until(condition):
    deadline = time.monotonic() + 300
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return value


class Dask:
    """The workers have a home of their own, as they would on other machines."""

    def __init__(self, folder, stack):
        self.home, self.scratch = folder / "workers-home", folder / "scratch"
        self._folder, self._stack = folder, stack
        details = folder / "scheduler.json"
        self._start("scheduler", "--port", "0", "--scheduler-file", details)
        self.client = stack.enter_context(Client(scheduler_file=details, timeout=300))
        self.address = self.client.scheduler.address
        for _ in range(2):
            options = ["--nthreads", "1", "--no-nanny", "--local-directory", self.scratch]
            self._start("worker", self.address, *options)
        self.client.wait_for_workers(2, timeout=300)

    def copy_library(self, home):
        shutil.rmtree(self.home, ignore_errors=True)
        # Closing a file in this process would lift SQLite's locks on it.
        subprocess.run(["cp", "-R", home, self.home], check=True)

    def files(self):
        return {path: path.stat().st_mtime_ns for path in self.home.rglob("*")}

    def kill_a_busy_worker(self):
        pids = self.client.run(os.getpid)
        busy = until(lambda: [name for name, tasks in self.client.processing().items() if tasks])
        os.kill(pids[busy[0]], signal.SIGKILL)

    def _start(self, role, *arguments):
        process = subprocess.Popen(
            [sys.executable, "-m", f"distributed.cli.dask_{role}", *LOOPBACK, *arguments],
            cwd=self._folder,
            env=os.environ | {"CLIMCHECK_HOME": str(self.home), "CLIMCHECK_THREADS": "1"},
        )
        self._stack.enter_context(process)
        self._stack.callback(process.kill)


@pytest.fixture
def dask(tmp_path):
    with ExitStack() as stack:
        yield Dask(tmp_path, stack)


def test_a_cluster_gives_the_local_results_even_when_a_worker_is_killed(
    dask, desk, library, add_corpus, home, tmp_path, shared_data
):
    table = tmp_path / "claims.txt"
    table.write_text("\n".join(CLAIMS), "utf-8")
    check = ["check", "--file", table, "--json", "--dask", dask.address]
    add_corpus("reports", GLACIERS)
    desk.series.add([shared_data / "series" / "GLB.Ts+dSST.txt"])
    published = FactCheck(claim=SEAS, rating="True", publisher="Tides", url="https://example.org")
    desk.history.fact_checks.add([published])
    dask.copy_library(home)
    more = write_records(tmp_path / "more.jsonl", SEAS, CORAL)
    added = climcheck("corpus", "add", "reports", more, "--dask", dask.address)
    assert "embedded 2 passages" in added.stdout
    (reports,) = library.corpora(["reports"])
    (hit, *_) = reports.search(SEAS, 3)
    assert (reports.dense.vector(hit.key) == library.encoders.embed([hit.plain])).all()
    stale = climcheck(*check)
    assert (stale.returncode, stale.stdout) == (1, "")
    assert "is not the client's" in stale.stderr

    dask.copy_library(home)
    assert (dask.home / "library.db-wal").stat().st_size
    untouched = dask.files()
    with subprocess.Popen(command(*check), stdout=subprocess.PIPE) as run:
        lines = [run.stdout.readline()]
        dask.kill_a_busy_worker()
        lines += run.stdout.readlines()
    assert (run.returncode, len(dask.client.nthreads())) == (0, 1)
    assert dask.files() == untouched
    (held,) = dask.client.run(lambda: [f.path for f in psutil.Process().open_files()]).values()
    databases = [Path(path) for path in held if ".db" in path]
    assert databases and all(path.is_relative_to(dask.scratch) for path in databases)

    local, rows = open_checker(desk), [json.loads(line) for line in lines]
    for row, claim in zip(rows, CLAIMS, strict=True):
        expected = local.check(claim).model_dump(
            mode="json", exclude={"key", "checked_at", "earlier"}
        )
        assert {name: row[name] for name in expected} == expected
    evidence = [each for row in rows for each in row["evidence"]]
    assert {"primer", "reports"} <= {each["corpus"] for each in evidence}
    assert "measurement" in {each["kind"] for each in evidence}
    assert "Tides" in json.dumps(rows[CLAIMS.index(SEAS)]["earlier"])


def test_a_scheduler_that_does_not_answer(monkeypatch):
    monkeypatch.setattr(clusters, "CONNECT_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(ClimcheckError, match="No Dask scheduler"), clusters.connect(address):
            pass


@pytest.mark.parametrize("address", ["", "nonsense://"])
def test_what_is_not_an_address(address):
    with pytest.raises(InputError, match="address"), clusters.connect(address):
        pass


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"climcheck\[dask\]"), clusters.connect(""):
        pass
