"""The SQLite file that keeps checks whole, so that they outlive their corpora."""

import re
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any, TypeVar, Unpack

import numpy as np
from filelock import FileLock
from sqlalchemy import Connection, Row, delete, func, select, true, update
from sqlalchemy.dialects.sqlite import insert

from climcheck.encoders.encoders import Encoders, unit
from climcheck.errors import InputError
from climcheck.formats.decoding import mend
from climcheck.history.listing import Filters, ids_found
from climcheck.history.matching import related_claims, same_claims, wording
from climcheck.history.rulings import RulingVersion, forget_withdrawn, rule, standing, versions
from climcheck.history.schema import check_index, checks, fact_check_words, fact_checks, rulings
from climcheck.history.searching import searchable
from climcheck.history.subjects import subject_of
from climcheck.language.plain import plain_words, tidy
from climcheck.library.passages import digest
from climcheck.progress import Progress, no_progress
from climcheck.records import Check, EditorVerdict, FactCheck
from climcheck.storage.checks.saved import SavedChecks
from climcheck.storage.database import open_database
from climcheck.verdicts import Verdict

FILE_NAME = "history.db"
MAX_LISTED = 10_000
MAX_POINTERS = 10
MAX_RELATED = 3
CANDIDATES = 20  # By their words.
NEAREST = 8  # By their meaning.
LEAST_COSINE = 0.4
EMBEDDED_AT_ONCE = 256
_ADDED_BY_HISTORY = {"id", "key", "checked_at", "editor"}
AnyCheck = TypeVar("AnyCheck", bound=Check)
_KEPT = select(checks, check_index.c.subject).join_from(checks, check_index)


class UnknownCheck(InputError):
    def __init__(self, key: str) -> None:
        super().__init__(f"The history has no check with the key {key[:40]!r}.")


