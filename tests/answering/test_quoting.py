import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from climcheck.answering.answer import AnswerDraft, AnswerLine
from climcheck.answering.markdown import escaped, to_markdown
from climcheck.answering.quoting import quotation
from climcheck.language.sentences import sentence_spans
from climcheck.library.passages import Passage
from climcheck.records import Evidence

FINDING = "Glaciers have lost ice in every mountain region"


def last_sentence(text, kind="text"):
    passage = Passage(text=text, spans=tuple(sentence_spans(text)), kind=kind)
    return quotation(passage, len(passage.spans) - 1)


@pytest.mark.parametrize(
    ("text", "quote"),
    [
        (f"Seas are rising. {FINDING}.", f"{FINDING}."),
        (f"{FINDING} (Ito et al., 2019; Section 9.5).", FINDING),
        (f"• {FINDING} (high confidence). {{9.5}}", f"{FINDING} (high confidence)."),
        (f"{FINDING}. This adds to the rise of the seas.",) * 2,
        (f"{FINDING}. Most of these losses cannot be undone.",) * 2,
    ],
)
def test_a_quotation_keeps_what_it_needs_and_drops_the_apparatus(text, quote):
    assert last_sentence(text) == quote


@pytest.mark.parametrize(
    "text",
    [
        "However, the losses cannot be undone for centuries.",
        "This is slow. It also adds to the rise of the seas.",
        "and so the glaciers lose ice in every region.",
        "The main causes of the loss of glacier ice are:",
        "Figure 9.2 shows the loss of ice in every region.",
        "Glaciers in every region are assessed in this chapter.",
        "Some critics claim that glaciers are growing in every region.",
        "Are glaciers losing ice in every mountain region?",
    ],
)
def test_what_cannot_stand_alone_is_not_quoted(text):
    assert last_sentence(text) is None


def test_a_table_is_not_quoted():
    assert last_sentence(f"{FINDING}.", kind="table") is None


PIECES = [
    "[a](http://b.c)",
    "![",
    "]",
    "<b>",
    "&lt;",
    "*",
    "_",
    "`",
    "\\",
    "#",
    "1.",
    "-",
    "\n",
    " ",
    "x",
    ">",
]
marked_up = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@given(marked_up)
def test_escaped_text_reads_as_itself(text):
    _, inline, _ = MarkdownIt().parse(escaped(f"{text} end"))
    assert {each.type for each in inline.children} == {"text"}
    assert "".join(each.content for each in inline.children) == " ".join(f"{text} end".split())


@given(marked_up, st.sampled_from(["https://example.org/a b>(c)", "javascript:alert(1)"]))
def test_the_only_link_is_the_sources_web_address(text, url):
    evidence = Evidence(
        corpus="c", kind="quotation", text=text, title=f"{text}x", section=text, url=url
    )
    page = MarkdownIt().render(
        to_markdown(AnswerDraft(True, (AnswerLine(text, (evidence,)),)), None, ())
    )
    assert page.count("<a ") == url.startswith("https") and "<img" not in page
