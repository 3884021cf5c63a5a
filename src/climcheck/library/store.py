"""The SQLite file that holds all that a user added. Every index is rebuilt from it."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar
from uuid import uuid4

from sqlalchemy import ColumnElement, Connection, bindparam, delete, exists, func, select, update
from sqlalchemy.dialects.sqlite import insert

from climcheck.library.figure_passages import FigurePassage
from climcheck.library.passages import Passage, Prominence, digest
from climcheck.library.schema import corpora, embeddings, passages, pictures, sources
from climcheck.records import Standing
from climcheck.storage.database import open_database

BATCH = 500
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
        self._engine = open_database(folder / "library.db", Path(__file__).parent / "migrations")

    def corpora(self) -> dict[str, StoredCorpus]:
        with self._engine.connect() as db:
            rows = db.execute(select(corpora).order_by(corpora.c.name))
            return {row.name: StoredCorpus(*row) for row in rows}

    def size(self, corpus_id: int) -> Size:
        files = func.count(passages.c.file_id.distinct())
        query = select(files, func.count(), func.min(passages.c.year), func.max(passages.c.year))
        with self._engine.connect() as db:
            return Size(*db.execute(query.where(passages.c.corpus_id == corpus_id)).one())

    def origin_of(self, corpus: str, file_digest: str) -> str | None:
        """Where the corpus got a file with exactly these bytes, if it holds one."""
        query = select(sources.c.origin).join(corpora).where(corpora.c.name == corpus)
        with self._engine.connect() as db:
            origin: str | None = db.scalar(query.where(sources.c.digest == file_digest))
            return origin

    def move_source(self, corpus_id: int, old: str, new: str) -> None:
        in_corpus = sources.c.corpus_id == corpus_id
        with self._engine.begin() as db:
            db.execute(delete(sources).where(in_corpus, sources.c.origin == new))
            db.execute(update(sources).where(in_corpus, sources.c.origin == old).values(origin=new))
            _touch(db, corpus_id)

    def overlaps(self, corpus: str, origin: str) -> list[tuple[str, int, int]]:
        """Each other source that has some of this one's texts: its origin, how many, its size."""
        in_corpus = (
            sources.c.corpus_id
            == select(corpora.c.id).where(corpora.c.name == corpus).scalar_subquery()
        )
        own, every = passages.alias(), passages.alias()
        size = select(func.count()).where(every.c.file_id == sources.c.id).scalar_subquery()
        with self._engine.connect() as db:
            file_id = db.scalar(select(sources.c.id).where(in_corpus, sources.c.origin == origin))
            texts = select(own.c.text_digest).where(own.c.file_id == file_id)
            shared = (
                select(passages.c.file_id, func.count().label("shared"))
                .where(passages.c.text_digest.in_(texts), passages.c.file_id != file_id)
                .group_by(passages.c.file_id)
                .subquery()
            )
            query = select(sources.c.origin, shared.c.shared, size).join_from(
                shared, sources, sources.c.id == shared.c.file_id
            )
            return list(map(tuple, db.execute(query.where(in_corpus))))

    def put_source(
        self, corpus: str, standing: Standing, origin: str, digest: str, found: Iterable[Passage]
    ) -> tuple[int, int]:
        """Store a file's passages in one transaction. Returns how many came and how many went."""
        with self._engine.begin() as db:
            corpus_id = _put_corpus(db, corpus, standing)
            file_id = db.execute(
                insert(sources)
                .values(corpus_id=corpus_id, origin=origin, digest=digest)
                .on_conflict_do_update(["corpus_id", "origin"], set_={"digest": digest})
                .returning(sources.c.id)
            ).scalar_one()
            return _replace_passages(db, corpus_id, file_id, found)

    def fetched_folder(self, corpus: str) -> Path:
        """For a corpus's downloads, and the place that its harvest has reached."""
        return self.folder / "fetched" / corpus

    def pictures_folder(self, corpus: str) -> Path:
        """For copies of a corpus's pictures, which answers point to."""
        return self.folder / "figures" / corpus

    def held_origins(self, corpus: str, origins: Collection[str]) -> set[str]:
        query = select(sources.c.origin).join(corpora).where(corpora.c.name == corpus)
        with self._engine.connect() as db:
            return set(db.scalars(query.where(sources.c.origin.in_(origins))))

    def unheld(self, corpus: str, by_origin: Mapping[str, Passage]) -> dict[str, Passage]:
        """Those whose origin and text are both new to the corpus."""
        origins = self.held_origins(corpus, list(by_origin))
        new = {each.text_digest: at for at, each in by_origin.items() if at not in origins}
        # Asked about one corpus, SQLite would walk all its sources instead of the digests' index.
        query = select(sources.c.digest, corpora.c.name).join(corpora)
        with self._engine.connect() as db:
            held = set(map(tuple, db.execute(query.where(sources.c.digest.in_(new)))))
        return {at: by_origin[at] for text, at in new.items() if (text, corpus) not in held}

    def add_texts(self, corpus: str, standing: Standing, by_origin: Mapping[str, Passage]) -> None:
        """Store new sources of one passage each, in one transaction."""
        texts = [{"origin": at, "digest": each.text_digest} for at, each in by_origin.items()]
        with self._engine.begin() as db:
            corpus_id = _put_corpus(db, corpus, standing)
            put = insert(sources).values(corpus_id=corpus_id)
            rows = [
                _row(by_origin[origin], 0) | {"file_id": file_id}
                for file_id, origin in db.execute(
                    put.returning(sources.c.id, sources.c.origin), texts
                )
            ]
            db.execute(insert(passages).values(corpus_id=corpus_id), rows)

    def drop_sources(self, corpus: str, origins: Collection[str]) -> int:
        if held := self.held_origins(corpus, origins):
            corpus_id = self.corpora()[corpus].id
            in_corpus = sources.c.corpus_id == corpus_id
            with self._engine.begin() as db:
                db.execute(delete(sources).where(in_corpus, sources.c.origin.in_(held)))
                _touch(db, corpus_id)
        return len(held)

    def set_standing(self, corpus: str, standing: Standing) -> None:
        with self._engine.begin() as db:
            db.execute(update(corpora).where(corpora.c.name == corpus).values(standing=standing))

    def remove(self, corpus_id: int) -> None:
        with self._engine.begin() as db:
            db.execute(delete(corpora).where(corpora.c.id == corpus_id))

    def drop_unused_vectors(self, model: str) -> None:
        in_use = exists().where(passages.c.text_digest == embeddings.c.text_digest)
        with self._engine.begin() as db:
            db.execute(delete(embeddings).where(~in_use | (embeddings.c.model != model)))

    def fingerprints(self, corpus_id: int) -> set[tuple[int, str]]:
        """Each passage's id, with a digest of its content."""
        query = select(passages.c.id, passages.c.fingerprint)
        with self._engine.connect() as db:
            return set(map(tuple, db.execute(query.where(passages.c.corpus_id == corpus_id))))

    def unembedded_ids(self, corpus_id: int, model: str) -> list[int]:
        """Summaries come first, because searches gain most from them."""
        query = (
            select(passages.c.id)
            .where(passages.c.corpus_id == corpus_id, ~exists().where(_embedded_by(model)))
            .order_by(passages.c.prominence.desc(), passages.c.id)
        )
        with self._engine.connect() as db:
            return list(db.scalars(query))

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

    def put_vectors(self, model: str, by_text_digest: Mapping[str, bytes]) -> None:
        rows = [
            {"text_digest": text_digest, "model": model, "vectors": vectors}
            for text_digest, vectors in by_text_digest.items()
        ]
        with self._engine.begin() as db:
            db.execute(insert(embeddings).on_conflict_do_nothing(), rows)

    def copy_vectors(self, other: "Store") -> None:
        with other._engine.connect() as theirs, self._engine.begin() as db:
            rows = [dict(row) for row in theirs.execute(select(embeddings)).mappings()]
            db.execute(insert(embeddings).on_conflict_do_nothing(), rows)

    def vectors(self, corpus_id: int, model: str) -> Iterator[tuple[int, int, bytes]]:
        """The id, prominence and sentence vectors of each embedded passage."""
        query = (
            select(passages.c.id, passages.c.prominence, embeddings.c.vectors)
            .join(embeddings, _embedded_by(model))
            .where(passages.c.corpus_id == corpus_id)
            .order_by(passages.c.id)
        )
        with self._engine.connect() as db:
            yield from db.execute(query)

    def mark_changed(self, corpus_id: int) -> None:
        with self._engine.begin() as db:
            _touch(db, corpus_id)


