"""Setting a study up: its members and its questions."""

from collections.abc import Sequence

from climcheck.bench.entries import Question
from climcheck.errors import InputError
from climcheck.studies.errors import Missing, Outdated
from climcheck.studies.store import Studies, StudyView, new_id
from climcheck.studies.study import Ballot, Contribution, Draft, Group, Member, Study, StudyQuestion

MAX_MEMBERS = 1000
MAX_QUESTIONS = 10_000


def create(studies: Studies, owner: str, study: Study) -> str:
    """The owner is its first Scientist."""
    return studies.add(owner, [study], Member(id=new_id(), group="scientist"))


def invite(view: StudyView, user: str, group: Group, pseudonym: str | None = None) -> Member:
    """Someone who was here before gets their old pseudonym, so they never vote on their own work.

    In an imported study, `pseudonym` says who they were. It can be corrected until they work.
    """
    view.need_owner()
    seats, pseudonym = view.seats(former=True), pseudonym and pseudonym.strip().lower()
    if pseudonym and pseudonym != seats.get(user):
        if view.get(Member, pseudonym) is None:
            raise Missing("The study has no such pseudonym. Copy one from its list of members.")
        for holder in (name for name in seats if name == user or seats[name] == pseudonym):
            if view.has_worked(holder):
                raise Outdated(f"{holder} has written or voted as {seats[holder]}, and keeps it.")
            if holder != user and holder in view.seats():
                raise Outdated(f"{holder} has that pseudonym. If that is wrong, remove them first.")
            view.unseat(holder)
        if user in seats:
            _vacate(view, seats[user])
    if user not in seats and len(seats) >= MAX_MEMBERS:
        raise InputError(f"A study can have {MAX_MEMBERS:,} members.")
    member = Member(id=pseudonym or seats.get(user) or new_id(), group=group)
    view.put(member)
    view.seat(user, member.id)
    return member


def dismiss(view: StudyView, user: str) -> None:
    """Their finished work stays, and what they were holding goes to others."""
    view.need_owner()
    if (member := view.seats().get(user)) is None:
        raise Missing("The study has no such member.")
    view.seat(user, member, active=False)
    _vacate(view, member)


def _vacate(view: StudyView, member: str) -> None:
    """A pseudonym that has nothing to its name, and waits for nobody, leaves the study."""
    for ballot in view.all(Ballot):
        if ballot.member == member and not ballot.winner:
            view.drop(ballot)
    for draft in view.all(Draft):
        if draft.member == member and draft.state == "open":
            view.change(draft, state="dropped")
    known = {each.member for each in view.all(Ballot)} | {each.member for each in view.all(Draft)}
    known |= {each.author for each in view.all(Contribution) if each.author}
    if member not in known | set(view.seats(former=True).values()):
        view.drop(view.need(Member, member))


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
