import json
import sys
from threading import Barrier

import pytest
from evaluation.scripted import ScriptedChecker, round_of

from climcheck.cli import main
from climcheck.errors import ClimcheckError
from climcheck.progress import log

CLAIMS = "Claim,Verdict\nSeas rise,Mostly accurate\nSeas fall,Incorrect\n"
PREDICTIONS = "claim,label,predicted\nSeas rise,true,accurate\n[red]Seas\x1b[2J fall,false,{}\n"


@pytest.fixture
def climcheck(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(log, "handlers", [])
    (tmp_path / "claims.csv").write_text(CLAIMS)
    (tmp_path / "a.csv").write_text(PREDICTIONS.format("correct"))
    (tmp_path / "b.csv").write_text(PREDICTIONS.format("incorrect"))

    def run(command):
        monkeypatch.setattr(sys, "argv", ["climcheck", *command.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def checker(monkeypatch):
    answer = {"verdict": "accurate", "confidence": 0.9, "rounds": [round_of(notes="accurate")]}
    scripted = ScriptedChecker({"Seas rise": answer, "Seas fall": answer})

    def make(settings, library, series, chat, corpora, neutral):
        scripted.options = (settings.threshold, list(corpora), neutral)
        return scripted

    monkeypatch.setattr("climcheck.debate.checker.Checker", make)
    return scripted


def test_claims_are_checked_with_the_options_given(climcheck, checker):
    status, out, _ = climcheck("evaluate claims.csv --corpus notes --neutral --threshold 0")
    assert (status, checker.options) == (0, (0, ["notes"], True))
    assert "right on 1 of 2 answers (50.0%)" in out
    assert "Expected calibration error: 0.400" in out
    assert "Each advocate alone" in out


def test_predictions_are_scored_and_saved(climcheck, checker, tmp_path):
    status, out, _ = climcheck("evaluate a.csv --json --out run.json --out report.HTML")
    run = json.loads(out)
    assert (status, checker.asked, run["schema_version"]) == (0, [], 1)
    assert [(s["level"], s["overall"]["accuracy"]["value"]) for s in run["levels"]] == [(4, 0.5)]
    assert json.loads((tmp_path / "run.json").read_bytes()) == run
    assert b"On the wrong side" in (tmp_path / "report.HTML").read_bytes()


def test_a_failed_row_exits_1_with_the_results_and_is_retried(climcheck, checker):
    checker.script["Seas fall"] = ClimcheckError("No reply.")
    status, out, err = climcheck("evaluate claims.csv --json")
    assert (status, json.loads(out)["failed"]) == (1, 1)
    assert "1 of 2 rows failed" in err
    checker.script["Seas fall"] = "incorrect"
    assert climcheck("evaluate claims.csv")[0] == 0
    assert checker.asked == ["Seas rise", "Seas fall", "Seas fall"]


def test_a_blank_prediction_is_a_failed_row(climcheck, tmp_path):
    (tmp_path / "a.csv").write_text(PREDICTIONS.format(""))
    status, _, err = climcheck("evaluate a.csv")
    assert status == 1
    assert "Line 3: The row has no prediction." in err


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("evaluate absent.csv", "cannot be read"),
        ("evaluate claims.csv --out run.txt", ".html or a .json"),
        ("evaluate claims.csv --out absent/run.json", "a folder that exists"),
        ("evaluate claims.json --out ./claims.json", "is the input itself"),
        ("evaluate a.csv --threshold 0", "do not apply"),
        ("compare a.csv b.csv", "not a saved run"),
    ],
)
def test_mistakes_are_refused_before_any_check(climcheck, checker, tmp_path, command, message):
    (tmp_path / "claims.json").write_text('[{"claim": "Seas rise", "label": true}]')
    status, out, err = climcheck(command)
    assert (status, out, checker.asked) == (2, "", [])
    assert message in err


def test_two_saved_runs_are_compared(climcheck):
    climcheck("evaluate a.csv --out a.json")
    climcheck("evaluate b.csv --out b.json")
    status, out, _ = climcheck("compare a.json b.json")
    assert status == 0
    assert "[red]Seas[2J fall" in out
    assert "+50.0" in out
    comparison = json.loads(climcheck("compare a.json b.json --json")[1])
    assert comparison["schema_version"] == 1
    assert [(c["a"], c["b"]) for c in comparison["changed"]] == [("correct", "incorrect")]


def test_claims_are_checked_several_at_once(climcheck, checker, monkeypatch):
    together, check = Barrier(2, timeout=30), checker.check

    def waiting(claim, as_of):
        together.wait()
        return check(claim)

    monkeypatch.setattr(checker, "check", waiting)
    assert climcheck("evaluate claims.csv")[0] == 0
