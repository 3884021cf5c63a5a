"""Chooses the passages that a chat model is shown, and tells it how each fits the claim."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

from climcheck.claims.reader import Claim
from climcheck.debate.chatting.citing import ShownPassage
from climcheck.encoders.encoders import Encoders, unit
from climcheck.encoders.runtime import Floats
from climcheck.grounding.scope import Mismatch, Premise, mismatches
from climcheck.grounding.witness import may_assert
from climcheck.language.plain import plain_words
from climcheck.language.quantities import find_quantities
from climcheck.library.corpus import Corpus, Hit, best_of_each_passage
from climcheck.library.primer.catalogue import PRIMER, Primer
from climcheck.records import FollowUp

RERANKED = 24
PASSAGES = 6
NEW_PASSAGES = 4  # For a follow-up, beside those already cited.
PASSAGE_CHARACTERS = 1200
OUT_OF_SCOPE_PENALTY = 4.0  # On the search's score, for a passage that can decide nothing.
SAME_MEANING = 0.85  # A cosine.
REBUTTALS = 2
MISCONCEPTIONS_RERANKED = 8
LEAST_LIKENESS = 0.5  # Of a misconception to a statement.
_NEGATION = re.compile(r"\b(?:no|not|never|cannot)\b|n't", re.IGNORECASE)

Guides = Callable[[str], Sequence[Hit]]  # The primer's nearest findings, searched once for all.


@dataclass(frozen=True)
class _Gist:
    """Sentences that are alike to the embedder may still differ in what matters."""

    vector: Floats
    figures: frozenset[tuple[float, float]]
    bearing: object

    def repeats(self, other: "_Gist") -> bool:
        is_alike = float(self.vector @ other.vector) >= SAME_MEANING
        return is_alike and self.bearing == other.bearing and self.figures <= other.figures


class Retriever:
    """Searches one corpus for one claim."""

    def __init__(self, corpus: Corpus, claim: Claim, guides: Guides, encoders: Encoders) -> None:
        self._corpus = corpus
        self._claim = claim
        self._guides = guides
        self._encoders = encoders

    def first(self) -> list[ShownPassage]:
        # As it was typed, a claim finds passages on only one of its subjects, or on its sign-off.
        queries = [target.in_full for target in self._claim.targets] or [self._claim.text]
        rankings = [self._search(query) for query in queries[:PASSAGES]]
        in_turn = filter(None, chain.from_iterable(zip_longest(*rankings)))
        answers: dict[str, ShownPassage] = {}
        for each in self._rebuttals():
            answers.setdefault(each.text, each)
        rebuttals = list(answers.values())[:REBUTTALS]
        return [*self._distinct(in_turn, PASSAGES, rebuttals), *rebuttals]

    def again(self, follow_up: FollowUp, cited: Sequence[ShownPassage]) -> list[ShownPassage]:
        leads = [follow_up.question, *(evidence.text for evidence in follow_up.evidence)]
        query = f"{follow_up.question} {self._claim.statement or self._claim.text}"
        return [*cited, *self._distinct(iter(self._search(query, leads)), NEW_PASSAGES, cited)]

    def _search(self, query: str, leads: Sequence[str] = ()) -> list[Hit]:
        query = plain_words(query)
        if isinstance(self._corpus, Primer) and not leads:
            hits = self._guides(query)
        else:
            is_guided = self._corpus.standing == "assessment" and self._corpus.name != PRIMER
            guides = [each for each in self._guides(query) if _stands(each)] if is_guided else []
            hits = self._corpus.search(
                query, RERANKED, guides=guides, leads=list(map(plain_words, leads))
            )
        return sorted(best_of_each_passage(list(filter(_stands, hits))), key=self._demerit)

    def _demerit(self, hit: Hit) -> float:
        decides_nothing = [
            not (all(way.may_support for way in ways) or all(way.may_refute for way in ways))
            for ways in self._mismatches(hit).values()
        ]
        return OUT_OF_SCOPE_PENALTY * all(decides_nothing) - hit.score

    def _mismatches(self, hit: Hit) -> dict[str, list[Mismatch]]:
        premise = Premise(hit.plain, hit.passage.until, hit.passage.year)
        return {
            statement: [*chain(*mismatches(statement, premise, self._claim.as_of).values())]
            for statement in (part.in_full for part in self._claim.parts)
        }

    def _distinct(
        self, hits: Iterator[Hit], limit: int, held: Sequence[ShownPassage]
    ) -> list[ShownPassage]:
        chosen: list[ShownPassage] = []
        gists = [self._gist(each) for each in held]
        for source in map(self._shown, hits):
            if any(source.text == each.text for each in (*held, *chosen)):
                continue
            gist = self._gist(source)
            if not any(gist.repeats(other) for other in gists):
                chosen.append(source)
                gists.append(gist)
            if len(chosen) == limit:
                break
        return chosen

    def _gist(self, source: ShownPassage) -> _Gist:
        text = plain_words(source.evidence.text)
        figures = frozenset((each.low, each.high) for each in find_quantities(text))
        bearing = (bool(_NEGATION.search(text)), source.out_of_scope)
        return _Gist(unit(self._encoders.embed([text]))[0], figures, bearing)

    def _shown(self, hit: Hit) -> ShownPassage:
        found = self._mismatches(hit)
        warnings = [
            f"{f'For “{statement}”: ' * (len(found) > 1)}{way.reason}, so {_limit(way)}."
            for statement, ways in found.items()
            for way in ways
        ]
        return ShownPassage(_excerpt(hit), hit.evidence(), hit.passage.until, tuple(warnings))

    def _rebuttals(self) -> Iterator[ShownPassage]:
        """An answer to a myth seldom shares the myth's words, so no other search finds it."""
        if not isinstance(self._corpus, Primer):
            return
        near = [
            each
            for part in self._claim.parts[:PASSAGES]
            for each in self._corpus.misconceptions(part.in_full, MISCONCEPTIONS_RERANKED)
            if each.statement.similarity >= LEAST_LIKENESS
            and _stands(each.statement)
            and may_assert(part.in_full, each.statement.plain)
        ]
        for each in sorted(near, key=lambda each: -each.statement.score):
            rebuttal = each.rebuttal
            yield ShownPassage(
                rebuttal.text, rebuttal.whole(PRIMER), rebuttal.until, corrects=each.statement.plain
            )


def _stands(hit: Hit) -> bool:
    return not hit.passage.replaced_by


def _limit(mismatch: Mismatch) -> str:
    if mismatch.may_support != mismatch.may_refute:
        return f"it cannot {'refute' if mismatch.may_support else 'confirm'} the statement"
    return "read it with care" if mismatch.may_support else "it cannot decide the statement"


def _excerpt(hit: Hit) -> str:
    """The paragraph, or as many sentences around the hit as fit."""
    spans = hit.passage.spans
    first, last = max(hit.key[1] - 1, 0), hit.key[1]
    while last + 1 < len(spans) and spans[last + 1][1] - spans[first][0] <= PASSAGE_CHARACTERS:
        last += 1
    while first and spans[last][1] - spans[first - 1][0] <= PASSAGE_CHARACTERS:
        first -= 1
    return hit.passage.text[spans[first][0] : spans[last][1]]
