"""Takes jobs in, and runs them on threads apart from the event loop."""

import asyncio
import logging
import secrets
import time
from collections.abc import AsyncIterator, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from threading import Condition, Thread
from typing import Any

from fastapi import UploadFile
from fastapi.concurrency import run_in_threadpool
from sqlalchemy import Engine, Row

from climcheck.chat.errors import RunStopped
from climcheck.desk.desk import Desk
from climcheck.errors import ClimcheckError, InputError
from climcheck.formats.decoding import mend
from climcheck.progress import log
from climcheck.web import limits
from climcheck.web.advice import for_site
from climcheck.web.failures import UNEXPECTED, log_for_keeper, server_log
from climcheck.web.jobs.folders import JobFolders
from climcheck.web.jobs.job import Job
from climcheck.web.jobs.store import JobStore
from climcheck.web.jobs.work import Interrupted, JobKind, Lane, RunningJob, Task
from climcheck.web.refusals import Conflict, NotFound, TooMany
from climcheck.web.uploads import save_uploads

WORKERS = {Lane.QUICK: 2, Lane.DOCUMENT: 1, Lane.BULK: 1}
MAX_TITLE_CHARACTERS = 2000
WATCH_SECONDS = 0.05
STOP_SECONDS = 5
_current: ContextVar[RunningJob | None] = ContextVar("work", default=None)


class _WarningCollector(logging.Handler):
    """Gives the library's warnings to the job on whose thread they are raised."""

    def emit(self, record: logging.LogRecord) -> None:
        if work := _current.get():
            work.warn(record.getMessage())
            log_for_keeper(record.getMessage())


