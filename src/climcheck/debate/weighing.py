"""From findings to a verdict, by the witness rule: none stands unless a finding decides it."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from climcheck.claims.clauses import ClauseRole
from climcheck.claims.reader import Claim, Part
from climcheck.debate.explaining import Weighed, Witness, explain
from climcheck.debate.roles import Advocate
from climcheck.grounding.heads import log_odds, logistic
from climcheck.grounding.witness import WHOLLY
from climcheck.records import Assessment, Finding
from climcheck.verdicts import Verdict

WEIGHTS_FILE = Path(__file__).with_name("confidence.json")  # benchmarks/fit.py writes it.
FOREIGN_WEIGHTS_FILE = WEIGHTS_FILE.with_stem("foreign_confidence")  # benchmarks/languages.py
SUREST = 0.99
FOREIGN_SUREST = 0.95  # Those weights rest on few claims, all of them short.
CLEAR_LEAD = 1.0  # In log odds, that a witness needs over one that says the opposite.

_EXPLAINS = re.compile(
    r"\b(?:caus\w+|because|due to|dr(?:ive|ove)\w*|explain\w*|responsible|blame|reason|effects?|"
    r"traps?|leads? to|results? (?:of|in|from)|down to|so|therefore|natural|will|would)\b",
    re.IGNORECASE,
)
_AS_EXPLANATION = {
    Verdict.ACCURATE: Verdict.CORRECT,
    Verdict.MOSTLY_ACCURATE: Verdict.MOSTLY_CORRECT,
    Verdict.INACCURATE: Verdict.INCORRECT,
}


@dataclass(frozen=True)
class _Point:
    """The witnesses for and against one part as the claim has it, strongest first."""

    part: Part
    backing: tuple[Witness, ...]
    against: tuple[Witness, ...]

    @property
    def holds(self) -> bool:
        return _outweighs(self.backing, self.against)

    @property
    def fails(self) -> bool:
        return _outweighs(self.against, self.backing)


def assessment_of(advocate: Advocate, claim: Claim, findings: Sequence[Finding]) -> Assessment:
    """An advocate's findings, with the verdict that they would give alone."""
    undecided = [each for each in findings if each.stance == "context"]
    kept = [each for each in findings if each.stance != "context"]
    for statement in dict.fromkeys(each.statement for each in undecided):
        near = (each for each in undecided if each.statement == statement)
        kept.append(max(near, key=lambda each: (each.strength, bool(each.evidence))))
    outcome = weigh(claim, kept)
    rationale, evidence = explain(claim, outcome)
    return Assessment(
        advocate=advocate.name,
        standing=advocate.standing,
        verdict=outcome.verdict,
        confidence=outcome.confidence,
        rationale=rationale,
        evidence=evidence,
        findings=tuple(kept),
    )


def weigh(claim: Claim, findings: Sequence[Finding], threshold: float = 0.0) -> Weighed:
    heard = _measurements_first(claim, findings)
    points = [_point(part, heard) for part in claim.targets]
    parts, whole = points[: len(claim.parts)], points[len(claim.parts) :]
    held = tuple(point.backing[0] for point in parts if point.holds)
    # What was set against a part and did not topple it cannot topple the whole either.
    withstood = {w.finding.evidence for p in parts if not p.fails for w in p.against}
    whole = [
        replace(p, against=tuple(w for w in p.against if w.finding.evidence not in withstood))
        for p in whole
    ]
    points = parts + whole
    undecided = Weighed(Verdict.NOT_ENOUGH_INFORMATION, held=held, findings=tuple(findings))

    # The model takes a witness of the first sentence for one of all, so only a measurement,
    # which accounts for every word, can bear out the whole at once.
    measured = [p for p in whole if p.holds and p.backing[0].finding.basis == "measurement"]
    backed = measured or (parts if all(point.holds for point in parts) else [])
    backing = sorted((point.backing[0] for point in backed), key=_strength)
    failing = sorted((p for p in points if p.fails), key=lambda p: -_strength(p.against[0]))
    if failing and _outweighs(failing[0].against, backing):
        point = failing[0]
        opposed = bool(point.backing or backing)
        outcome = replace(
            undecided, verdict=_rejection(claim, point, parts), witnesses=point.against
        )
    elif (
        backing
        and not claim.quotes_someone
        and not any(not _outweighs(backing, point.against) for point in points)
    ):
        opposed = any(point.against for point in points)
        others = backed[0].backing[1:] if len(backed) == 1 else ()
        witnesses = (*(point.backing[0] for point in backed), *others)
        outcome = replace(undecided, verdict=_confirmation(claim, backed), witnesses=witnesses)
    else:
        return replace(undecided, disputed=any(p.against for p in points))
    deciding = backing[0] if outcome.verdict.at_level(4) == "credible" else outcome.witnesses[0]
    signs = _signs(claim, deciding, heard, opposed)
    weights = _weights(FOREIGN_WEIGHTS_FILE if deciding.part.gloss else WEIGHTS_FILE)
    confidence = min(round(logistic(sum(weights[n] * v for n, v in signs.items())), 3), SUREST)
    if deciding.part.gloss:
        confidence = min(confidence, FOREIGN_SUREST)
    if deciding.finding.basis == "measurement":
        confidence = deciding.finding.strength
    if confidence < threshold:
        return replace(undecided, signs=signs, disputed=opposed)
    return replace(outcome, confidence=confidence, signs=signs)


