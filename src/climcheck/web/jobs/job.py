"""A job as the API and the pages show it."""

from datetime import datetime
from typing import Literal

from pydantic import Field, JsonValue

from climcheck.records import SCHEMA_VERSION, Assessment, Record

State = Literal["queued", "running", "done", "failed", "cancelled"]
UNFINISHED = ("queued", "running")


class Step(Record):
    """What a running job is doing. `total` is null where it is not known."""

    description: str
    done: int = 0
    total: int | None = None


class Job(Record):
    schema_version: int = SCHEMA_VERSION
    id: str
    kind: str
    title: str
    owner: str | None = None
    state: State
    created_at: datetime
    finished_at: datetime | None = None
    ahead: int | None = Field(None, description="How many jobs a queued one waits for.")
    progress: Step | None = None
    assessments: tuple[Assessment, ...] = Field(
        (), description="While a claim is checked, each advocate's answer as it comes."
    )
    warnings: tuple[str, ...] = ()
    error: str | None = None
    bad_input: bool = Field(False, description="Whether the error lies in what was sent.")
    result: JsonValue = Field(None, description="The record that the job made. Lists leave it out.")

    @property
    def finished(self) -> bool:
        return self.state not in UNFINISHED
