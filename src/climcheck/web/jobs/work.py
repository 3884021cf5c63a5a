"""What a kind of job is, and what a running one is handed."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from threading import Event
from typing import Generic, TypeVar

from fastapi import Request, Response
from pydantic import BaseModel

from climcheck.desk.desk import Desk
from climcheck.formats.decoding import mend
from climcheck.progress import Advance
from climcheck.records import Assessment
from climcheck.web.jobs.job import Job, Step
from climcheck.web.uploads import without_folder

MAX_WARNINGS = 100
_LIBRARY_COPY = re.compile(r"fetched[/\\][\w.-]+[/\\]uploaded[/\\]")
Task = TypeVar("Task", bound=BaseModel)


class Lane(StrEnum):
    """Each has workers of its own, so that a claim never waits for a spreadsheet."""

    QUICK = "quick"
    DOCUMENT = "document"
    BULK = "bulk"


class Interrupted(Exception):
    """Unwinds a cancelled job. It is no `ClimcheckError`, so nothing takes it for a failed row."""


def upload_in(folder: Path) -> Path:
    """The one file that a job was sent."""
    return next((folder / "uploads").iterdir())


@dataclass
class RunningJob:
    """A running job. `folder` holds its uploads, and whatever it saves as it goes."""

    desk: Desk
    owner: str | None
    folder: Path
    step: Step | None = None
    assessments: list[Assessment] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    stop: Event = field(default_factory=Event)

    @property
    def uploads(self) -> Path:
        return self.folder / "uploads"

    @property
    def upload(self) -> Path:
        return upload_in(self.folder)

    @contextmanager
    def progress(self, description: str, total: int | None) -> Iterator[Advance]:
        """A `Progress` for the library. Each step is a place where the job can be cancelled."""
        outer, done = self.step, 0

        def advance(steps: int) -> None:
            nonlocal done
            self.stop_if_asked()
            done += steps
            self.step = Step(description=self.shown(description), done=done, total=total)

        advance(0)
        try:
            yield advance
        finally:
            self.step = outer

    def hear(self, assessment: Assessment) -> None:
        self.stop_if_asked()
        self.assessments.append(assessment)

    def warn(self, message: str) -> None:
        if len(self.warnings) < MAX_WARNINGS:
            self.warnings.append(self.shown(message))

    def stop_if_asked(self) -> None:
        if self.stop.is_set():
            raise Interrupted

    def shown(self, message: str) -> str:
        """A message that names an upload as its sender does, and no folder of the server."""
        for folder in (self.uploads, self.folder, self.desk.settings.home):
            message = without_folder(message, folder)
        return mend(_LIBRARY_COPY.sub("", message))


@dataclass(frozen=True)
class JobKind(Generic[Task]):
    """`run` is called again from the start if the server stops under it.

    `show` gives the page of a job that is done, and `exports` its files by their suffix.
    `section` is the page on which such a job is begun. Without `keeps_uploads`, they go when it
    is done.
    """

    name: str
    section: str
    lane: Lane
    task: type[Task]
    run: Callable[[Task, RunningJob], BaseModel]
    show: Callable[[Request, Job], Response]
    exports: Mapping[str, Callable[[Request, Job], str | bytes]] = field(default_factory=dict)
    keeps_uploads: bool = True
