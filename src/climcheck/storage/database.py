"""Opens a SQLite file and applies the migrations that it lacks."""

import sqlite3
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlalchemy import URL, Engine, create_engine, event, inspect, text
from sqlalchemy.engine import ExceptionContext

from climcheck.errors import ClimcheckError

BUSY_SECONDS = 60
_CURES = {
    sqlite3.SQLITE_FULL: " Free some space on its disk.",
    **dict.fromkeys(
        (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN),
        " Set CLIMCHECK_HOME to a folder that you can write to.",
    ),
}


def open_database(path: Path, versions: Path) -> Engine:
    """Open the file at the newest of the migrations in `versions`, named 0001_what.py and on."""
    path.parent.mkdir(parents=True, exist_ok=True)
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": BUSY_SECONDS, "isolation_level": None},
    )
    event.listen(engine, "connect", _configure)
    # The driver's own transactions leave out reads and changes of schema.
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))

    @event.listens_for(engine, "handle_error")
    def explain(context: ExceptionContext) -> None:
        cause = context.original_exception
        if type(cause) in (sqlite3.OperationalError, sqlite3.DatabaseError):
            cure = _CURES.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF, "")
            raise ClimcheckError(f"Could not use {path}: {cause}.{cure}") from cause

    known = sorted(script.name[:4] for script in versions.glob("[0-9]*.py"))
    with FileLock(f"{path}.lock"):
        revision = _revision(engine)
        if revision is not None and revision not in known:
            raise ClimcheckError(f"{path} was written by a newer climcheck. Upgrade to open it.")
        if revision != known[-1]:
            _migrate(engine, versions)
    return engine


def _configure(connection: sqlite3.Connection, record: Any) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA foreign_keys = ON")


def _revision(engine: Engine) -> str | None:
    with engine.connect() as connection:
        if not inspect(connection).has_table("alembic_version"):
            return None
        revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
        return revision


def _migrate(engine: Engine, versions: Path) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", "climcheck.storage:migrating")
    config.set_main_option("path_separator", "newline")
    config.set_main_option("version_locations", str(versions).replace("%", "%%"))
    with engine.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
