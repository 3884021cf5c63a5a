"""Where studies are kept. A study is read and written only through a member's `StudyView`."""

import json
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import sqlalchemy as sa
from filelock import FileLock
from sqlalchemy.dialects.sqlite import insert

from climcheck.bench.entries import Entry
from climcheck.bench.store import Kept, Runs
from climcheck.storage.database import open_database
from climcheck.studies.errors import Missing, NotAllowed, Outdated
from climcheck.studies.study import Member, Study, StudyQuestion

_studies = sa.table("studies", *map(sa.column, ("id", "owner", "title")))
_seats = sa.table("seats", *map(sa.column, ("study", "user", "member", "active", "worked")))
_entries = sa.table(
    "entries", *map(sa.column, ("position", "study", "kind", "key", "parent", "record"))
)
_NO_STUDY = "There is no such study, or you have not been invited to it."


def new_id() -> str:
    return secrets.token_hex(6)


class StudyView:
    """A study as one person meets it, within one transaction. With no `user`, it is the owner's."""

    def __init__(self, db: sa.Connection, study_id: str, user: str | None) -> None:
        self._db = db
        self.id = study_id
        self.owner: str = db.scalar(sa.select(_studies.c.owner).filter_by(id=study_id))
        self.user = user or self.owner
        self.is_owner = self.user == self.owner
        if not self.owner or not (self.is_owner or self.user in self.seats()):
            raise Missing(_NO_STUDY)

    @cached_property
    def study(self) -> Study:
        return self.need(Study)

    @property
    def title(self) -> str:
        """Its name, which is numbered if an import would have repeated one."""
        return self._db.scalar(sa.select(_studies.c.title).filter_by(id=self.id)) or self.study.name

    @cached_property
    def me(self) -> Member | None:
        """None for the owner of an imported study, until they invite themselves."""
        return self.get(Member, self.seats().get(self.user, ""))

    @property
    def is_scientist(self) -> bool:
        return bool(self.me and self.me.group == "scientist")

    @property
    def sees_results(self) -> bool:
        """Results tell whose answers are whose."""
        return self.is_owner or self.study.closed

    def need_member(self) -> Member:
        if self.me is None:
            raise NotAllowed("You own this study, but are in none of its groups. Invite yourself.")
        return self.me

    def need_scientist(self) -> None:
        if not self.is_scientist:
            raise NotAllowed("Only a Scientist of this study can do that.")

    def need_owner(self) -> None:
        if not self.is_owner:
            raise NotAllowed("Only the study's owner can do that.")

    def need_open(self) -> None:
        if self.study.closed:
            raise Outdated("The study is closed, so nothing in it can change.")

    def need_results(self) -> None:
        if not self.sees_results:
            raise NotAllowed("Until the study closes, only its owner sees its results.")

    def seats(self, former: bool = False) -> dict[str, str]:
        """Each account's pseudonym. With `former`, also those of people who were removed."""
        query = sa.select(_seats.c.user, _seats.c.member, _seats.c.active).filter_by(study=self.id)
        return {
            user: member for user, member, active in self._db.execute(query) if active or former
        }

    def raters(self) -> set[str]:
        """The owner sees who wrote what, and so never votes."""
        return {member for user, member in self.seats().items() if user != self.owner}

    def scientists(self) -> set[str]:
        seated = set(self.seats().values())
        return {each.id for each in self.all(Member) if each.group == "scientist"} & seated

    def seat(self, user: str, member: str, active: bool = True) -> None:
        place = {"member": member, "active": active}
        row = insert(_seats).values(study=self.id, user=user, **place)
        self._db.execute(row.on_conflict_do_update(["study", "user"], set_=place))

    def unseat(self, user: str) -> None:
        self._db.execute(_seats.delete().filter_by(study=self.id, user=user))

    def note_work(self) -> None:
        """From now on, this account and its pseudonym belong together."""
        own = _seats.update().filter_by(study=self.id, user=self.user)
        self._db.execute(own.values(worked=True))

    def has_worked(self, user: str) -> bool:
        return bool(self._db.scalar(sa.select(_seats.c.worked).filter_by(study=self.id, user=user)))

    def all(self, kind: type[Kept], parent: str | None = None) -> list[Kept]:
        """`parent` is the id of a revision's draft, or of any other record's question."""
        query = sa.select(_entries.c.record).filter_by(study=self.id, kind=kind.__name__)
        if parent is not None:
            query = query.filter_by(parent=parent)
        return list(map(kind.model_validate_json, self._db.scalars(query.order_by("position"))))

    def get(self, kind: type[Kept], *key: str | int) -> Kept | None:
        place = {"study": self.id, "kind": kind.__name__, "key": json.dumps(key)}
        record = self._db.scalar(sa.select(_entries.c.record).filter_by(**place))
        return kind.model_validate_json(record) if record else None

    def need(self, kind: type[Kept], *key: str | int) -> Kept:
        if (found := self.get(kind, *key)) is None:
            noun = "question" if kind is StudyQuestion else kind.__name__.lower()
            raise Missing(f"The study has no such {noun}.")
        return found

    def put(self, *entries: Entry) -> None:
        _put(self._db, self.id, entries)

    def change(self, entry: Kept, **fields: object) -> Kept:
        changed = entry.model_copy(update=fields)
        self.put(changed)
        return changed

    def drop(self, entry: Entry) -> None:
        place = {"study": self.id, "kind": type(entry).__name__, "key": json.dumps(entry.key)}
        self._db.execute(_entries.delete().filter_by(**place))


