"""The user's corpora and the primer, behind one door."""

import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from filelock import FileLock, Timeout

from climcheck.encoders.encoders import Encoders
from climcheck.errors import ClimcheckError, InputError
from climcheck.language.plain import plain_words
from climcheck.library.adding import Addition, add_files, find_files
from climcheck.library.copies import copied_in, deleting_copies, new_origins, sweep_uploads
from climcheck.library.corpus import Corpus, Hit, best_of_each_passage
from climcheck.library.embedding import EmbedEach, embed_corpus
from climcheck.library.figures import Figure, Gallery
from climcheck.library.files import CorpusFile, corpus_file, origin_named
from climcheck.library.lexical import LexicalIndex, index_folder
from climcheck.library.passages import Passage
from climcheck.library.primer.catalogue import PRIMER, Primer, open_primer
from climcheck.library.primer.files import findings, topic_files
from climcheck.library.sources import SourceStore
from climcheck.library.store import StoredCorpus
from climcheck.progress import Progress
from climcheck.records import SCHEMA_VERSION, Evidence, Record, Standing
from climcheck.settings import Settings

MAX_QUERY_CHARACTERS = 2000
MAX_RESULTS = 200
RERANKED = 40
_NAME = re.compile(r"\w[\w.-]{0,63}")


class CorpusInfo(Record):
    schema_version: int = SCHEMA_VERSION
    name: str
    standing: Standing
    built_in: bool = False
    files: int
    passages: int
    figures: int = 0
    unembedded: int = 0
    estimated: int = 0
    first_year: int | None
    last_year: int | None


