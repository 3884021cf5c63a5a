"""Says why a claim got its verdict, for a reader who has never heard of climcheck."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from climcheck.claims.clauses import ClauseRole
from climcheck.claims.reader import Claim, Part
from climcheck.language.places import find_places
from climcheck.language.plain import says_the_same
from climcheck.records import Evidence, Finding, Stance
from climcheck.verdicts import Verdict

SHOWN = 3
LONGEST_REPEATED = 25  # words of the claim
LONGEST_CREDIT = 60  # characters
LEAST_OF_OTHERS = 0.85  # The strength that a witness needs, to be shown beside a better one.

_UNCHECKABLE = {
    "opinion": "This reads as an opinion or a value judgement, which evidence cannot settle.",
    "remark": "This reads as a remark, with no fact in it for evidence to settle.",
    "local": "This seems to be about one place, person, organisation or event that our sources "
    "do not cover. Local records, or those concerned, could settle it.",
    "off_topic": "This does not seem to be about climate, which is all that our sources cover.",
}
_NOUNS = {
    ClauseRole.STATEMENT: "statement",
    ClauseRole.CONCLUSION: "conclusion",
    ClauseRole.CAUSE: "explanation",
}
_KEEPS_CAPITAL = re.compile(r"[B-Z]\b|[A-Z]{2}|(?:Earth|Mars|Venus)\b|(?!The |An? )\w+ [A-Z][a-z]")
_TAKES_ARTICLE = re.compile(r"IPCC|UNFCCC|US EPA|International|The |Met Office|National|University")
_IN_A_WORD = {
    Verdict.MOSTLY_ACCURATE: "mostly accurate",
    Verdict.MOSTLY_CORRECT: "mostly correct",
    Verdict.LACKS_CONTEXT: "true as far as it goes, but leaves out something that matters",
    Verdict.UNSUPPORTED: "not backed by the research",
    Verdict.FLAWED_REASONING: "a conclusion that does not follow",
}


@dataclass(frozen=True)
class Witness:
    part: Part
    finding: Finding

    @property
    def backs(self) -> bool:
        """Evidence against a statement backs a claim that denies it."""
        return (self.finding.stance == "supports") != self.part.denied


@dataclass(frozen=True)
class Weighed:
    verdict: Verdict
    confidence: float | None = None
    witnesses: tuple[Witness, ...] = ()  # For the verdict, the deciding ones first.
    held: tuple[Witness, ...] = ()  # For each part that holds, whatever the verdict.
    findings: tuple[Finding, ...] = ()
    disputed: bool = False
    signs: Mapping[str, float] = field(default_factory=dict)


class _Notes:
    """Numbers the evidence in the order in which the explanation uses it."""

    def __init__(self) -> None:
        self.evidence: list[Evidence] = []

    def tell(self, finding: Finding, stance: Stance) -> str:
        """A measurement's note already gives its figures, so that only needs its numbers."""
        told = [(each, len(self.evidence)) for each in finding.evidence if self.add(each, stance)]
        if finding.basis == "measurement":
            return " ".join([finding.note, *(f"[{number}]" for _, number in told)])
        return " ".join(f"{_reported(evidence)} [{number}]" for evidence, number in told)

    def add(self, evidence: Evidence, stance: Stance) -> bool:
        if is_new := not any(_repeats(evidence, earlier) for earlier in self.evidence):
            self.evidence.append(evidence.model_copy(update={"stance": stance}))
        return is_new


def explain(claim: Claim, outcome: Weighed) -> tuple[str, tuple[Evidence, ...]]:
    """The explanation, and the evidence that it numbers."""
    notes = _Notes()
    write = _decided if outcome.witnesses else _undecided
    text = " ".join(filter(None, write(claim, outcome, notes)))
    return text, tuple(notes.evidence)


def _decided(claim: Claim, outcome: Weighed, notes: _Notes) -> Iterator[str]:
    first = outcome.witnesses[0]
    stance: Stance = "supports" if first.backs else "refutes"
    word = _IN_A_WORD.get(outcome.verdict, outcome.verdict.value)
    is_one_part = len(claim.parts) > 1 and first.part in claim.parts
    is_short = len(first.part.text.split()) <= LONGEST_REPEATED
    if len(claim.parts) == 1 and is_short and not first.part.gloss:
        yield f"The claim {_said(first.part)} is {word}."
    elif first.backs or not is_one_part:
        yield f"This claim is {word}."
    else:
        fault = (
            "does not follow" if first.part.role is ClauseRole.CONCLUSION else "does not hold up"
        )
        yield f"This claim is {word}. Its {_NOUNS[first.part.role]} {_said(first.part)} {fault}."
    idea = set(first.finding.note.lower().rstrip(".").split())
    is_restated = len(idea & set(first.part.text.lower().rstrip(".").split())) >= len(idea) / 2
    if first.finding.basis == "misconception" and not (first.backs or is_restated):
        yield f"It rests on the mistaken idea {_that(first.finding.note)}."
    if first.finding.basis == "figure" and not first.part.denied:
        yield f"{first.finding.note[0].upper()}{first.finding.note[1:]}."
    for part in dict.fromkeys(each.part for each in outcome.witnesses):
        yield notes.tell(next(w.finding for w in outcome.witnesses if w.part == part), stance)
    for witness in outcome.witnesses:
        if witness.finding.strength >= LEAST_OF_OTHERS and len(notes.evidence) < SHOWN:
            notes.add(witness.finding.evidence[0], stance)
    if _overrules_a_text(first.finding, outcome.findings):
        yield "An earlier report says otherwise, but the figure has moved since."
    if not first.backs and is_one_part:
        yield from _parts_that_hold(outcome, notes)


