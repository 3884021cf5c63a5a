"""The one test of whether a piece of evidence decides a statement as written."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from climcheck.claims.clauses import may_have_verb
from climcheck.claims.cleaning import as_model_reads
from climcheck.encoders.encoders import Encoders
from climcheck.grounding.heads import ModelReading, is_negated
from climcheck.grounding.scope import Premise, mismatches, restricts
from climcheck.language.figures import FigureComparison, compare_figures, describe_conflict
from climcheck.records import Stance

DECIDES = 0.35  # The least chance that a head must give. A weak witness gives a low confidence.
FIRM_REFUTATION = 0.7  # For a figure, and wherever no confidence is shown.
SURE_OF_A_FIGURE = 3.0  # The stock model's log odds, for a figure that code could not match.
WHOLLY = 0.6  # Below this, the evidence bears out the substance and not every word.


@dataclass(frozen=True)
class EvidencePair:
    """A statement and a premise, with what code alone can tell of them."""

    statement: str
    premise: Premise
    relevance: float
    figures: FigureComparison
    may_support: bool
    may_refute: bool
    mismatch: str | None
    is_doubtful: bool  # A place or a figure of the statement's is not in the premise.

    @property
    def is_worth_reading(self) -> bool:
        return self.may_support or self.may_refute

    @property
    def corrects_figure(self) -> bool:
        """If the statement follows once its figure is put right, that figure is wrong, and is not
        merely a figure for something else."""
        return self.figures.corrected_claim != self.figures.aligned_claim


@dataclass(frozen=True)
class Grounding:
    stance: Stance = "context"
    strength: float = 0.0  # With the stance `context`, how near it came to supporting.
    mismatch: str | None = None
    conflict: str | None = None
    roughly: bool = False  # In substance only, or with a figure at one end of the source's range.


def pair_up(
    statement: str, premise: Premise, relevance: float, as_of: date | None = None
) -> EvidencePair:
    by_aspect = mismatches(statement, premise, as_of)
    found = [way for ways in by_aspect.values() for way in ways]
    figures = compare_figures(statement, premise.text)
    if is_negated(statement):  # "Not one inch" is not put right by another figure.
        figures = replace(figures, corrected_claim=figures.aligned_claim)
    is_unwitnessed = bool(figures.conflicting or figures.unmatched)
    reasons = [each.reason for each in found] + ["it does not give that figure"] * is_unwitnessed
    return EvidencePair(
        statement,
        premise,
        relevance,
        figures,
        may_support=all(each.may_support for each in found) and not figures.conflicting,
        may_refute=all(each.may_refute for each in found) and may_have_verb(statement),
        mismatch=next(iter(reasons), None),
        is_doubtful=is_unwitnessed or "place" in by_aspect,
    )


def ground(encoders: Encoders, pairs: Sequence[EvidencePair]) -> list[Grounding]:
    """Only pairs that pass the tests of scope reach the model."""
    wanted = [pair for pair in pairs if pair.is_worth_reading]
    readings = dict(zip(wanted, read_pairs(encoders, wanted), strict=True))
    return [
        _grounding(pair, readings[pair]) if pair in readings else Grounding(mismatch=pair.mismatch)
        for pair in pairs
    ]


def read_pairs(encoders: Encoders, pairs: Sequence[EvidencePair]) -> list[ModelReading]:
    texts = [(pair.premise.text, as_model_reads(pair.figures.corrected_claim)) for pair in pairs]
    return [
        ModelReading(*text, read, pair.relevance, pair.corrects_figure)
        for pair, text, read in zip(pairs, texts, encoders.entail(texts), strict=True)
    ]


def asserted(encoders: Encoders, pairs: Sequence[tuple[str, str, float]]) -> list[float]:
    """For each statement, misconception and their relevance, the chance that it asserts it."""
    return [
        reading.chance("asserts") * _may_entail(reading)
        for reading in read_assertions(encoders, pairs)
    ]


def read_assertions(
    encoders: Encoders, pairs: Sequence[tuple[str, str, float]]
) -> list[ModelReading]:
    texts = [(as_model_reads(statement), misconception) for statement, misconception, _ in pairs]
    return [
        ModelReading(*text, read, relevance)
        for (_, _, relevance), text, read in zip(pairs, texts, encoders.entail(texts), strict=True)
    ]


def may_assert(statement: str, misconception: str) -> bool:
    figures = compare_figures(misconception, statement)
    return not (restricts(statement, misconception) or figures.conflicting)


def _may_entail(reading: ModelReading) -> bool:
    """No head may overrule the stock model where that leans the other way."""
    return reading.entailment.entails > reading.entailment.contradicts


def _grounding(pair: EvidencePair, reading: ModelReading) -> Grounding:
    read = reading.entailment
    follows = reading.chance("entails") * _may_entail(reading)
    if pair.corrects_figure:
        if follows < FIRM_REFUTATION or not pair.may_refute:
            return Grounding(mismatch="its figure is for something else")
        conflict = describe_conflict(pair.statement, pair.premise.text)
        return Grounding("refutes", follows, conflict=conflict)
    # Where code has a doubt, the stock model must itself be sure.
    is_sure = read.entails > (SURE_OF_A_FIGURE if pair.figures.unmatched else 0)
    if follows >= DECIDES and pair.may_support and (is_sure or not pair.is_doubtful):
        return Grounding("supports", follows, roughly=pair.figures.at_edge or follows < WHOLLY)
    against = reading.chance("contradicts")
    is_contradicted = read.contradicts > max(read.entails, 0)
    # The model takes any other figure for a contradiction, even "more than twice" for four times.
    if against >= DECIDES and is_contradicted and pair.may_refute and not pair.figures.leaves_room:
        return Grounding("refutes", against)
    return Grounding(strength=follows, mismatch=pair.mismatch)
