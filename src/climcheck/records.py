"""The records that Python callers, `--json` and saved runs all share."""

from datetime import date, datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict

from climcheck.verdicts import Credibility, Verdict

SCHEMA_VERSION = 1

Standing = Literal["assessment", "literature", "contrarian"]
Stance = Literal["supports", "refutes", "context"]
Backing = Literal["supported", "contradicted", "not_in_source", "uncited"]
Basis = Literal["passages", "conclusion", "own_knowledge"]
# A time and a value. A year's value stands at the whole year, and a month's at year + (month-1)/12.
Point = tuple[float, float]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)


class Curve(Record):
    """Another dataset, or another place, to draw beside a measurement's own points."""

    label: str
    points: tuple[Point, ...]


class Mark(Record):
    """What to mark on a plot. Each kind is a line through its points, or dots for `points`.

    `figure` is the level that the claim states, `window` the trend over the claim's own period,
    `trend` the trend over a fuller one, and `points` the values that the claim is about.
    """

    kind: Literal["figure", "window", "trend", "points"]
    label: str
    points: tuple[Point, ...]


class Measurement(Record):
    """The numbers behind a piece of evidence. `points` are those of `dataset`.

    `span` holds the first and last date that were used, each as YYYY or YYYY-MM.
    """

    series: str
    title: str
    dataset: str
    place: str
    unit: str
    baseline: str | None = None
    span: tuple[str, str]
    method: str
    downloaded: date | None = None
    points: tuple[Point, ...]
    others: tuple[Curve, ...] = ()
    marks: tuple[Mark, ...] = ()


class Evidence(Record):
    """A quotation, one of the primer's model-written summaries, or a measurement in a sentence.

    `context` is a quotation with the sentences on either side of it, where there are any.
    With `ocr`, its words were recognised in a scan, and may differ from those on the page.
    """

    schema_version: int = SCHEMA_VERSION
    corpus: str
    source_id: str | None = None
    kind: Literal["quotation", "summary", "measurement"]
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
    measurement: Measurement | None = None
    ocr: bool = False


class Statement(Record):
    """A sentence that a chat model wrote, and whether the passages it cites bear it out.

    `references` number the evidence beside it, from 1. `not_given` holds whatever else it cites.
    In a debate, `basis` tells a conclusion from a fact that has no source. Both are `uncited`.
    """

    text: str
    references: tuple[int, ...] = ()
    support: Backing = "uncited"
    not_given: tuple[str, ...] = ()
    basis: Basis | None = None


class Call(Record):
    """One answer of a chat model. Tokens are null where the server did not count them."""

    role: str
    advocate: str | None = None
    model: str
    prompt_version: str
    input_tokens: int | None = None
    output_tokens: int | None = None


class Finding(Record):
    """What an advocate found on one statement: the claim, or a part of it.

    `strength` is the chance that the evidence decides the statement. With the stance `context` it
    decides nothing, and `note` may say why. Otherwise `note` holds the misconception that the
    statement asserts, the figures that differ, or what a measurement shows.
    """

    statement: str
    stance: Stance
    strength: float = 0.0
    basis: Literal["passage", "misconception", "figure", "measurement"] = "passage"
    verdict: Verdict | None = None
    note: str = ""
    evidence: tuple[Evidence, ...] = ()


class Assessment(Record):
    """One advocate's answer in one round. A failed one has an error and no verdict."""

    advocate: str
    standing: Standing | None = None
    verdict: Verdict | None
    confidence: float | None = None
    rationale: str = ""
    statements: tuple[Statement, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    findings: tuple[Finding, ...] = ()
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
    """A person's own verdict on a claim, kept beside the machine's on every check of it.

    `version` counts the rulings on the claim. `as_of` is that of the check that was ruled on.
    """

    verdict: Verdict
    note: str = ""
    name: str | None = None
    decided_at: datetime
    version: int = 1
    as_of: date | None = None


class FactCheck(Record):
    """A fact-check that someone else published. `claim` and `rating` are in their words."""

    claim: str
    rating: str | None = None
    publisher: str | None = None
    published: date | None = None
    url: str | None = None


class Check(Record):
    """The verdict on a claim. A failed row has an error and no verdict.

    One that is kept in the history has a `key`. `earlier` holds fact-checks of the same claim,
    and `related` those of nearby ones. Neither they nor `editor` move `verdict`.
    `as_of` is the date that the claim was judged by, where one was given. `language` is an
    ISO 639-1 code. `sourced` is false where a chat model's own knowledge gave the verdict.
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
    related: tuple[FactCheck, ...] = ()
    as_of: date | None = None
    language: str | None = "en"
    sourced: bool = True

    @property
    def final_verdict(self) -> Verdict | None:
        """The editor's, or else the automated one."""
        return self.editor.verdict if self.editor else self.verdict
