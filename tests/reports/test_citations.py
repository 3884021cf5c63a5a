"""Every form of a check credits its sources, and qualifies its verdict, in the same words."""

import json
from datetime import date

import pytest
from lxml import html
from markdown_it import MarkdownIt

from climcheck.answering.markdown import reference_entry
from climcheck.cli.console import out
from climcheck.cli.verdicts import print_check, print_outline
from climcheck.formats.citation import cite
from climcheck.records import Check, Evidence
from climcheck.reports.publishing import check_page, claim_review, describe_evidence, markdown

SUMMARY = Evidence(
    corpus="primer",
    kind="summary",
    text="It is warmer.",
    title="Heat in Europe",
    authors="An agency",
    year=2021,
    section="A.1",
    page=5,
    url="https://example.org/heat.pdf",
    written=date(2026, 3, 1),
    stance="supports",
)
QUOTE = SUMMARY.model_copy(update={"kind": "quotation", "written": None})


def changed(evidence, **changes):
    return evidence.model_copy(update=changes)


def checked(*evidence, **fields):
    known = {"verdict": "accurate", "credibility": "very_high", "confidence": 0.999}
    return Check(claim="It warms.", evidence=evidence, **known | fields)


def printed(show, *given):
    with out.capture() as captured:
        show(*given)
    return captured.get()


def words_of(page):
    return html.document_fromstring(page).xpath("string(//body)")


VIEWS = {
    "terminal": lambda check: printed(print_check, check),
    "page": lambda check: words_of(check_page(check)),
    "markdown": lambda check: words_of(MarkdownIt().render(markdown(check))),
    "claimreview": lambda check: json.dumps(claim_review(check)),
}


@pytest.fixture(params=VIEWS)
def view(request):
    return lambda check: " ".join(VIEWS[request.param](check).split())


@pytest.mark.parametrize(
    ("evidence", "expected"),
    [
        (SUMMARY, "Model-written summary of Heat in Europe (An agency, 2021), A.1, p. 5."),
        (QUOTE, "An agency. Heat in Europe (2021), A.1, p. 5."),
        (changed(QUOTE, title="An agency: Heat", page=None), "An agency: Heat (2021), A.1."),
        (changed(QUOTE, authors="He", section=None), "He. Heat in Europe (2021), p. 5."),
        (
            changed(QUOTE, kind="measurement", section=None, page=None),
            "Computed from Heat in Europe (An agency, data to 2021).",
        ),
        (Evidence(corpus="notes", kind="quotation", text="Warm."), "notes (undated)."),
    ],
)
def test_every_view_has_the_one_citation(view, evidence, expected):
    text = view(checked(evidence))
    assert expected in text
    assert "2026" not in text and "None" not in text
    assert expected in describe_evidence(evidence)
    assert expected in reference_entry(evidence).replace("*", "")


@pytest.mark.parametrize("url", [None, "", "javascript:go()", "file:///report.pdf"])
def test_only_a_web_address_is_given(url):
    assert cite(changed(QUOTE, url=url)).address is None


def test_a_work_is_named_once(view):
    text = view(checked(SUMMARY, changed(QUOTE, section="B.2", page=9)))
    assert text.count("Heat in Europe") == 1
    assert "The same source as [1], B.2, p. 9." in text


def test_background_comes_last_and_keeps_its_number():
    check = checked(changed(QUOTE, stance="context", title="Aside", text="By the way."), SUMMARY)
    for name in ("terminal", "markdown"):
        text = VIEWS[name](check)
        places = [text.index(each) for each in ("Evidence", "[2]", "Background", "[1]", "By the")]
        assert places == sorted(places)
    page = html.fromstring(check_page(check))
    assert page.xpath("//ol[@class='passages']/li/@value") == ["2", "1"]
    assert page.xpath("//h2[.='Background']/following-sibling::ol[1]/li/@value") == ["1"]


def test_the_date_and_the_want_of_a_source_go_with_the_verdict(view):
    plain, qualified = checked(), checked(as_of=date(2019, 6, 1), sourced=False)
    assert "as of 2019-06-01" in view(qualified) and "Unsourced" in view(qualified)
    assert "as of" not in view(plain) and "Unsourced" not in view(plain)
    assert "100%" not in view(plain)


def test_an_outline_is_qualified_too():
    text = printed(print_outline, checked(as_of=date(2019, 6, 1), sourced=False), "1")
    assert "confidence 99%, unsourced, as of 2019-06-01" in text


def test_the_ipcc_is_offered_only_where_it_is_cited():
    assert "ipcc" not in printed(print_check, checked(SUMMARY)).lower()
    assert "corpus fetch ipcc" in printed(print_check, checked(changed(SUMMARY, authors="IPCC")))
