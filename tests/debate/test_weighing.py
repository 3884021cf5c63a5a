"""The witness rule, on scripted findings."""

import pytest

from climcheck.claims.reader import parse_claim
from climcheck.debate.embedded.mediator import EmbeddedMediator
from climcheck.debate.loop import debate
from climcheck.debate.weighing import assessment_of
from climcheck.records import Evidence, Finding

WARMING, DYING = "Lakes are warming.", "Fish are dying."


def found(statement, stance, strength=0.98, **more):
    text = f"{stance.title()} {statement[::-1]}"
    kind = "measurement" if more.get("basis") == "measurement" else "quotation"
    evidence = Evidence(corpus="c", kind=kind, text=text, title="Lake Report", year=2020)
    return Finding(
        statement=statement, stance=stance, strength=strength, evidence=[evidence], **more
    )


class Scripted:
    """An advocate that is no corpus: all that it takes to join a debate."""

    def __init__(self, *findings, standing="assessment"):
        self.name, self.standing, self.findings = standing, standing, findings

    def assess(self, claim, *follow_up):
        return assessment_of(self, claim, self.findings)

    reassess = assess


def check(claim, *findings, others=(), threshold=0.7):
    advocates = [Scripted(*findings), *others]
    return debate(parse_claim(claim), advocates, EmbeddedMediator(threshold, neutral=False))


def test_no_witness_means_no_verdict_and_says_what_came_nearest():
    result = check(WARMING, found(WARMING, "context", 0.4, note="it is about Chile"))
    assert result.verdict == "not_enough_information"
    assert "it is about Chile" in result.summary and result.evidence[0].stance == "context"


def test_a_weakly_matched_misconception_is_not_given_as_our_own_reason():
    myth = "Lakes are as warm as soup."
    weak = found(WARMING, "refutes", 0.36, basis="misconception", note=myth)
    result = check(WARMING, weak, threshold=0.95)
    assert result.verdict == "not_enough_information" and "soup" not in result.summary


def test_the_witness_leads_and_what_decides_nothing_is_left_out():
    result = check(WARMING, found(WARMING, "context", 0.4), found(WARMING, "supports", 0.9999))
    assert result.verdict == "accurate" and result.confidence <= 0.99
    assert [each.stance for each in result.evidence] == ["supports"]
    assert "Lake Report (2020)" in result.summary


@pytest.mark.parametrize(
    ("stance", "verdict"), [("supports", "inaccurate"), ("refutes", "accurate")]
)
def test_a_denial_turns_the_verdict_round(stance, verdict):
    result = check("It is false that lakes are warming.", found(WARMING, stance))
    assert result.verdict == verdict and result.evidence[0].stance != stance


def test_every_part_needs_a_witness():
    claim = f"{WARMING} {DYING}"
    half = check(claim, found(WARMING, "supports"))
    assert half.verdict == "not_enough_information" and "fish are dying" in half.summary
    assert check(claim, found(WARMING, "supports"), found(DYING, "supports")).verdict == "accurate"


def test_a_true_premise_with_a_false_conclusion_is_misleading():
    result = check(
        f"{WARMING} So fish are dying.", found(WARMING, "supports"), found(DYING, "refutes")
    )
    assert result.verdict == "misleading" and result.evidence[0].stance == "refutes"
    assert "It is true that lakes are warming" in result.summary


def test_a_cause_needs_its_own_witness():
    result = check("Lakes are warming because of boats.", found(WARMING, "supports"))
    assert result.verdict == "not_enough_information"


def test_witnesses_of_like_strength_on_both_sides_decide_nothing():
    result = check(WARMING, found(WARMING, "supports"), found(WARMING, "refutes"))
    assert result.verdict == "not_enough_information" and "both ways" in result.summary


def test_a_measurement_outranks_a_text():
    measured = found(WARMING, "supports", 0.9, basis="measurement")
    result = check(WARMING, found(WARMING, "refutes", 0.999), measured)
    assert result.verdict == "accurate" and "has moved" in result.summary


@pytest.mark.parametrize("standing", ["literature", "contrarian"])
def test_neither_one_study_nor_a_contrarian_overrules_an_assessment(standing):
    other = Scripted(found(WARMING, "refutes", 0.999), standing=standing)
    result = check(WARMING, found(WARMING, "supports", 0.95), others=[other])
    assert (result.verdict, result.resolution) == ("accurate", "best_supported")
    assert not {"corpus", "primer", "advocate", "mediator"} & set(result.summary.lower().split())
