"""The fact-checks that others have published, and finding those of a claim."""

import re
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager

import numpy as np
from sqlalchemy import Connection, Engine, delete, func, select, update
from sqlalchemy.dialects.sqlite import insert

from climcheck.encoders.encoders import Encoders, unit
from climcheck.history.matching import related_claims, same_claims, wording
from climcheck.history.schema import fact_check_words, fact_checks
from climcheck.language.plain import plain_words, tidy
from climcheck.library.passages import digest
from climcheck.progress import Progress, no_progress
from climcheck.records import Check, FactCheck

MAX_POINTERS = 10
MAX_RELATED = 3
CANDIDATES = 20  # By their words.
NEAREST = 8  # By their meaning.
LEAST_COSINE = 0.4
EMBEDDED_AT_ONCE = 256


class FactChecks:
    def __init__(
        self,
        engine: Engine,
        writing: Callable[[], AbstractContextManager[Connection]],
        encoders: Encoders,
    ) -> None:
        self._engine = engine
        self._writing = writing
        self._encoders = encoders

    def add(self, published: Iterable[FactCheck]) -> int:
        """Returns how many were not held before. A newer copy of one replaces the older."""
        added = 0
        with self._writing() as db:
            for each in published:
                words = wording(each.claim)
                identity = digest(repr((words, each.url or (each.publisher, each.published))))
                held = db.scalar(select(fact_checks.c.id).where(fact_checks.c.digest == identity))
                content = {"content": each.model_dump_json()}
                put = insert(fact_checks).values(digest=identity, wording=words, **content)
                put = put.on_conflict_do_update(["digest"], set_=content)
                _index(db, db.scalar(put.returning(fact_checks.c.id)), each.claim)
                added += held is None
        return added

    def count(self) -> int:
        with self._engine.connect() as db:
            return db.execute(select(func.count()).select_from(fact_checks)).scalar_one()

    def delete(self) -> int:
        with self._writing() as db:
            db.execute(delete(fact_check_words))
            return db.execute(delete(fact_checks)).rowcount

    def embed(self, progress: Progress = no_progress) -> None:
        """Whatever this leaves undone, each later check takes a little further."""
        with self._engine.connect() as db:
            total = db.scalar(select(func.count()).where(fact_checks.c.vector.is_(None)))
        with progress("Indexing fact-checks", total) as advance:
            while done := self._embed_some():
                advance(done)

    def with_earlier(self, check: Check) -> Check:
        """The check, with imported fact-checks: of the same claim, newest first, and related."""
        cosines = self._nearest(check.claim)
        by_words = (
            select(fact_checks.c.wording)
            .join(fact_check_words, fact_check_words.c.rowid == fact_checks.c.id)
            .where(fact_check_words.c.words.match(_any_word(check.claim)))
            .order_by(fact_check_words.c.rank)
            .limit(CANDIDATES)
        )
        with self._engine.connect() as db:
            wordings = {wording(check.claim), *db.scalars(by_words), *cosines}
            rows = select(fact_checks.c.content).where(fact_checks.c.wording.in_(wordings))
            held = [FactCheck.model_validate_json(row) for row in db.scalars(rows)]
        held.sort(key=lambda each: str(each.published or ""), reverse=True)
        same = same_claims(check.claim, {each.claim for each in held}, self._encoders)
        near = {
            each.claim: cosines[words]
            for each in held
            if each.claim not in same and (words := wording(each.claim)) in cosines
        }
        others = related_claims(check.claim, near, self._encoders) if near else []
        earlier = [each for each in held if each.claim in same][:MAX_POINTERS]
        related = [each for other in others for each in held if each.claim == other][:MAX_RELATED]
        return check.model_copy(update={"earlier": tuple(earlier), "related": tuple(related)})

    def _nearest(self, claim: str) -> dict[str, float]:
        """The wordings that are nearest in meaning, with their cosines."""
        self._embed_some()
        embedded = select(fact_checks.c.wording, fact_checks.c.vector).where(
            fact_checks.c.vector.is_not(None)
        )
        with self._engine.connect() as db:
            vectors = {row.wording: row.vector for row in db.execute(embedded)}
        if not vectors:
            return {}
        theirs = np.frombuffer(b"".join(vectors.values()), np.int8).reshape(len(vectors), -1)
        cosines = unit(theirs) @ unit(self._encoders.embed([plain_words(claim)]))[0]
        nearest = sorted(zip(cosines.tolist(), vectors, strict=True), reverse=True)[:NEAREST]
        return {words: cosine for cosine, words in nearest if cosine >= LEAST_COSINE}

    def _embed_some(self) -> int:
        waiting = select(fact_checks).where(fact_checks.c.vector.is_(None)).limit(EMBEDDED_AT_ONCE)
        with self._engine.connect() as db:
            rows = db.execute(waiting).all()
        if rows:
            claims = [FactCheck.model_validate_json(row.content).claim for row in rows]
            vectors = self._encoders.embed(list(map(plain_words, claims)))
            with self._writing() as db:
                for row, vector in zip(rows, vectors, strict=True):
                    same = update(fact_checks).where(fact_checks.c.digest == row.digest)
                    db.execute(same.values(vector=vector.tobytes()))
        return len(rows)


def _index(db: Connection, row_id: int | None, text: str) -> None:
    words = " ".join(_words(text))
    db.execute(insert(fact_check_words).prefix_with("OR REPLACE").values(rowid=row_id, words=words))


def _words(text: str) -> list[str]:
    """Both as typed and written out, so that "CO2" and "carbon dioxide" find each other."""
    return list(dict.fromkeys(re.findall(r"[^\W_]+", f"{tidy(text)} {plain_words(text)}")))


def _any_word(text: str) -> str:
    """Each word in quotes, so that none is read as an operator."""
    return " OR ".join(f'"{word}"' for word in _words(text)) or '""'
