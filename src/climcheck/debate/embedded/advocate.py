"""An advocate that reads one corpus with the encoders."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from climcheck.claims.reader import Claim
from climcheck.debate.weighing import assessment_of
from climcheck.encoders.encoders import Encoders
from climcheck.grounding.scope import Premise
from climcheck.grounding.witness import (
    DECIDES,
    EvidencePair,
    Grounding,
    asserted,
    ground,
    may_assert,
    pair_up,
)
from climcheck.language.mood import reports_a_view
from climcheck.language.plain import plain_words, says_the_same
from climcheck.library.corpus import Corpus, Hit
from climcheck.library.primer.catalogue import PRIMER, Misconception, Primer
from climcheck.library.store import batches
from climcheck.records import Assessment, Finding, FollowUp, Standing
from climcheck.verdicts import Verdict

RERANKED = 20
# Entailment models call unrelated text a contradiction, so such text is never read.
LEAST_SIMILARITY = 0.4
READ_AT_ONCE = 2
MOST_READ, MOST_READ_OF_A_PART = 8, 4
FIRM = 0.9
FIGURE_BONUS = 3.0  # For a sentence that has a figure of the kind claimed, right or wrong.
BOTH_WAYS_BONUS = 2.0  # For one whose scope lets it either support or refute.
JOINED = 2  # Sentences that are read together, where none decides alone.
LEAST_TO_JOIN = 0.03
MISCONCEPTIONS_RERANKED = 8
MISCONCEPTIONS_READ = 3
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
        most = MOST_READ if len(claim.parts) == 1 and not leads else MOST_READ_OF_A_PART
        for part in claim.parts:
            self._read_until_settled(part.in_full, claim, leads, most)
        return assessment_of(self, claim, list(self._read.values()))

    def _read_until_settled(
        self, statement: str, claim: Claim, leads: Sequence[str], most: int
    ) -> None:
        candidates = self._candidates(statement, claim, leads)
        for hit, pair in candidates[:1]:  # To say why the nearest decides nothing, if it is unread.
            unread = Grounding(mismatch=pair.mismatch)
            self._read[statement, hit.plain] = finding_of(statement, unread, [hit])
        chosen = [(hit, pair) for hit, pair in candidates if pair.is_worth_reading][:most]
        read: list[tuple[Hit, Grounding]] = []
        for wave in batches(chosen, READ_AT_ONCE):
            groundings = ground(self._encoders, [pair for _, pair in wave])
            for (hit, _), found in zip(wave, groundings, strict=True):
                self._read[statement, hit.plain] = finding_of(statement, found, [hit])
                read.append((hit, found))
            if self._is_settled(statement):
                return
        if len(read) >= JOINED and all(found.stance == "context" for _, found in read):
            read.sort(key=lambda each: -each[1].strength)
            if read[0][1].strength >= LEAST_TO_JOIN:
                self._join(statement, claim, [hit for hit, _ in read[:JOINED]])

    def _is_settled(self, statement: str) -> bool:
        """Whether one witness is firm, and none opposes it."""
        found = [
            f for f in self._read.values() if f.statement == statement and f.stance != "context"
        ]
        return len({f.stance for f in found}) == 1 and any(f.strength >= FIRM for f in found)

    def _candidates(
        self, statement: str, claim: Claim, leads: Sequence[str]
    ) -> list[tuple[Hit, EvidencePair]]:
        hits = [hit for hit in self._search(statement, leads) if not reports_a_view(hit.plain)]
        if leads:  # A follow-up may find better evidence, but must not dredge up worse.
            weakest = min((h.score for h in hits if (statement, h.plain) in self._read), default=0)
            hits = [
                h for h in hits if h.score >= weakest and (statement, h.plain) not in self._read
            ]
        pairs = [(h, pair_up(statement, premise_of(h), h.relevance, claim.as_of)) for h in hits]
        distinct: list[tuple[Hit, EvidencePair]] = []
        for hit, pair in sorted(pairs, key=lambda each: -_promise(*each)):
            if not any(says_the_same(hit.plain, earlier.plain) for earlier, _ in distinct):
                distinct.append((hit, pair))
        return distinct

    def _search(self, statement: str, leads: Sequence[str]) -> list[Hit]:
        guides = self._nearest(statement)
        return self._corpus.search(
            statement, RERANKED, guides=guides, leads=leads, least_similarity=LEAST_SIMILARITY
        )

    def _join(self, statement: str, claim: Claim, hits: Sequence[Hit]) -> None:
        """Two sentences may say together what neither says alone. They never refute."""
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
            self._read[statement, premise.text] = finding_of(statement, found, hits)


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
            for each in self._primer.misconceptions(
                statement, MISCONCEPTIONS_RERANKED, LEAST_LIKENESS
            )
            if may_assert(statement, each.statement.plain)
        ][:MISCONCEPTIONS_READ]
        for wave in batches(near, READ_AT_ONCE):
            if not self._is_settled(statement):
                self._note_asserted(statement, wave)

    def _note_asserted(self, statement: str, near: Sequence[Misconception]) -> None:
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


def premise_of(hit: Hit) -> Premise:
    passage = hit.passage
    return Premise(hit.plain, passage.until, passage.year, bool(passage.replaced_by))


def _promise(hit: Hit, pair: EvidencePair) -> float:
    has_figure = pair.figures.agreeing or pair.figures.conflicting
    both_ways = pair.may_support and pair.may_refute and not pair.is_doubtful
    return hit.score + FIGURE_BONUS * bool(has_figure) + BOTH_WAYS_BONUS * both_ways


def finding_of(statement: str, found: Grounding, hits: Sequence[Hit]) -> Finding:
    is_shown = found.stance != "context" or hits[0].relevance > 0  # Or it is on another subject.
    return Finding(
        statement=statement,
        stance=found.stance,
        strength=round(found.strength, 3),
        basis="figure" if found.conflict else "passage",
        verdict=Verdict.MOSTLY_ACCURATE if found.roughly else None,
        note=found.conflict or found.mismatch or "",
        evidence=tuple(hit.evidence() for hit in hits if is_shown),
    )