class JobQueue:
    def __init__(self, database: Engine, desk: Desk, kinds: Iterable[JobKind[Any]]) -> None:
        self.kinds = {kind.name: kind for kind in kinds}
        self._store = JobStore(database)
        self._desk = desk
        self._folders = JobFolders(desk.settings.home / "jobs")
        self._running: dict[str, RunningJob] = {}
        self._changed = Condition()
        self._changes = 0
        self._stopping = False

    def submit(
        self,
        kind: JobKind[Task],
        task: Task,
        title: str,
        owner: str | None,
        uploads: Sequence[UploadFile] = (),
    ) -> Job:
        """The job is on disk, with its uploads, before anyone is told of it."""
        job_id = secrets.token_hex(12)
        try:
            save_uploads(uploads, self._folders.uploads(job_id))
            with self._changing():
                self._check_room(kind.lane, owner)
                self._store.add(
                    id=job_id,
                    kind=kind.name,
                    lane=kind.lane,
                    owner=owner,
                    title=" ".join(mend(title[:MAX_TITLE_CHARACTERS]).split()),
                    task=task.model_dump_json(),
                )
        except Exception:
            self._folders.delete(job_id)
            raise
        return self.get(job_id, {owner})

    def get(self, job_id: str, owners: Collection[str | None]) -> Job:
        """Someone else's job looks the same as one that never was."""
        job = self._store.get(mend(job_id))
        if job is None or job.owner not in owners:
            raise NotFound("There is no such job. It may have been deleted.")
        return self._live(job)

    def list(
        self, owners: Collection[str | None], kinds: Collection[str], limit: int, offset: int = 0
    ) -> list[Job]:
        return [self._live(job) for job in self._store.list(owners, kinds, limit, offset)]

    def folder(self, job_id: str) -> Path:
        return self._folders.root / job_id

    def cancel(self, job: Job) -> None:
        with self._changing():
            self._store.cancel(job.id)
            if work := self._running.get(job.id):
                work.stop.set()
        self._tidy(job.id)

    def can_retry(self, job: Job) -> bool:
        with self._folders.lock:
            is_refused = job.bad_input and self._folders.uploads(job.id).exists()
            return not (is_refused or self._folders.has_lost_uploads(job.id))

    def retry(self, job: Job) -> None:
        """A job that is still stopping is queued at once, and begins when it has stopped."""
        if job.state not in ("failed", "cancelled"):
            raise Conflict(f"This job is {job.state}, so there is nothing to try again.")
        with self._folders.lock:
            if not self.can_retry(job):
                raise Conflict("This job's upload is no longer kept. Send it again.")
            self._check_room(self.kinds[job.kind].lane, job.owner)
            self._folders.bring_uploads_back(job.id)
            with self._changing():
                self._store.retry(job.id)

    def delete(self, job_id: str) -> None:
        with self._changing():
            self._store.delete(job_id)
            if work := self._running.get(job_id):
                work.stop.set()
        self._folders.delete(job_id)

    def delete_check(self, key: str) -> None:
        for job_id in self._store.ids_with_key(key):
            self.delete(job_id)

    async def watch(self, job: Job) -> AsyncIterator[Job]:
        """The job at each change, until it ends. Waiting takes no thread and no query."""
        seen, stored, last = -1, job, None
        while True:
            if seen != self._changes:
                seen = self._changes
                stored = await run_in_threadpool(self.get, job.id, {job.owner})
            if (now := self._live(stored)) != last:
                yield (last := now)
            if now.finished:
                return
            await asyncio.sleep(WATCH_SECONDS * (1 + min(now.ahead or 0, 20)))

    async def outcome(self, job: Job) -> Any:
        """Wait for a job whose result goes straight into a reply, and keep nothing of it."""
        async for latest in self.watch(job):
            job = latest
        await run_in_threadpool(self.delete, job.id)
        if job.state == "cancelled":
            raise Conflict("The job was cancelled.")
        if job.state == "failed":
            raise (InputError if job.bad_input else ClimcheckError)(job.error)
        return job.result

    @contextmanager
    def working(self) -> Iterator[None]:
        """Run jobs, starting with those that the last server left."""
        self._store.recover()
        for job_id in self._folders.ids():
            self._tidy(job_id)
        collector = _WarningCollector(logging.WARNING)
        log.addHandler(collector)
        workers = [
            Thread(target=self._work, args=[lane], daemon=True)
            for lane, count in WORKERS.items()
            for _ in range(count)
        ]
        for worker in workers:
            worker.start()
        try:
            yield
        finally:
            with self._changing():
                self._stopping = True
                for work in self._running.values():
                    work.stop.set()
            deadline = time.monotonic() + STOP_SECONDS
            for worker in workers:
                worker.join(max(0, deadline - time.monotonic()))
            self._store.put_back()
            log.removeHandler(collector)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._changed:
            yield
            self._changes += 1
            self._changed.notify_all()

    def _check_room(self, lane: Lane, owner: str | None) -> None:
        waiting = self._store.waiting()
        own = [job for job in waiting if job.owner == owner]
        long = [job for job in own if job.lane != Lane.QUICK]
        if len(waiting) >= limits.MAX_WAITING_JOBS:
            raise TooMany("The server's queue is full. Try again in a minute.")
        if len(own) >= limits.MAX_WAITING_JOBS_EACH or (
            lane != Lane.QUICK and len(long) >= limits.MAX_WAITING_LONG_JOBS_EACH
        ):
            raise TooMany("You have too many jobs waiting. Let some finish, or cancel them.")

    def _live(self, job: Job) -> Job:
        if job.state != "running" or (work := self._running.get(job.id)) is None:
            return job
        warnings = tuple(map(for_site, work.warnings))
        heard = {"assessments": tuple(work.assessments), "warnings": warnings}
        return job.model_copy(update={"progress": work.step, **heard})

    def _work(self, lane: Lane) -> None:
        while not self._stopping:
            try:
                if taken := self._next(lane):
                    self._run(*taken)
            except ClimcheckError as error:  # The disk may be full now, and have room later.
                log.warning("The queue could not be updated. %s", error)
                time.sleep(STOP_SECONDS)

    def _next(self, lane: Lane) -> tuple[Row[Any], RunningJob] | None:
        with self._changed:
            if self._stopping:
                return None
            if (row := self._store.take(lane, list(self._running))) is None:
                self._changed.wait()
                return None
            work = self._running[row.id] = RunningJob(self._desk, row.owner, self.folder(row.id))
            self._changes += 1
            return row, work

    def _run(self, row: Row[Any], work: RunningJob) -> None:
        context = _current.set(work)
        try:
            kind = self.kinds[row.kind]
            result = kind.run(kind.task.model_validate_json(row.task), work)
            self._store.finish(row.id, "done", work.warnings, result=result.model_dump_json())
        except Interrupted:
            pass
        except Exception as error:
            self._fail(row.id, work, error)
        finally:
            _current.reset(context)
            with self._changing():
                del self._running[row.id]
            self._tidy(row.id)

    def _tidy(self, job_id: str) -> None:
        """Leave on disk only what a job that has stopped can still use."""
        with self._folders.lock, suppress(OSError):  # The next start tries again.
            if job_id in self._running:
                return
            job = self._store.ending(job_id)
            if job is None or (job.state == "done" and not self.kinds[job.kind].keeps_uploads):
                self._folders.delete(job_id)
            elif job.bad_input:
                self._folders.discard_uploads(job_id)
            elif job.state == "cancelled":
                self._folders.set_uploads_aside(job_id)

    def _fail(self, job_id: str, work: RunningJob, error: Exception) -> None:
        if isinstance(error, RunStopped):
            self._desk.start_over()
        expected = isinstance(error, ClimcheckError | RunStopped)
        if not expected:
            server_log.exception("Job %s failed.", job_id)
        log_for_keeper(str(error))
        self._store.finish(
            job_id,
            "failed",
            work.warnings,
            error=work.shown(str(error)) if expected else UNEXPECTED,
            bad_input=isinstance(error, InputError),
        )
