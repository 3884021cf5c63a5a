"""What each person should do next, and how far the study has come."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from climcheck.ranking.agreement import agreement_among
from climcheck.ranking.answers import rank_answers, score_kinds
from climcheck.ranking.ranking import Agreement, KindScore
from climcheck.records import Record
from climcheck.studies import writing
from climcheck.studies.pairing import comparisons, slots_for
from climcheck.studies.stalls import stalls
from climcheck.studies.store import StudyView
from climcheck.studies.study import (
    GROUPS,
    Aid,
    Ballot,
    Contribution,
    Draft,
    Group,
    Member,
    Phase,
    Study,
    StudyQuestion,
)
from climcheck.studies.voting import held_ballot, preferences

Action = Literal[
    "continue",
    "compare",
    "validate",
    "settle",
    "gather",
    "end_voting",
    "curate",
    "invite",
    "write",
    "select",
]
MOST_OF_A_KIND = 10


class Summary(Study):
    id: str
    owner: str
    is_owner: bool
    group: Group | None


class NextTask(Record):
    """`reason` says why the study has stalled, where it has."""

    action: Action
    question_id: str | None = None
    question: str | None = None
    draft_id: str | None = None
    reason: str | None = None


class QuestionProgress(Record):
    """`short_of_raters` counts the pairs that too few of the members may rate."""

    id: str
    question: str
    phase: Phase
    answers: int
    votes: int
    votes_wanted: int
    short_of_raters: int


class MemberProgress(Member):
    """`user` is null for a pseudonym that no account holds."""

    user: str | None
    answers: int
    votes: int


class AidUse(Record):
    """The uses of each aid in a group's submitted answers."""

    answers: int
    uses: dict[Aid, int]


class Progress(Record):
    questions: tuple[QuestionProgress, ...]
    members: tuple[MemberProgress, ...]
    aids: dict[Group, AidUse]
    kinds: tuple[KindScore, ...]
    agreement: Agreement | None


def summary(view: StudyView) -> Summary:
    return Summary(
        **dict(view.study) | {"name": view.title},
        id=view.id,
        owner=view.owner,
        is_owner=view.is_owner,
        group=view.me and view.me.group,
    )


def next_tasks(view: StudyView) -> list[NextTask]:
    """Work that is begun, or that others wait for, comes first."""
    counts: Counter[Action] = Counter()
    tasks = []
    for task in () if view.study.closed else _tasks(view):
        counts[task.action] += 1
        if counts[task.action] <= MOST_OF_A_KIND:
            tasks.append(task)
    return tasks


def _tasks(view: StudyView) -> Iterator[NextTask]:
    questions = {each.id: each for each in view.all(StudyQuestion)}

    def about(action: Action, question: StudyQuestion, draft_id: str | None = None) -> NextTask:
        return NextTask(
            action=action, question_id=question.id, question=question.question, draft_id=draft_id
        )

    for draft in view.all(Draft):
        is_mine = view.me and draft.member == view.me.id and draft.state == "open"
        if is_mine and questions[draft.question_id].phase == "write":
            yield about("continue", questions[draft.question_id], draft.id)
    if pair := held_ballot(view) or next(slots_for(view), None):
        yield NextTask(action=pair.purpose)
    for question in questions.values() if view.is_scientist else ():
        if question.phase == "curate":
            yield about("curate", question)
        elif question.phase == "write" and writing.has_its_answers(view, question.id):
            yield about("gather", question)
    yield from _ways_out(view)
    yield from (about("write", question) for question in writing.open_questions(view))
    if view.is_scientist and all(each.phase == "candidate" for each in questions.values()):
        yield NextTask(action="select")


def _ways_out(view: StudyView) -> Iterator[NextTask]:
    for stall in stalls(view) if view.is_scientist or view.is_owner else ():
        way_out = stall.way_out if view.is_scientist else None
        if way_out or view.is_owner:
            yield NextTask(
                action=way_out or "invite",
                question_id=stall.question and stall.question.id,
                question=stall.question and stall.question.question,
                reason=stall.reason,
            )


def progress(view: StudyView) -> Progress:
    """It names the members, so it stays the owner's after the study closes."""
    view.need_owner()
    users = {member: user for user, member in view.seats().items()}
    raters = view.raters()
    members, answers, votes = view.all(Member), view.all(Contribution), preferences(view)
    written = Counter(each.author for each in answers)
    voted = Counter(each.member for each in view.all(Ballot) if each.winner)
    group = {each.id: each.group for each in members}
    kinds = {(a.question_id, a.system): group[a.author] if a.author else a.kind for a in answers}
    by_kind = [
        each.vote(rater=each.rater).model_copy(
            update={
                "left_kind": kinds[each.question_id, each.left],
                "right_kind": kinds[each.question_id, each.right],
            }
        )
        for each in votes
    ]
    submitted = [each for each in view.all(Draft) if each.state == "submitted"]
    return Progress(
        questions=tuple(
            _question_progress(view, each, raters)
            for each in view.all(StudyQuestion)
            if each.phase != "candidate"
        ),
        members=tuple(
            MemberProgress(
                **dict(m), user=users.get(m.id), answers=written[m.id], votes=voted[m.id]
            )
            for m in members
        ),
        aids={
            name: AidUse(answers=len(own), uses=sum((Counter(d.aids) for d in own), Counter()))
            for name in GROUPS
            if (own := [each for each in submitted if group[each.member] == name])
        },
        kinds=score_kinds(rank_answers(by_kind)) if votes else (),
        agreement=agreement_among(by_kind) if votes else None,
    )


def _question_progress(
    view: StudyView, question: StudyQuestion, raters: set[str]
) -> QuestionProgress:
    slots = comparisons(view, question.id) if question.phase != "write" else []
    return QuestionProgress(
        id=question.id,
        question=question.question,
        phase=question.phase,
        answers=sum(each.author is not None for each in view.all(Contribution, question.id)),
        votes=sum(len(slot.votes) for slot in slots),
        votes_wanted=sum(slot.wanted for slot in slots),
        short_of_raters=sum(
            slot.lacks(raters) > 0 for slot in slots if question.phase == "compare"
        ),
    )
