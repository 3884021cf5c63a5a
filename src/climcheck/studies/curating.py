"""The third phase: a rubric is drafted from the answers and votes, then edited and approved."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Literal

from pydantic import ValidationError

from climcheck.bench.drafting import Drafter
from climcheck.bench.entries import Criterion, Rubric
from climcheck.bench.plan import first_fault
from climcheck.bench.rubrics import in_use
from climcheck.bench.state import Contest, Side
from climcheck.bench.tools import RunTools
from climcheck.errors import InputError
from climcheck.ranking.answers import rank_answers
from climcheck.records import SCHEMA_VERSION, Record
from climcheck.studies.errors import Outdated
from climcheck.studies.store import Studies, StudyView
from climcheck.studies.study import Contribution, StudyQuestion
from climcheck.studies.voting import preferences, unsigned

MAX_VERSIONS = 1000


class Change(Record):
    kind: Literal["kept", "removed", "added"]
    text: str


class Curation(Record):
    """`answers` are best first. `changes` lead from the first version to the newest, by line.

    `rubric` is the newest version, and `in_use` the newest approved one, which benchmarks take.
    """

    schema_version: int = SCHEMA_VERSION
    question: StudyQuestion
    answers: tuple[str, ...]
    rubric: Rubric | None
    changes: tuple[Change, ...]
    in_use: Rubric | None = None


def ranked_answers(view: StudyView, question_id: str) -> list[Contribution]:
    votes = [each.vote() for each in preferences(view, question_id)]
    ranks = {each.answer: each.rank for found in rank_answers(votes) for each in found.answers}
    answers = view.all(Contribution, question_id)
    return sorted(answers, key=lambda each: ranks.get(each.system, len(answers) + 1))


def curation(view: StudyView, question_id: str) -> Curation:
    question, versions = _curated(view, question_id), view.all(Rubric, question_id)
    versions = [each.model_copy(update={"systems": ()}) for each in versions]
    return Curation(
        question=question,
        answers=tuple(map(unsigned, ranked_answers(view, question_id))),
        rubric=versions[-1] if versions else None,
        changes=_changes(versions[0], versions[-1]) if versions else (),
        in_use=in_use(versions, approved_only=True),
    )


def draft_rubric(
    studies: Studies, study_id: str, user: str, question_id: str, tools: RunTools
) -> None:
    """Does nothing if the question has a rubric."""
    with studies.reading(study_id, user) as view:
        question, votes = _curated(view, question_id), preferences(view, question_id)
        if view.all(Rubric, question_id):
            return
        sides = tuple(Side(each.plain, None) for each in view.all(Contribution, question_id))
    rubric = Drafter(tools).draft(Contest(question.plain, None, sides), votes)
    with studies.writing(study_id, user) as view:
        if not view.all(Rubric, question_id):
            view.put(rubric)


def edit(
    view: StudyView,
    question_id: str,
    base: int,
    cheat_sheet: str,
    criteria: Sequence[Criterion],
    approve: bool,
) -> Curation:
    """`base` is the version that was edited, or 0 for none."""
    question, versions = _curated(view, question_id), view.all(Rubric, question_id)
    last = versions[-1] if versions else None
    if base != (last.version if last else 0):
        raise Outdated("A newer version of this rubric has been saved. Reload the page to see it.")
    if base >= MAX_VERSIONS:
        raise InputError(f"A rubric can have {MAX_VERSIONS:,} versions.")
    try:
        rubric = Rubric(
            question_id=question_id,
            version=base + 1,
            cheat_sheet=cheat_sheet.strip(),
            criteria=tuple(criteria),
            model_written=bool(last and last.model_written),
            systems=last.systems if last else (),
        )
    except ValidationError as error:
        raise InputError(first_fault(error)) from None
    rubric = last if last and last.content == rubric.content else rubric
    view.change(rubric, status="approved" if approve else rubric.status)
    if approve:
        view.change(question, phase="done")
    return curation(view, question_id)


def _curated(view: StudyView, question_id: str) -> StudyQuestion:
    view.need_scientist()
    question = view.need(StudyQuestion, question_id)
    if question.phase not in ("curate", "done"):
        raise Outdated("A rubric is made once the voting on its question has ended.")
    return question


def _changes(first: Rubric, newest: Rubric) -> tuple[Change, ...]:
    old, new = (
        [*filter(None, each.cheat_sheet.splitlines())]
        + [f"{criterion.weight:+g} {criterion.text}" for criterion in each.criteria]
        for each in (first, newest)
    )
    changes = []
    for tag, old_start, old_end, new_start, new_end in SequenceMatcher(
        None, old, new
    ).get_opcodes():
        is_same = tag == "equal"
        changes += [
            Change(kind="kept" if is_same else "removed", text=line)
            for line in old[old_start:old_end]
        ]
        changes += [
            Change(kind="added", text=line) for line in new[new_start:new_end] if not is_same
        ]
    return tuple(changes)