class Library:
    def __init__(self, settings: Settings, encoders: Encoders, progress: Progress) -> None:
        self.encoders = encoders
        self._settings = settings
        self._progress = progress
        self._store = SourceStore(settings.home)
        self.gallery = Gallery(self._store, self.encoders)
        self._opened: dict[str, Corpus] = {}

    @cached_property
    def primer(self) -> Primer:
        return open_primer(self._settings.cache, self.encoders, self._progress)

    def corpora(self, names: Sequence[str] = ()) -> list[Corpus]:
        """The named corpora, or all of them, in a fixed order with the primer first."""
        wanted = {name.casefold() for name in names} or {PRIMER, *self._store.corpora()}
        own = [self._open(self._find(name)) for name in sorted(wanted - {PRIMER})]
        return [self.primer, *own] if PRIMER in wanted else own

    def stored(self) -> dict[str, StoredCorpus]:
        """The user's own corpora by name, as they stand now."""
        return self._store.corpora()

    def describe(self) -> list[CorpusInfo]:
        """List the corpora without loading a model."""
        years = [finding.year for finding in findings() if finding.year]
        primer = CorpusInfo(
            name=PRIMER,
            standing="assessment",
            built_in=True,
            files=len(topic_files()),
            passages=len(years),
            first_year=min(years),
            last_year=max(years),
        )
        own = [
            CorpusInfo(
                name=corpus.name,
                standing=corpus.standing,
                figures=len(self.gallery.figures([corpus.name])),
                unembedded=corpus.count_unembedded(),
                estimated=max(len(corpus.inexact) - corpus.count_unembedded(), 0),
                **vars(corpus.size),
            )
            for corpus in map(self._open, self._store.corpora().values())
        ]
        return [primer, *own]

    def search(self, query: str, names: Sequence[str] = (), limit: int = 10) -> list[Evidence]:
        """The best sentence of each of the best passages."""
        return [hit.evidence() for hit in self.hits(query, names, limit)]

    def hits(self, query: str, names: Sequence[str] = (), limit: int = 10) -> list[Hit]:
        query = _valid_query(query, limit)
        corpora = self.corpora(names)
        depth = max(RERANKED, 3 * limit)
        summaries = self.primer.search(query, depth)
        hits = [
            hit
            for corpus in corpora
            for hit in (
                summaries
                if corpus is self.primer
                else corpus.search(query, depth, guides=summaries)
            )
        ]
        return best_of_each_passage(hits)[:limit]

    def figures(
        self, query: str | None = None, names: Sequence[str] = (), limit: int = 10
    ) -> list[Figure]:
        """The figures whose captions best fit a query. With no query, all of them."""
        stored = [self._find(name.casefold()) for name in names if name.casefold() != PRIMER]
        if query is None:
            return self.gallery.figures(names)
        corpora = [
            self._open(each) for each in (stored if names else self._store.corpora().values())
        ]
        hits = self.gallery.search(_valid_query(query, limit), corpora, 2 * limit)
        return [hit.figure for hit in hits[:limit]]

    def under_questions(self, corpus: Corpus) -> list[dict[int, Passage]]:
        """For each heading of the corpus that asks a question, its passages by their ids."""
        return [] if corpus.name == PRIMER else self._store.under_questions(corpus.stored.id)

    def add(self, name: str, paths: Sequence[Path], standing: Standing | None = None) -> Addition:
        """Store and index files. A corpus keeps its standing unless one is given."""
        name = own_name(name)
        files = find_files(paths)
        standing = self._standing(name, standing)
        with self.filling(name, standing) as store:
            return add_files(store, name, standing, files, self._progress)

    def upload(
        self, name: str, files: Sequence[Path], standing: Standing | None, *, replace: bool
    ) -> Addition:
        """Copy files into the library, then store and embed them. If stopped, it adds none.

        With `replace`, a file takes the place of an earlier upload of its name.
        """
        name = own_name(name)
        with self._writing():
            before, standing = self._store.editions(name), self._standing(name, standing)
            kept_standing = self._standing(name, None)
            try:
                with copied_in(self._store, name, files, replace) as copies:
                    addition = add_files(self._store, name, standing, copies, self._progress)
                if addition.files_read or addition.files_unchanged:
                    self._store.set_standing(name, standing)
                    self._index(name)
                    self._embed(self._find(name), None, quickly=True)
            except BaseException:
                self._store.set_standing(name, kept_standing)
                self._drop(name, new_origins(before, self._store.editions(name)))
                raise
            finally:
                sweep_uploads(self._store)
        return addition

    def files(self, name: str, limit: int | None = None, offset: int = 0) -> list[CorpusFile]:
        """What a corpus was read from, the newest first."""
        if name.casefold() == PRIMER:
            raise InputError("The primer is built in, and has no files of yours.")
        found = self._store.sources(self._find(name.casefold()).id, limit, offset)
        return list(map(corpus_file, found))

    def remove_file(self, name: str, file: str) -> None:
        """`file` is its id, name, path or address. A corpus goes with its last file."""
        with self._writing():
            name = self._find(own_name(name)).name
            self._drop(name, [origin_named(file, name, self._store.editions(name))])
            self._store.drop_unused_vectors(self.encoders.embedder_name)

    @contextmanager
    def filling(self, name: str, standing: Standing) -> Iterator[SourceStore]:
        """Lend the store to one writer, then give the corpus its standing and index it."""
        with self._writing():
            yield self._store
            self._store.set_standing(name, standing)
            self._index(name)
            sweep_uploads(self._store)  # A file that is added by path takes over from its upload.

    def embed(self, name: str, elsewhere: EmbedEach | None = None, *, quickly: bool = False) -> int:
        """Embed what is not embedded yet, and return the number of passages."""
        with self._writing():
            return self._embed(self._find(own_name(name)), elsewhere, quickly)

    def remove(self, name: str) -> None:
        """With the library's copies of its files. Those that were added by path are left alone."""
        with self._writing():
            self._remove(self._find(own_name(name)))
            self._store.drop_unused_vectors(self.encoders.embedder_name)

    def _standing(self, name: str, given: Standing | None) -> Standing:
        known = self._store.corpora().get(name)
        return given or (known.standing if known else "literature")

    def _index(self, name: str) -> None:
        if stored := self._store.corpora().get(name):
            with self._progress("Indexing words", None):
                LexicalIndex(self._store, stored)

    def _embed(self, stored: StoredCorpus, elsewhere: EmbedEach | None, quickly: bool) -> int:
        count = embed_corpus(self._store, stored, self.encoders, self._progress, elsewhere, quickly)
        self._store.drop_unused_vectors(self.encoders.embedder_name)
        return count

    def _drop(self, name: str, origins: Sequence[str]) -> None:
        """It reports no progress, since that is where a job that was cancelled stops."""
        if not origins:
            return
        if len(origins) == self._store.size(self._find(name).id).files:
            self._remove(self._find(name))
            return
        with deleting_copies(self._store, self._find(name), origins):
            self._store.drop_sources(name, origins)
        LexicalIndex(self._store, self._find(name))

    def _remove(self, stored: StoredCorpus) -> None:
        with deleting_copies(self._store, stored):
            self._store.remove(stored.id)
        shutil.rmtree(index_folder(self._store, stored), ignore_errors=True)

    def _find(self, name: str) -> StoredCorpus:
        stored = self._store.corpora()
        if name not in stored:
            known = ", ".join([PRIMER, *stored])
            raise InputError(f"There is no corpus named {name!r}. The library holds: {known}.")
        return stored[name]

    def _open(self, stored: StoredCorpus) -> Corpus:
        corpus = self._opened.get(stored.name)
        if corpus is None or corpus.stored != stored:
            corpus = self._opened[stored.name] = Corpus(self._store, stored, self.encoders)
        return corpus

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            held = FileLock(self._settings.home / "writer.lock").acquire(timeout=1)
        except Timeout:
            raise ClimcheckError(
                "Another climcheck process is changing this library. Try again when it is done."
            ) from None
        with held:
            yield


def _valid_query(query: str, limit: int) -> str:
    if len(query) > MAX_QUERY_CHARACTERS:
        raise InputError(f"A query can have at most {MAX_QUERY_CHARACTERS:,} characters.")
    if not 1 <= limit <= MAX_RESULTS:
        raise InputError(f"The limit must be between 1 and {MAX_RESULTS}.")
    if not (query := plain_words(query)):
        raise InputError("The query is empty.")
    return query


def own_name(name: str) -> str:
    name = name.casefold()
    if name == PRIMER:
        raise InputError("The primer is built in and cannot be changed. Use another corpus name.")
    if not _NAME.fullmatch(name):
        raise InputError(
            f"{name[:80]!r} cannot name a corpus. Use up to 64 letters, digits, dots and dashes."
        )
    return name
