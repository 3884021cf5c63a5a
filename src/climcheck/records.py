"""The records that Python callers, `--json` and saved runs all share."""

from datetime import date, datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict

from climcheck.verdicts import Credibility, Verdict

SCHEMA_VERSION = 1

Standing = Literal["assessment", "literature", "contrarian"]
Stance = Literal["supports", "refutes", "context"]
Backing = Literal["supported", "contradicted", "not_in_source", "uncited"]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)


class Evidence(Record):
    """A quotation from a stored passage, or one of the primer's model-written summaries.

    `context` is a quotation with the sentences on either side of it, where there are any.
    """

    schema_version: int = SCHEMA_VERSION
    corpus: str
    source_id: str | None = None
    kind: Literal["quotation", "summary"]
    text: str
    title: str | None = None
    authors: str | None = None
    year: int | None = None
    section: str | None = None
    page: int | None = None
    url: str | None = None
    stance: Stance = "context"
    source_confidence: str | None = None
    written: date | None = None
    context: str | None = None


class Statement(Record):
    """A sentence that a chat model wrote, and whether the passages it cites bear it out.

    `references` number the evidence beside it, from 1. `not_given` holds whatever else it cites.
    """

    text: str
    references: tuple[int, ...] = ()
    support: Backing = "uncited"
    not_given: tuple[str, ...] = ()


class Call(Record):
    """One answer of a chat model. Tokens are null where the server did not count them."""

    role: str
    advocate: str | None = None
    model: str
    prompt_version: str
    input_tokens: int | None = None
    output_tokens: int | None = None


class Assessment(Record):
    """One advocate's answer in one round. A failed one has an error and no verdict."""

    advocate: str
    standing: Standing | None = None
    verdict: Verdict | None
    confidence: float | None = None
    rationale: str = ""
    statements: tuple[Statement, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    error: str | None = None


class FollowUp(Record):
    """The mediator's question to one advocate, with the other side's evidence."""

    advocate: str
    question: str
    evidence: tuple[Evidence, ...] = ()


class Round(Record):
    assessments: tuple[Assessment, ...]
    follow_ups: tuple[FollowUp, ...] = ()


class EditorVerdict(Record):
    """A person's own verdict, kept beside the machine's."""

    verdict: Verdict
    note: str = ""
    name: str | None = None
    decided_at: datetime


class FactCheck(Record):
    """A fact-check that someone else published. `claim` and `rating` are in their words."""

    claim: str
    rating: str | None = None
    publisher: str | None = None
    published: date | None = None
    url: str | None = None


class Check(Record):
    """The verdict on a claim. A failed row has an error and no verdict.

    One that is kept in the history has a `key`. Neither `editor` nor `earlier` moves `verdict`.
    """

    schema_version: int = SCHEMA_VERSION
    id: str | None = None
    claim: str
    verdict: Verdict | None
    credibility: Credibility | None = None
    confidence: float | None = None
    summary: str = ""
    statements: tuple[Statement, ...] = ()
    resolution: Literal["consensus", "best_supported"] | None = None
    evidence: tuple[Evidence, ...] = ()
    rounds: tuple[Round, ...] = ()
    calls: tuple[Call, ...] = ()
    error: str | None = None
    key: str | None = None
    checked_at: datetime | None = None
    editor: EditorVerdict | None = None
    earlier: tuple[FactCheck, ...] = ()
