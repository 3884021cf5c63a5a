"""Keeps each check as it is finished, so that a review that is killed goes on where it was."""

import time
from pathlib import Path

import sqlalchemy as sa

from climcheck.records import Check
from climcheck.storage.database import open_database

KEPT_DAYS = 30

_checks = sa.table("checks", *map(sa.column, ("fingerprint", "claim", "record", "saved_at")))


class SavedChecks:
    """A checker's `fingerprint` changes with anything that could change its verdicts."""

    def __init__(self, home: Path) -> None:
        self._engine = open_database(home / "reviews.db", Path(__file__).with_name("migrations"))
        with self._engine.begin() as connection:
            oldest = time.time() - KEPT_DAYS * 86_400
            connection.execute(_checks.delete().where(_checks.c.saved_at < oldest))

    def get(self, fingerprint: str, claim: str) -> Check | None:
        query = sa.select(_checks.c.record).filter_by(fingerprint=fingerprint, claim=claim)
        with self._engine.connect() as connection:
            record = connection.scalar(query)
        return Check.model_validate_json(record) if record else None

    def put(self, fingerprint: str, claim: str, check: Check) -> None:
        row = (fingerprint, claim, check.model_dump_json(), time.time())
        with self._engine.begin() as connection:
            connection.execute(_checks.insert().prefix_with("OR REPLACE").values(row))
