"""Finds where a source has itself put the question as a heading, and how its answer opens."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from climcheck.answering.fitting import kind_bonus
from climcheck.answering.quoting import quotation
from climcheck.encoders.encoders import unit
from climcheck.language.plain import plain_words
from climcheck.language.vocabulary import with_report_terms
from climcheck.library.corpus import Corpus
from climcheck.library.lexical import coverage
from climcheck.library.library import Library
from climcheck.library.passages import Passage

HEADINGS_EMBEDDED = 60
HEADINGS_READ = 3
LEAST_SIMILARITY = 0.6
OPENING_SENTENCES = 8
_NUMBER = re.compile(r"^(?:FAQ|Q)? ?[A-Z]{0,4}\d[\d.]* ?[|:)]? ?")


@dataclass(frozen=True)
class Faq:
    corpus: str
    heading: str
    passage: Passage
    quote: str
    relevance: float
    similarity: float  # The cosine of the heading with the question.


class Faqs:
    def __init__(self, library: Library, corpora: Sequence[Corpus]) -> None:
        self._library = library
        self._headings = {
            corpus: {
                passage_id: plain_words(_NUMBER.sub("", heading))
                for passage_id, heading in library.question_headings(corpus)
            }
            for corpus in corpora
        }

    def asking(self, query: str) -> Iterator[Faq]:
        query = with_report_terms(query)
        for corpus, headings in self._headings.items():
            if not headings:
                continue
            rarities = corpus.lexical.rarities(query)
            by_words = sorted(headings, key=lambda each: -coverage(rarities, headings[each]))
            ids = by_words[:HEADINGS_EMBEDDED]
            vectors = unit(self._library.encoders.embed([query, *(headings[each] for each in ids)]))
            similarity = dict(zip(ids, (vectors[1:] @ vectors[0]).tolist(), strict=True))
            nearest = sorted(ids, key=lambda each: -similarity[each])[:HEADINGS_READ]
            near = [each for each in nearest if similarity[each] >= LEAST_SIMILARITY]
            for each, passage in self._library.passages(near).items():
                if opening := self._opening(query, passage):
                    yield Faq(corpus.name, headings[each], passage, *opening, similarity[each])

    def _opening(self, query: str, passage: Passage) -> tuple[str, float] | None:
        """The sentence or two in the first paragraph that best answers the question."""
        count = min(len(passage.spans), OPENING_SENTENCES)
        runs = (quotation(passage, first, last) for first, last in _runs(count))
        quotes = list(dict.fromkeys(filter(None, runs)))
        relevances = self._library.encoders.rerank([(query, plain_words(each)) for each in quotes])
        scored = zip(quotes, relevances, strict=True)
        return max(scored, key=lambda each: each[1] + kind_bonus(query, each[0]), default=None)


def _runs(count: int) -> list[tuple[int, int]]:
    """Each sentence with the next, which often gives its reason."""
    return [(first, min(first + 1, count - 1)) for first in range(count)] + [(0, 0)]
