"""Where a study cannot go on with the members that it has, why, and whom it needs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from climcheck.studies.pairing import are_linked, comparisons, validations
from climcheck.studies.store import StudyView
from climcheck.studies.study import Contribution, StudyQuestion


@dataclass(frozen=True)
class Stall:
    """The owner can always end it by an invitation. `way_out` is how a Scientist can without."""

    reason: str
    question: StudyQuestion | None = None
    way_out: Literal["gather", "end_voting"] | None = None


def stalls(view: StudyView) -> Iterator[Stall]:
    if not view.scientists():
        yield Stall(
            "The study has no Scientist to select questions and approve rubrics. "
            "It needs one, who may be its owner."
        )
    for question in view.all(StudyQuestion):
        if question.phase == "write":
            yield from _of_writing(view, question)
        elif question.phase == "compare":
            yield from _of_voting(view, question)
    yield from of_validation(view)


def members_lacking(view: StudyView) -> int:
    """How many more it takes for every answer and vote, whoever writes."""
    study = view.study
    for_votes = study.raters + min(study.answers, 2) - len(view.raters())
    return max(study.answers - len(view.seats()), for_votes, 0)


def of_validation(view: StudyView, run: str | None = None) -> Iterator[Stall]:
    found = [
        (rated, settling)
        for rated, settling in validations(view)
        if rated.sample and run in (None, rated.sample.run)
    ]
    raters, scientists = view.raters(), view.scientists()
    if lacking := max((rated.lacks(raters) for rated, _ in found), default=0):
        yield Stall(f"Too few members may rate the sampled battles. They need {_more(lacking)}.")
    if stuck := sum(settling.lacks(scientists) for _, settling in found if settling):
        yield Stall(
            f"Nobody may settle {stuck} of the disputes, as the study has no Scientist who wrote "
            "neither answer. It needs one: a new member, or a member invited again as a Scientist."
        )


def _of_writing(view: StudyView, question: StudyQuestion) -> Iterator[Stall]:
    authors = {each.author for each in view.all(Contribution, question.id)}
    wanted = view.study.answers
    if 0 < len(authors) < wanted and authors.issuperset(view.seats().values()):
        reason = (
            f"Every member has answered, which makes {len(authors)} of {wanted} answers. It needs "
            f"{_more(wanted - len(authors))}, or a Scientist can open the vote as it is."
        )
        yield Stall(reason, question, "gather")


def _of_voting(view: StudyView, question: StudyQuestion) -> Iterator[Stall]:
    raters, slots = view.raters(), comparisons(view, question.id)
    waiting = [each for each in slots if not each.is_full]
    if waiting and not any(each.may_yet_vote(raters) for each in waiting):
        reason = (
            "Nobody is left to vote, as neither the owner nor an answer’s author may. "
            f"For all of its votes it needs {_more(max(each.lacks(raters) for each in waiting))}"
        )
        if are_linked(slots):
            yield Stall(f"{reason}, or a Scientist can end the vote now.", question, "end_voting")
        else:
            yield Stall(f"{reason}.", question)


def _more(count: int) -> str:
    return f"{count} more member{'s' * (count > 1)}, of any group"
