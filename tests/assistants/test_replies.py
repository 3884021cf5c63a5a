import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from climcheck.answering.answer import Answer
from climcheck.auditing.audit import Audit, Reference, Sentence
from climcheck.mcp.replies import MAX_BYTES, as_text, for_reading, shortened
from climcheck.mcp.schemas import output_schema
from climcheck.records import Assessment, Check, Evidence, Measurement, Round, Statement
from climcheck.reviewing.review import Block, Review, ReviewedClaim, SkippedSentence
from climcheck.verdicts import Verdict

QUOTE = Evidence(corpus="c", kind="quotation", text="Seas rise. " * 20, context="More. " * 90)


def fitted(record):
    reply = shortened(record)
    assert len(as_text(reply).encode()) <= MAX_BYTES
    Draft202012Validator(output_schema(type(record))).validate(reply)
    type(record).model_validate(reply)
    return reply


def review_of(count, words="Seas rise."):
    """Its last claim is the only false one."""
    verdicts = [*[Verdict.ACCURATE] * (count - 1), Verdict.INACCURATE]
    claims = [
        ReviewedClaim(
            id=str(number),
            claim=words,
            original=words,
            start=0,
            end=1,
            verdict=verdict,
            credibility=verdict.credibility,
            evidence=(QUOTE, QUOTE),
        )
        for number, verdict in enumerate(verdicts, 1)
    ]
    return Review(
        text=words * count,
        blocks=[Block(start=0, end=1)],
        claims=claims,
        skipped=[SkippedSentence(start=0, end=1, text=words)] * count,
        extractor="embedded",
    )


def test_a_short_record_is_given_whole():
    review = review_of(2)
    assert fitted(review) == review.model_dump(mode="json") | {"left_out": []}


def test_a_check_keeps_its_measurement_and_loses_the_points_and_the_debate():
    names = dict.fromkeys(("series", "title", "dataset", "place", "unit", "method"), "x")
    measurement = Measurement(**names, span=("1850", "2020"), points=[(1850, 0.1)] * 2000)
    evidence = Evidence(corpus="c", kind="measurement", text="Up 1 °C.", measurement=measurement)
    debate = Round(assessments=[Assessment(advocate="a", verdict=None)])
    reply = fitted(Check(claim="c", verdict="accurate", evidence=[evidence], rounds=[debate]))
    (kept,) = reply["evidence"]
    assert (kept["text"], kept["measurement"]["span"]) == ("Up 1 °C.", ["1850", "2020"])
    assert kept["measurement"]["points"] == reply["rounds"] == []
    assert len(reply["left_out"]) == 2


def test_a_false_claim_keeps_its_evidence_longest():
    reply = fitted(review_of(60))
    assert [bool(claim["evidence"]) for claim in reply["claims"]] == [False] * 59 + [True]
    assert reply["claims"][-1]["evidence"][0]["text"] == QUOTE.text
    assert any("where no fault was found" in note for note in reply["left_out"])


def test_sound_claims_are_left_out_before_a_false_one_and_are_counted():
    reply = fitted(review_of(400))
    assert reply["claims"][-1]["id"] == "400"
    gone = 400 - len(reply["claims"])
    assert f"{gone} of 400 in claims, of which 0 had a fault." in reply["left_out"]


def test_an_audit_keeps_its_faults_and_warnings_and_counts_the_whole():
    statuses = ["valid"] * 500 + ["not_found"]
    references = [
        Reference(id=str(number), text="A work", url=None, status=status, reason="It is so.")
        for number, status in enumerate(statuses)
    ]
    supports = ["supported"] * 500 + ["contradicted"]
    sentences = [Sentence(text="Seas rise.", support=support) for support in supports]
    reply = fitted(Audit(references=references, sentences=sentences, warnings=["Mind."]))
    assert reply["references"][-1]["status"] == "not_found"
    assert reply["sentences"][-1]["support"] == "contradicted"
    assert (reply["counts"]["references"]["valid"], reply["warnings"]) == (500, ["Mind."])


def read(record):
    return json.loads(for_reading(shortened(record)))


def test_the_text_of_a_review_has_no_empty_fields_and_does_not_repeat_what_was_sent():
    shown = read(review_of(1))
    assert set(shown) == {"claims", "skipped"}
    assert shown["claims"][0]["evidence"][0] == {
        "corpus": "c",
        "kind": "quotation",
        "text": QUOTE.text,
        "stance": "context",
        "context": QUOTE.context,
    }


def test_the_text_says_so_when_nothing_was_found():
    assert read(Review(text="Hello.", extractor="embedded")) == {"claims": []}
    assert read(Check(claim="c", verdict=None, error="It broke."))["verdict"] is None
    assert read(Check(claim="c", verdict="accurate", sourced=False))["sourced"] is False
    assert read(Answer(question="q", answer="No source says.", answered=False))["answered"] is False
    audit = Audit(sentences=[Sentence(text="Seas rise.", support="uncited")])
    assert read(audit)["counts"] == {"sentences": {"uncited": 1}}


def test_the_text_of_an_answer_repeats_only_the_sentences_that_do_not_hold():
    statements = [Statement(text="A", support="supported"), Statement(text="B")]
    shown = read(Answer(question="q", answer="A B", answered=True, statements=statements))
    assert shown["statements"] == [{"text": "B", "support": "uncited"}]


@pytest.mark.slow
@settings(max_examples=8)
@given(st.sampled_from('a海"\x01😀'), st.sampled_from([1, 900, 20_000]), st.integers(1, 30))
def test_no_reply_is_over_the_limit(letter, length, count):
    words = letter * length
    quotes = [QUOTE.model_copy(update={"text": words})] * count
    fitted(review_of(count, words))
    fitted(Check(claim=words, verdict=None, summary=words, error=words, evidence=quotes))
    fitted(Answer(question=words, answer=words, answered=True, evidence=quotes))
