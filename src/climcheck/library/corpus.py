"""Search in one corpus: by words and by meaning, then reranked."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from threading import Lock

from climcheck.encoders.encoders import Encoders, Vectors, in_eight_bits, unit
from climcheck.encoders.runtime import Floats
from climcheck.language.plain import plain_words
from climcheck.language.vocabulary import with_report_terms
from climcheck.library.dense import DenseIndex
from climcheck.library.lexical import LexicalIndex
from climcheck.library.passages import Passage, Prominence, SentenceKey
from climcheck.library.store import Size, Store, StoredCorpus
from climcheck.records import Evidence

GUIDES = 3
GUIDED_BONUS = 3.0
FUSION_DAMPING = 10
BODY_SHARE = 0.5  # How much a rank among chapters counts, beside the same rank among summaries.
SIMILARITY_WEIGHT = 10.0
PROMINENCE_BONUS = {
    Prominence.ASIDE: -1.0,
    Prominence.BODY: 0.0,
    Prominence.DIGEST: 2.0,
    Prominence.HEADLINE: 4.0,
}
SHORTEST_QUOTE = 3  # words
NEIGHBOURS = 2  # on each side


@dataclass(frozen=True)
class Hit:
    corpus: str
    key: SentenceKey
    passage: Passage
    plain: str  # The quote as the models read it.
    relevance: float  # The reranker's log odds.
    similarity: float  # The cosine with the query.
    guided: bool  # A finding that fits the query summarises this passage.

    @property
    def score(self) -> float:
        bonus = PROMINENCE_BONUS[self.passage.prominence] + GUIDED_BONUS * self.guided
        return self.relevance + SIMILARITY_WEIGHT * self.similarity + bonus

    def evidence(self) -> Evidence:
        return self.passage.evidence(self.corpus, self.key[1])


class Corpus:
    """A corpus as it stood when it was opened."""

    def __init__(self, store: Store, stored: StoredCorpus, encoders: Encoders) -> None:
        self.name = stored.name
        self.standing = stored.standing
        self.stored = stored
        self._store = store
        self._encoders = encoders
        self._dense: DenseIndex | None = None
        self._loading = Lock()  # Claims that are checked at once must not each load the vectors.

    @cached_property
    def size(self) -> Size:
        return self._store.size(self.stored.id)

    @cached_property
    def lexical(self) -> LexicalIndex:
        return LexicalIndex(self._store, self.stored)

    @property
    def dense(self) -> DenseIndex:
        with self._loading:
            if self._dense is None:
                embedded = self._store.vectors(self.stored.id, self._encoders.embedder_name)
                self._dense = DenseIndex(embedded)
            return self._dense

    def count_unembedded(self) -> int:
        return len(self._store.unembedded(self.stored.id, self._encoders.embedder_name))

    @cached_property
    def inexact(self) -> Collection[int]:
        """The passages whose vectors are estimated or missing."""
        return self._store.unembedded(self.stored.id, self._encoders.embedder_name, exactly=True)

    def around(self, passage_id: int) -> dict[int, Passage]:
        """A passage with its neighbours in the same work, in order. Empty if it is not here."""
        found = self._store.around(self.stored.id, passage_id, NEIGHBOURS)
        return {key: each for key, each in found.items() if each.title == found[passage_id].title}

    def search(
        self,
        query: str,
        depth: int,
        *,
        guides: Sequence[Hit] = (),
        leads: Sequence[str] = (),
        least_similarity: float = -1.0,
    ) -> list[Hit]:
        """Up to `depth` sentences for a query in plain words, best first.

        `guides` are the primer's best findings for the query. They put it in a report's terms,
        and point to the paragraphs behind them. `leads` are other texts to search by.
        """
        query = with_report_terms(query)
        guides = guides[:GUIDES] if self.standing == "assessment" else ()
        queries = [query, *leads, *(guide.plain for guide in guides)]
        query_vectors = self._encoders.embed(queries)
        keys = self._candidates(queries, query_vectors, depth)
        quotes, passages = self._quotes(keys)
        similarities = self._cosines(quotes, passages, unit(query_vectors[0]))
        quotes = {t: key for t, key in quotes.items() if similarities[t] >= least_similarity}
        relevances = self._encoders.rerank([(query, text) for text in quotes])
        hits = [
            Hit(
                corpus=self.name,
                key=key,
                passage=passages[key[0]],
                plain=text,
                relevance=relevance,
                similarity=similarities[text],
                guided=any(guide.passage.is_summary_of(passages[key[0]]) for guide in guides),
            )
            for (text, key), relevance in zip(quotes.items(), relevances, strict=True)
        ]
        return sorted(hits, key=lambda hit: -hit.score)

    def near(self, words: str, vector: Floats, depth: int) -> list[Hit]:
        """Sentences that have these words or lie near this unit vector. None is reranked."""
        keys = self._candidates([with_report_terms(words)], in_eight_bits([vector]), depth)
        quotes, passages = self._quotes(keys)
        cosines = self._cosines(quotes, passages, vector)
        return [
            Hit(self.name, key, passages[key[0]], text, 0.0, cosines[text], guided=False)
            for text, key in quotes.items()
        ]

    def _quotes(
        self, keys: Sequence[SentenceKey]
    ) -> tuple[dict[str, SentenceKey], dict[int, Passage]]:
        passages = self._store.passages({passage_id for passage_id, _ in keys})
        quotes: dict[str, SentenceKey] = {}
        for key in keys:
            if key[0] in passages:  # A writer may have removed it since we opened.
                text = plain_words(passages[key[0]].quote(key[1]))
                if len(text.split()) >= SHORTEST_QUOTE:
                    quotes.setdefault(text, key)
        return quotes, passages

    def _cosines(
        self, quotes: dict[str, SentenceKey], passages: dict[int, Passage], query: Floats
    ) -> dict[str, float]:
        """By the embedder's own vectors. Those that are not stored are made now."""
        vectors = {
            key: None if key[0] in self.inexact else self.dense.vector(key)
            for key in quotes.values()
        }
        missing = [key for key, vector in vectors.items() if vector is None]
        made = iter(self._encoders.embed([passages[p].plain_sentence(n) for p, n in missing]))
        return {
            text: float(unit(next(made) if vector is None else vector) @ query)
            for text, vector in zip(quotes, vectors.values(), strict=True)
        }

    def _candidates(
        self, queries: Sequence[str], vectors: Vectors, limit: int
    ) -> list[SentenceKey]:
        """Fuse the rankings by words and by meaning, by reciprocal rank."""
        votes: dict[SentenceKey, float] = defaultdict(float)
        for query, vector in zip(queries, vectors, strict=True):
            for prominent, share in ((True, 1.0), (False, BODY_SHARE)):
                for ranking in (
                    self.lexical.search(query, 2 * limit, prominent=prominent),
                    self.dense.search(vector, 2 * limit, prominent=prominent),
                ):
                    for rank, key in enumerate(ranking):
                        votes[key] += share / (FUSION_DAMPING + rank)
        return sorted(votes, key=lambda key: (-votes[key], key))[:limit]


def best_of_each_passage(hits: Sequence[Hit]) -> list[Hit]:
    best: dict[tuple[str, int], Hit] = {}
    for hit in sorted(hits, key=lambda hit: -hit.score):
        best.setdefault((hit.corpus, hit.key[0]), hit)
    return list(best.values())
