"""The SQLite file that keeps checks whole, so that they outlive their corpora."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any, TypeVar, Unpack

from filelock import FileLock
from sqlalchemy import Connection, Row, delete, func, select, true
from sqlalchemy.dialects.sqlite import insert

from climcheck.encoders.encoders import Encoders
from climcheck.errors import InputError
from climcheck.formats.decoding import mend
from climcheck.history.fact_checks import FactChecks
from climcheck.history.listing import Filters, ids_found
from climcheck.history.rulings import RulingVersion, forget_withdrawn, rule, standing, versions
from climcheck.history.schema import check_index, checks, rulings
from climcheck.history.searching import searchable
from climcheck.history.subjects import subject_of
from climcheck.library.passages import digest
from climcheck.records import Check, EditorVerdict
from climcheck.storage.checks.saved import SavedChecks
from climcheck.storage.database import open_database
from climcheck.verdicts import Verdict

FILE_NAME = "history.db"
MAX_LISTED = 10_000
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
        self.fact_checks = FactChecks(self._engine, self._writing, encoders)

    def save(self, check: Check, owner: str | None = None) -> Check:
        """The check as it is kept, with its key, any ruling and any earlier fact-checks.

        One that its owner already has, to the letter, keeps its key and date.
        """
        findings = check.model_dump_json(
            exclude={*_ADDED_BY_HISTORY, "earlier", "related"}, exclude_defaults=True
        )
        content = self.fact_checks.with_earlier(check).model_dump_json(exclude=_ADDED_BY_HISTORY)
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

    def ruled_verdicts(self) -> dict[str, Verdict]:
        """Every editor's verdict that stands, by its subject."""
        versions = select(rulings.c.subject, rulings.c.verdict).order_by(rulings.c.version)
        with self._engine.connect() as db:
            newest = {row.subject: row.verdict for row in db.execute(versions)}
        return {subject: Verdict(verdict) for subject, verdict in newest.items() if verdict}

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