def _measurements_first(claim: Claim, findings: Sequence[Finding]) -> list[Finding]:
    """Where the data have spoken on a statement, or disagree among themselves, no text decides."""
    measured = {f.statement for f in findings if f.basis == "measurement" and f.evidence}
    if all(part.in_full in measured for part in claim.parts) or (
        claim.whole and claim.whole.text in measured
    ):
        measured = {target.in_full for target in claim.targets}
    return [f for f in findings if f.basis == "measurement" or f.statement not in measured]


def _point(part: Part, findings: Sequence[Finding]) -> _Point:
    witnesses = [
        Witness(part, each)
        for each in sorted(findings, key=lambda each: -each.strength)
        if each.statement == part.in_full and each.stance != "context"
    ]
    if any(w.finding.stance == "supports" and w.finding.strength >= WHOLLY for w in witnesses):
        # Where one source gives the claim's figure, another's is most likely for something else.
        witnesses = [each for each in witnesses if each.finding.basis != "figure"]
    backing = tuple(each for each in witnesses if each.backs)
    against = tuple(each for each in witnesses if not each.backs)
    return _Point(part, backing, against)


def _strength(witness: Witness) -> float:
    return log_odds(witness.finding.strength)


def _outweighs(ours: Sequence[Witness], theirs: Sequence[Witness]) -> bool:
    return bool(ours) and (not theirs or _strength(ours[0]) > _strength(theirs[0]) + CLEAR_LEAD)


def _confirmation(claim: Claim, points: Sequence[_Point]) -> Verdict:
    kinds = {point.backing[0].finding.verdict for point in points if not point.part.denied}
    if any(w.finding.verdict is Verdict.LACKS_CONTEXT for p in points for w in p.backing):
        return Verdict.LACKS_CONTEXT
    is_rough = Verdict.MOSTLY_ACCURATE in kinds
    words = " ".join(part.gloss for part in claim.parts).strip() or claim.statement
    return _worded(Verdict.MOSTLY_ACCURATE if is_rough else Verdict.ACCURATE, words)


def _rejection(claim: Claim, failing: _Point, parts: Sequence[_Point]) -> Verdict:
    premises = [point for point in parts if point.part.role is ClauseRole.STATEMENT]
    concludes = any(point.part.role is ClauseRole.CONCLUSION for point in parts)
    # A conclusion fails whatever its premise, but a false cause misleads only of a true effect.
    stands = all(not point.fails if concludes else point.holds for point in premises)
    if premises and len(premises) < len(parts) and stands:
        return Verdict.MISLEADING
    named = (each.finding.verdict for each in failing.against if not failing.part.denied)
    words = failing.part.gloss or failing.part.text
    return next(filter(None, named), _worded(Verdict.INACCURATE, words))


def _worded(verdict: Verdict, statement: str) -> Verdict:
    """The scale has one word for an observation, and another for an explanation."""
    return _AS_EXPLANATION[verdict] if _EXPLAINS.search(statement) else verdict


def _signs(
    claim: Claim, deciding: Witness, findings: Sequence[Finding], opposed: bool
) -> dict[str, float]:
    """What the confidence is fitted on. None of it describes the claim's tone."""
    best = deciding.finding
    others = [f for f in findings if f is not best and f.statement == best.statement]
    # Only another sentence of the same source seconds it, so a copy of that source adds nothing.
    seconds = (
        each.strength
        for each in others
        if each.stance == best.stance and each.evidence[0].corpus == best.evidence[0].corpus
    )
    rivals = (f.strength for f in others if (f.stance == "refutes") != (best.stance == "refutes"))
    return {
        "bias": 1.0,
        "strength": _strength(deciding),
        "supports": best.stance == "supports",
        "misconception": best.basis == "misconception",
        "seconded": max(seconds, default=0.0) * 2,
        "rival": max(rivals, default=0.0) * 2,
        "opposed": opposed,
        "conclusion": deciding.part.role is ClauseRole.CONCLUSION,
        "uncheckable": max(1 - log_odds(claim.checkable), 0),
    }


@cache
def _weights(file: Path) -> dict[str, float]:
    weights: dict[str, float] = json.loads(file.read_text("utf-8"))
    return weights
