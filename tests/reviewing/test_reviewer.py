import time

import pytest
from samples import CORAL, GLACIERS, SEAS

from climcheck.debate.checker import Checker
from climcheck.desk.review import review
from climcheck.errors import ClimcheckError, InputError
from climcheck.records import Check
from climcheck.reviewing.review import Review
from climcheck.storage.checks.saved import KEPT_DAYS, SavedChecks

TEXT = f"{SEAS} {GLACIERS} {CORAL}"


class Checks(list):
    """The claims that were checked. One in `faults` raises its fault, once."""

    def __init__(self):
        self.faults = {}

    def check(self, claim, as_of=None):
        if fault := self.faults.pop(claim, None):
            raise fault
        self.append(claim)
        return Check(claim=claim, verdict="accurate", credibility="very_high", as_of=as_of)


@pytest.fixture
def checks(monkeypatch):
    checks = Checks()
    monkeypatch.setattr(Checker, "check", checks.check)
    return checks


def test_a_repeat_keeps_its_place_and_is_checked_once(checks):
    denial = GLACIERS.replace("have", "have not")
    result = review(text=f"Host: 🧊. {GLACIERS}\nGuest: {denial}\nHost: But {GLACIERS.lower()}")
    assert len(checks) == 2
    assert [(each.id, each.repeat_of, each.speaker) for each in result.claims] == [
        ("1", None, "Host"),
        ("2", None, "Guest"),
        ("3", "1", "Host"),
    ]
    assert all(result.text[each.start : each.end] == each.original for each in result.claims)
    assert Review.model_validate_json(result.model_dump_json()) == result


def test_every_sentence_is_either_a_claim_or_listed_as_skipped(checks):
    result = review(text=f"Good evening. {SEAS}\n\nWe meet on Tuesday. {CORAL}")
    assert [each.text for each in result.skipped] == ["Good evening.", "We meet on Tuesday."]
    assert all(result.text[each.start : each.end] == each.text for each in result.skipped)


@pytest.mark.parametrize(("given", "whose"), [(None, "text"), ("2021-01-01", "user")])
def test_claims_are_judged_for_the_articles_date_unless_one_is_given(checks, given, whose):
    result = review(text=f"Published 3 March 2019\n\n{SEAS}", as_of=given)
    assert str(result.claims[0].as_of) == str(result.as_of) == (given or "2019-03-03")
    assert result.as_of_from == whose


def test_an_interrupted_review_goes_on_where_it_was(checks):
    checks.faults[CORAL] = MemoryError()
    with pytest.raises(MemoryError):
        review(text=TEXT)
    assert len(review(text=TEXT).claims) == 3
    assert sorted(checks) == sorted([SEAS, GLACIERS, CORAL])


def test_a_failed_check_stays_in_place_and_is_retried(checks):
    checks.faults[GLACIERS] = ClimcheckError("No reply.")
    assert [each.error for each in review(text=TEXT).claims] == [None, "No reply.", None]
    assert all(each.verdict for each in review(text=TEXT).claims)
    assert (sorted(checks[:2]), checks[2:]) == (sorted([SEAS, CORAL]), [GLACIERS])


def test_saved_checks_are_not_used_under_other_settings(checks):
    review(text=SEAS)
    review(text=SEAS, threshold=0.9)
    assert checks == [SEAS, SEAS]


def test_old_checks_are_dropped(home, monkeypatch):
    SavedChecks(home).put("engine", SEAS, Check(claim=SEAS, verdict="accurate"))
    assert SavedChecks(home).get("engine", SEAS)
    later = time.time() + (KEPT_DAYS + 1) * 86_400
    monkeypatch.setattr(time, "time", lambda: later)
    assert SavedChecks(home).get("engine", SEAS) is None


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "either"),
        ({"source": "a.txt", "text": SEAS}, "either"),
        ({"text": "Lodowce topnieją, a poziom morza rośnie. " * 5}, "in Polish"),
    ],
)
def test_bad_calls_are_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        review(**arguments)
