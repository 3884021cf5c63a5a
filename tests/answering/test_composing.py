import json
from datetime import date
from pathlib import Path
from urllib.request import url2pathname

import pytest
from picture_maker import SEA_CAPTION, write_figures
from samples import CORAL, GLACIERS, SEAS, climcheck

from climcheck.answering.answer import Answer
from climcheck.answering.composing import FALSE_PREMISE
from climcheck.answering.markdown import NO_ANSWER, RELATED
from climcheck.debate.checker import Checker
from climcheck.desk.ask import ask as public_ask
from climcheck.desk.ask import open_answerer
from climcheck.desk.desk import Desk
from climcheck.errors import InputError
from climcheck.records import Check, Evidence
from climcheck.settings import load_settings

HOW_MUCH = "How much has global sea level risen?"
CITED = {"title": "Ocean Report", "year": 2021, "section": "2.3", "url": "https://example.org/o"}


def test_an_answer_leads_with_the_point_and_lists_its_source(add_corpus, ask):
    sure = f"{SEAS[:-1]} (high confidence)."
    add_corpus("reports", GLACIERS, f"{sure} {{2.3, Box 4}}", CORAL, **CITED)
    answer = ask(HOW_MUCH, "reports")
    assert answer.answered
    assert answer.answer == (
        f"“{sure}” [1]\n\n## References\n\n1. *Ocean Report* (2021), 2.3. "
        "Source's terms: high confidence. <https://example.org/o>"
    )
    assert [(each.text, each.references) for each in answer.statements] == [(sure, (1,))]
    assert [each.source_id for each in answer.evidence] == ["r2"]


def test_a_finding_is_not_said_twice(add_corpus, ask):
    restated = "Between 1900 and 2018, the global sea level went up by 0.20 m."
    faster = "Global sea level has risen faster in recent decades, at 3.7 mm a year."
    add_corpus("reports", SEAS, restated, faster)
    texts = {each.text for each in ask(HOW_MUCH, "reports").evidence}
    assert faster in texts and len(texts & {SEAS, restated}) == 1


def test_the_primer_answers_alone_and_is_never_quoted():
    answer = public_ask("Is the sun causing global warming?")
    assert answer.answer.startswith("No. ") and "sun" in answer.evidence[0].text.lower()
    assert "“" not in answer.answer
    assert answer.answer.count("Model-written summary of") == len(answer.evidence)


@pytest.mark.parametrize(
    "question", ["Who won the 2018 World Cup?", "What is the best heat pump?", "?"]
)
def test_what_the_sources_do_not_cover_is_not_answered(ask, question):
    answer = ask(question)
    assert not answer.answered and answer.answer.startswith(NO_ANSWER)


def test_a_question_in_another_language_is_told_why_it_has_no_answer(ask):
    assert "in English" in ask("¿Por qué está subiendo el nivel del mar?").answer
    assert "in English" not in ask("Who won the 2018 World Cup?").answer


def test_older_sources_do_not_answer_for_a_later_year(add_corpus, ask):
    add_corpus("reports", SEAS, **CITED)
    answer = ask("How much did global sea level rise in 2024?", "reports")
    assert not answer.answered and "older than 2024" in answer.answer


def test_a_contrarian_corpus_is_used_only_if_named_and_is_then_marked(add_corpus, ask):
    add_corpus("blog", "Global sea level has risen by only 2 cm since 1900.", standing="contrarian")
    assert {each.corpus for each in ask(HOW_MUCH).evidence} == {"primer"}
    named = ask(HOW_MUCH, "blog").answer
    assert named.startswith("A contrarian source says: “") and "Contrarian source." in named


def test_a_source_that_asks_the_same_question_is_quoted_in_a_whole_sentence(add_corpus, ask):
    reply = "Thawing permafrost will release carbon for centuries, but not cause runaway warming."
    heading = "FAQ 5.2 | What will thawing permafrost add to global warming?"
    add_corpus("reports", f"Not much. {reply}", "Soils are sampled by drilling.", heading=heading)
    answer = ask("What will thawing permafrost release?", "reports")
    assert answer.answered and answer.evidence[0].text == reply


