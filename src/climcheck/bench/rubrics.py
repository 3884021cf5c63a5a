"""A question's rubric has versions. None is ever overwritten, though a draft can be approved."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from climcheck.bench.entries import CriterionMark, Rubric
from climcheck.bench.store import Run
from climcheck.errors import InputError


def versions_of(run: Run) -> defaultdict[str, list[Rubric]]:
    """Each question's rubrics, oldest first."""
    versions: defaultdict[str, list[Rubric]] = defaultdict(list)
    for rubric in sorted(run.all(Rubric), key=lambda each: each.version):
        versions[rubric.question_id].append(rubric)
    return versions


def in_use(versions: Sequence[Rubric], approved_only: bool = False) -> Rubric | None:
    """The newest approved version, or else the newest draft."""
    approved = [each for each in versions if each.status == "approved"]
    usable = approved if approved or approved_only else versions
    return usable[-1] if usable else None


def add_rubrics(run: Run, rubrics: Iterable[Rubric]) -> None:
    """New contents become the next version. Known contents can only gain approval.

    Contents that come back under a later version count as new, so that going back takes effect.
    """
    versions = versions_of(run)
    changed = []
    for rubric in rubrics:
        kept = versions[rubric.question_id]
        since = [each for each in kept if each.version >= rubric.version]
        same = next((each for each in reversed(since) if each.content == rubric.content), None)
        if same is None:
            version = max(rubric.version, kept[-1].version + 1 if kept else 1)
            kept.append(rubric.model_copy(update={"version": version}))
            changed.append(kept[-1])
        elif rubric.status == "approved":
            changed.append(same.model_copy(update={"status": "approved"}))
    run.put(changed)


def approve(run: Run, question_ids: Collection[str] = ()) -> list[Rubric]:
    """Approve the newest version for these questions, or for all. Returns those that changed."""
    versions = versions_of(run)
    if missing := [each for each in question_ids if each not in versions]:
        raise InputError(f"{run.name} has no rubric for the question {missing[0]!r}.")
    newest = [versions[each][-1] for each in question_ids or versions]
    approved = [r.model_copy(update={"status": "approved"}) for r in newest if r.status == "draft"]
    run.put(approved)
    return approved


def rubric_score(marks: Sequence[CriterionMark]) -> float:
    earned = sum(mark.criterion.weight for mark in marks if mark.met)
    possible = sum(mark.criterion.weight for mark in marks if mark.criterion.weight > 0)
    return max(earned / possible, 0)
