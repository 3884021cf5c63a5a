"""Which of a rubric's statements an answer makes, by entailment."""

from functools import lru_cache

import numpy as np

from climcheck.bench.briefs import sentences_of
from climcheck.bench.entries import Criterion, CriterionMark, Entry, Key
from climcheck.bench.store import Run
from climcheck.encoders.encoders import Encoders, unit
from climcheck.encoders.models import ENTAILMENT
from climcheck.encoders.runtime import Floats
from climcheck.grounding.passages import bear_out
from climcheck.language.plain import plain_words
from climcheck.library.passages import digest

SENTENCES_READ = 2
LEAST_SIMILARITY = 0.4  # cosine
# A penalty for an error that was not made does more harm than a missed one.
LEAST_CHANCE_OF_ERROR = 0.95
METHOD = f"1 {ENTAILMENT.name}"


class Reading(Entry):
    """How surely a sentence makes a statement: 0 if it does not."""

    pair: str
    chance: float

    @property
    def key(self) -> Key:
        return (self.pair,)


class Coverage:
    """A sentence is read against a statement once, in whatever answers and rubrics they recur."""

    def __init__(self, encoders: Encoders, run: Run | None) -> None:
        self._encoders = encoders
        self._run = run
        self._vector = lru_cache(maxsize=50_000)(self._embed)
        self.mark = lru_cache(maxsize=10_000)(self._mark)

    def _mark(self, answer: str, criterion: Criterion) -> CriterionMark:
        sentences = sentences_of(answer)
        wanted = self._vector(criterion.text)
        similarity = np.array([self._vector(each) @ wanted for each in sentences])
        least = LEAST_CHANCE_OF_ERROR if criterion.weight < 0 else 0
        for at in np.argsort(-similarity, kind="stable")[:SENTENCES_READ]:
            is_near = similarity[at] >= LEAST_SIMILARITY
            if is_near and self._chance(sentences[at], criterion.text) > least:
                return CriterionMark(criterion=criterion, met=True, quote=sentences[at])
        return CriterionMark(criterion=criterion, met=False)

    def _embed(self, text: str) -> Floats:
        return unit(self._encoders.embed([plain_words(text)])[0])

    def _chance(self, sentence: str, statement: str) -> float:
        pair = digest(repr((METHOD, sentence, statement)))
        if self._run and (known := self._run.get(Reading, pair)):
            return known.chance
        (support,) = bear_out(self._encoders, [(sentence, statement)])
        reading = Reading(pair=pair, chance=support.chance if support.holds else 0)
        if self._run:
            self._run.put([reading])
        return reading.chance
