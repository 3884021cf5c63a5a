"""The store by its sources: the files and addresses that passages came from."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname
from uuid import uuid4

from sqlalchemy import Connection, delete, func, select, update
from sqlalchemy.dialects.sqlite import insert

from climcheck.library.passage_rows import replace_passages, row_of
from climcheck.library.passages import Passage
from climcheck.library.schema import corpora, passages, sources
from climcheck.library.store import Store, touch
from climcheck.records import Standing


@dataclass(frozen=True)
class StoredSource:
    origin: str
    digest: str
    first: Passage
    size: int


def path_of(origin: str) -> Path | None:
    """None for what was fetched."""
    return Path(url2pathname(urlsplit(origin).path)) if origin.startswith("file:") else None


class SourceStore(Store):
    def editions(self, corpus: str) -> dict[str, str]:
        """The digest of each source, by its origin."""
        query = select(sources.c.origin, sources.c.digest).join(corpora)
        with self._engine.connect() as db:
            return dict(db.execute(query.where(corpora.c.name == corpus)).all())

    def file_origins(self) -> list[tuple[str, str]]:
        """The corpus and origin of every source that was read from a file."""
        query = select(corpora.c.name, sources.c.origin).join(corpora)
        with self._engine.connect() as db:
            return list(map(tuple, db.execute(query.where(sources.c.origin.startswith("file:")))))

    def sources(self, corpus_id: int, limit: int | None, offset: int) -> list[StoredSource]:
        """The newest first."""
        own = passages.c.file_id == sources.c.id
        first = select(passages.c.content).where(own).order_by(passages.c.position).limit(1)
        size = select(func.count()).where(own)
        chosen = select(sources.c.id).where(sources.c.corpus_id == corpus_id)
        newest = sources.c.id.desc()
        query = (
            select(
                sources.c.origin, sources.c.digest, first.scalar_subquery(), size.scalar_subquery()
            )
            .where(sources.c.id.in_(chosen.order_by(newest).limit(limit).offset(offset)))
            .order_by(newest)
        )
        with self._engine.connect() as db:
            return [
                StoredSource(origin, digest, Passage.model_validate_json(content), count)
                for origin, digest, content, count in db.execute(query)
            ]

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
            touch(db, corpus_id)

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
            return replace_passages(db, corpus_id, file_id, found)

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
                row_of(by_origin[origin], 0) | {"file_id": file_id}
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
                touch(db, corpus_id)
        return len(held)


def _put_corpus(db: Connection, name: str, standing: Standing) -> int:
    """The id of a corpus that is about to change."""
    changes = {"standing": standing, "revision": uuid4().hex}
    put = insert(corpora).values(name=name, **changes).on_conflict_do_update(["name"], set_=changes)
    corpus_id: int = db.execute(put.returning(corpora.c.id)).scalar_one()
    return corpus_id
