"""What a study holds. People appear only by pseudonym, so an export is these records as they are.

A record is stored and exported under its class's name, so those names must not change.
"""

from datetime import UTC, datetime
from typing import Annotated, Literal, get_args

from pydantic import AwareDatetime, Field, NonNegativeInt, PositiveInt, StringConstraints

from climcheck.bench.entries import Answer, Comparison, Entry, Key, Name, Question, Rubric

MAX_TEXT_CHARACTERS = 100_000

Group = Literal["scientist", "expert", "community_advocate"]
Phase = Literal["candidate", "write", "compare", "curate", "done"]
Purpose = Literal["compare", "validate", "settle"]
Assistance = Literal["outline", "draft", "revise", "questions", "audit"]
Search = Literal["library", "figures", "openalex", "web", "lookup"]
Aid = Literal[Assistance, Search, "reference", "figure"]
GROUPS: tuple[Group, ...] = get_args(Group)
AIDS: tuple[Aid, ...] = get_args(Aid)

Id = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{8,32}$")]
AnswersWanted = Annotated[int, Field(ge=1, le=10, description="Hybrid answers to each question.")]
RatersWanted = Annotated[int, Field(ge=1, le=15, description="Raters of each pair of answers.")]


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


class Study(Entry):
    name: Name
    answers: AnswersWanted = 3
    raters: RatersWanted = 2
    closed: bool = False

    @property
    def key(self) -> Key:
        return ()


class Identified(Entry):
    id: Id

    @property
    def key(self) -> Key:
        return (self.id,)


class Member(Identified):
    """The `id` is the pseudonym."""

    group: Group


class StudyQuestion(Question):
    phase: Phase = "candidate"

    @property
    def plain(self) -> Question:
        return Question(**self.model_dump(exclude={"phase"}))


class Draft(Identified):
    """One person's work on one question. `revision` is the number of its newest."""

    question_id: Name
    member: Id
    state: Literal["open", "submitted", "dropped"] = "open"
    revision: PositiveInt = 1
    touched_at: AwareDatetime
    aids: dict[Aid, NonNegativeInt] = Field(default_factory=dict)


class Revision(Entry):
    """`aid` names the one that made it, if the author did not type it."""

    draft_id: Id
    number: PositiveInt
    outline: str = Field("", max_length=MAX_TEXT_CHARACTERS)
    text: str = Field("", max_length=MAX_TEXT_CHARACTERS)
    aid: Aid | None = None
    saved_at: AwareDatetime

    @property
    def key(self) -> Key:
        return (self.draft_id, self.number)


class Contribution(Answer):
    """A finished answer, of the kind hybrid, model or merged. Only a hybrid one has an author."""

    author: Id | None = None

    @property
    def plain(self) -> Answer:
        return Answer(**self.model_dump(exclude={"author"}))


class Sample(Comparison, Identified):
    """A battle of a run, with the judge's verdict, and the answers as raters are shown them."""

    run: Name
    left_text: str
    right_text: str
    authors: tuple[Id, ...] = ()


class Ballot(Comparison, Identified):
    """A pair that one person was given. It has no `winner` until they vote."""

    purpose: Purpose
    member: Id
    sample: Id | None = None
    comment: str = Field("", max_length=10_000)
    held_at: AwareDatetime


KINDS: dict[str, type[Entry]] = {
    kind.__name__: kind
    for kind in (
        Study,
        Member,
        StudyQuestion,
        Draft,
        Revision,
        Contribution,
        Rubric,
        Sample,
        Ballot,
    )
}
