from datetime import date

import pytest

from climcheck.grounding.scope import Premise, mismatches
from climcheck.grounding.witness import may_assert, pair_up


def powers(claim, evidence, as_of=None, **age):
    pair = pair_up(claim, Premise(evidence, **age), 0.0, as_of)
    return "support " * pair.may_support + "refute" * pair.may_refute


@pytest.mark.parametrize(
    ("claim", "evidence", "expected"),
    [
        ("Arctic ice shrinks", "Arctic ice grows", "support refute"),
        ("Arctic ice shrinks", "Antarctic ice shrinks", ""),
        ("India warms", "The Indian Ocean warms", ""),
        ("Austria dries", "Europe dries", ""),
        ("Sudan has cut its emissions", "Global emissions have grown", ""),
        ("Europe has droughts", "Spain has droughts", "support "),
        ("The whole world dries", "The Sahel dries", ""),
        ("No glacier grows", "Glaciers grow in Pakistan", "refute"),
        ("The sea is falling at Port Aldous", "The sea is rising", ""),
        ("It costs us dearly", "It costs many US dollars", "support refute"),
        ("Hurricane Frodo was wetter", "Hurricanes are wetter", ""),
        ("Warming made hurricane frodo wetter", "Hurricane Harvey was wetter", ""),
        ("Hurricane rainfall is heavier", "Hurricanes are wetter", "support refute"),
        ("Sea ice is growing", "The ice sheet is shrinking", ""),
        ("Methane is more potent", "Methane adds less forcing", ""),
        ("China emits most", "China emits less per person", ""),
        ("Peru has halved its emissions", "Peru has halved emissions from transport", ""),
        ("Dams have low emissions", "Dams harm health little", ""),
        ("Lake ice is growing", "Lake ice grows back every winter", ""),
        ("Some lakes are cooling", "Lakes are warming", "support "),
        ("Some lakes are cooling", "All lakes are warming", "support refute"),
        ("Land warms four times as fast", "Land warms more than twice as fast", "support refute"),
    ],
)
def test_what_evidence_may_do(claim, evidence, expected):
    assert powers(claim, evidence) == expected


def test_a_lower_bound_is_no_conflict():
    pair = pair_up("It warms four times as fast", Premise("It warms more than twice as fast"), 0)
    assert pair.figures.leaves_room and not pair.figures.conflicting


@pytest.mark.parametrize(
    ("evidence", "is_refused"),
    [
        ("The lake was higher 125,000 years ago", True),
        ("Between 53 and 49 million years ago, the lake was higher", True),
        ("The lake was higher at times in the past 9,000 years", True),
        ("The lake was higher 2,000 years ago", False),
        ("The lake is the lowest in 9,000 years", False),
    ],
)
def test_what_lies_before_a_claims_span_cannot_refute_it(evidence, is_refused):
    found = mismatches("The lake is the highest in 3,000 years", Premise(evidence))
    ways = [way for way in found.get("period", []) if "reaches back" in way.reason]
    assert [way.may_refute for way in ways] == [False] * is_refused


@pytest.mark.parametrize("record", ["is the highest", "is far outside its range"])
def test_a_record_over_a_shorter_span_is_no_conflict(record):
    evidence = Premise(f"The lake {record} of the past 800 years")
    assert not pair_up("The lake is the highest in 3,000 years", evidence, 0).figures.conflicting


def test_an_old_figure_is_not_todays():
    old = "The level of methane was 1,500 parts per billion."
    assert "refute" not in powers("Methane is now above 1,900 parts per billion", old, until=2005)
    assert powers("Methane is at 1,500 parts per billion", old, until=2005, replaced=True) == ""
    assert powers("Methane rose in 2024", "Methane is falling", published=2021) == ""


def test_a_claim_is_judged_by_what_was_known_on_its_date():
    claim, later = "2016 is the warmest year on record", "2024 was the warmest year on record."
    assert powers(claim, later, until=2025) == "refute"
    assert powers(claim, later, date(2019, 6, 1), until=2025) == ""


@pytest.mark.parametrize(
    ("statement", "may"),
    [
        ("Lakes everywhere are cooling", True),
        ("Some lakes are cooling", False),
        ("Lakes in Norway are cooling", False),
        ("Lakes cooled in 1992", False),
    ],
)
def test_a_narrower_statement_does_not_assert_a_general_misconception(statement, may):
    assert may_assert(statement, "Lakes are cooling.") is may


@pytest.mark.parametrize(
    ("claim", "evidence", "differs"),
    [
        ("in the 1930s", "from 1980 to 2010", True),
        ("in the 19th century", "since 1970", True),
        ("by 2050", "by the end of the century", True),
        ("by 2050, relative to 1900", "by 2100, relative to 1850–1900", True),
        ("Seas were higher than now 125,000 years ago", "Seas rose after 1901", True),
        ("Ice melts today", "Ice melted in the Pliocene", True),
        ("since 1900", "between 1901 and 2018", False),
        ("in 2020", "in 2010–19", True),
        ("by 2100", "in 2081–2100", False),
        ("in the 1990s", "in the twentieth century", False),
        ("It is now higher than three million years ago", "It was high in 2019", False),
        ("in 1990", "at some time", True),
    ],
)
def test_periods(claim, evidence, differs):
    assert ("period" in mismatches(claim, Premise(evidence))) is differs


@pytest.mark.parametrize(("verb", "may"), [("has passed", False), ("was once above", True)])
def test_a_figure_of_the_distant_past_is_not_todays(verb, may):
    evidence = Premise("In the Eocene, methane was at 3,000 parts per billion.")
    (way,) = mismatches(f"Methane {verb} 2,500 parts per billion.", evidence)["period"]
    assert way.may_support is may


@pytest.mark.parametrize(
    ("claim", "evidence", "differs"),
    [
        ("Seas have risen", "Seas are projected to rise", True),
        ("Seas will rise", "Seas rose", True),
        ("Seas have risen", "Seas have risen and will go on rising", False),
        ("Warming lifts the seas", "Seas will rise", False),
    ],
)
def test_tenses(claim, evidence, differs):
    assert ("tense" in mismatches(claim, Premise(evidence))) is differs


@pytest.mark.parametrize(
    ("claim", "evidence", "differs"),
    [
        ("at 1.5°C", "with 2°C of warming", True),
        ("under RCP2.6", "under SSP5-8.5", True),
        ("with very high emissions", "at 1.5°C", True),
        ("at two degrees", "at 1.5°C and 2°C", False),
        ("with very high emissions", "under RCP8.5", False),
        ("in a low-emissions scenario", "under SSP1-2.6", False),
        ("at 3°C", "beyond 2°C", False),
        ("at 2°C", "It has warmed 1.1°C", False),
    ],
)
def test_scenarios(claim, evidence, differs):
    assert ("period" in mismatches(claim, Premise(evidence))) is differs