class Studies:
    """Threads and processes may share it. What a `writing` block did is on disk when it ends."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "studies"
        path = self._folder / "studies.db"
        self._engine = open_database(path, Path(__file__).with_name("migrations"))
        self._writer = FileLock(f"{path}.lock")

    def add(
        self,
        owner: str,
        entries: Iterable[Entry],
        member: Member | None = None,
        title: str | None = None,
    ) -> str:
        study_id = new_id()
        with self._writer, self._engine.begin() as db:
            db.execute(insert(_studies), {"id": study_id, "owner": owner, "title": title})
            _put(db, study_id, entries)
            if member:
                view = StudyView(db, study_id, owner)
                view.put(member)
                view.seat(owner, member.id)
        return study_id

    def ids_of(self, user: str) -> list[str]:
        seated = sa.select(_seats.c.study).filter_by(user=user, active=True)
        query = sa.select(_studies.c.id).where(
            (_studies.c.owner == user) | _studies.c.id.in_(seated)
        )
        with self._engine.connect() as db:
            return list(db.scalars(query.order_by(sa.text("rowid DESC"))))

    @contextmanager
    def reading(self, study_id: str, user: str | None) -> Iterator[StudyView]:
        with self._engine.connect() as db:
            yield StudyView(db, study_id, user)

    @contextmanager
    def writing(self, study_id: str, user: str | None) -> Iterator[StudyView]:
        """One writer at a time, so that no two are given the same place."""
        with self._writer, self._engine.begin() as db:
            view = StudyView(db, study_id, user)
            view.need_open()
            yield view

    def runs(self, study_id: str) -> Runs:
        with self.reading(study_id, None):
            return Runs(self._folder / study_id)

    def delete(self, study_id: str, user: str) -> None:
        with self._writer, self._engine.begin() as db:
            StudyView(db, study_id, user).need_owner()
            db.exec_driver_sql("PRAGMA secure_delete = ON")
            db.execute(_studies.delete().filter_by(id=study_id))
        shutil.rmtree(self._folder / study_id, ignore_errors=True)


def _put(db: sa.Connection, study_id: str, entries: Iterable[Entry]) -> None:
    rows = [
        {
            "study": study_id,
            "kind": type(entry).__name__,
            "key": json.dumps(entry.key),
            "parent": getattr(entry, "draft_id", None) or getattr(entry, "question_id", ""),
            "record": entry.model_dump_json(),
        }
        for entry in entries
    ]
    new = insert(_entries)
    upsert = new.on_conflict_do_update(
        ["study", "kind", "key"], set_={"record": new.excluded.record}
    )
    if rows:
        db.execute(upsert, rows)
