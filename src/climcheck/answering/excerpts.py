"""Finds the sentences of the library that could stand in an answer, best first."""

from collections.abc import Sequence
from dataclasses import dataclass

from climcheck.language.plain import plain_words
from climcheck.library.corpus import Corpus, Hit
from climcheck.library.library import Library
from climcheck.library.passages import Passage
from climcheck.records import Evidence

DEPTH = 40


@dataclass(frozen=True)
class Excerpt:
    evidence: Evidence
    passage: Passage
    plain: str
    relevance: float
    similarity: float
    score: float


def find_excerpts(library: Library, corpora: Sequence[Corpus], question: str) -> list[Excerpt]:
    query = plain_words(question)
    guides = library.primer.search(query, DEPTH)
    hits: list[Hit] = []
    for corpus in corpora:
        hits += guides if corpus is library.primer else corpus.search(query, DEPTH, guides=guides)
    excerpts = [
        Excerpt(hit.evidence(), hit.passage, hit.plain, hit.relevance, hit.similarity, hit.score)
        for hit in hits
    ]
    return sorted(excerpts, key=lambda each: -each.score)