def _embedded_by(model: str) -> ColumnElement[bool]:
    return (embeddings.c.text_digest == passages.c.text_digest) & (embeddings.c.model == model)


def _touch(db: Connection, corpus_id: int) -> None:
    db.execute(update(corpora).where(corpora.c.id == corpus_id).values(revision=uuid4().hex))


def _put_corpus(db: Connection, name: str, standing: Standing) -> int:
    """The id of a corpus that is about to change."""
    changes = {"standing": standing, "revision": uuid4().hex}
    put = insert(corpora).values(name=name, **changes).on_conflict_do_update(["name"], set_=changes)
    corpus_id: int = db.execute(put.returning(corpora.c.id)).scalar_one()
    return corpus_id


def _row(passage: Passage, position: int) -> dict[str, Any]:
    content = passage.model_dump_json(exclude_defaults=True)
    return {
        "position": position,
        "fingerprint": digest(content),
        "text_digest": passage.text_digest,
        "year": passage.year,
        "prominence": passage.prominence,
        "content": content,
    }


def _replace_passages(
    db: Connection, corpus_id: int, file_id: int, found: Iterable[Passage]
) -> tuple[int, int]:
    """Keep the rows of unchanged passages, so that no index has to learn them again."""
    query = select(passages.c.fingerprint, passages.c.id).where(passages.c.file_id == file_id)
    stale = dict(db.execute(query).all())
    seen: set[str] = set()
    added = 0
    for batch in batches(enumerate(found)):
        new: list[dict[str, Any]] = []
        kept = []
        pictured = []
        for position, passage in batch:
            row = _row(passage, position)
            fingerprint = row["fingerprint"]
            if fingerprint in stale:
                kept.append({"row": stale.pop(fingerprint), "position": position})
            elif fingerprint not in seen:
                if isinstance(passage, FigurePassage):
                    pictured.append((row, passage))
                else:
                    new.append(row)
            seen.add(fingerprint)
        put = insert(passages).values(corpus_id=corpus_id, file_id=file_id)
        if new:
            db.execute(put, new)
        for row, caption in pictured:
            passage_id = db.execute(put.returning(passages.c.id), row).scalar_one()
            stored = {
                "passage_id": passage_id,
                "digest": caption.picture_digest,
                "data": caption.data,
            }
            db.execute(insert(pictures), stored)
        if kept:
            db.execute(update(passages).where(passages.c.id == bindparam("row")), kept)
        added += len(new) + len(pictured)
    for ids in batches(stale.values()):
        db.execute(delete(passages).where(passages.c.id.in_(ids)))
    return added, len(stale)
