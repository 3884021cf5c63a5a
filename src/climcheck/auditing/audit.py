"""What an audit finds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, get_args

from pydantic import Field, computed_field

from climcheck.records import SCHEMA_VERSION, Check, Evidence, Record
from climcheck.verdicts import Verdict

Status = Literal["valid", "paywalled", "miscited", "retracted", "dead", "not_found", "unverifiable"]
SentenceSupport = Literal["supported", "contradicted", "not_in_source", "source_unread", "uncited"]
TextKind = Literal["page", "pdf", "open_copy", "abstract", "library", "primer"]
Truth = Literal["credible", "neutral", "not_credible", "unsettled", "failed"]
STATUSES: tuple[Status, ...] = get_args(Status)
SUPPORTS: tuple[SentenceSupport, ...] = get_args(SentenceSupport)
TRUTHS: tuple[Truth, ...] = get_args(Truth)
_TRUTH_OF_SIDE: dict[str | None, Truth] = {
    "high": "credible",
    "neutral": "neutral",
    "low": "not_credible",
    None: "unsettled",
}


class Cited(Record):
    """`text` is as the answer has it. What is miscited has a `correction`."""

    id: str
    text: str
    url: str | None
    status: Status
    reason: str
    correction: str | None = None
    archived_url: str | None = None


class CitedImage(Cited):
    """`text` is its alternative text."""


class Reference(Cited):
    """`id` is the answer's own number for it, if it has one. `read` names the text that we had.

    With `link_unchecked`, the work was found, but nothing is known of the link that is given.
    """

    doi: str | None = None
    read: TextKind | None = None
    link_unchecked: bool = False


class CitedEvidence(Evidence):
    """The deciding quote from one reference. Outside the library, `corpus` is "cited"."""

    reference: str


class Sentence(Record):
    """`text` has no citation marks. Sentences of one paragraph, item or row share `paragraph`.

    `support` is whether its sources say so, and `truth` whether its `check` found that it holds.
    """

    text: str
    references: tuple[str, ...] = ()
    support: SentenceSupport
    evidence: tuple[CitedEvidence, ...] = ()
    paragraph: int = 0
    heading: str | None = None
    check: Check | None = None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def truth(self) -> Truth | None:
        return _truth_of(self.check.verdict) if self.check else None

    @property
    def final_truth(self) -> Truth | None:
        """By the editor's verdict, or else the automated one."""
        return _truth_of(self.check.final_verdict) if self.check else None


class Counts(Record):
    references: dict[Status, int]
    images: dict[Status, int]
    sentences: dict[SentenceSupport, int]
    truths: dict[Truth, int] = Field(default_factory=dict)


class Rate(Record):
    """The share that was not found, up to that share plus what could not be checked."""

    low: float
    high: float


class Audit(Record):
    schema_version: int = SCHEMA_VERSION
    references: tuple[Reference, ...] = ()
    images: tuple[CitedImage, ...] = ()
    sentences: tuple[Sentence, ...] = ()
    checked: bool = False  # Whether the sentences went to the claim checker.
    warnings: tuple[str, ...] = ()

    @computed_field  # type: ignore[prop-decorator]
    @property
    def counts(self) -> Counts:
        supports = Counter(sentence.support for sentence in self.sentences)
        truths = Counter(sentence.truth for sentence in self.sentences)
        return Counts(
            references=_by_status(self.references),
            images=_by_status(self.images),
            sentences={support: supports[support] for support in SUPPORTS},
            truths={truth: truths[truth] for truth in TRUTHS},
        )

    @computed_field  # type: ignore[prop-decorator]
    @property
    def invented_rate(self) -> Rate | None:
        return invented_rate(self.references)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def invented_image_rate(self) -> Rate | None:
        return invented_rate(self.images)


def invented_rate(cited: Sequence[Cited]) -> Rate | None:
    """None where nothing is cited."""
    if not cited:
        return None
    counts = _by_status(cited)
    return Rate(
        low=counts["not_found"] / len(cited),
        high=(counts["not_found"] + counts["unverifiable"]) / len(cited),
    )


def _truth_of(verdict: Verdict | None) -> Truth:
    return _TRUTH_OF_SIDE[verdict.at_level(3)] if verdict else "failed"


def _by_status(cited: Iterable[Cited]) -> dict[Status, int]:
    counts = Counter(each.status for each in cited)
    return {status: counts[status] for status in STATUSES}
