"""Finds the sentences that bear on a claim, and reads each with the entailment model."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from climcheck.encoders.encoders import Entailment
from climcheck.language.clauses import ParsedClaim, parse_claim
from climcheck.language.figures import FigureComparison, compare_figures
from climcheck.language.quantities import find_quantities
from climcheck.language.scope import ScopeComparison, compare_scope, observed_year, years_named
from climcheck.language.voice import reports_a_view
from climcheck.library.corpus import Corpus, Hit
from climcheck.library.library import Library
from climcheck.library.passages import Passage
from climcheck.library.primer.catalogue import Misconception

WHOLE = 0  # Targets 1 and up are the claim's parts.

# Entailment models call unrelated text a contradiction, so such text is never read.
LEAST_SIMILARITY = 0.38
FIGURE_BONUS = 3.0  # For a sentence that has a figure of the kind claimed, right or wrong.
LONGEST_WHOLE = 70  # words; past this only the parts are read


@dataclass(frozen=True)
class Budget:
    """How many sentences are reranked, and how many of those are read."""

    reranked: int
    summaries: int
    quotations: int


ALONE = Budget(reranked=18, summaries=6, quotations=4)
SHARED = Budget(reranked=12, summaries=3, quotations=2)  # For each target of a compound claim.
MISCONCEPTIONS_READ = 4
TRACED = 12  # Sentences reranked in the search for a finding's source.


@dataclass(frozen=True)
class Reading:
    """One sentence of a source, read against the claim or one of its parts."""

    target: int
    is_conclusion: bool
    hit: Hit
    entailment: Entailment
    # The same with the source's figures put in. If that follows, a figure that differs is wrong,
    # and not merely a figure for something else.
    corrected: Entailment
    figures: FigureComparison
    scope: ScopeComparison


@dataclass(frozen=True)
class Match:
    """The claim, read against a known misconception: does it assert it, or deny it?"""

    misconception: Misconception
    entailment: Entailment
    scope: ScopeComparison


@dataclass
class Notes:
    """What has been read in one corpus."""

    readings: list[Reading] = field(default_factory=list)
    matches: list[Match] = field(default_factory=list)
    predates_claim: bool = False

    @property
    def items(self) -> list[Reading | Match]:
        return [*self.readings, *self.matches]


class Dossier:
    """All that is read for one claim, shared by its advocates and its mediator."""

    def __init__(self, claim: str, library: Library) -> None:
        self.claim: ParsedClaim = parse_claim(claim)
        self.targets = [self.claim.whole, *(part.text for part in self.claim.parts)]
        self.notes: dict[str, Notes] = {}
        self._studied: dict[str, Corpus] = {}
        self._encoders = library.encoders
        self._primer = library.primer
        self._summaries: dict[int, list[Hit]] = {}
        self._too_long = bool(self.claim.parts) and len(self.claim.whole.split()) > LONGEST_WHOLE

    def study(self, corpus: Corpus, leads: Sequence[str] = ()) -> Notes:
        """Search the corpus and read what is new. `leads` are the other side's evidence."""
        first_time = corpus.name not in self.notes
        notes = self.notes.setdefault(corpus.name, Notes())
        self._studied[corpus.name] = corpus
        chosen = [
            (target, hit)
            for target in range(self._too_long, len(self.targets))
            for hit in self._choose(corpus, target, leads, notes)
        ]
        notes.readings += self.read(chosen)
        if first_time and corpus is self._primer:
            notes.matches = self._match()
        return notes

    def read(self, hits: Sequence[tuple[int, Hit]]) -> list[Reading]:
        """Read each hit against its target."""
        figures = [compare_figures(self.targets[target], hit.plain) for target, hit in hits]
        pairs = dict.fromkeys(
            (hit.plain, hypothesis)
            for (_, hit), own in zip(hits, figures, strict=True)
            for hypothesis in (own.aligned_claim, own.corrected_claim)
        )
        read = dict(zip(pairs, self._encoders.entail(list(pairs)), strict=True))
        return [
            Reading(
                target=target,
                is_conclusion=target != WHOLE and self.claim.parts[target - 1].is_conclusion,
                hit=hit,
                entailment=read[hit.plain, own.aligned_claim],
                corrected=read[hit.plain, own.corrected_claim],
                figures=own,
                scope=compare_scope(self.targets[target], hit.plain),
            )
            for (target, hit), own in zip(hits, figures, strict=True)
        ]

    def trace(self, finding: Passage) -> Hit | None:
        """The sentence behind one of the primer's findings, if an assessment studied holds it."""
        hits = (
            hit
            for corpus in self._studied.values()
            if corpus.standing == "assessment" and corpus is not self._primer
            for hit in corpus.search(finding.text, TRACED)
        )
        return next((hit for hit in hits if finding.is_summary_of(hit.passage)), None)

    def _choose(self, corpus: Corpus, target: int, leads: Sequence[str], notes: Notes) -> list[Hit]:
        text = self.targets[target]
        budget = SHARED if self.claim.parts or leads else ALONE
        read = {reading.hit.key for reading in notes.readings if reading.target == target}
        if target not in self._summaries:
            self._summaries[target] = self._primer.search(text, budget.reranked)
        found = self._summaries[target]
        if leads:
            found = corpus.search(text, budget.reranked + len(read), leads=leads)
        elif corpus is not self._primer:
            found = corpus.search(text, budget.reranked, guides=found)
        hits = [
            hit
            for hit in found
            if hit.similarity >= LEAST_SIMILARITY
            and hit.key not in read
            and not reports_a_view(hit.plain)
        ]
        if year := observed_year(text):
            timely = [hit for hit in hits if _could_know(hit.passage, year)]
            notes.predates_claim |= bool(hits) and not timely
            hits = timely
        if leads and read:  # A follow-up may find better evidence, but must not dredge up worse.
            weakest = min(each.hit.score for each in notes.readings if each.target == target)
            hits = [hit for hit in hits if hit.score >= weakest]
        if find_quantities(text):
            hits.sort(key=lambda hit: -hit.score - FIGURE_BONUS * _has_counterpart(text, hit))
        return hits[: budget.summaries if corpus is self._primer else budget.quotations]

    def _match(self) -> list[Match]:
        # The whole claim is the premise where it can be, so that a myth quoted only to be
        # rejected does not match.
        chosen: dict[str, tuple[str, Misconception]] = {}
        for target in range(self._too_long, len(self.targets)):
            text = self.targets[target]
            near = [
                each
                for each in self._primer.misconceptions(text, SHARED.reranked)
                if each.statement.similarity >= LEAST_SIMILARITY
                and each.statement.plain not in chosen
            ]
            for each in near[: MISCONCEPTIONS_READ // (2 if self.claim.parts else 1)]:
                chosen[each.statement.plain] = (text if self._too_long else self.claim.whole, each)
        pairs = [(premise, statement) for statement, (premise, _) in chosen.items()]
        return [
            Match(each, read, compare_scope(each.statement.plain, premise))
            for (premise, each), read in zip(
                chosen.values(), self._encoders.entail(pairs), strict=True
            )
        ]


def _has_counterpart(text: str, hit: Hit) -> bool:
    figures = compare_figures(text, hit.plain)
    return bool(figures.agreeing or figures.conflicting)


def _could_know(passage: Passage, year: int) -> bool:
    """A source knows the years before its own, and its own year only where it names it."""
    if passage.year is None or passage.year > year:
        return True
    return passage.year == year and year in years_named(passage.text)
