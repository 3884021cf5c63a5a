"""Tables through the real command line. A scripted chat model gives the verdicts."""

import csv
import json
import sqlite3
import subprocess
from contextlib import closing
from threading import Event

import pytest
from chat_server import ChatServer
from samples import climcheck, command

from climcheck.desk.desk import Desk
from climcheck.records import Check
from climcheck.settings import load_settings
from climcheck.verdicts import Verdict

CLAIMS = [f"Glacier number {number} is shrinking." for number in range(6)]
ACCURATE = {"reasoning": ["Surveys show it."], "verdict": "accurate"}


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "claims.csv"
    path.write_text("id,claim\n" + "".join(f"r{n},{claim}\n" for n, claim in enumerate(CLAIMS)))
    return path


@pytest.fixture
def chat_server():
    with ChatServer([ACCURATE]) as server:
        yield server


@pytest.fixture
def check(chat_server, table):
    model = ["--model", "tiny", "--base-url", chat_server.url, "--advocates", "general"]
    return ["check", "--file", table, *model]


def asked(chat_server):
    return [request.data["claim"] for request in chat_server.requests]


def test_bad_rows_are_reported_in_place_and_repeats_are_checked_once(chat_server, table, check):
    table.write_text(f"id,claim\na,{CLAIMS[0]}\nb,\nc,{'x' * 2001}\nd,one,two\ne,{CLAIMS[0]}\n")
    history = Desk(load_settings()).history
    history.set_verdict(
        history.save(Check(claim=CLAIMS[0], verdict="accurate")).key, Verdict.INACCURATE
    )
    done = climcheck(*check, "--json")
    assert "5 rows: 2 very low credibility, 3 failed" in done.stderr
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, asked(chat_server)) == (1, CLAIMS[:1])
    assert [(row["id"], row["line"]) for row in rows] == list(
        zip("abcde", range(2, 7), strict=True)
    )
    assert [row["verdict"] for row in rows] == ["accurate", None, None, None, "accurate"]
    for row, cause in zip(rows[1:], ("nothing under", "2,000", "3 cells"), strict=False):
        assert cause in row["error"]


def test_a_killed_run_resumes_with_no_row_lost_or_doubled(chat_server, table, check, monkeypatch):
    monkeypatch.setenv("CLIMCHECK_CONCURRENCY", "1")
    halfway, killed = Event(), Event()

    def reply(request):
        if request.data["claim"] == CLAIMS[3]:
            halfway.set()
            killed.wait(300)
        return ACCURATE

    chat_server.script = reply
    out = table.with_name("checked.csv")
    with subprocess.Popen(command(*check, "--out", out)) as process:
        assert halfway.wait(300)
        process.kill()
    killed.set()
    assert not out.exists()

    assert climcheck(*check, "--out", out).returncode == 0
    with out.open(encoding="utf-8-sig", newline="") as file:
        assert [(row["claim"], row["verdict"]) for row in csv.DictReader(file)] == [
            (claim, "accurate") for claim in CLAIMS
        ]
    assert asked(chat_server) == CLAIMS[:4] + CLAIMS[3:]
    assert [kept.claim for kept in Desk(load_settings()).history.search()] == CLAIMS[::-1]
    assert not list(out.parent.glob("*.part"))


def test_without_history_a_finished_run_keeps_no_check(check, home):
    done = climcheck(*check, "--no-history")
    assert (done.returncode, done.stdout.count("accurate")) == (0, len(CLAIMS))
    assert not (home / "history.db").exists()
    with closing(sqlite3.connect(home / "resume.db")) as db:
        assert db.execute("SELECT count(*) FROM saved_checks").fetchone() == (0,)


def test_the_input_is_not_overwritten(table):
    before = table.read_bytes()
    done = climcheck("check", "--file", table, "--out", table)
    assert (done.returncode, table.read_bytes()) == (2, before)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [([], "either"), (["A", "--file", "a.csv"], "either"), (["A", "--out", "a.csv"], "--file")],
)
def test_options_that_do_not_go_together(arguments, cause):
    done = climcheck("check", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
