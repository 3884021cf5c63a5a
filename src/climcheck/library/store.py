"""The SQLite file that holds all that a user added. Every index is rebuilt from it."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TypeVar
from uuid import uuid4

from sqlalchemy import ColumnElement, Connection, delete, exists, func, select, update
from sqlalchemy.dialects.sqlite import insert

from climcheck.library.figure_passages import FigurePassage
from climcheck.library.passages import Passage, Prominence
from climcheck.library.schema import corpora, embeddings, passages, pictures
from climcheck.records import Standing
from climcheck.storage.database import open_database

BATCH = 500
ESTIMATED = " estimated"  # After a model's name, for vectors that it did not itself give.
DATABASE = "library.db"
T = TypeVar("T")


@dataclass(frozen=True)
class StoredCorpus:
    id: int
    name: str
    standing: Standing
    revision: str


@dataclass(frozen=True)
class Size:
    files: int
    passages: int
    first_year: int | None
    last_year: int | None


def batches(items: Iterable[T], size: int = BATCH) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._engine = open_database(folder / DATABASE, Path(__file__).parent / "migrations")

    def corpora(self) -> dict[str, StoredCorpus]:
        with self._engine.connect() as db:
            rows = db.execute(select(corpora).order_by(corpora.c.name))
            return {row.name: StoredCorpus(*row) for row in rows}

    def size(self, corpus_id: int) -> Size:
        files = func.count(passages.c.file_id.distinct())
        query = select(files, func.count(), func.min(passages.c.year), func.max(passages.c.year))
        with self._engine.connect() as db:
            return Size(*db.execute(query.where(passages.c.corpus_id == corpus_id)).one())

    def fetched_folder(self, corpus: str) -> Path:
        """For a corpus's downloads, and the place that its harvest has reached."""
        return self.folder / "fetched" / corpus

    def pictures_folder(self, corpus: str) -> Path:
        """For copies of a corpus's pictures, which answers point to."""
        return self.folder / "figures" / corpus

    def set_standing(self, corpus: str, standing: Standing) -> None:
        with self._engine.begin() as db:
            db.execute(update(corpora).where(corpora.c.name == corpus).values(standing=standing))

    def remove(self, corpus_id: int) -> None:
        with self._engine.begin() as db:
            db.execute(delete(corpora).where(corpora.c.id == corpus_id))

    def drop_unused_vectors(self, model: str) -> None:
        in_use = exists().where(passages.c.text_digest == embeddings.c.text_digest)
        with self._engine.begin() as db:
            db.execute(delete(embeddings).where(~in_use | embeddings.c.model.not_in(_names(model))))

    def fingerprints(self, corpus_id: int) -> set[tuple[int, str]]:
        """Each passage's id, with a digest of its content."""
        query = select(passages.c.id, passages.c.fingerprint)
        with self._engine.connect() as db:
            return set(map(tuple, db.execute(query.where(passages.c.corpus_id == corpus_id))))

    def unembedded(self, corpus_id: int, model: str, *, exactly: bool = False) -> dict[int, int]:
        """Ids and prominences. Summaries come first, because searches gain most from them."""
        has_vectors = exists().where(_embedded_as([model] if exactly else _names(model)))
        query = (
            select(passages.c.id, passages.c.prominence)
            .where(passages.c.corpus_id == corpus_id, ~has_vectors)
            .order_by(passages.c.prominence.desc(), passages.c.id)
        )
        with self._engine.connect() as db:
            return {row.id: row.prominence for row in db.execute(query)}

    def passages(self, ids: Collection[int]) -> dict[int, Passage]:
        found = {}
        with self._engine.connect() as db:
            for batch in batches(ids):
                query = select(passages.c.id, passages.c.content).where(passages.c.id.in_(batch))
                for passage_id, content in db.execute(query):
                    found[passage_id] = Passage.model_validate_json(content)
        return found

    def around(self, corpus_id: int, passage_id: int, reach: int) -> dict[int, Passage]:
        """A passage with its neighbours in its file, in order."""
        own = passages.alias()
        near = passages.c.position.between(own.c.position - reach, own.c.position + reach)
        query = (
            select(passages.c.id, passages.c.content)
            .join(own, (own.c.file_id == passages.c.file_id) & near)
            .where(own.c.id == passage_id, own.c.corpus_id == corpus_id)
            .order_by(passages.c.position)
        )
        with self._engine.connect() as db:
            return {key: Passage.model_validate_json(content) for key, content in db.execute(query)}

    def passages_named(self, source_ids: Collection[str]) -> dict[str, Passage]:
        """Passages of any corpus, by the ids that their own records gave them."""
        source_id = func.json_extract(passages.c.content, "$.source_id")
        with self._engine.connect() as db:
            return {
                name: Passage.model_validate_json(content)
                for batch in batches(source_ids)
                for name, content in db.execute(
                    select(source_id, passages.c.content).where(source_id.in_(batch))
                )
            }

    def under_questions(self, corpus_id: int) -> list[dict[int, Passage]]:
        """For each heading that asks a question, the prose under it, in order."""
        heading = func.json_extract(passages.c.content, "$.heading")
        query = (
            select(passages.c.id, passages.c.file_id, passages.c.content)
            .where(passages.c.corpus_id == corpus_id, passages.c.prominence > Prominence.ASIDE)
            .where(passages.c.content.contains("?"), heading.contains("?"))
            .order_by(passages.c.file_id, passages.c.position)
        )
        sections: dict[object, dict[int, Passage]] = {}
        with self._engine.connect() as db:
            for passage_id, file_id, content in db.execute(query):
                each = Passage.model_validate_json(content)
                sections.setdefault((file_id, each.title, each.heading), {})[passage_id] = each
        return list(sections.values())

    def captions(self, corpus_id: int) -> dict[int, FigurePassage]:
        """The passages that have pictures, in the order of their sources."""
        query = (
            select(passages.c.id, passages.c.content)
            .where(passages.c.id.in_(select(pictures.c.passage_id)))
            .where(passages.c.corpus_id == corpus_id)
            .order_by(passages.c.file_id, passages.c.position)
        )
        with self._engine.connect() as db:
            rows = db.execute(query)
            return {row.id: FigurePassage.model_validate_json(row.content) for row in rows}

    def picture(self, picture_digest: str) -> tuple[bytes, str] | None:
        """A picture's bytes and media type."""
        media_type = func.json_extract(passages.c.content, "$.media_type")
        query = select(pictures.c.data, media_type).join(passages)
        with self._engine.connect() as db:
            row = db.execute(query.where(pictures.c.digest == picture_digest)).first()
            return (row[0], row[1]) if row else None

    def put_vectors(self, model: str, by_text_digest: Mapping[str, bytes], *, exact: bool) -> None:
        """They take the place of any estimates."""
        name = model if exact else model + ESTIMATED
        rows = [
            {"text_digest": text_digest, "model": name, "vectors": vectors}
            for text_digest, vectors in by_text_digest.items()
        ]
        replaced = delete(embeddings).where(embeddings.c.text_digest.in_(by_text_digest))
        if rows:
            with self._engine.begin() as db:
                db.execute(replaced.where(embeddings.c.model == model + ESTIMATED))
                db.execute(insert(embeddings).on_conflict_do_nothing(), rows)

    def copy_vectors(self, other: "Store") -> None:
        with other._engine.connect() as theirs, self._engine.begin() as db:
            rows = [dict(row) for row in theirs.execute(select(embeddings)).mappings()]
            db.execute(insert(embeddings).on_conflict_do_nothing(), rows)

    def vectors(self, corpus_id: int, model: str) -> Iterator[tuple[int, int, bytes]]:
        """The id, prominence and sentence vectors of each embedded passage."""
        query = (
            select(passages.c.id, passages.c.prominence, embeddings.c.vectors)
            .join(embeddings, _embedded_as(_names(model)))
            .where(passages.c.corpus_id == corpus_id)
            .order_by(passages.c.id)
        )
        with self._engine.connect() as db:
            yield from db.execute(query)

    def mark_changed(self, corpus_id: int) -> None:
        with self._engine.begin() as db:
            touch(db, corpus_id)


def _names(model: str) -> list[str]:
    return [model, model + ESTIMATED]


def _embedded_as(names: list[str]) -> ColumnElement[bool]:
    return (embeddings.c.text_digest == passages.c.text_digest) & embeddings.c.model.in_(names)


def touch(db: Connection, corpus_id: int) -> None:
    db.execute(update(corpora).where(corpora.c.id == corpus_id).values(revision=uuid4().hex))
