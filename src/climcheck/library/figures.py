"""The library's figures: pictures with the captions by which they are found."""

import mimetypes
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from climcheck.encoders.encoders import Encoders, unit
from climcheck.language.plain import plain_words
from climcheck.language.vocabulary import with_report_terms
from climcheck.library.corpus import SIMILARITY_WEIGHT, Corpus
from climcheck.library.figure_passages import FigurePassage
from climcheck.library.lexical import coverage
from climcheck.library.store import Store
from climcheck.records import SCHEMA_VERSION, Record

RERANKED = 12
SENTENCES_READ = 4  # A caption says early what the figure shows, and then how to read it.
_LABEL = re.compile(r"^.{0,40}?\bFig(?:ure|\.)? ?[A-Z. ]{0,9}\d[\d.]*\s*[:|.–-]?\s*", re.IGNORECASE)
_ADDRESS = re.compile(r"(?:figure:|file:\S*/)([0-9a-f]{32})(?:\.\w{3,4})?")


def figure_id_in(address: str) -> str | None:
    """An answer shows a figure as figure:ID, or as a file of that name, which is never opened."""
    found = _ADDRESS.fullmatch(address)
    return found[1] if found else None


class Figure(Record):
    """The `id` is a digest of the picture, so it is the same in every library that holds it."""

    schema_version: int = SCHEMA_VERSION
    id: str
    corpus: str
    caption: str
    credit: str
    page: int | None = None
    url: str | None = None
    media_type: str


@dataclass(frozen=True)
class FigureHit:
    figure: Figure
    gist: str  # The start of the caption, as the models read it.
    relevance: float  # The reranker's log odds.
    similarity: float  # The cosine with the query.

    @property
    def score(self) -> float:
        return self.relevance + SIMILARITY_WEIGHT * self.similarity


class Gallery:
    def __init__(self, store: Store, encoders: Encoders) -> None:
        self._store = store
        self._encoders = encoders

    def figures(self, names: Sequence[str] = ()) -> list[Figure]:
        """The figures of the named corpora, or of all, in the order of their sources."""
        wanted = {name.casefold() for name in names}
        return [
            _figure(corpus.name, caption)
            for corpus in self._store.corpora().values()
            if corpus.name in wanted or not wanted
            for caption in self._store.captions(corpus.id).values()
        ]

    def picture(self, figure_id: str) -> tuple[bytes, str] | None:
        """A figure's bytes and their media type, if the library holds it."""
        return self._store.picture(figure_id)

    def file_of(self, figure: Figure) -> Path:
        """Write the picture into the home folder, where other programs can open it."""
        suffix = mimetypes.guess_extension(figure.media_type) or ".webp"
        path = self._store.pictures_folder(figure.corpus) / f"{figure.id}{suffix}"
        found = self.picture(figure.id)
        if found and not (path.exists() and path.stat().st_size == len(found[0])):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(found[0])
        return path

    def search(
        self, query: str, corpora: Sequence[Corpus], depth: int = RERANKED
    ) -> list[FigureHit]:
        """Up to `depth` figures for a query in plain words, best first."""
        query = with_report_terms(query)
        own = set(self._store.corpora())
        held = [
            (each, self._store.captions(each.stored.id)) for each in corpora if each.name in own
        ]
        if not any(captions for _, captions in held):
            return []
        vector = unit(self._encoders.embed([query])[0])
        ranked: list[tuple[float, str, Figure]] = []
        for corpus, captions in held:
            rarities = corpus.lexical.rarities(query)
            for passage_id, caption in captions.items():
                first = corpus.dense.vector((passage_id, 0))
                nearness = 0.0 if first is None else float(unit(first) @ vector)
                gist = _gist(caption)
                figure = _figure(corpus.name, caption)
                ranked.append((nearness + coverage(rarities, gist), gist, figure))
        nearest = {
            figure.id: (gist, figure)
            for _, gist, figure in sorted(ranked, key=lambda each: -each[0])[:depth]
        }.values()
        gists = [gist for gist, _ in nearest]
        relevances = self._encoders.rerank([(query, gist) for gist in gists])
        similarities = unit(self._encoders.embed(gists)) @ vector
        hits = [
            FigureHit(figure, gist, relevance, float(similarity))
            for (gist, figure), relevance, similarity in zip(
                nearest, relevances, similarities, strict=True
            )
        ]
        return sorted(hits, key=lambda hit: -hit.score)


def _gist(caption: FigurePassage) -> str:
    opening = caption.text[: caption.spans[:SENTENCES_READ][-1][1]]
    return plain_words(_LABEL.sub("", opening))


def _figure(corpus: str, caption: FigurePassage) -> Figure:
    work = ", ".join(filter(None, (caption.authors, caption.title)))
    return Figure(
        id=caption.picture_digest,
        corpus=corpus,
        caption=caption.text,
        credit=caption.credit or f"{work}{f' ({caption.year})' if caption.year else ''}",
        page=caption.page,
        url=caption.url,
        media_type=caption.media_type,
    )
