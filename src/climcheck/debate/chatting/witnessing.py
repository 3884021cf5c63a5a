"""Holds a chat model's verdict to the witness rule. One that fails it stands, as unsourced."""

from collections.abc import Sequence

from climcheck.claims.reader import Claim, Part
from climcheck.debate.chatting.citing import ShownPassage
from climcheck.debate.explaining import Witness
from climcheck.encoders.encoders import Encoders, unit
from climcheck.grounding.scope import Premise
from climcheck.grounding.witness import pair_up
from climcheck.language.plain import plain_words
from climcheck.records import Check, Evidence, Stance

# A sentence on another subject breaks no rule of scope, however faithfully it is reported.
LEAST_SIMILARITY = 0.3


def witnessed(
    check: Check, claim: Claim, shown: Sequence[ShownPassage], encoders: Encoders
) -> Check:
    """The check with `sourced` set, and with the measurements that decide any part of it.

    A credible verdict needs a witness for every part, and any other for one.
    """
    side = check.verdict and check.verdict.at_level(4)
    if side is None:
        return check
    confirms = side == "credible"
    findings = [found for each in check.rounds[-1].assessments for found in each.findings]
    measured = [
        Witness(part, found)
        for part in claim.targets
        for found in findings
        if found.basis == "measurement" and found.evidence
        if found.statement == part.in_full and found.stance != "context"
    ]
    # Evidence has a stance only where it bore out the model's sentence.
    cited = [
        each
        for each in check.evidence
        if each.stance == _stance(confirms) and each.kind != "measurement"
    ]

    def has_witness(part: Part) -> bool:
        if spoken := [each for each in measured if each.part == part]:
            return all(each.backs == confirms for each in spoken)
        return any(
            _is_in_scope(each, part, claim, confirms, source_of(each, shown), encoders)
            for each in cited
        )

    upheld = {each.part for each in measured if each.backs}
    is_upheld = claim.whole in upheld or (bool(upheld) and upheld >= set(claim.parts))
    if confirms:
        sourced = is_upheld or (bool(claim.parts) and all(map(has_witness, claim.parts)))
        sourced &= all(each.backs for each in measured) and not claim.quotes_someone
    else:
        sourced = not is_upheld and any(map(has_witness, claim.targets))
    for each in measured:
        check = _showing(check, each.finding.evidence[0], _stance(each.backs))
    return check.model_copy(update={"sourced": sourced})


def source_of(evidence: Evidence, shown: Sequence[ShownPassage]) -> ShownPassage:
    """The passage that a piece of evidence was cut from."""
    held = (s for s in shown if s.evidence.corpus == evidence.corpus and evidence.text in s.text)
    return next(held, ShownPassage(evidence.text, evidence))


def _is_in_scope(
    evidence: Evidence,
    part: Part,
    claim: Claim,
    confirms: bool,
    source: ShownPassage,
    encoders: Encoders,
) -> bool:
    supports = confirms != part.denied
    # A rebuttal is about its misconception, whose scope was tested when it was offered.
    answered = None if supports else source.corrects
    text = answered or plain_words(evidence.text)
    if not answered:
        pair = pair_up(part.in_full, Premise(text, source.until, evidence.year), 0, claim.as_of)
        if not (pair.may_support if supports else pair.may_refute):
            return False
    ours, theirs = unit(encoders.embed([plain_words(part.in_full), text]))
    return bool(ours @ theirs >= LEAST_SIMILARITY)


def _showing(check: Check, measurement: Evidence, stance: Stance) -> Check:
    """The reader sees what was measured, with code's stance, whatever the model made of it."""
    measurement = measurement.model_copy(update={"stance": stance})
    evidence = tuple(measurement if e.text == measurement.text else e for e in check.evidence)
    if measurement in evidence:
        return check.model_copy(update={"evidence": evidence})
    evidence += (measurement,)
    summary = f"{check.summary} From the measurements: {measurement.text} [{len(evidence)}]"
    return check.model_copy(update={"evidence": evidence, "summary": summary})


def _stance(backs: bool) -> Stance:
    return "supports" if backs else "refutes"
