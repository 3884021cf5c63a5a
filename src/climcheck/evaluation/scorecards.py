"""What an evaluation and a comparison hold. A saved run is an Evaluation as JSON."""

from typing import Literal

from climcheck.evaluation.labels import NO_VERDICT, at_level
from climcheck.records import SCHEMA_VERSION, Check, Record
from climcheck.stats.bootstrap import Estimate, Share
from climcheck.stats.calibration import Bin, CoveragePoint

Outcome = Literal["right", "wrong", "abstained", "failed"]


class Result(Record):
    """A labelled claim and the answer to it. A failed row has an error and no prediction."""

    line: int
    id: str | None = None
    claim: str | None = None
    label: str
    predicted: str | None = None
    confidence: float | None = None
    error: str | None = None
    check: Check | None = None

    @property
    def outcome(self) -> Outcome:
        """At level 4. Any verdict on an uncheckable claim is wrong."""
        if self.predicted is None:
            return "failed"
        if self.predicted == NO_VERDICT:
            return "abstained"
        truth, answer = at_level([self.label, self.predicted], 4)
        return "right" if truth == answer else "wrong"


class ClassScore(Record):
    name: str
    claims: int
    precision: float
    recall: float
    f1: float


class Average(Record):
    precision: Estimate
    recall: Estimate
    f1: Estimate


class Constant(Record):
    """What always giving the commonest label would score."""

    answer: str
    accuracy: float
    macro_f1: float
    weighted_f1: float


class Scores(Record):
    accuracy: Share
    macro: Average
    weighted: Average
    constant: Constant
    classes: tuple[ClassScore, ...]


class Confusion(Record):
    """`counts` has a row for each of `labels`, and a column for each of `answers`."""

    labels: tuple[str, ...]
    answers: tuple[str, ...]
    counts: tuple[tuple[int, ...], ...]


class Level(Record):
    """`overall` counts abstentions as wrong, and `answered` leaves them out."""

    level: int
    overall: Scores
    answered: Scores | None
    confusion: Confusion


class Scorecard(Record):
    """`coverage` is of the checkable claims, and `abstention` of the uncheckable ones."""

    failed: int
    coverage: Share | None
    abstention: Share | None
    levels: tuple[Level, ...]


class AdvocateScorecard(Scorecard):
    advocate: str


class Debates(Record):
    rounds: int
    claims: int


class Calibration(Record):
    level: int
    expected_error: float
    bins: tuple[Bin, ...]
    curve: tuple[CoveragePoint, ...]


class Evaluation(Scorecard):
    """It has a `fingerprint` if the checker ran, and a `predicted_column` if not."""

    schema_version: int = SCHEMA_VERSION
    table: str
    fingerprint: str | None = None
    predicted_column: str | None = None
    calibration: Calibration | None
    advocates: tuple[AdvocateScorecard, ...]
    debates: tuple[Debates, ...]
    results: tuple[Result, ...]


class Difference(Record):
    """`change` is B minus A, with a paired interval."""

    a: float
    b: float
    change: Estimate


class LevelComparison(Record):
    level: int
    claims: int
    coverage: Difference
    accuracy: Difference
    accuracy_answered: Difference | None
    macro_f1: Difference


class ChangedClaim(Record):
    line: int
    id: str | None
    claim: str | None
    label: str
    a: str
    b: str
    outcome_a: Outcome
    outcome_b: Outcome


class RunComparison(Record):
    """`claims` were compared. The `failed` ones and those in only one run were left out."""

    schema_version: int = SCHEMA_VERSION
    claims: int
    failed: int
    only_in_a: int
    only_in_b: int
    abstention: Difference | None
    levels: tuple[LevelComparison, ...]
    changed: tuple[ChangedClaim, ...]
