"""The test of a witness, for a statement in another language and evidence in English.

The rules of scope read the statement's gloss, and the multilingual model its own words.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

import numpy as np

from climcheck.encoders.encoders import Encoders, Entailment
from climcheck.encoders.models import MULTILINGUAL_ENTAILMENT
from climcheck.encoders.multilingual import meanings
from climcheck.grounding.gist import (
    Gist,
    could_assert,
    could_refute,
    could_support,
    gist,
    is_on_topic,
)
from climcheck.grounding.heads import Head, is_negated, logistic, shipped_heads
from climcheck.grounding.scope import FRESH_YEARS, Premise, mismatches
from climcheck.grounding.witness import (
    FIRM_REFUTATION,
    EvidencePair,
    Grounding,
    may_assert,
    pair_up,
)
from climcheck.language.figures import describe_conflict
from climcheck.language.foreign.glossing import Gloss
from climcheck.language.foreign.spelling import folded
from climcheck.language.periods import Tense, periods_named, tense, years_named
from climcheck.language.places import places_named
from climcheck.language.quantities import find_quantities, find_warming_levels
from climcheck.language.scenarios import scenarios_named

WEIGHTS_FILE = Path(__file__).with_name("foreign_heads.json")  # benchmarks/languages.py writes it.
DECIDES = 0.35
LASTING_YEARS = 10  # For so long after its last year, a trend counts as going on.
PRE_INDUSTRIAL_END = 1900
SAME_WORD = 0.75  # A cosine.
LOCAL = ("my", "village", "yesterday", "last year", "this year")


@dataclass(frozen=True)
class ForeignStatement:
    gloss: Gloss
    names: tuple[str, ...]  # Its words that may name a place, firm or person that no list has.
    as_of: date | None = None

    @property
    def gist(self) -> Gist:
        return gist(self.gloss.text, is_gloss=True)

    @property
    def is_vague(self) -> bool:
        """Whether a word that was not read could well be the very thing that it is about."""
        return bool(self.gloss.unknown) and (bool(self.gist.trend) or not self.gist.has_subject)

    def unchecked(self, evidence: str) -> str | None:
        """What narrows the statement in a way that the evidence cannot be seen to share."""
        glossed = self.gloss
        unlisted = [
            t.english for t in glossed.terms if t.kind == "places" and not places_named(t.english)
        ]
        held = folded(evidence)
        for name in (*self.names, *unlisted):
            if not re.search(rf"\b{re.escape(folded(name))}\b", held):
                return f"it could not be seen to speak of “{name}”"
        if glossed.has(*LOCAL):
            return "it is not about that very place, person or time"
        return "it cannot say what should be done" if glossed.has("should") else None


@dataclass(frozen=True)
class CrossReading:
    """A premise and a hypothesis as the multilingual models read them."""

    entailment: Entailment
    similarity: float
    one_negated: bool

    @property
    def features(self) -> list[float]:
        read = self.entailment
        entails = float(read.entails - np.logaddexp(0, read.contradicts))
        contradicts = float(read.contradicts - np.logaddexp(0, read.entails))
        chances = [logistic(entails), logistic(contradicts)]
        return [entails / 4, contradicts / 4, *chances, self.similarity * 5, self.one_negated]

    def chance(self, head: Head) -> float:
        """No head may overrule the stock model where that leans the other way."""
        read, weights = self.entailment, shipped_heads(WEIGHTS_FILE)[head]
        ours, other = (read.entails, read.contradicts)[:: -1 if head == "contradicts" else 1]
        odds = weights["bias"] + np.dot(weights["features"], self.features)
        return logistic(odds + float(read.state @ weights["state"])) * (ours > other)


def is_relevant(statement: ForeignStatement, evidence: str) -> bool:
    return is_on_topic(statement.gist, gist(evidence))


def pair_across(statement: ForeignStatement, premise: Premise) -> EvidencePair:
    """As `pair_up`, but what would there leave a doubt here rules the evidence out."""
    text, ours, theirs = statement.gloss.text, statement.gist, gist(premise.text)
    pair = pair_up(text, premise, 0.0, statement.as_of)
    reason = statement.unchecked(premise.text)
    is_open = statement.gloss.has("can", "if", "risk") or scenarios_named(text)
    if tense(premise.text) is Tense.PROJECTION and tense(text) is None and not is_open:
        reason = reason or "it is a projection, and the claim does not seem to be one"
    if ours.trend and not periods_named(text) and _ended_long_ago(premise, statement.as_of):
        reason = reason or "it is about an earlier period"
    if find_quantities(text) and _counts_from_later(premise.text, text):
        reason = reason or "it counts from a later year"
    if reason:
        return replace(pair, may_support=False, may_refute=False, mismatch=reason)
    ways = mismatches(text, premise, statement.as_of)
    is_sure = not pair.is_doubtful and ways.keys().isdisjoint(("period", "tense", "event"))
    # Unlike `pair_up`, this asks for no verb, which a gloss may lack.
    is_in_scope = all(way.may_refute for found in ways.values() for way in found)
    opposes = pair.corrects_figure or could_refute(ours, theirs)
    bears_out = could_support(ours, theirs) or (pair.figures.agreeing and not ours.is_negated)
    return replace(
        pair,
        may_support=pair.may_support and is_sure and bool(bears_out),
        may_refute=is_in_scope and opposes and not pair.figures.unmatched,
    )


def ground_across(
    encoders: Encoders, statement: ForeignStatement, pairs: Sequence[tuple[EvidencePair, float]]
) -> list[Grounding]:
    """Each pair comes with the similarity of its two texts."""
    glossed = statement.gloss

    def read(wording: Callable[[str], str]) -> list[Grounding]:
        texts = [(pair.premise.text, wording(pair.figures.corrected_claim)) for pair, _ in pairs]
        readings = encoders.entail(texts, MULTILINGUAL_ENTAILMENT)
        return [
            _grounding(pair, CrossReading(each, cosine, _one_negated(glossed, pair.premise.text)))
            for (pair, cosine), each in zip(pairs, readings, strict=True)
        ]

    found = read(glossed.restated)
    # The model misreads some plain verbs. The gloss of a bare trend says all that the trend does.
    is_bare = statement.gist.trend and not glossed.unknown
    return read(_as_english) if is_bare and all(f.stance == "context" for f in found) else found


def may_assert_across(statement: ForeignStatement, misconception: str) -> bool:
    return (
        could_assert(statement.gist, gist(misconception))
        and not statement.unchecked(misconception)
        and _has_its_levels(statement.gloss.text, misconception)
        and may_assert(statement.gloss.text, misconception)
    )


def asserted_across(
    encoders: Encoders, statement: ForeignStatement, misconceptions: Sequence[tuple[str, float]]
) -> list[float]:
    """For each misconception and its similarity, the chance that the statement asserts it."""
    glossed = statement.gloss
    texts = [(glossed.sentence, text) for text, _ in misconceptions]
    return [
        CrossReading(read, similarity, _one_negated(glossed, text)).chance("asserts")
        for (text, similarity), read in zip(
            misconceptions, encoders.entail(texts, MULTILINGUAL_ENTAILMENT), strict=True
        )
    ]


def unmet_word(encoders: Encoders, statement: ForeignStatement, english: str) -> str | None:
    """A word that was not read, might be the statement's subject, and is not in the English."""
    if not statement.is_vague:
        return None
    ours, theirs = statement.gloss.unknown, sorted(set(re.findall(r"[A-Za-z]{2,}", english)))
    nearest = (meanings(encoders, ours) @ meanings(encoders, theirs).T).max(axis=1, initial=0)
    return next((w for w, cosine in zip(ours, nearest, strict=True) if cosine < SAME_WORD), None)


