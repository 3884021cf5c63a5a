import json
from datetime import UTC, datetime

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from lxml import html
from markdown_it import MarkdownIt

from climcheck.errors import InputError
from climcheck.history.claimreview import read_fact_checks
from climcheck.records import Assessment, Check, EditorVerdict, Evidence, FactCheck, Round
from climcheck.reports.publishing import check_page, claim_review, markdown

WHEN = datetime(2025, 3, 4, tzinfo=UTC)
QUOTE = Evidence(
    corpus="reports",
    kind="quotation",
    text="Warming went on.",
    title="A report",
    page=7,
    url="https://example.org/report.pdf",
    stance="refutes",
)
SUMMARY = Evidence(corpus="primer", kind="summary", text="It is warmer.", url="javascript:go()")
CHECK = Check(
    claim="Warming stopped in 1998.",
    verdict="inaccurate",
    credibility="very_low",
    confidence=0.91,
    summary="The record shows otherwise.",
    evidence=[QUOTE, SUMMARY],
    rounds=[Round(assessments=[Assessment(advocate="reports", verdict="inaccurate")])],
    checked_at=WHEN,
    earlier=[FactCheck(claim="Warming ended in 1998", rating="False", publisher="A desk")],
)


def edited(verdict, note="Too strong."):
    editor = EditorVerdict(verdict=verdict, note=note, name="The desk", decided_at=WHEN)
    return CHECK.model_copy(update={"editor": editor})


def rendered(check):
    return html.fromstring(MarkdownIt("commonmark").render(markdown(check)))


def test_the_page_marks_the_step_in_words_and_folds_the_debate():
    page = html.fromstring(check_page(CHECK))
    assert len(page.xpath("//ol[@class='scale']/li")) == 5
    assert page.xpath("//li[@aria-current]/text()") == ["Very low"]
    assert "91% confidence" in page.text_content()
    assert "reports" in page.xpath("//details[not(@open)]")[0].text_content()
    assert not page.xpath("//script | //*[@style]")


@pytest.mark.parametrize("form", [rendered, lambda check: html.fromstring(check_page(check))])
def test_only_a_quotation_is_quoted_and_only_the_web_is_linked(form):
    page = form(CHECK)
    assert [each.text_content().strip("“”\n") for each in page.iter("blockquote")] == [QUOTE.text]
    assert "Model-written summary" in page.text_content()
    assert page.xpath("//a/@href") == ["https://example.org/report.pdf#page=7"]
    assert "A desk" in page.text_content()


@pytest.mark.parametrize("form", [check_page, markdown, lambda c: json.dumps(claim_review(c))])
def test_each_form_says_whether_a_person_decided(form):
    assert "No person has reviewed" in form(CHECK)
    text = form(edited("misleading"))
    assert "No person" not in text
    assert all(words in text.lower() for words in ("the desk", "misleading", "inaccurate"))


def test_claim_review_rates_by_the_editor_where_there_is_one():
    assert claim_review(CHECK)["reviewRating"]["ratingValue"] == 1
    assert "approved by" in claim_review(edited("inaccurate"))["reviewRating"]["ratingExplanation"]
    overruled = claim_review(edited("accurate"))["reviewRating"]
    assert overruled["ratingValue"] == 5
    assert CHECK.summary not in overruled["ratingExplanation"]


def test_claim_review_has_paragraphs_and_each_place_once():
    check = edited("inaccurate", "First.\n\nSecond.").model_copy(update={"evidence": [QUOTE] * 2})
    review = claim_review(check, "A desk")
    paragraphs = review["reviewRating"]["ratingExplanation"].split("\n\n")
    assert paragraphs[:-1] == ["First.", "Second.", CHECK.summary]
    assert [each["name"] for each in review["citation"]] == ["[1][2] A report (undated), p. 7."]
    assert review["author"]["name"] == review["publisher"]["name"] == "A desk"


def test_not_enough_information_has_no_place_on_the_scale():
    check = Check(claim="It rained.", verdict="not_enough_information")
    assert "ratingValue" not in claim_review(check)["reviewRating"]
    assert not html.fromstring(check_page(check)).xpath("//ol[@class='scale']")


@pytest.mark.parametrize("url", ["ftp://x", "example.org/1", "https:///1", "https://a b"])
def test_a_claim_reviews_page_is_on_the_web(url):
    with pytest.raises(InputError, match="address"):
        claim_review(CHECK, "A desk", url)


def test_an_exported_review_can_be_imported(tmp_path):
    path = tmp_path / "review.json"
    path.write_text(json.dumps(claim_review(CHECK, "A desk", "https://example.org/1")))
    assert read_fact_checks(path) == [
        FactCheck(
            claim=CHECK.claim,
            rating="Inaccurate",
            publisher="A desk",
            published="2025-03-04",
            url="https://example.org/1",
        )
    ]


@given(st.text("ab1.) #-+=*_`[]()<>!&;\\~|:", min_size=1).filter(str.strip))
@example("1. ![a](b) <b>&amp;")
def test_text_stays_text_in_markdown(text):
    page = rendered(edited("misleading", note=text).model_copy(update={"claim": text}))
    plain = " ".join(text.split())
    (note,) = page.xpath("//h2[1]/following-sibling::*[1]")
    assert (note.tag, note.text, page.findtext("h1")) == ("p", plain, f"“{plain}”")
