"""Keeps each check as it is finished, so that no job makes it twice."""

import time
from collections.abc import Iterable
from pathlib import Path

from sqlalchemy import column, delete, insert, select, table

from climcheck.records import Check
from climcheck.storage.database import open_database

KEPT_DAYS = 90

_checks = table("saved_checks", *map(column, ("claim", "fingerprint", "saved_at", "content")))


class SavedChecks:
    """Threads may share one, and any number of processes may open the same home."""

    def __init__(self, home: Path) -> None:
        self._engine = open_database(home / "resume.db", Path(__file__).parent / "migrations")
        with self._engine.begin() as db:
            db.execute(delete(_checks).where(_checks.c.saved_at < time.time() - KEPT_DAYS * 86_400))

    def get(self, fingerprint: str, claim: str) -> Check | None:
        query = select(_checks.c.content).filter_by(claim=claim, fingerprint=fingerprint)
        with self._engine.connect() as db:
            content = db.scalar(query)
        return Check.model_validate_json(content) if content else None

    def put(self, fingerprint: str, claim: str, check: Check) -> None:
        row = (claim, fingerprint, time.time(), check.model_dump_json())
        with self._engine.begin() as db:
            db.execute(insert(_checks).prefix_with("OR REPLACE").values(row))

    def forget(self, claims: Iterable[str] | None) -> None:
        """Erase the checks of these claims, or all with None."""
        with self._engine.begin() as db:
            db.exec_driver_sql("PRAGMA secure_delete = ON")
            if claims is None:
                db.execute(delete(_checks))
            for claim in claims or ():
                db.execute(delete(_checks).filter_by(claim=claim))
