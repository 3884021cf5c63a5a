"""Writes a source's passages into their table."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from climcheck.library.figure_passages import FigurePassage
from climcheck.library.passages import Passage, digest
from climcheck.library.schema import passages, pictures
from climcheck.library.store import batches


def row_of(passage: Passage, position: int) -> dict[str, Any]:
    content = passage.model_dump_json(exclude_defaults=True)
    return {
        "position": position,
        "fingerprint": digest(content),
        "text_digest": passage.text_digest,
        "year": passage.year,
        "prominence": passage.prominence,
        "content": content,
    }


def replace_passages(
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
            row = row_of(passage, position)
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
