"""The series' advocate in a whole check."""

from datetime import date

import climcheck
from climcheck.desk.check import open_checker
from climcheck.reports.checks import missing_series

RECORD = "2016 is the warmest year on record"


def test_a_claim_is_measured_as_of_its_date_and_a_new_series_changes_the_key(desk, shared_data):
    checker = open_checker(desk)
    before = checker.fingerprint
    desk.series.add([shared_data / "series" / "GLB.Ts+dSST.txt"])
    assert checker.fingerprint != before
    then, now = checker.check(RECORD, as_of=date(2019, 6, 1)), checker.check(RECORD)
    assert (then.verdict, now.verdict) == ("accurate", "inaccurate")
    assert now.evidence[0].kind == "measurement" and now.summary.count("°C above") == 1


def test_a_series_that_is_not_there_is_named():
    check = climcheck.check(RECORD, history=False)
    assert "climcheck series fetch" in " ".join([check.summary, *missing_series(check)])
