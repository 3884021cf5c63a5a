"""Ballots: giving them out, showing them with no author, and taking the vote."""

import re
import secrets
from collections.abc import Mapping

from climcheck.bench.briefs import anonymous
from climcheck.bench.entries import Answer, Dimension, Preference
from climcheck.ranking.ranking import Winner
from climcheck.records import SCHEMA_VERSION, Record
from climcheck.studies.errors import Missing, Outdated
from climcheck.studies.pairing import are_linked, comparisons, slots_for
from climcheck.studies.store import StudyView, new_id
from climcheck.studies.study import (
    Ballot,
    Contribution,
    Member,
    Purpose,
    Sample,
    StudyQuestion,
    now,
)

_FIGURE_FILE = re.compile(r"\(file:\S*/([0-9a-f]{32})\.\w+\)")
_SIGNATURE = re.compile(r"\n\n\*Written by [^\n]*\*\s*$")


class Pairing(Record):
    """All that a rater is told."""

    schema_version: int = SCHEMA_VERSION
    id: str
    purpose: Purpose
    question: str
    left: str
    right: str
    voted: bool


def unsigned(answer: Answer) -> str:
    text = _SIGNATURE.sub("", _FIGURE_FILE.sub(r"(figure:\1)", answer.answer))
    return anonymous(answer.model_copy(update={"answer": text}))


def held_ballot(view: StudyView) -> Ballot | None:
    me = view.me and view.me.id
    return next((each for each in view.all(Ballot) if each.member == me and not each.winner), None)


def take(view: StudyView) -> Pairing | None:
    """The pair that this person holds, or else their next one, in random order."""
    me = view.need_member()
    if held := held_ballot(view):
        return shown(view, view.change(held, held_at=now()).id)
    if (slot := next(slots_for(view), None)) is None:
        return None
    if len(slot.ballots) >= slot.wanted:
        view.drop(next(each for each in slot.ballots if each not in slot.live))
    left, right = slot.systems[:: secrets.choice((1, -1))]
    ballot = Ballot(
        id=new_id(),
        purpose=slot.purpose,
        member=me.id,
        question_id=slot.question_id,
        left=left,
        right=right,
        sample=slot.sample and slot.sample.id,
        held_at=now(),
    )
    view.put(ballot)
    return shown(view, ballot.id)


def shown(view: StudyView, ballot_id: str) -> Pairing:
    ballot = _own(view, ballot_id)
    if ballot.sample:
        sample = view.need(Sample, ballot.sample)
        texts = {sample.left: sample.left_text, sample.right: sample.right_text}
    else:
        texts = {each.system: unsigned(each) for each in view.all(Contribution, ballot.question_id)}
    return Pairing(
        id=ballot.id,
        purpose=ballot.purpose,
        question=view.need(StudyQuestion, ballot.question_id).question,
        left=texts[ballot.left],
        right=texts[ballot.right],
        voted=ballot.winner is not None,
    )


def vote(
    view: StudyView,
    ballot_id: str,
    winner: Winner,
    dimensions: Mapping[Dimension, Winner],
    comment: str,
) -> None:
    """Sending the same vote again is harmless."""
    ballot = _own(view, ballot_id)
    cast = {"winner": winner, "dimensions": dict(dimensions), "comment": comment}
    if ballot.winner:
        if ballot.model_copy(update=cast) != ballot:
            raise Outdated("You have voted on this pair already.")
        return
    view.change(ballot, **cast)
    view.note_work()
    if not ballot.sample and all(each.is_full for each in comparisons(view, ballot.question_id)):
        view.change(view.need(StudyQuestion, ballot.question_id), phase="curate")


def end_voting(view: StudyView, question_id: str) -> StudyQuestion:
    """For a question whose pairs cannot all find their raters."""
    view.need_scientist()
    question, slots = view.need(StudyQuestion, question_id), comparisons(view, question_id)
    if question.phase != "compare":
        raise Outdated("This question is not being voted on.")
    if not are_linked(slots):
        raise Outdated("The votes do not yet link all of its answers. It needs more raters.")
    for ballot in (each for slot in slots for each in slot.ballots if not each.winner):
        view.drop(ballot)
    return view.change(question, phase="curate")


def preferences(view: StudyView, question_id: str | None = None) -> list[Preference]:
    """The votes of the second phase."""
    group = {each.id: each.group for each in view.all(Member)}
    return [
        Preference(
            **each.model_dump(include={"question_id", "left", "right", "winner", "dimensions"}),
            rater=each.member,
            rater_group=group[each.member],
        )
        for each in view.all(Ballot, question_id)
        if each.winner and each.purpose == "compare"
    ]


def _own(view: StudyView, ballot_id: str) -> Ballot:
    ballot = view.get(Ballot, ballot_id)
    if ballot is None or view.me is None or ballot.member != view.me.id:
        raise Missing("You do not hold this pair. If it waited long, it went to someone else.")
    return ballot
