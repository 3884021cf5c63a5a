"""Finds the sentences of the library that could stand in an answer, best first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from climcheck.answering.faqs import FaqReply, Faqs
from climcheck.answering.fitting import (
    nearness,
    scope_cost,
    usefulness,
)
from climcheck.answering.questions import subject_of
from climcheck.answering.quoting import quotation
from climcheck.language.plain import confidence_term, plain_words
from climcheck.language.vocabulary import with_report_terms
from climcheck.library.corpus import Corpus, Hit
from climcheck.library.lexical import coverage
from climcheck.library.library import Library
from climcheck.library.passages import Passage
from climcheck.records import Evidence

DEPTH = 40
COVERAGE_WEIGHT = 4.0
MISCONCEPTIONS_READ = 5
SAME_MISCONCEPTION = 0.72  # a cosine
INDIRECT_COST = 2.0  # A rebuttal answers the misconception, which the question only resembles.
OPENING_BONUS = 1.0  # A paragraph of an FAQ usually starts with its point.
SAME_QUESTION = 0.56  # A section nearer than this cosine adds to its answer's score.
SAME_QUESTION_WEIGHT = 20.0
SAME_QUESTION_BONUS = 3.0  # at most


@dataclass(frozen=True)
class Excerpt:
    evidence: Evidence
    passage: Passage
    score: float
    stands_alone: bool = True
    reply: FaqReply | None = None  # If it stands under a question of the source's own.

    @cached_property
    def plain(self) -> str:
        return plain_words(self.evidence.text)


class Finder:
    def __init__(self, library: Library, corpora: Sequence[Corpus]) -> None:
        self._library = library
        self._corpora = corpora
        self._faqs = Faqs(library, corpora)

    def find(self, query: str) -> list[Excerpt]:
        primer = self._library.primer
        guides = primer.search(query, DEPTH)
        found = [_from_reply(query, reply) for reply in self._faqs.replies(query)]
        for corpus in self._corpora:
            hits = guides if corpus is primer else corpus.search(query, DEPTH, guides=guides)
            found += [_from_hit(query, hit) for hit in hits]
        if primer in self._corpora:
            found += self._rebuttals(query)
        # The reranker forgives a sentence that lacks the one word that the question turns on.
        rarities = primer.lexical.rarities(subject_of(with_report_terms(query)))
        scored = (
            replace(each, score=each.score + COVERAGE_WEIGHT * coverage(rarities, each.plain))
            for each in found
        )
        return sorted(scored, key=lambda each: -each.score)

    def _rebuttals(self, query: str) -> Iterator[Excerpt]:
        """A question often puts a known misconception, in words that its answer does not share."""
        for each in self._library.primer.misconceptions(query, MISCONCEPTIONS_READ):
            if each.statement.similarity >= SAME_MISCONCEPTION:
                excerpt = _from_hit(query, replace(each.statement, passage=each.rebuttal))
                yield replace(excerpt, score=excerpt.score - INDIRECT_COST)


def _from_hit(query: str, hit: Hit) -> Excerpt:
    evidence, sentence = hit.evidence(), hit.key[1]
    stands_alone = evidence.kind == "summary"
    if not stands_alone and (quote := quotation(hit.passage, sentence)):
        evidence, stands_alone = _quoting(evidence, quote), True
    score = (
        nearness(hit.relevance, hit.similarity)
        + usefulness(query, evidence.text, hit.passage)
        - scope_cost(query, hit.plain, hit.passage)
    )
    return Excerpt(evidence, hit.passage, score, stands_alone)


def _from_reply(query: str, reply: FaqReply) -> Excerpt:
    passage, nearer = reply.passage, reply.section_similarity - SAME_QUESTION
    score = (
        nearness(reply.relevance, (reply.similarity + reply.section_similarity) / 2)
        + min(SAME_QUESTION_WEIGHT * nearer, SAME_QUESTION_BONUS)
        + OPENING_BONUS * passage.text.startswith(reply.quote)
        + usefulness(query, reply.quote, passage)
        - scope_cost(query, f"{reply.heading} {reply.quote}", passage)
    )
    return Excerpt(
        _quoting(passage.evidence(reply.corpus, 0), reply.quote), passage, score, reply=reply
    )


def _quoting(evidence: Evidence, quote: str) -> Evidence:
    return evidence.model_copy(update={"text": quote, "source_confidence": confidence_term(quote)})
