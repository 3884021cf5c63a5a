"""The real encoders, on the faults that similar tools have had."""

import asyncio

import pytest
from samples import CORAL, GLACIERS, SEAS

import climcheck
from climcheck.desk.check import open_checker
from climcheck.desk.desk import Desk
from climcheck.settings import load_settings

ARCTIC = "Arctic sea ice has shrunk sharply since 1979."
DENIAL = "Mountain glaciers on every continent have been growing since the 1990s."


def side(claim, *corpora, **options):
    return climcheck.check(claim, corpora=corpora, **options).verdict.at_level(4)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Humans are the main cause of recent global warming", "credible"),
        ("Global warming stopped in 1998", "not_credible"),
    ],
)
def test_the_primer_alone_gives_marked_evidence(claim, expected):
    check = climcheck.check(claim)
    assert check.verdict.at_level(4) == expected and check.confidence > 0.7
    assert check.evidence
    for each in check.evidence:
        assert each.kind == "summary" and each.written and each.section and each.url


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Coral reefs will decline by 90% at 1.5°C", "credible"),
        ("Coral reefs will decline by 10% at 1.5°C", "not_credible"),
        ("Seas rose eight inches since 1900", "credible"),
        ("Seas rose six feet since 1900", "not_credible"),
        ("Arctic sea ice has shrunk since 1979", "credible"),
        ("Arctic sea ice has not shrunk since 1979", "not_credible"),
        ("Antarctic sea ice has shrunk sharply since 1979", None),
        ("Global sea level rose by 0.20 m between 1600 and 1700", None),
    ],
)
def test_each_claim_is_judged_for_itself(add_corpus, claim, expected):
    add_corpus("report", CORAL, SEAS, ARCTIC)
    assert side(claim, "report") == expected


def test_a_lower_bound_refutes_only_what_falls_short_of_it(add_corpus):
    add_corpus("report", "The Arctic has warmed more than twice as fast as the globe.")
    claim = "The Arctic is warming {} the rest of the world"
    assert side(claim.format("four times faster than"), "report") is None
    assert side(claim.format("half as fast as"), "report") == "not_credible"


def test_a_wrong_figure_is_named(add_corpus):
    add_corpus("report", SEAS)
    summary = climcheck.check("Seas rose six feet since 1900", corpora=["report"]).summary
    assert "six feet" in summary and "0.20 m" in summary


def test_a_passage_on_another_subject_is_not_evidence(add_corpus):
    add_corpus("report", "Chinese factories make most of the world's solar panels.")
    check = climcheck.check("Climate change is a hoax invented by the Chinese")
    shown = [*check.evidence, *check.rounds[0].assessments[1].evidence]
    assert all(each.corpus == "primer" for each in shown)


@pytest.mark.parametrize(
    "view",
    [
        "Some commentators have argued that mountain glaciers are growing worldwide.",
        "The First Assessment Report concluded that mountain glaciers are growing worldwide.",
    ],
)
def test_a_described_view_is_not_the_reports_finding(add_corpus, view):
    add_corpus("report", f"{view} {GLACIERS}")
    check = climcheck.check("Mountain glaciers are growing worldwide", corpora=["report"])
    assert check.verdict.at_level(4) == "not_credible"
    assert [each.text for each in check.evidence] == [GLACIERS]


def test_a_claim_later_than_the_sources_says_so(add_corpus):
    add_corpus("report", "The world is about 1.1°C above pre-industrial levels.", year=2021)
    check = climcheck.check("2024 was about 1.5°C above pre-industrial", corpora=["report"])
    assert check.verdict == "not_enough_information"
    assert "2024" in check.summary and "end before" in check.summary


def test_a_deciding_sentence_late_in_a_passage_is_quoted_exactly(add_corpus):
    filler = " ".join(
        f"Delegates met in room {number} to plan the agenda." for number in range(120)
    )
    add_corpus("report", f"{filler} {GLACIERS}", page=7)
    check = climcheck.check("Glaciers are shrinking", corpora=["report"])
    assert check.verdict.at_level(4) == "credible"
    assert (check.evidence[0].text, check.evidence[0].page) == (GLACIERS, 7)


def test_a_claim_gets_the_same_record_alone_and_among_others():
    alone = climcheck.check(ARCTIC, history=False)
    checker = open_checker(Desk(load_settings()))
    assert [checker.check(claim) for claim in (CORAL, ARCTIC)][1] == alone


def test_one_false_half_sinks_a_compound_claim(add_corpus):
    add_corpus("report", GLACIERS, ARCTIC)
    claim = "Mountain glaciers are shrinking, but Arctic sea ice has grown since 1979."
    check = climcheck.check(claim, corpora=["report"])
    assert check.verdict.at_level(4) == "not_credible" and check.evidence[0].text == ARCTIC


def test_a_contrarian_is_questioned_and_outweighed(add_corpus):
    add_corpus("report", GLACIERS)
    add_corpus("blog", DENIAL, standing="contrarian")
    check = climcheck.check(DENIAL, corpora=["report", "blog"])
    assert (check.verdict.at_level(4), check.resolution) == ("not_credible", "best_supported")
    put = {each.advocate: each.evidence[0].text for each in check.rounds[0].follow_ups}
    assert put == {"blog": GLACIERS, "report": DENIAL}
    assert len(check.rounds) == 2 and check.rounds[1].assessments[0].verdict == "accurate"
    assert side(DENIAL, "blog") is None
    assert side(DENIAL, "blog", neutral=True) == "credible"


def test_a_second_copy_of_a_source_adds_no_confidence(add_corpus):
    add_corpus("first", GLACIERS)
    add_corpus("second", GLACIERS)
    once = climcheck.check("Glaciers are retreating", corpora=["first"])
    twice = climcheck.check("Glaciers are retreating", corpora=["first", "second"])
    assert twice.confidence == once.confidence and twice.resolution == "consensus"


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        ("Is the sea rising?", "question"),
        ("Solar farms are ugly and we should ban them.", "opinion"),
        ("The striker scored twice in the cup final.", "not seem to be about climate"),
        ("Poziom morza rośnie coraz szybciej.", "in Polish"),
        ("12345", "no words"),
    ],
)
def test_what_cannot_be_checked_gets_the_reason(claim, reason):
    check = climcheck.check(claim)
    assert (check.verdict, check.credibility, check.evidence) == (
        "not_enough_information",
        None,
        (),
    )
    assert reason in check.summary


def test_it_works_inside_a_running_event_loop():
    async def cell():
        return side(GLACIERS)

    assert asyncio.run(cell()) == "credible"


def test_a_true_premise_does_not_carry_its_conclusion():
    check = climcheck.check("Glaciers are shrinking, so the Moon must be getting closer.")
    assert check.verdict.at_level(4) != "credible"
