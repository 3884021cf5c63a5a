import time
from datetime import date
from itertools import count, islice
from threading import Barrier, Event

import pytest
from evaluation.scripted import ScriptedChecker

from climcheck.chat.errors import RunStopped
from climcheck.debate.resuming import READ_AHEAD, Batch, DatedClaim
from climcheck.errors import ClimcheckError
from climcheck.records import Check
from climcheck.storage.checks.saved import KEPT_DAYS, SavedChecks


class Working:
    """Calls `work` with each claim, and finds it accurate."""

    fingerprint = "one"

    def __init__(self, work):
        self.work = work

    def check(self, claim, as_of=None):
        self.work(claim)
        return Check(claim=claim, verdict="accurate")


def check_each(claims, checker, saved, at_once):
    dated = (DatedClaim(each) if isinstance(each, str) else each for each in claims)
    return Batch(checker, saved, at_once).check_each(dated)


@pytest.fixture
def saved(home):
    return SavedChecks(home)


def test_claims_are_checked_at_once_and_come_back_in_order(saved):
    together = Barrier(3, timeout=30)
    checks = check_each("ABCDEF", Working(lambda claim: together.wait()), saved, at_once=3)
    assert [check.claim for check in checks] == list("ABCDEF")


def test_repeats_near_and_far_are_checked_once(saved):
    claims = [*"AABA", *"C" * 10 * READ_AHEAD, "A"]
    checker = ScriptedChecker(dict.fromkeys("ABC", "accurate"))
    assert [check.claim for check in check_each(claims, checker, saved, at_once=4)] == claims
    assert sorted(checker.asked) == ["A", "B", "C"]


def test_each_date_has_its_own_saved_check(saved):
    days = [None, date(2019, 3, 1), date(2020, 3, 1)] * 2
    checker = ScriptedChecker({"A": "accurate"})
    for _ in range(2):
        checks = check_each([DatedClaim("A", day) for day in days], checker, saved, at_once=2)
        assert [check.as_of for check in checks] == days
    assert len(checker.asked) == 3


def test_failures_keep_their_places(saved):
    unread = Check(claim="", verdict=None, error="Unreadable.")
    checker = ScriptedChecker({"A": ClimcheckError("No reply."), "B": "accurate"})
    errors = [check.error for check in check_each(["A", unread, "B"], checker, saved, at_once=2)]
    assert errors == ["No reply.", "Unreadable.", None]


def test_only_a_few_claims_are_read_ahead(saved):
    numbers = count()
    checks = check_each(map(str, numbers), Working(lambda claim: None), saved, at_once=2)
    assert len(list(islice(checks, 5))) == 5
    assert next(numbers) <= 5 + 2 * READ_AHEAD


def test_a_stopped_run_keeps_the_checks_that_were_under_way(saved):
    begun = Event()

    def work(claim):
        if claim == "A":
            begun.wait(30)
            raise RunStopped(ClimcheckError("The budget is spent."))
        begun.set()
        time.sleep(0.2)

    with pytest.raises(RunStopped):
        list(check_each("AB", Working(work), saved, at_once=2))
    assert next(check_each("B", ScriptedChecker({}), saved, 1)).verdict == "accurate"


def test_saved_checks_expire(home, saved, monkeypatch):
    saved.put("one", "A", Check(claim="A", verdict="accurate"))
    assert SavedChecks(home).get("one", "A")
    later = time.time() + (KEPT_DAYS + 1) * 86_400
    monkeypatch.setattr(time, "time", lambda: later)
    assert SavedChecks(home).get("one", "A") is None
