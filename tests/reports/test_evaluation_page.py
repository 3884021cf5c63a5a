import pytest
from evaluation.scripted import NEI, ScriptedChecker, evaluated, round_of, run_of, table_of
from lxml import html

from climcheck.errors import ClimcheckError
from climcheck.records import Evidence
from climcheck.reports import evaluation
from climcheck.reports.evaluation import evaluation_page

MARKUP = '<img src="x"> & {{ 1 + 1 }}'


@pytest.fixture
def page_with(home):
    """The report of one wrong verdict that rests on this evidence."""

    def page_with(**fields):
        evidence = Evidence(
            **{"corpus": "notes", "kind": "quotation", "text": "Seas rose."} | fields
        )
        answer = {
            "verdict": "incorrect",
            "confidence": 0.9,
            "summary": MARKUP,
            "evidence": [evidence],
            "rounds": [round_of(**{MARKUP: "incorrect"})],
        }
        checker = ScriptedChecker({MARKUP: answer})
        run = evaluated(table_of([(MARKUP, "accurate")]), checker, home)
        return html.fromstring(evaluation_page(run))

    return page_with


def test_text_stays_text_and_nothing_is_loaded(page_with):
    page = page_with(text=MARKUP, title=MARKUP, section=MARKUP)
    assert not page.xpath("//img | //script | //link | //*[@src]")
    assert "url(" not in page.findtext(".//style")
    assert page.findtext(".//blockquote") == f"“{MARKUP}”"
    assert len(page.xpath("//svg")) == 3


@pytest.mark.parametrize(
    ("url", "linked"),
    [
        ('https://example.org/a?b="c"&d', True),
        ("HTTP://example.org", True),
        ("javascript:void(0)//https://example.org", False),
        ("file:///notes.pdf", False),
        ("//example.org", False),
    ],
)
def test_only_web_addresses_become_links(page_with, url, linked):
    links = page_with(url=url).xpath("//a[not(starts-with(@href, '#'))]/@href")
    assert links == ([url] if linked else [])


def test_a_summary_is_marked_and_never_quoted(page_with):
    page = page_with(kind="summary", written="2025-03-01")
    (summary,) = page.find_class("evidence")
    assert "Model-written summary of" in summary.text_content()
    assert "“" not in summary.text_content()
    assert not page.xpath("//blockquote")


def test_errors_are_grouped_with_the_most_confident_first(home):
    cases = {
        "right": ("accurate", "accurate"),
        "declined": (NEI, NEI),
        "unsure": ("accurate", {"verdict": "incorrect", "confidence": 0.7}),
        "sure": ("accurate", {"verdict": "incorrect", "confidence": 0.9}),
        "opinion": (NEI, "correct"),
        "broken": ("accurate", ClimcheckError("No reply.")),
        "silent": ("accurate", NEI),
        "close": ("accurate", "correct"),
    }
    table = table_of([(claim, label) for claim, (label, _) in cases.items()])
    checker = ScriptedChecker({claim: answer for claim, (_, answer) in cases.items()})
    page = html.fromstring(evaluation_page(evaluated(table, checker, home)))
    assert {
        section.get("id"): [
            claim.text_content().split()[0] for claim in section.find_class("claim")
        ]
        for section in page.iter("section")
    } == {
        "wrong": ["sure", "unsure"],
        "uncheckable": ["opinion"],
        "failed": ["broken"],
        "abstained": ["silent"],
        "near": ["close"],
    }


def test_a_long_list_says_that_it_is_cut(monkeypatch):
    monkeypatch.setattr(evaluation, "MAX_LISTED", 2)
    page = html.fromstring(evaluation_page(run_of([("accurate", "incorrect")] * 3)))
    assert len(page.find_class("claim")) == 2
    assert "The first 2 are listed" in page.text_content()


@pytest.mark.parametrize(
    ("row", "sentence"),
    [
        (("accurate", None), "1 failed row"),
        (("accurate", NEI), "Answered 0 of 1 checkable claim"),
        ((NEI, NEI), "Abstained on 1 of 1 uncheckable claim"),
        (("credible", "credible", 1.0), "Every answer matches its label"),
    ],
)
def test_runs_with_little_to_score_still_have_a_report(row, sentence):
    assert sentence in evaluation_page(run_of([row]))