class History:
    """Threads may share one, and any number of processes may open the same home."""

    def __init__(self, home: Path, encoders: Encoders) -> None:
        path = home / FILE_NAME
        self._engine = open_database(path, Path(__file__).parent / "migrations")
        self._writer = FileLock(f"{path}.lock")
        self._home = home
        self._encoders = encoders

    def save(self, check: Check, owner: str | None = None) -> Check:
        """The check as it is kept, with its key, any ruling and any earlier fact-checks.

        One that its owner already has, to the letter, keeps its key and date.
        """
        findings = check.model_dump_json(
            exclude={*_ADDED_BY_HISTORY, "earlier", "related"}, exclude_defaults=True
        )
        content = self.with_earlier(check).model_dump_json(exclude=_ADDED_BY_HISTORY)
        now = datetime.now(UTC)
        put = insert(checks).values(
            key=secrets.token_hex(12),
            digest=digest(repr((owner, findings))),
            owner=owner,
            checked_at=now.isoformat(timespec="seconds"),
            asked_at=now.isoformat(timespec="microseconds"),
            content=content,
        )
        again = {"asked_at": put.excluded.asked_at, "content": put.excluded.content}
        put = put.on_conflict_do_update(["digest"], set_=again)
        entry = {
            "subject": subject_of(check.claim, check.as_of, now.date()),
            "verdict": check.verdict,
            "words": searchable(f"{check.claim} {check.summary}"),
        }
        with self._writing() as db:
            row = db.execute(put.returning(checks.c.id, checks.c.key)).one()
            db.execute(
                insert(check_index).prefix_with("OR REPLACE").values(check_id=row.id, **entry)
            )
            return _check(db, _find(db, row.key)).model_copy(update={"id": check.id})

    def get(self, key: str) -> Check:
        """Raises `UnknownCheck`, as does every method but `has` that takes a key."""
        with self._engine.connect() as db:
            return _check(db, _find(db, key))

    def has(self, key: str) -> bool:
        with self._engine.connect() as db:
            return db.scalar(select(checks.c.id).where(checks.c.key == key)) is not None

    def owner_of(self, key: str) -> str | None:
        with self._engine.connect() as db:
            owner: str | None = _find(db, key).owner
        return owner

    def search(
        self, query: str = "", *, limit: int = 20, offset: int = 0, **more: Unpack[Filters]
    ) -> list[Check]:
        """Newest first, those whose claim, explanation or note has every word of the query.

        With no query, it lists them all.
        """
        if not 1 <= limit <= MAX_LISTED or not 0 <= offset < 2**63:
            raise InputError(f"The limit must be from 1 to {MAX_LISTED:,}, and the offset from 0.")
        found = _KEPT.where(checks.c.id.in_(ids_found(query, more)))
        newest = found.order_by(checks.c.asked_at.desc()).limit(limit).offset(offset)
        with self._engine.connect() as db:
            return [_check(db, row) for row in db.execute(newest).all()]

    def count(self, query: str = "", **more: Unpack[Filters]) -> int:
        found = ids_found(query, more).subquery()
        with self._engine.connect() as db:
            return db.execute(select(func.count()).select_from(found)).scalar_one()

    def set_verdict(
        self,
        key: str,
        verdict: Verdict | None,
        note: str = "",
        name: str | None = None,
        replaces: int | None = None,
    ) -> Check:
        """Rule on this check's claim, for every check of it, or withdraw the ruling with None.

        `replaces` is the version that the editor saw, or 0 if they saw no ruling. Where that no
        longer stands, this raises `RulingChanged`.
        """
        with self._writing() as db:
            row = _find(db, key)
            rule(db, row, _check(db, row).as_of, verdict, note, name, replaces)
            return _check(db, row)

    def rulings(self, key: str) -> list[RulingVersion]:
        """Every version of the ruling on this check's claim, newest first."""
        with self._engine.connect() as db:
            return versions(db, _find(db, key).subject)

    def with_ruling(self, check: AnyCheck, asked: date | None = None) -> AnyCheck:
        """Any check, kept or not, with the ruling that stands now. `asked` is when it was made."""
        return check.model_copy(update={"editor": self.ruling_on(check.claim, check.as_of, asked)})

    def ruling_on(self, claim: str, as_of: date | None, asked: date | None) -> EditorVerdict | None:
        with self._engine.connect() as db:
            return standing(db, subject_of(claim, as_of, asked or datetime.now(UTC).date()))

    def delete(self, keys: Iterable[str] | None) -> int:
        """Delete these checks, and return their number. A ruling that stands outlives them.

        With None, all checks and all rulings are deleted.
        """
        with self._writing() as db:
            rows = [_find(db, key) for key in keys or ()]
            claims = None if keys is None else [_check(db, row).claim for row in rows]
            SavedChecks(self._home).forget(claims)
            chosen = true() if keys is None else checks.c.id.in_([row.id for row in rows])
            deleted = db.execute(delete(checks).where(chosen)).rowcount
            if keys is None:
                db.execute(delete(rulings))
            forget_withdrawn(db)
            return deleted

    def add_fact_checks(self, published: Iterable[FactCheck]) -> int:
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

    def count_fact_checks(self) -> int:
        with self._engine.connect() as db:
            return db.execute(select(func.count()).select_from(fact_checks)).scalar_one()

    def delete_fact_checks(self) -> int:
        with self._writing() as db:
            db.execute(delete(fact_check_words))
            return db.execute(delete(fact_checks)).rowcount

    def embed_fact_checks(self, progress: Progress = no_progress) -> None:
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

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        """SQLite refuses, without waiting, a writer that has read while another wrote."""
        with self._writer, self._engine.begin() as db:
            db.exec_driver_sql("PRAGMA secure_delete = ON")
            yield db


def _find(db: Connection, key: str) -> Row[Any]:
    row = db.execute(_KEPT.where(checks.c.key == mend(key).strip().lower())).first()
    if row is None:
        raise UnknownCheck(key)
    return row


def _check(db: Connection, row: Row[Any]) -> Check:
    added = {
        "key": row.key,
        "checked_at": datetime.fromisoformat(row.checked_at),
        "editor": standing(db, row.subject),
    }
    return Check.model_validate_json(row.content).model_copy(update=added)


def _index(db: Connection, row_id: int | None, text: str) -> None:
    words = " ".join(_words(text))
    db.execute(insert(fact_check_words).prefix_with("OR REPLACE").values(rowid=row_id, words=words))


def _words(text: str) -> list[str]:
    """Both as typed and written out, so that "CO2" and "carbon dioxide" find each other."""
    return list(dict.fromkeys(re.findall(r"[^\W_]+", f"{tidy(text)} {plain_words(text)}")))


def _any_word(text: str) -> str:
    """Each word in quotes, so that none is read as an operator."""
    return " OR ".join(f'"{word}"' for word in _words(text)) or '""'
