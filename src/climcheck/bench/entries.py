"""What a benchmark is made of. Each record is one line of JSON Lines.

A `basis` is a digest of what a record was worked out from, so that stale work is noticed. An
`edition` is a digest of the model, prompt and options that made it. Work from outside has no
edition: it always counts, and is never done again.
"""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, PositiveInt, StringConstraints, model_validator

from climcheck.auditing.audit import Audit
from climcheck.ranking.ranking import Vote, Winner
from climcheck.records import SCHEMA_VERSION, Call, Record

MAX_ANSWER_CHARACTERS = 1_000_000
MAX_CRITERIA = 100

Topic = Literal["Detection", "Extremes", "Finance", "Impacts", "Pathways", "Scenarios"]
Difficulty = Literal["High Confidence", "Advanced", "Open"]
WorkingGroup = Literal["I", "II", "III"]
Dimension = Literal["overall", "knowledge", "presentation", "citations", "images"]
Ablation = Literal["no_rubric", "no_evidence", "unstructured"]
Variant = Literal["full", Ablation]

TOPICS: tuple[Topic, ...] = get_args(Topic)
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
WORKING_GROUPS: tuple[WorkingGroup, ...] = get_args(WorkingGroup)
DIMENSIONS: tuple[Dimension, ...] = get_args(Dimension)
SWAPPED: dict[Winner, Winner] = {"left": "right", "right": "left", "tie": "tie"}

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]
Key = tuple[str | int, ...]


class Entry(Record):
    """A record that a run keeps. A later one with the same `key` takes its place."""

    schema_version: int = Field(SCHEMA_VERSION, le=SCHEMA_VERSION)

    @property
    def key(self) -> Key:
        raise NotImplementedError


class Question(Entry):
    id: Name
    question: Text
    topics: tuple[Topic, ...] = ()
    difficulties: tuple[Difficulty, ...] = ()
    working_groups: tuple[WorkingGroup, ...] = ()
    model_written: bool = False

    @property
    def key(self) -> Key:
        return (self.id,)


class Answer(Entry):
    """One system's answer to one question, in Markdown. A failed one has an error and no text.

    Several systems may share a `kind`, such as "hybrid".
    """

    question_id: Name
    system: Name
    answer: str = Field("", max_length=MAX_ANSWER_CHARACTERS)
    kind: str | None = None
    model: str | None = None
    calls: tuple[Call, ...] = ()
    error: str | None = None
    edition: str | None = None

    @property
    def key(self) -> Key:
        return (self.question_id, self.system)


class Criterion(Record):
    """A statement that a good answer makes or, with a negative weight, one that it must not."""

    text: Text
    weight: float = Field(1, ge=-100, le=100)


class Rubric(Entry):
    """`systems` names those from whose answers it was drafted or extended."""

    question_id: Name
    version: PositiveInt = 1
    status: Literal["draft", "approved"] = "draft"
    cheat_sheet: str = Field("", max_length=50_000)
    criteria: tuple[Criterion, ...] = Field(max_length=MAX_CRITERIA)
    model_written: bool = False
    systems: tuple[str, ...] = ()
    calls: tuple[Call, ...] = ()
    edition: str | None = None

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        if not any(criterion.weight > 0 for criterion in self.criteria):
            raise ValueError("A rubric needs a criterion with a positive weight")
        return self

    @property
    def key(self) -> Key:
        return (self.question_id, self.version)

    @property
    def content(self) -> tuple[str, tuple[Criterion, ...]]:
        """All that a judge is shown."""
        return (self.cheat_sheet, self.criteria)


class Worked(Entry):
    """The result of work on answers. A failed one has an error, and is tried again."""

    calls: tuple[Call, ...] = ()
    error: str | None = None
    basis: str | None = None
    edition: str | None = None


class AnswerAudit(Worked):
    question_id: Name
    system: Name
    audit: Audit | None = None

    @property
    def key(self) -> Key:
        return (self.question_id, self.system)


class CriterionMark(Record):
    """Whether an answer makes a criterion's statement, and where, if the judge says."""

    criterion: Criterion
    met: bool
    quote: str | None = None


class Score(Worked):
    """An answer's own score: the weights that it earned over the positive ones, from 0 to 1."""

    question_id: Name
    system: Name
    judge: Name
    score: float | None = Field(None, ge=0, le=1)
    marks: tuple[CriterionMark, ...] = ()

    @property
    def key(self) -> Key:
        return (self.question_id, self.system, self.judge)


class Comparison(Record):
    """Two systems' answers, of which `left` was shown first. `climcheck rank` reads these.

    `winner` is the overall verdict, and `dimensions` holds those of the others that were rated.
    """

    question_id: Name
    left: Name
    right: Name
    winner: Winner | None = None
    dimensions: dict[Dimension, Winner] = Field(default_factory=dict)

    def winner_on(self, dimension: Dimension) -> Winner | None:
        return self.winner if dimension == "overall" else self.dimensions.get(dimension)

    def winner_from(self, left: str, dimension: Dimension = "overall") -> Winner | None:
        """The verdict as it would read with that system on the left."""
        winner = self.winner_on(dimension)
        return SWAPPED[winner] if winner and left != self.left else winner

    def vote(self, dimension: Dimension = "overall", rater: str | None = None) -> Vote:
        winner = self.winner_on(dimension)
        return Vote(
            left=self.left, right=self.right, winner=winner, question=self.question_id, rater=rater
        )


class Preference(Comparison, Entry):
    """A person's vote."""

    rater: Name
    rater_group: str | None = None

    @property
    def key(self) -> Key:
        return (self.question_id, self.left, self.right, self.rater)


class Judgement(Comparison, Worked):
    """One judge's verdict on one order. Its reasons call `left` A, and `right` B."""

    judge: Name
    variant: Variant = "full"
    reasons: dict[Dimension, str] = Field(default_factory=dict)

    @property
    def key(self) -> Key:
        return (self.question_id, self.left, self.right, self.judge, self.variant)


class Battle(Comparison):
    """The majority of the judgements, in both orders. With no `winner`, it is unscored."""

    schema_version: int = SCHEMA_VERSION
    variant: Variant = "full"
    left_length: int
    right_length: int
    judgements: tuple[Judgement, ...] = ()


class Profile(Worked):
    """A system's strengths and weaknesses: an informal summary of the judges' reasons."""

    system: Name
    strengths: tuple[str, ...] = ()
    weaknesses: tuple[str, ...] = ()

    @property
    def key(self) -> Key:
        return (self.system,)
