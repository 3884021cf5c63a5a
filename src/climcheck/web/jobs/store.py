"""The table of jobs. Each change is one statement, so none can be half made."""

import json
from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import ColumnElement, Engine, Row, delete, func, insert, or_, select, update

from climcheck.web.jobs.job import UNFINISHED, Job, State
from climcheck.web.schema import jobs

MAX_ATTEMPTS = 3
_LISTED = [column for column in jobs.c if column.name not in ("task", "result")]
_unfinished = jobs.c.state.in_(UNFINISHED)


class JobStore:
    def __init__(self, database: Engine) -> None:
        self._database = database

    def add(self, **row: str | None) -> None:
        fresh = {"state": "queued", "attempts": 0, "bad_input": False, "warnings": "[]"}
        with self._database.begin() as db:
            db.execute(insert(jobs).values(created_at=_now(), **fresh, **row))

    def waiting(self) -> Sequence[Row[Any, Any]]:
        """The owner and lane of each unfinished job."""
        with self._database.connect() as db:
            return db.execute(select(jobs.c.owner, jobs.c.lane).where(_unfinished)).all()

    def ending(self, job_id: str) -> Row[Any, Any, Any] | None:
        ending = select(jobs.c.kind, jobs.c.state, jobs.c.bad_input).where(jobs.c.id == job_id)
        with self._database.connect() as db:
            return db.execute(ending).first()

    def get(self, job_id: str) -> Job | None:
        with self._database.connect() as db:
            row = db.execute(select(*_LISTED, jobs.c.result).where(jobs.c.id == job_id)).first()
            if row is None:
                return None
            before = _unfinished & (jobs.c.lane == row.lane) & (jobs.c.number < row.number)
            ahead = db.scalar(select(func.count()).where(before)) if row.state == "queued" else None
        return _job(row, ahead=ahead, result=row.result and json.loads(row.result))

    def list(
        self, owners: Collection[str | None], kinds: Collection[str], limit: int, offset: int
    ) -> list[Job]:
        owned = or_(*(jobs.c.owner == owner for owner in owners))
        found = select(*_LISTED).where(owned, jobs.c.kind.in_(kinds)).order_by(jobs.c.number.desc())
        with self._database.connect() as db:
            return [_job(row) for row in db.execute(found.limit(limit).offset(offset))]

    def take(self, lane: str, busy: Collection[str]) -> Row[Any] | None:
        """Begin the lane's oldest queued job, unless its last run is among those still `busy`."""
        queued = (jobs.c.state == "queued") & (jobs.c.lane == lane) & jobs.c.id.not_in(busy)
        oldest = select(func.min(jobs.c.number)).where(queued).scalar_subquery()
        begin = update(jobs).where(jobs.c.number == oldest).returning(jobs)
        with self._database.begin() as db:
            return db.execute(begin.values(state="running", attempts=jobs.c.attempts + 1)).first()

    def finish(
        self, job_id: str, state: State, warnings: Sequence[str] = (), **outcome: object
    ) -> None:
        """A job that was cancelled meanwhile stays as it is, also if it has been queued again."""
        ended = {"state": state, "finished_at": _now(), "warnings": json.dumps(list(warnings))}
        self._change((jobs.c.state == "running") & (jobs.c.id == job_id), **ended, **outcome)

    def cancel(self, job_id: str) -> None:
        self._change(_unfinished & (jobs.c.id == job_id), state="cancelled", finished_at=_now())

    def retry(self, job_id: str) -> None:
        stopped = (jobs.c.id == job_id) & jobs.c.state.in_(("failed", "cancelled"))
        self._change(
            stopped, state="queued", attempts=0, finished_at=None, error=None, bad_input=False
        )

    def put_back(self) -> None:
        """At an orderly stop, which is no fault of the running jobs."""
        self._change(jobs.c.state == "running", state="queued", attempts=jobs.c.attempts - 1)

    def recover(self) -> None:
        """At a start. A job that keeps bringing the server down is given up."""
        running = jobs.c.state == "running"
        self._change(
            running & (jobs.c.attempts >= MAX_ATTEMPTS),
            state="failed",
            finished_at=_now(),
            error=f"The server stopped {MAX_ATTEMPTS} times during this job, so it was given up.",
        )
        self._change(running, state="queued")

    def ids_with_key(self, key: str) -> Sequence[str]:
        """The jobs whose result is the check that the history keeps under this key."""
        holding = (jobs.c.kind == "check") & (func.json_extract(jobs.c.result, "$.key") == key)
        with self._database.connect() as db:
            return db.scalars(select(jobs.c.id).where(holding)).all()

    def delete(self, job_id: str) -> None:
        with self._database.begin() as db:
            db.exec_driver_sql("PRAGMA secure_delete = ON")
            db.execute(delete(jobs).where(jobs.c.id == job_id))

    def _change(self, chosen: ColumnElement[bool], **values: object) -> None:
        with self._database.begin() as db:
            db.execute(update(jobs).where(chosen).values(**values))


def _job(row: Row[*tuple[Any, ...]], **more: object) -> Job:
    return Job.model_validate({**row._mapping, "warnings": json.loads(row.warnings), **more})


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
