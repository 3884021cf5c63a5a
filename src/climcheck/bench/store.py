"""Where runs are kept: a folder for each, with a database and the latest report."""

import json
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self, TypeVar

import sqlalchemy as sa
from filelock import FileLock, Timeout
from sqlalchemy.dialects.sqlite import insert

from climcheck.bench.entries import Entry, Key
from climcheck.errors import ClimcheckError, InputError
from climcheck.storage.database import open_database

Kept = TypeVar("Kept", bound=Entry)

_DATABASE = "run.db"
_REPORT = "report.json"
_NAME = re.compile(r"\w[\w.+-]{0,59}")
NAME_RULE = (
    "Use up to 60 letters, digits, hyphens and dots, with no spaces, "
    "and start with a letter or a digit."
)
_entries = sa.table("entries", *map(sa.column, ("position", "kind", "key", "record")))


class Run:
    """One benchmark's records, in the order in which they came. Each `put` is saved at once.

    A record is stored under its class's name, so those names must not change.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.name = folder.name
        self.report_page = folder / "report.html"
        self.report_json = folder / _REPORT
        self._engine = open_database(folder / _DATABASE, Path(__file__).with_name("migrations"))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._engine.dispose()

    def all(self, kind: type[Kept]) -> list[Kept]:
        query = sa.select(_entries.c.record).filter_by(kind=kind.__name__).order_by("position")
        with self._engine.connect() as connection:
            return [kind.model_validate_json(record) for record in connection.scalars(query)]

    def by_key(self, kind: type[Kept]) -> dict[Key, Kept]:
        return {entry.key: entry for entry in self.all(kind)}

    def get(self, kind: type[Kept], *key: str | int) -> Kept | None:
        query = sa.select(_entries.c.record).filter_by(kind=kind.__name__, key=json.dumps(key))
        with self._engine.connect() as connection:
            record = connection.scalar(query)
        return kind.model_validate_json(record) if record else None

    def put(self, entries: Iterable[Entry], replacing: type[Entry] | None = None) -> None:
        """Save all of them or none. They take the place of every record of the kind `replacing`."""
        rows = [
            {"kind": type(e).__name__, "key": json.dumps(e.key), "record": e.model_dump_json()}
            for e in entries
        ]
        new = insert(_entries)
        upsert = new.on_conflict_do_update(["kind", "key"], set_={"record": new.excluded.record})
        with self._engine.begin() as connection:
            if replacing:
                connection.execute(_entries.delete().filter_by(kind=replacing.__name__))
            if rows:
                connection.execute(upsert, rows)

    @contextmanager
    def working(self) -> Iterator[None]:
        """Keeps two processes from paying for the same work."""
        try:
            held = FileLock(self.folder / "working.lock").acquire(blocking=False)
        except Timeout:
            raise ClimcheckError(f"The run {self.name} is going on in another process.") from None
        with held:
            yield


class Runs:
    """The runs in one folder. Those that only some people may see belong in another."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @classmethod
    def at_home(cls, home: Path) -> Self:
        return cls(home / "bench")

    def names(self) -> list[str]:
        return sorted(path.parent.name for path in self.folder.glob(f"*/{_DATABASE}"))

    def reports(self) -> dict[str, Path]:
        """The JSON of each run that has a report."""
        return {path.parent.name: path for path in sorted(self.folder.glob(f"*/{_REPORT}"))}

    def open(self, name: str) -> Run:
        if name not in (names := self.names()):
            known = f"They are: {', '.join(names)}." if names else "There are none yet."
            raise InputError(f"No benchmark run is named {name!r}. {known}")
        return Run(self.folder / name)

    def remove(self, name: str) -> None:
        run = self.open(name)
        # Windows deletes no file that is open, whether it is the database or the lock.
        with run, run.working():
            run.close()
            (run.folder / _DATABASE).unlink()
        shutil.rmtree(run.folder)

    def open_or_create(self, name: str) -> Run:
        return Run(self.folder / valid_run_name(name))


def valid_run_name(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise InputError(f"{name[:80]!r} cannot name a run. {NAME_RULE}")
    return name
