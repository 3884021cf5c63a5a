"""Editors' rulings. Each is a new version on its subject, and the newest one stands."""

from datetime import UTC, date, datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, func, insert, select

from climcheck.errors import InputError
from climcheck.formats.decoding import mend
from climcheck.history.schema import check_index, rulings
from climcheck.history.searching import searchable
from climcheck.records import SCHEMA_VERSION, EditorVerdict, Record
from climcheck.verdicts import Verdict

MAX_NOTE_CHARACTERS = 10_000
MAX_NAME_CHARACTERS = 200


class RulingVersion(Record):
    """One version of the ruling on a claim. With no verdict, it withdrew the one before."""

    schema_version: int = SCHEMA_VERSION
    version: int
    verdict: Verdict | None
    note: str = ""
    name: str | None = None
    decided_at: datetime
    as_of: date | None = None

    def __str__(self) -> str:
        what = self.verdict.replace("_", " ") if self.verdict else "withdrawn"
        signed = f"{what}, by {self.name or 'an editor'} on {self.decided_at:%Y-%m-%d at %H:%M} UTC"
        return f"{signed}: “{self.note}”" if self.note else signed


class RulingChanged(InputError):
    def __init__(self, now: RulingVersion | None) -> None:
        super().__init__(
            "The editor’s verdict has changed since you saw it, so your change was not saved.\n"
            f"It is now {now or 'none'}"
        )


def versions(db: Connection, subject: str, limit: int | None = None) -> list[RulingVersion]:
    """Newest first."""
    found = select(rulings.c.content).where(rulings.c.subject == subject)
    newest = found.order_by(rulings.c.version.desc()).limit(limit)
    return list(map(RulingVersion.model_validate_json, db.scalars(newest)))


def standing(db: Connection, subject: str) -> EditorVerdict | None:
    newest = versions(db, subject, 1)
    return EditorVerdict(**dict(newest[0])) if newest and newest[0].verdict else None


def is_newest_on(subject: ColumnElement[str]) -> ColumnElement[bool]:
    """For joining each subject to the version that stands."""
    others = rulings.alias()
    newest = select(func.max(others.c.version)).where(others.c.subject == subject)
    version = newest.correlate_except(others).scalar_subquery()
    return (rulings.c.subject == subject) & (rulings.c.version == version)


def rule(
    db: Connection,
    on: Row[Any],
    as_of: date | None,
    verdict: Verdict | None,
    note: str,
    name: str | None,
    replaces: int | None,
) -> None:
    """`on` is the check that the editor had open. What is sent twice is kept once."""
    note = mend(note).replace("\r\n", "\n").strip()
    name = " ".join(mend(name or "").split()) or None
    if len(note) > MAX_NOTE_CHARACTERS or len(name or "") > MAX_NAME_CHARACTERS:
        raise InputError(
            f"A note can have at most {MAX_NOTE_CHARACTERS:,} characters, "
            f"and a name {MAX_NAME_CHARACTERS}."
        )
    last = next(iter(versions(db, on.subject, 1)), None)
    stands = last.version if last and last.verdict else 0
    is_repeat = last and (last.verdict, last.note, last.name) == (verdict, note, name)
    if is_repeat or not (verdict or stands):
        return
    if replaces not in (None, stands):
        raise RulingChanged(last)
    new = RulingVersion(
        version=last.version + 1 if last else 1,
        verdict=verdict,
        note=note,
        name=name,
        decided_at=datetime.now(UTC).replace(microsecond=0),
        as_of=as_of,
    )
    db.execute(
        insert(rulings).values(
            subject=on.subject,
            version=new.version,
            check_id=on.id,
            editor=name and name.casefold(),
            verdict=verdict,
            words=searchable(note if verdict else ""),
            content=new.model_dump_json(),
        )
    )


def forget_withdrawn(db: Connection) -> None:
    """Erases the versions on each claim that has no check left, and no ruling that stands."""
    # With `max`, SQLite takes the other columns from the row that has it.
    newest = select(rulings.c.subject, rulings.c.verdict, func.max(rulings.c.version))
    last = newest.group_by(rulings.c.subject).subquery()
    withdrawn = select(last.c.subject).where(last.c.verdict.is_(None))
    unused = withdrawn.except_(select(check_index.c.subject))
    db.execute(delete(rulings).where(rulings.c.subject.in_(unused)))
