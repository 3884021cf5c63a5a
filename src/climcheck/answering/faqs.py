"""Finds where a source has itself put the question as a heading, and what it says under it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from climcheck.answering.questions import subject_of
from climcheck.answering.quoting import quotation
from climcheck.encoders.encoders import DIMENSIONS, unit
from climcheck.encoders.runtime import Floats
from climcheck.language.plain import plain_words
from climcheck.language.vocabulary import with_report_terms
from climcheck.library.corpus import Corpus
from climcheck.library.lexical import coverage
from climcheck.library.library import Library
from climcheck.library.passages import Passage

HEADINGS_EMBEDDED = 30
SHARED_WORDS_WEIGHT = 0.3
SECTIONS_READ = 2
LEAST_SIMILARITY = 0.5
OPENING_SENTENCES = 3
NEAREST_SENTENCES = 4
_NUMBER = re.compile(r"^(?:FAQ|Q)? ?[A-Z]{0,4}\d[\d.]* ?[|:)]? ?")


@dataclass(frozen=True)
class FaqReply:
    """A quotation from under a heading that asks much the same as the query."""

    corpus: str
    heading: str
    passage: Passage
    quote: str
    relevance: float  # The reranker's log odds, for the quote with its heading.
    similarity: float  # The quote's cosine with the query.
    section_similarity: float


@dataclass(frozen=True)
class _Section:
    corpus: Corpus
    heading: str
    sentences: list[tuple[Passage, int]]
    vectors: Floats  # One for each sentence, or none before the corpus is embedded.

    def similarity(self, vector: Floats) -> float | None:
        """Of the text as a whole, which is less put off by a rewording than the heading is."""
        if not len(self.vectors):
            return None
        centre = self.vectors.mean(axis=0)
        return float(centre @ vector / np.linalg.norm(centre))


class Faqs:
    def __init__(self, library: Library, corpora: Sequence[Corpus]) -> None:
        self._encoders = library.encoders
        self._sections = [
            _section(corpus, passages)
            for corpus in corpora
            for passages in library.under_questions(corpus)
        ]

    def replies(self, query: str) -> Iterator[FaqReply]:
        if not self._sections:
            return
        query = with_report_terms(query)
        vector = unit(self._encoders.embed([query])[0])
        for nearness, section in self._nearest(query, vector):
            quotes = _quotes(section, vector)
            texts = [plain_words(quote) for quote in quotes]
            cosines = unit(self._encoders.embed(texts)) @ vector
            relevances = self._encoders.rerank([(query, f"{section.heading} {t}") for t in texts])
            for (quote, passage), *scores in zip(quotes.items(), relevances, cosines, strict=True):
                relevance, cosine = map(float, scores)
                name = section.corpus.name
                yield FaqReply(name, section.heading, passage, quote, relevance, cosine, nearness)

    def _nearest(self, query: str, vector: Floats) -> list[tuple[float, _Section]]:
        corpora = {section.corpus for section in self._sections}
        rarities = {corpus: corpus.lexical.rarities(subject_of(query)) for corpus in corpora}

        def promise(section: _Section) -> float:
            shared = coverage(rarities[section.corpus], section.heading)
            return (section.similarity(vector) or 0) + SHARED_WORDS_WEIGHT * shared

        sections = sorted(self._sections, key=promise, reverse=True)[:HEADINGS_EMBEDDED]
        headings = unit(self._encoders.embed([each.heading for each in sections])) @ vector
        scored = [
            ((heading + (section.similarity(vector) or heading)) / 2, section)
            for heading, section in zip(headings.tolist(), sections, strict=True)
        ]
        best = sorted(scored, key=lambda each: -each[0])[:SECTIONS_READ]
        return [each for each in best if each[0] >= LEAST_SIMILARITY]


def _section(corpus: Corpus, passages: dict[int, Passage]) -> _Section:
    keys = [(id, number) for id, each in passages.items() for number in range(len(each.spans))]
    stored = [vector for key in keys if (vector := corpus.dense.vector(key)) is not None]
    vectors = np.array(stored if len(stored) == len(keys) else [], np.int8).reshape(-1, DIMENSIONS)
    heading = plain_words(_NUMBER.sub("", passages[keys[0][0]].heading or ""))
    return _Section(corpus, heading, [(passages[id], number) for id, number in keys], unit(vectors))


def _quotes(section: _Section, vector: Floats) -> dict[str, Passage]:
    """The opening, which is often the answer in short, and the sentences nearest to the query."""
    nearest = np.argsort(-(section.vectors @ vector))[:NEAREST_SENTENCES]
    sentences = section.sentences[:OPENING_SENTENCES] + [section.sentences[n] for n in nearest]
    return {quote: each for each, number in sentences if (quote := quotation(each, number))}
