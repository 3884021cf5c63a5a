"""Finds the sentences of the library that could stand in an answer, best first."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, cached_property

from climcheck.answering.faqs import FaqReply, Faqs
from climcheck.answering.fitting import age_cost, nearness, scope_cost, usefulness
from climcheck.answering.questions import AskedQuestion, subject_of
from climcheck.answering.quoting import quotation
from climcheck.debate.online import AbstractSearch
from climcheck.language.periods import observed_year
from climcheck.language.plain import confidence_term, plain_words
from climcheck.language.vocabulary import with_report_terms
from climcheck.library.corpus import Corpus, Hit
from climcheck.library.lexical import coverage
from climcheck.library.library import Library
from climcheck.library.passages import Passage
from climcheck.library.primer.files import findings
from climcheck.records import Evidence

DEPTH = 40
COVERAGE_WEIGHT = 4.0
DIRECT = 20.0  # The score of the glossary's definition.
OPENING_BONUS = 1.0  # A paragraph of an FAQ usually starts with its point.
SAME_QUESTION = 0.56  # A section nearer than this cosine adds to its answer's score.
SAME_QUESTION_WEIGHT = 20.0
SAME_QUESTION_BONUS = 3.0  # at most


@dataclass(frozen=True)
class Excerpt:
    evidence: Evidence
    passage: Passage
    score: float
    relevance: float = 0.0  # The reranker's own part of the score.
    stands_alone: bool = True
    is_direct: bool = False  # It was looked up, and needs no test.

    @cached_property
    def plain(self) -> str:
        return plain_words(self.evidence.text)


class Finder:
    def __init__(self, library: Library, corpora: Sequence[Corpus]) -> None:
        self._library = library
        self._corpora = corpora
        self._faqs = Faqs(library, corpora)

    def find(self, question: AskedQuestion, today: date) -> list[Excerpt]:
        query, primer = question.query, self._library.primer
        guides = primer.search(query, DEPTH)
        found = [_from_reply(question, reply) for reply in self._faqs.replies(query)]
        for corpus in self._corpora:
            hits = guides if corpus is primer else corpus.search(query, DEPTH, guides=guides)
            found += [_from_hit(question, hit) for hit in hits]
        scored = self._ranked(question, found, today)
        if primer in self._corpora and (entry := _glossary().get(_headword(question.term))):
            return [Excerpt(entry.evidence(primer.name, 0), entry, DIRECT, is_direct=True), *scored]
        return scored

    def find_online(
        self, question: AskedQuestion, search: AbstractSearch, today: date
    ) -> list[Excerpt]:
        hits = search.sentences(question.query, search.abstracts(question.query))
        return self._ranked(question, [_from_hit(question, hit) for hit in hits], today)

    def _ranked(self, question: AskedQuestion, found: list[Excerpt], today: date) -> list[Excerpt]:
        # The reranker forgives a sentence that lacks the one word that the question turns on.
        words = self._library.primer.lexical.rarities(subject_of(with_report_terms(question.query)))

        def rescored(each: Excerpt) -> Excerpt:
            gain = COVERAGE_WEIGHT * coverage(words, each.plain)
            return replace(each, score=each.score + gain - age_cost(question, each.passage, today))

        known = [rescored(each) for each in found if _was_known(each, today)]
        return sorted(known, key=lambda each: -each.score)


@cache
def _glossary() -> dict[str, Passage]:
    return {_headword(term): each for each in findings() for term in each.defines}


def _headword(term: str) -> str:
    letters = unicodedata.normalize("NFKD", plain_words(term).casefold())
    return re.sub(r"\W|e?s?$", "", letters).replace("z", "s")


def _was_known(excerpt: Excerpt, today: date) -> bool:
    """For a date in an earlier year, what was observed in that year or later is left out."""
    until = excerpt.passage.until or observed_year(excerpt.plain)
    return not until or until < today.year or today.year == date.today().year


def _from_hit(question: AskedQuestion, hit: Hit) -> Excerpt:
    evidence, sentence = hit.evidence(), hit.key[1]
    stands_alone = evidence.kind == "summary"
    if not stands_alone and (quote := quotation(hit.passage, sentence)):
        evidence, stands_alone = _quoting(evidence, quote), True
    score = (
        nearness(hit.relevance, hit.similarity)
        + usefulness(question, evidence.text, hit.passage)
        - scope_cost(question, hit.plain, hit.passage)
    )
    return Excerpt(evidence, hit.passage, score, hit.relevance, stands_alone)


def _from_reply(question: AskedQuestion, reply: FaqReply) -> Excerpt:
    passage, nearer = reply.passage, reply.section_similarity - SAME_QUESTION
    score = (
        nearness(reply.relevance, (reply.similarity + reply.section_similarity) / 2)
        + min(SAME_QUESTION_WEIGHT * nearer, SAME_QUESTION_BONUS)
        + OPENING_BONUS * passage.text.startswith(reply.quote)
        + usefulness(question, reply.quote, passage)
        - scope_cost(question, f"{reply.heading} {reply.quote}", passage)
    )
    evidence = _quoting(passage.evidence(reply.corpus, 0), reply.quote)
    return Excerpt(evidence, passage, score, reply.relevance)


def _quoting(evidence: Evidence, quote: str) -> Evidence:
    return evidence.model_copy(update={"text": quote, "source_confidence": confidence_term(quote)})
