import pytest
from evaluation.scripted import NEI, ScriptedChecker, evaluated, round_of, table_of

from climcheck.chat.errors import RunStopped
from climcheck.errors import ClimcheckError, InputError

TABLE = table_of([("A", "accurate"), ("B", "incorrect"), ("C", "incorrect")])
SCRIPT = {"A": "accurate", "B": "incorrect", "C": NEI}


def asked(home, script=SCRIPT, fingerprint="one"):
    checker = ScriptedChecker(script, fingerprint)
    evaluated(TABLE, checker, home)
    return checker.asked


def test_a_rerun_checks_nothing_and_gives_the_same(home):
    first = evaluated(TABLE, ScriptedChecker(SCRIPT), home)
    assert evaluated(TABLE, ScriptedChecker({}), home) == first


def test_another_fingerprint_starts_afresh(home):
    asked(home)
    assert asked(home, fingerprint="../two") == ["A", "B", "C"]


def test_an_interrupted_run_resumes(home):
    with pytest.raises(RunStopped):
        asked(home, SCRIPT | {"C": RunStopped(ClimcheckError("The budget is spent."))})
    assert asked(home) == ["C"]


def test_failed_rows_are_counted_apart_and_retried(home):
    script = SCRIPT | {"A": ClimcheckError("No reply."), "B": InputError("Too long.")}
    run = evaluated(TABLE, ScriptedChecker(script), home)
    assert (run.failed, run.coverage.total) == (2, 1)
    assert [result.error for result in run.results] == ["No reply.", "Too long.", None]
    assert asked(home) == ["A", "B"]


def test_a_repeated_claim_is_checked_once_and_keeps_its_own_id(home):
    table = table_of([("A", "accurate", "x"), ("A", "correct", "y")], ("claim", "label", "id"))
    checker = ScriptedChecker(SCRIPT)
    run = evaluated(table, checker, home)
    assert checker.asked == ["A"]
    assert [result.check.id for result in run.results] == ["x", "y"]


def test_a_home_that_cannot_be_written_stops_the_run(home):
    (home / "resume.db").mkdir(parents=True)
    with pytest.raises(ClimcheckError, match="Could not use"):
        asked(home)


def test_advocates_are_scored_on_their_first_answers(home):
    debate = [round_of(ipcc="accurate", wmo="incorrect"), round_of(ipcc="accurate", wmo="accurate")]
    script = SCRIPT | {
        "A": {"verdict": "accurate", "rounds": debate},
        "B": {"verdict": "incorrect", "rounds": [round_of(ipcc="incorrect", wmo=None)]},
    }
    run = evaluated(TABLE, ScriptedChecker(script), home)
    assert [
        (card.advocate, card.failed, card.coverage.value, card.levels[3].overall.accuracy.count)
        for card in run.advocates
    ] == [("ipcc", 0, 2 / 3, 2), ("wmo", 1, 1 / 2, 0)]
    assert [(debates.rounds, debates.claims) for debates in run.debates] == [(0, 1), (1, 1), (2, 1)]
    assert asked(home) == ["B"]
