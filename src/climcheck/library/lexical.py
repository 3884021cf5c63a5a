"""BM25 over a corpus's sentences. The index follows the store, and can be deleted at any time."""

import json
import math
import shutil
from collections.abc import Mapping
from pathlib import Path

import tantivy
from filelock import FileLock
from tantivy import Filter, Occur, Query

from climcheck.library.passages import Prominence, SentenceKey
from climcheck.library.store import Store, StoredCorpus, batches

INDEX_VERSION = 1  # Raise it when the fields or the wording of indexed text change.
HEADING_WEIGHT = 0.3
WRITER_BYTES = 128_000_000

_ANALYZER = (
    tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.regex(r"\d+(?:\.\d+)?|\p{L}[\p{L}\d]*"))
    .filter(Filter.remove_long(60))
    .filter(Filter.lowercase())
    .filter(Filter.ascii_fold())
    .filter(Filter.stopword("english"))
    .filter(Filter.stemmer("english"))
    .build()
)


def coverage(rarities: Mapping[str, float], text: str) -> float:
    """The share of a query's words that the text has, with rare words counting for more."""
    shared = rarities.keys() & _ANALYZER.analyze(text)
    return math.fsum(rarities[word] for word in shared) / (sum(rarities.values()) or 1)


def index_folder(store: Store, corpus: StoredCorpus) -> Path:
    return store.folder / "index" / f"v{INDEX_VERSION}" / str(corpus.id)


class LexicalIndex:
    def __init__(self, store: Store, corpus: StoredCorpus) -> None:
        self._folder = index_folder(store, corpus)
        with FileLock(f"{self._folder}.lock"):
            try:
                self._open(store, corpus)
            except ValueError:  # Damaged, or written by another version of tantivy.
                shutil.rmtree(self._folder)
                self._open(store, corpus)

    def search(self, text: str, limit: int, *, prominent: bool) -> list[SentenceKey]:
        """The best sentences, either of the summaries or of the rest."""
        schema = self._index.schema
        words = [
            (Occur.Should, Query.boost_query(Query.term_query(schema, field, word, "freq"), weight))
            for word in dict.fromkeys(_ANALYZER.analyze(text))
            for field, weight in (("text", 1.0), ("heading", HEADING_WEIGHT))
        ]
        tier = Query.const_score_query(Query.term_query(schema, "prominent", prominent), 0.0)
        query = Query.boolean_query([(Occur.Must, Query.boolean_query(words)), (Occur.Must, tier)])
        hits = self._searcher.search(query, limit, count=False).hits
        documents = (self._searcher.doc(address) for _, address in hits)
        return [(document["passage"][0], document["sentence"][0]) for document in documents]

    def rarities(self, text: str) -> dict[str, float]:
        """The text's word stems, each with its inverse document frequency."""
        sentences = self._searcher.num_docs + 1
        return {
            word: math.log(sentences / (self._searcher.doc_freq("text", word) + 1))
            for word in _ANALYZER.analyze(text)
        }

    def _open(self, store: Store, corpus: StoredCorpus) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        schema = tantivy.SchemaBuilder()
        for field in ("text", "heading"):
            schema.add_text_field(field, tokenizer_name="words", index_option="freq")
        schema.add_integer_field("passage", stored=True, indexed=True)
        schema.add_integer_field("sentence", stored=True)
        schema.add_boolean_field("prominent", indexed=True)
        self._index = tantivy.Index(schema.build(), str(self._folder))
        self._index.config_reader("Manual")
        self._index.register_tokenizer("words", _ANALYZER)

        revision = self._folder / "revision"
        if not revision.exists() or revision.read_text() != corpus.revision:
            self._catch_up(store, corpus)
            revision.write_text(corpus.revision)
        self._index.reload()
        self._searcher = self._index.searcher()

    def _catch_up(self, store: Store, corpus: StoredCorpus) -> None:
        ledger = self._folder / "passages.json"
        indexed = set(map(tuple, json.loads(ledger.read_text()))) if ledger.exists() else set()
        stored = store.fingerprints(corpus.id)
        if indexed == stored:
            return
        writer = self._index.writer(WRITER_BYTES, num_threads=1)
        if not indexed:
            writer.delete_all_documents()
        # If we are killed before the new ledger is written, the next run starts afresh.
        ledger.unlink(missing_ok=True)
        for passage_id, _ in indexed - stored:
            writer.delete_documents_by_query(
                Query.term_query(self._index.schema, "passage", passage_id)
            )
        for ids in batches(sorted(passage_id for passage_id, _ in stored - indexed)):
            for passage_id, passage in store.passages(ids).items():
                prominent = passage.prominence >= Prominence.DIGEST
                for number, sentence in enumerate(passage.plain_sentences()):
                    document = tantivy.Document(text=sentence, heading=passage.heading or "")
                    document.add_integer("passage", passage_id)
                    document.add_integer("sentence", number)
                    document.add_boolean("prominent", prominent)
                    writer.add_document(document)
        writer.commit()
        writer.wait_merging_threads()
        ledger.write_text(json.dumps(list(stored)))
