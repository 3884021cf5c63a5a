"""Setting a study up: its members and its questions."""

from collections.abc import Sequence

from climcheck.bench.entries import Question
from climcheck.errors import InputError
from climcheck.studies.errors import Missing, Outdated
from climcheck.studies.store import Studies, StudyView, new_id
from climcheck.studies.study import Ballot, Draft, Group, Member, Study, StudyQuestion

MAX_MEMBERS = 1000
MAX_QUESTIONS = 10_000


def create(studies: Studies, owner: str, study: Study) -> str:
    """The owner is its first Scientist."""
    return studies.add(owner, [study], Member(id=new_id(), group="scientist"))


def invite(view: StudyView, user: str, group: Group, pseudonym: str | None = None) -> Member:
    """Someone who was here before gets their old pseudonym, so they never vote on their own work.

    In an imported study, `pseudonym` says who they were.
    """
    view.need_owner()
    seats = view.seats(former=True)
    if pseudonym and pseudonym != seats.get(user):
        view.need(Member, pseudonym)
        if user in seats or pseudonym in seats.values():
            raise Outdated("A pseudonym belongs to one account, and an account has one pseudonym.")
    if user not in seats and len(seats) >= MAX_MEMBERS:
        raise InputError(f"A study can have {MAX_MEMBERS:,} members.")
    member = Member(id=seats.get(user) or pseudonym or new_id(), group=group)
    view.put(member)
    view.seat(user, member.id)
    return member


def dismiss(view: StudyView, user: str) -> None:
    """Their finished work stays, and what they were holding goes to others."""
    view.need_owner()
    if (member := view.seats().get(user)) is None:
        raise Missing("The study has no such member.")
    view.seat(user, member, active=False)
    for ballot in view.all(Ballot):
        if ballot.member == member and not ballot.winner:
            view.drop(ballot)
    for draft in view.all(Draft):
        if draft.member == member and draft.state == "open":
            view.change(draft, state="dropped")


def close(view: StudyView) -> None:
    view.need_owner()
    view.change(view.study, closed=True)


def add_questions(view: StudyView, questions: Sequence[Question]) -> int:
    """They come as candidates. Returns how many were new."""
    view.need_scientist()
    held = {each.id: each.question for each in view.all(StudyQuestion)}
    for each in questions:
        if held.get(each.id, each.question) != each.question:
            raise InputError(f"The id {each.id} is taken by {held[each.id]!r}. Use another.")
    asked = set(held.values())
    new = {each.question: each for each in questions if each.question not in asked}.values()
    if len(held) + len(new) > MAX_QUESTIONS:
        raise InputError(f"A study can have {MAX_QUESTIONS:,} questions.")
    view.put(*(StudyQuestion(**dict(each)) for each in new))
    return len(new)


def label(
    view: StudyView, question_id: str, selected: bool | None, **labels: object
) -> StudyQuestion:
    """`labels` are its topics, difficulties and working groups. None leaves one as it is."""
    view.need_scientist()
    question = view.need(StudyQuestion, question_id)
    phase = question.phase
    if selected and phase == "candidate":
        phase = "write"
    elif selected is False and phase != "candidate":
        if phase != "write" or any(d.state != "dropped" for d in view.all(Draft, question_id)):
            raise Outdated("Work on this question has begun, so it stays in the study.")
        phase = "candidate"
    given = {name: value for name, value in labels.items() if value is not None}
    return view.change(question, phase=phase, **given)
