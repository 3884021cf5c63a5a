import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import date

import pytest
from compatibility.stored import RELEASES, restore

from climcheck.desk.check import recorder
from climcheck.history.rulings import RulingChanged
from climcheck.history.subjects import subject_of
from climcheck.records import Check
from climcheck.verdicts import Verdict

ICE = "Arctic sea ice is growing."
TODAY = date(2025, 6, 1)


def made(claim=ICE, **fields):
    return Check(claim=claim, verdict="accurate", **fields)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        (ICE, "arctic sea ice is growing", True),
        (ICE, " “Arctic  sea-ice is\ngrowing!” ", True),
        ("CO₂ isn’t rising.", "carbon dioxide isn't rising", True),
        ("It is 1.5 °C warmer.", "It is 1.5°C warmer", True),
        (ICE, "Antarctic sea ice is growing.", False),
        (ICE, "Arctic sea ice is not growing.", False),
        ("It warmed by 1.5 degrees.", "It warmed by 15 degrees.", False),
        ("It was -5 degrees.", "It was 5 degrees.", False),
        (".5 degrees were added.", "5 degrees were added.", False),
        ("It rose 5%.", "It rose 5.", False),
        ("It gives 5 mW.", "It gives 5 MW.", False),
        ("It covers 10² km.", "It covers 102 km.", False),
        ("No, it is warming.", "No it is warming.", False),
    ],
)
def test_which_wordings_are_one_claim(one, other, same):
    assert (subject_of(one, None, TODAY) == subject_of(other, None, TODAY)) == same


def test_a_claim_about_last_year_is_another_claim_next_year():
    later = date(2026, 6, 1)
    claim = "Last year was the hottest."
    assert subject_of(claim, None, TODAY) == subject_of(claim, TODAY, later)
    assert subject_of(claim, None, TODAY) != subject_of(claim, None, later)
    assert subject_of(ICE, None, TODAY) == subject_of(ICE, None, later)


def test_a_ruling_holds_for_any_check_of_its_claim_and_outlives_them(desk):
    history = desk.history
    first, earlier = (history.save(made(), owner).key for owner in ("one", "two"))
    ruling = history.set_verdict(first, Verdict.INACCURATE, "It shrinks.", "One").editor
    assert history.get(earlier).editor == ruling
    history.delete([first, earlier])
    assert recorder(desk.using(history=False))(made(ICE.lower())).editor == ruling
    assert history.save(made(summary="New sources.")).editor == ruling
    history.delete(None)
    assert history.save(made()).editor is None


def test_of_editors_who_saw_the_same_version_one_succeeds(desk):
    history = desk.history
    key = history.save(made()).key

    def rule(name):
        with suppress(RulingChanged):
            return history.set_verdict(key, Verdict.MISLEADING, name=name, replaces=0)

    with ThreadPoolExecutor(4) as pool:
        (saved,) = filter(None, pool.map(rule, "abcd"))
    assert rule(saved.editor.name) == saved
    with pytest.raises(RulingChanged, match=f"misleading, by {saved.editor.name}"):
        history.set_verdict(key, None, replaces=0)
    history.set_verdict(key, None, replaces=1)
    history.set_verdict(key, Verdict.CORRECT, replaces=0)
    assert [each.verdict for each in history.rulings(key)] == ["correct", None, "misleading"]


def test_an_editor_finds_the_check_that_they_ruled_on_and_no_other_of_that_claim(desk):
    history = desk.history
    opened, unseen = (history.save(made(), owner).key for owner in ("one", "two"))
    own = history.save(made("Seas rise."), "editor").key
    history.set_verdict(opened, Verdict.MISLEADING, name="editor")

    def found(**filters):
        return [each.key for each in history.search(**filters)]

    assert found(owner="editor", and_ruled_on=True) == [own, opened]
    assert found(owner="editor", and_ruled_on=True, ruled_by="Editor") == [opened]
    assert found(verdict=Verdict.MISLEADING) == found(ruled=True) == [unseen, opened]
    assert found(verdict=Verdict.ACCURATE) == found(ruled=False) == [own]


def test_older_rulings_on_one_claim_all_become_versions(home, desk):
    restore(RELEASES / "fb24e25", home)
    with closing(sqlite3.connect(home / "history.db")) as db, db:
        for number, day in ((2, "02"), (3, "01")):  # Two checks of one claim.
            ruling = {"verdict": "imprecise", "note": f"Day {day}", "name": None}
            dated = json.dumps(ruling | {"decided_at": f"2026-01-{day}T00:00:00Z"})
            db.execute("UPDATE checks SET editor = ? WHERE id = ?", (dated, number))
    check = desk.history.search("sea level", owner="ben")[0]
    assert [each.note for each in desk.history.rulings(check.key)] == ["Day 02", "Day 01"]
