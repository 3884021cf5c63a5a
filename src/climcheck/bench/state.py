"""What counts in a run just now: the work that belongs to its plan, and is not stale."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from climcheck.auditing.audit import Audit
from climcheck.bench.entries import (
    Answer,
    AnswerAudit,
    Battle,
    Judgement,
    Preference,
    Question,
    Rubric,
    Score,
    Variant,
    Worked,
)
from climcheck.bench.plan import MAX_SYSTEMS, Plan
from climcheck.bench.rubrics import in_use, versions_of
from climcheck.bench.store import Run
from climcheck.errors import InputError
from climcheck.library.passages import digest


@dataclass(frozen=True)
class Side:
    """An answer as a judge meets it."""

    answer: Answer
    audit: Audit | None

    @property
    def system(self) -> str:
        return self.answer.system

    @cached_property
    def text_basis(self) -> str:
        return digest(self.answer.answer)

    @cached_property
    def basis(self) -> str:
        """Leaves out the audit's wording, which may change while its findings do not."""
        cited = (*self.audit.references, *self.audit.images) if self.audit else ()
        supports = [each.support for each in self.audit.sentences] if self.audit else None
        found = (self.text_basis, [each.status for each in cited], supports)
        return digest(repr(found) + self.truth_basis)

    @property
    def truth_basis(self) -> str:
        """Empty where the sentences were not checked."""
        audit = self.audit
        return (
            repr([(s.truth, s.support) for s in audit.sentences]) if audit and audit.checked else ""
        )

    @property
    def words(self) -> int:
        return len(self.answer.answer.split())


@dataclass(frozen=True)
class Contest:
    """A question, with its rubric and the answers that did not fail."""

    question: Question
    rubric: Rubric | None
    sides: tuple[Side, ...]

    def pairs(self) -> Iterator[tuple[Side, Side]]:
        return combinations(self.sides, 2)

    def battle(self, left: Side, right: Side, variant: Variant) -> Battle:
        """Not yet judged."""
        return Battle(
            question_id=self.question.id,
            left=left.system,
            right=right.system,
            variant=variant,
            left_length=left.words,
            right_length=right.words,
        )

    @cached_property
    def rubric_basis(self) -> str:
        criteria = self.rubric and [(each.text, each.weight) for each in self.rubric.criteria]
        return digest(repr((self.rubric and self.rubric.cheat_sheet, criteria)))

    def score_basis(self, side: Side) -> str:
        return digest(self.rubric_basis + side.text_basis + side.truth_basis)

    def battle_basis(self, left: Side, right: Side, variant: Variant) -> str:
        rubric = "" if variant == "no_rubric" else self.rubric_basis
        sides = (s.text_basis if variant == "no_evidence" else s.basis for s in (left, right))
        return digest(rubric + "".join(sides))


class State:
    """Each part is read from the run when it is first used."""

    def __init__(self, run: Run, plan: Plan) -> None:
        self.run = run
        self.plan = plan

    @cached_property
    def questions(self) -> list[Question]:
        return self.run.all(Question)[: self.plan.limit]

    @cached_property
    def answers(self) -> list[Answer]:
        """Those of the plan's systems and those from outside, with the failed ones."""
        asked = {question.id for question in self.questions}
        return [
            answer
            for answer in self.run.all(Answer)
            if answer.question_id in asked
            and (answer.edition is None or answer.system in self.plan.systems)
        ]

    @cached_property
    def systems(self) -> list[str]:
        systems = sorted({answer.system for answer in self.answers})
        if len(systems) > MAX_SYSTEMS:
            raise InputError(f"The run has {len(systems)} systems, and the limit is {MAX_SYSTEMS}.")
        return systems

    @cached_property
    def preferences(self) -> list[Preference]:
        asked = {question.id for question in self.questions}
        return [each for each in self.run.all(Preference) if each.question_id in asked]

    @cached_property
    def judgements(self) -> list[Judgement]:
        kept = self.run.all(Judgement)
        return [each for each in kept if each.edition is None or each.judge in self.plan.judges]

    @cached_property
    def scores(self) -> list[Score]:
        bases = {s.answer.key: c.score_basis(s) for c in self.contests for s in c.sides}
        return [
            each
            for each in self.run.all(Score)
            if (each.edition is None or each.judge in self.plan.judges)
            and (basis := bases.get((each.question_id, each.system)))
            and is_current(each, basis)
        ]

    @cached_property
    def contests(self) -> list[Contest]:
        audits, versions = self.run.by_key(AnswerAudit), versions_of(self.run)
        sides = defaultdict(list)
        for answer in sorted(self.answers, key=lambda each: self.systems.index(each.system)):
            if answer.answer:
                found = audits.get(answer.key)
                fits = found and is_current(found, digest(answer.answer))
                sides[answer.question_id].append(
                    Side(answer, found.audit if found and fits else None)
                )
        return [
            Contest(each, in_use(versions[each.id], self.plan.approved_only), tuple(sides[each.id]))
            for each in self.questions
        ]


def is_current(work: Worked, basis: str | None) -> bool:
    return work.basis in (None, basis)


def is_done(kept: Worked | None, wanted: Worked) -> bool:
    if kept is None or kept.error:
        return False
    return is_current(kept, wanted.basis) and kept.edition in (None, wanted.edition)
