"""Answers from the series, and from a search of abstracts on loopback."""

import pytest
from net.loopback import Answer, as_json, site, waits  # noqa: F401
from samples import SEAS

import climcheck
from climcheck.answering.markdown import NO_ANSWER

KELP = "Why is kelp declining?"
FOUND = "Kelp forests are declining because marine heatwaves kill young plants."


@pytest.fixture
def ask(site, waits, request):  # noqa: F811
    request.getfixturevalue("add_corpus")("reports", SEAS)
    return lambda question, **options: climcheck.ask(question, corpora=["reports"], **options)


def test_a_figure_comes_from_the_series_as_they_stood(desk, shared_data):
    desk.series.add([shared_data / "series" / "owid_annual-co2-emissions-per-country.csv"])
    question = "Which country emits the most CO2?"
    today, then = climcheck.ask(question), climcheck.ask(question, as_of="2001-06-01")
    assert today.answered and today.evidence[0].measurement.points
    assert "in China were" in today.answer and "in the United States were" in then.answer
    assert "Computed from" in today.answer


def test_abstracts_are_searched_only_if_asked_to_and_needed(site, ask):  # noqa: F811
    words = {word: [place] for place, word in enumerate(FOUND.split())}
    work = {"id": "https://openalex.org/W1", "title": "Kelp", "abstract_inverted_index": words}
    site.routes["/works"] = as_json({"meta": {"count": 1}, "results": [work]})
    assert not ask(KELP).answered
    assert ask("How much has global sea level risen?", online=True).answered
    assert not site.requests
    answer = ask(KELP, online=True)
    assert answer.answered and answer.answer.startswith(f"“{FOUND}” [1]")
    assert "A single study can be wrong." in answer.answer


def test_a_failed_search_is_told_of(site, ask):  # noqa: F811
    site.routes["/works"] = Answer(status=500)
    answer = ask(KELP, online=True)
    assert not answer.answered
    assert answer.answer.startswith(f"{NO_ANSWER} The online search failed.")