def _overrules_a_text(deciding: Finding, findings: Sequence[Finding]) -> bool:
    return deciding.basis == "measurement" and any(
        each.statement == deciding.statement
        and each.basis in ("passage", "figure")
        and each.stance not in (deciding.stance, "context")
        for each in findings
    )


def _parts_that_hold(outcome: Weighed, notes: _Notes) -> Iterator[str]:
    for witness in outcome.held:
        yield f"It is true {_said(witness.part)}."
        yield notes.tell(witness.finding, "context")


def _undecided(claim: Claim, outcome: Weighed, notes: _Notes) -> Iterator[str]:
    measured = [each for each in outcome.findings if each.basis == "measurement"]
    if unsettled := [each for each in measured if each.stance == "context" and each.evidence]:
        yield notes.tell(unsettled[0], "context")
    elif claim.quotes_someone:
        yield "This rests on who said or found what. Only the original can settle that."
    elif claim.subject != "checkable" and not outcome.held:
        yield _UNCHECKABLE[claim.subject]
    elif outcome.disputed:
        yield "Our sources point both ways on this, so no verdict is safe."
        deciding = sorted(outcome.findings, key=lambda each: -each.strength)
        for stance in ("supports", "refutes"):
            yield from [
                notes.tell(f, "context") for f in [f for f in deciding if f.stance == stance][:1]
            ]
        yield "A statement with a definite place, period and measure could be settled."
    else:
        yield from _unwitnessed(claim, outcome, notes)


def _unwitnessed(claim: Claim, outcome: Weighed, notes: _Notes) -> Iterator[str]:
    held = {witness.part for witness in outcome.held}
    missing = next((part for part in claim.parts if part not in held), None)
    nearest = [
        each
        for each in outcome.findings
        if each.evidence and each.statement == (missing or claim.parts[0]).in_full
    ]
    if missing and held:
        yield "Only part of this claim could be checked."
        yield from _parts_that_hold(outcome, notes)
        yield f"Our sources do not show whether {_said(missing).removeprefix('that ')}."
    elif nearest:
        yield "Our sources neither confirm nor contradict this claim as it is worded."
    else:
        yield "Nothing in our sources comes close to this claim."
    if nearest and not (missing and held):
        # The note of a witness that was too weak is no reason: it may be a misconception's words.
        reason = nearest[0].stance == "context" and nearest[0].note
        yield f"This comes nearest, but {reason or 'it does not settle the matter'}."
        yield notes.tell(nearest[0], "context")
    hints = [each.note for each in outcome.findings if each.basis == "measurement"]
    yield next(
        iter(hints), "A study or dataset on this very point, place and period would settle it."
    )


def _said(part: Part) -> str:
    """As reported speech, since the words are no longer exactly the speaker's."""
    if part.gloss:
        return f"that “{part.text}”"
    return f"that it is not true {_that(part.text)}" if part.denied else _that(part.text)


def _that(statement: str) -> str:
    opens_with_place = any(place.start == 0 for place in find_places(statement))
    if not (opens_with_place or _KEEPS_CAPITAL.match(statement)):
        statement = statement[0].lower() + statement[1:]
    return f"that {statement.rstrip('.')}"


def _reported(evidence: Evidence) -> str:
    who = evidence.authors or ""
    who = who if len(who) < LONGEST_CREDIT else re.split(r"[,;(]| and ", who)[0].strip()
    if who and _TAKES_ARTICLE.match(who):
        who = f"the {who.removeprefix('The ')}"
    year = f" ({evidence.year})" if evidence.year else ""
    if evidence.kind == "quotation":
        return f"In the words of {who or evidence.title or 'one source'}{year}: “{evidence.text}”"
    source = f"{who}{year}" if who else "published research"
    return f"According to {source}, as paraphrased by a language model: {evidence.text}"


def _repeats(one: Evidence, other: Evidence) -> bool:
    """Reports repeat themselves. A finding and its quotation are both worth showing."""
    if one.kind == "measurement" or one.kind != other.kind:
        return one.text == other.text
    return says_the_same(one.text, other.text)
