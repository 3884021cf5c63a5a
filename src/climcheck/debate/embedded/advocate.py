"""An advocate that reads one corpus with the encoders."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from climcheck.claims.reader import Claim
from climcheck.debate.weighing import assessment_of
from climcheck.encoders.encoders import Encoders
from climcheck.grounding.scope import Premise
from climcheck.grounding.witness import (
    DECIDES,
    Grounding,
    Pairing,
    asserted,
    ground,
    may_assert,
    pair_up,
)
from climcheck.language.mood import reports_a_view
from climcheck.language.plain import plain_words
from climcheck.library.corpus import Corpus, Hit
from climcheck.library.primer.catalogue import PRIMER, Primer
from climcheck.records import Assessment, Evidence, Finding, FollowUp, Standing
from climcheck.verdicts import Verdict

RERANKED = 20
# Entailment models call unrelated text a contradiction, so such text is never read.
LEAST_SIMILARITY = 0.4
READ_ALONE, READ_AMONG_PARTS = 5, 3
FIGURE_BONUS = 3.0  # For a sentence that has a figure of the kind claimed, right or wrong.
BOTH_WAYS_BONUS = 2.0  # For one whose scope lets it either support or refute.
JOINED = 2  # Sentences that are read together, where none decides alone.
LEAST_TO_JOIN = 0.03
MISCONCEPTIONS_RERANKED = 8
MISCONCEPTIONS_READ = 2
LEAST_LIKENESS = 0.5  # Of a misconception to a statement, for it to be read.
SAME_STATEMENT = 0.85

Nearest = Callable[[str], list[Hit]]  # The primer's nearest findings, searched once for all.


class TextAdvocate:
    """Made for one claim."""

    def __init__(self, corpus: Corpus, encoders: Encoders, nearest: Nearest) -> None:
        self.name = corpus.name
        self.standing: Standing | None = corpus.standing
        self._corpus = corpus
        self._encoders = encoders
        self._nearest = nearest
        self._read: dict[tuple[str, str], Finding] = {}

    def assess(self, claim: Claim) -> Assessment:
        return self._study(claim, ())

    def reassess(
        self, claim: Claim, follow_up: FollowUp, panel: Sequence[Assessment]
    ) -> Assessment:
        """Look in its own corpus for the like of the other side's evidence."""
        return self._study(claim, [plain_words(each.text) for each in follow_up.evidence])

    def _study(self, claim: Claim, leads: Sequence[str]) -> Assessment:
        budget = READ_AMONG_PARTS if len(claim.parts) > 1 or leads else READ_ALONE
        for statement in (target.in_full for target in claim.targets):
            pairs = self._candidates(statement, claim, leads)
            chosen = [each for each in pairs if each[1].is_worth_reading][:budget]
            chosen = list(dict.fromkeys([*chosen, *pairs[:1]]))  # The nearest, to say why not.
            found = ground(self._encoders, [pair for _, pair in chosen])
            for (hit, _), grounding in zip(chosen, found, strict=True):
                self._read[statement, hit.plain] = _finding(statement, grounding, [hit.evidence()])
            if all(each.stance == "context" for each in found):
                self._join(claim, list(zip(chosen, found, strict=True)))
        return assessment_of(self, claim, list(self._read.values()))

    def _candidates(
        self, statement: str, claim: Claim, leads: Sequence[str]
    ) -> list[tuple[Hit, Pairing]]:
        hits = [
            hit
            for hit in self._search(statement, leads)
            if hit.similarity >= LEAST_SIMILARITY and not reports_a_view(hit.plain)
        ]
        if leads:  # A follow-up may find better evidence, but must not dredge up worse.
            weakest = min((h.score for h in hits if (statement, h.plain) in self._read), default=0)
            hits = [
                h for h in hits if h.score >= weakest and (statement, h.plain) not in self._read
            ]
        pairs = [(h, pair_up(statement, _premise(h), h.relevance, claim.as_of)) for h in hits]
        return sorted(pairs, key=lambda each: -_promise(*each))

    def _search(self, statement: str, leads: Sequence[str]) -> list[Hit]:
        return self._corpus.search(
            statement, RERANKED, guides=self._nearest(statement), leads=leads
        )

    def _join(self, claim: Claim, read: Sequence[tuple[tuple[Hit, Pairing], Grounding]]) -> None:
        """Two sentences may say together what neither says alone. They never refute."""
        partial = sorted(read, key=lambda each: -each[1].strength)[:JOINED]
        if len(partial) < JOINED or partial[0][1].strength < LEAST_TO_JOIN:
            return
        hits = [hit for (hit, _), _ in partial]
        statement = partial[0][0][1].statement
        years = [hit.passage.until for hit in hits if hit.passage.until]
        premise = Premise(
            " ".join(hit.plain for hit in hits),
            max(years, default=None),
            max((hit.passage.year or 0 for hit in hits), default=0) or None,
            any(hit.passage.replaced_by for hit in hits),
        )
        pair = pair_up(statement, premise, max(hit.relevance for hit in hits), claim.as_of)
        (found,) = ground(self._encoders, [replace(pair, may_refute=False)])
        if found.stance == "supports":
            evidence = [hit.evidence() for hit in hits]
            self._read[statement, premise.text] = _finding(statement, found, evidence)


