"""A job as the API and the pages show it."""

import re
from datetime import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, JsonValue

from climcheck.records import SCHEMA_VERSION, Assessment, Record
from climcheck.web.advice import for_site

State = Literal["queued", "running", "done", "failed", "cancelled"]
UNFINISHED = ("queued", "running")
# The audit's marks for an image and for a link's target, perhaps cut short, and any stray one.
_MARKS = re.compile("[\ufdd1\ufdd2][^\ufdd3]*|[\ufdd0-\ufdef\U000f0000-\U000fffff]")
_UNPRINTED = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]")


def _plain(title: str) -> str:
    return " ".join(_UNPRINTED.sub(" ", _MARKS.sub("", title)).split()) or "Untitled"


# Both apply as a job is read, and so hold for those that an earlier release stored.
Title = Annotated[str, AfterValidator(_plain)]
Message = Annotated[str, AfterValidator(for_site)]


class Step(Record):
    """What a running job is doing. `total` is null where it is not known."""

    description: str
    done: int = 0
    total: int | None = None


class Job(Record):
    schema_version: int = SCHEMA_VERSION
    id: str
    kind: str
    title: Title
    owner: str | None = None
    state: State
    created_at: datetime
    finished_at: datetime | None = None
    ahead: int | None = Field(None, description="How many jobs a queued one waits for.")
    progress: Step | None = None
    assessments: tuple[Assessment, ...] = Field(
        (), description="While a claim is checked, each advocate's answer as it comes."
    )
    warnings: tuple[Message, ...] = ()
    error: Message | None = None
    bad_input: bool = Field(False, description="Whether the error lies in what was sent.")
    result: JsonValue = Field(None, description="The record that the job made. Lists leave it out.")

    @property
    def finished(self) -> bool:
        return self.state not in UNFINISHED
