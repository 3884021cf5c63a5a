"""Brings each stage's records into a run from a file, and out of it as JSON Lines."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

from climcheck.bench.entries import (
    Answer,
    AnswerAudit,
    Entry,
    Judgement,
    Preference,
    Question,
    Rubric,
    Score,
)
from climcheck.bench.plan import Plan
from climcheck.bench.questions import read_questions
from climcheck.bench.rows import exported, records_in
from climcheck.bench.rubrics import add_rubrics
from climcheck.bench.store import Run
from climcheck.errors import InputError
from climcheck.formats.rows import Row
from climcheck.language.plain import tidy
from climcheck.progress import log
from climcheck.ranking.battles import OUTCOMES
from climcheck.ranking.votes import read_votes

Kind = Literal["questions", "answers", "rubrics", "audits", "scores", "judgements", "votes"]
KINDS: dict[Kind, type[Entry]] = {
    "questions": Question,
    "answers": Answer,
    "rubrics": Rubric,
    "audits": AnswerAudit,
    "scores": Score,
    "judgements": Judgement,
    "votes": Preference,
}
_ANSWER = ("answer", "response", "output", "text")
_WINNERS = {outcome: winner for winner, outcome in OUTCOMES.items()}


def import_file(run: Run, kind: Kind, path: Path, system: str | None = None) -> int:
    """Save all of the file's records or none, and count them. `system` names whose answers."""
    plan = run.get(Plan) or Plan()
    if source := {"questions": plan.questions, "votes": plan.votes}.get(kind):
        raise InputError(f"The settings of {run.name} take its {kind} from {source}. Change that.")
    if kind == "questions":
        questions = read_questions(path)
        put_questions(run, questions)
        return len(questions)
    questions = run.all(Question)
    if not questions:
        raise InputError(f"{run.name} has no questions. Import them first.")
    if kind == "rubrics":
        rubrics = read_rubrics(path, questions)
        add_rubrics(run, rubrics)
        return len(rubrics)
    entries: Sequence[Entry]
    if kind == "answers":
        entries = read_answers(path, questions, system)
    elif kind == "votes":
        entries = read_preferences(path, questions)
    else:
        entries = records_in(path, ["question_id"], lambda row: exported(KINDS[kind], row))
    kept = run.by_key(KINDS[kind])
    run.put(_from_outside(entry) for entry in entries if entry != kept.get(entry.key))
    return len(entries)


def put_questions(run: Run, questions: Sequence[Question], alone: bool = False) -> None:
    """With `alone`, the others leave the run, though the work on them is kept."""
    wordings = run.by_key(Wording)
    used = {each.question_id for each in run.all(Answer)}
    used |= {each.question_id for each in run.all(Rubric)}
    for question in questions:
        earlier = wordings.get(question.key)
        if earlier and question.id in used and tidy(earlier.question) != tidy(question.question):
            raise InputError(
                f"In {run.name}, the work on question {question.id} is for {earlier.question!r}. "
                "Give the new wording a new id, or the run a new name."
            )
    fresh = [Wording(id=question.id, question=question.question) for question in questions]
    run.put([*questions, *fresh], replacing=Question if alone else None)


class Wording(Question):
    """What an id has stood for, which is remembered after its question leaves the run."""


def read_answers(path: Path, questions: Sequence[Question], system: str | None) -> list[Answer]:
    """A row with no `system` is that of the given one, or else named after the file."""
    question_of = _question_finder(questions)

    def answer(row: Row) -> Answer:
        text = row.get(*_ANSWER) or ""
        return exported(
            Answer,
            row,
            question_id=question_of(row),
            system=row.get("system") or system or row.get("model") or path.stem,
            answer=text,
            error=None if text else row.get("error") or "The answer is empty.",
        )

    answers = records_in(path, _ANSWER, answer)
    if system is not None:
        named = dict.fromkeys(each.system for each in answers)
        if len(named) > 1 and system not in named:
            raise InputError(f"{path}: holds answers of {', '.join(named)}, and none of {system}.")
        answers = [
            each.model_copy(update={"system": system})
            for each in answers
            if each.system == system or len(named) == 1
        ]
    _warn_of_strangers(path, [each.question_id for each in answers], questions)
    return answers


def read_rubrics(path: Path, questions: Sequence[Question]) -> list[Rubric]:
    question_of = _question_finder(questions)
    rubrics = records_in(
        path, ["criteria"], lambda row: exported(Rubric, row, question_id=question_of(row))
    )
    _warn_of_strangers(path, [each.question_id for each in rubrics], questions)
    return rubrics


def read_preferences(path: Path, questions: Sequence[Question]) -> list[Preference]:
    """Reads whatever `climcheck rank` does. A vote with no rater counts as a new person's."""
    votes = read_votes(path)
    question_of = _question_finder(questions)
    numbers = iter(range(len(votes)))
    systems, raters = votes.systems.names, votes.raters

    def preference(row: Row) -> Preference:
        at = next(numbers)
        return exported(
            Preference,
            row,
            question_id=question_of(row),
            left=systems[votes.left[at]],
            right=systems[votes.right[at]],
            winner=_WINNERS[votes.outcomes[at]],
            rater=raters.names[raters.codes[at]] if raters.codes[at] >= 0 else f"rater {at + 1}",
        )

    preferences = records_in(path, ["winner"], preference)
    _warn_of_strangers(path, [each.question_id for each in preferences], questions)
    return preferences


def _question_finder(questions: Sequence[Question]) -> Callable[[Row], str]:
    """A row names its question by id, or in full."""
    ids = {question.id.casefold(): question.id for question in questions}
    ids |= {tidy(question.question).casefold(): question.id for question in questions}
    exact = set(ids.values())

    def find(row: Row) -> str:
        named = [row.get(name) for name in ("question_id", "prompt_id", "question", "prompt", "id")]
        if not (names := [name for name in named if name]):
            raise ValueError("It needs a question_id, or the question itself")
        known = (name if name in exact else ids.get(tidy(name).casefold()) for name in names)
        return next(filter(None, known), names[0][:300])

    return find


def _warn_of_strangers(path: Path, ids: Sequence[str], questions: Sequence[Question]) -> None:
    known = {question.id for question in questions}
    strangers = [each for each in ids if each not in known]
    if len(strangers) == len(ids):
        raise InputError(
            f"{path}: names none of the run's questions. It has {ids[0]!r}, and the run has such "
            f"ids as {questions[0].id!r}."
        )
    if strangers:
        log.warning(
            "%s: %d of its rows are for questions that are not in the run, such as %r.",
            *(path, len(strangers), strangers[0]),
        )


def _from_outside(entry: Entry) -> Entry:
    has_edition = "edition" in type(entry).model_fields
    return entry.model_copy(update={"edition": None}) if has_edition else entry