class PrimerAdvocate(TextAdvocate):
    """It also knows the misconceptions that its findings answer."""

    def __init__(self, primer: Primer, encoders: Encoders, nearest: Nearest) -> None:
        super().__init__(primer, encoders, nearest)
        self._primer = primer

    def assess(self, claim: Claim) -> Assessment:
        for target in claim.targets:
            self._match(target.in_full)
        return super().assess(claim)

    def _search(self, statement: str, leads: Sequence[str]) -> list[Hit]:
        return super()._search(statement, leads) if leads else self._nearest(statement)

    def _match(self, statement: str) -> None:
        near = [
            each
            for each in self._primer.misconceptions(statement, MISCONCEPTIONS_RERANKED)
            if each.statement.similarity >= LEAST_LIKENESS
            and may_assert(statement, each.statement.plain)
        ][:MISCONCEPTIONS_READ]
        pairs = [(statement, each.statement.plain, each.statement.relevance) for each in near]
        for each, chance in zip(near, asserted(self._encoders, pairs), strict=True):
            verdict = each.rebuttal.verdict
            is_true = verdict is Verdict.LACKS_CONTEXT
            # Whoever asserts a true statement may be asserting much else besides.
            if chance >= DECIDES and not (is_true and each.statement.similarity < SAME_STATEMENT):
                self._read[statement, each.statement.plain] = Finding(
                    statement=statement,
                    stance="supports" if is_true else "refutes",
                    strength=round(chance, 3),
                    basis="misconception",
                    verdict=verdict,
                    note=each.statement.plain,
                    evidence=(each.rebuttal.evidence(PRIMER, 0),),
                )


def _premise(hit: Hit) -> Premise:
    passage = hit.passage
    return Premise(hit.plain, passage.until, passage.year, bool(passage.replaced_by))


def _promise(hit: Hit, pair: Pairing) -> float:
    has_figure = pair.figures.agreeing or pair.figures.conflicting
    both_ways = pair.may_support and pair.may_refute
    return hit.score + FIGURE_BONUS * bool(has_figure) + BOTH_WAYS_BONUS * both_ways


def _finding(statement: str, found: Grounding, evidence: Sequence[Evidence]) -> Finding:
    return Finding(
        statement=statement,
        stance=found.stance,
        strength=round(found.strength, 3),
        basis="figure" if found.conflict else "passage",
        verdict=Verdict.MOSTLY_ACCURATE if found.at_edge else None,
        note=found.conflict or found.mismatch or "",
        evidence=tuple(evidence),
    )