def test_a_sentence_on_the_subject_that_does_not_answer_is_only_related(add_corpus, ask):
    add_corpus("reports", SEAS)
    answer = ask("Why has global sea level risen?", "reports")
    assert not answer.answered and [each.text for each in answer.evidence] == [SEAS]
    assert answer.answer.startswith(f"{NO_ANSWER}\n\n{RELATED}\n\n- “{SEAS}”")


def test_a_term_gets_the_glossarys_definition(ask):
    answer = ask("what are TIPPING POINTS")
    assert answer.answered and answer.answer.startswith("A tipping point is")


def test_an_earlier_date_gets_what_had_been_observed_by_then(add_corpus, desk):
    add_corpus("reports", SEAS)
    answerer = open_answerer(desk, ["reports"])
    assert not answerer.ask(HOW_MUCH, date(2010, 1, 1)).evidence
    assert answerer.ask(HOW_MUCH, date(2020, 1, 1)).answered


@pytest.mark.parametrize(
    ("question", "verdict", "opening"),
    [
        ("Has sea level risen?", "accurate", "Yes. “"),
        ("Has sea level risen?", "inaccurate", "No. “"),
        ("Has sea level risen?", "unsupported", "The research does not show that. “"),
        ("Has sea level risen?", "not_enough_information", NO_ANSWER),
        ("Why has sea level risen?", "inaccurate", FALSE_PREMISE),
        ("Why has sea level risen?", "accurate", NO_ANSWER),
    ],
)
def test_the_checker_settles_yes_or_no_and_premises(
    add_corpus, ask, monkeypatch, question, verdict, opening
):
    def check(self, claim, as_of):
        assert claim == "Sea level has risen."
        witness = Evidence(corpus="reports", kind="quotation", text=SEAS, stance="refutes")
        return Check(claim=claim, verdict=verdict, evidence=[witness])

    monkeypatch.setattr(Checker, "check", check)
    add_corpus("reports", SEAS)
    answer = ask(question, "reports")
    assert answer.answer.startswith(opening) and answer.answered == (opening != NO_ANSWER)


def test_an_abbreviation_in_a_quotation_is_explained(add_corpus, ask):
    add_corpus("reports", "GMSL has risen by 0.20 m since the year 1900.")
    assert "GMSL, global mean sea level" in ask(HOW_MUCH, "reports").answer


def test_a_figure_is_shown_only_where_it_fits(add_corpus, library, ask, tmp_path):
    add_corpus("reports", SEAS, CORAL)
    folder = write_figures(tmp_path / "figures", credit="Tide Office")
    library.add("reports", [folder])
    answer = ask(HOW_MUCH, "reports")
    assert answer.figure.caption == SEA_CAPTION
    assert "*Figure 1. Global sea level rise since 1900. Credit: Tide Office.*" in answer.answer
    address = answer.answer.partition("](file://")[2].partition(")")[0]
    assert Path(url2pathname(address)).read_bytes() == (folder / "sea.png").read_bytes()

    corals = ask("What will happen to coral reefs?", "reports")
    assert corals.answered and corals.figure is None and "![" not in corals.answer

    served = open_answerer(
        Desk(load_settings()), ["reports"], figure_address=lambda each: f"/f/{each.id}"
    )
    assert f"](/f/{answer.figure.id})" in served.ask(HOW_MUCH).answer


@pytest.mark.parametrize(
    ("question", "options", "message"),
    [
        (" \u200b", {}, "empty"),
        ("Why? " * 500, {}, "limit is 2,000"),
        ("Why?", {"corpora": "nowhere"}, "no corpus named"),
        ("Why?", {"base_url": "http://127.0.0.1:1/v1"}, "needs a chat model"),
    ],
)
def test_bad_input_is_refused(question, options, message):
    with pytest.raises(InputError, match=message):
        public_ask(question, **options)


def test_the_command_prints_markdown_or_the_record(add_corpus):
    add_corpus("reports", SEAS, **CITED)
    done = climcheck("ask", HOW_MUCH, "--corpus", "reports", "--json")
    answer = Answer.model_validate_json(done.stdout)
    assert answer.answered and json.loads(done.stdout)["schema_version"] == 1
    assert climcheck("ask", HOW_MUCH, "--corpus", "reports").stdout == f"{answer.answer}\n"