def _has_its_levels(gloss: str, misconception: str) -> bool:
    """A gloss may lack the small words that tell a level of warming from any other figure."""
    ours = {each.low for each in (*find_warming_levels(gloss), *find_quantities(gloss))}
    return all(level.low in ours for level in find_warming_levels(misconception))


def _ended_long_ago(premise: Premise, as_of: date | None) -> bool:
    periods, year = periods_named(premise.text), (as_of or date.today()).year
    return bool(periods) and all(
        year - last > (LASTING_YEARS if first < last else FRESH_YEARS) for first, last in periods
    )


def _counts_from_later(evidence: str, gloss: str) -> bool:
    starts = [first for first, last in periods_named(gloss) if first < last]
    start = PRE_INDUSTRIAL_END if "industrial" in gloss else min(starts, default=None)
    years = [] if "industrial" in evidence.lower() else years_named(evidence)
    return bool(start and years and min(years) > start + LASTING_YEARS)


def _as_english(gloss: str) -> str:
    words = re.sub(r"[\s.!。।]+$", "", gloss)
    return f"{words[:1].upper()}{words[1:]}."


def _one_negated(glossed: Gloss, english: str) -> bool:
    return is_negated(glossed.text) != is_negated(english)


def _grounding(pair: EvidencePair, reading: CrossReading) -> Grounding:
    follows = reading.chance("entails")
    if pair.corrects_figure:
        if follows < FIRM_REFUTATION or not pair.may_refute:
            return Grounding(mismatch="its figure is for something else")
        conflict = describe_conflict(pair.statement, pair.premise.text)
        return Grounding("refutes", follows, conflict=conflict)
    if follows >= DECIDES and pair.may_support:
        return Grounding("supports", follows, roughly=pair.figures.at_edge)
    against = reading.chance("contradicts")
    if against >= DECIDES and pair.may_refute:
        return Grounding("refutes", against)
    return Grounding(strength=follows, mismatch=pair.mismatch)
