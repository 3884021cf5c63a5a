"""Drafts a rubric from a question's answers and people's votes, or extends one from new answers."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal

from pydantic import BaseModel, Field

from climcheck.bench.briefs import anonymous, evidence_brief, rubric_brief
from climcheck.bench.entries import MAX_CRITERIA, Criterion, Preference, Rubric
from climcheck.bench.plan import Reader
from climcheck.bench.rubrics import versions_of
from climcheck.bench.shared_points import shared_points
from climcheck.bench.state import Contest, Side, State
from climcheck.bench.tasks import Task
from climcheck.bench.tools import RunTools
from climcheck.chat.messages import Image
from climcheck.errors import ClimcheckError, InputError
from climcheck.ranking.answers import rank_answers
from climcheck.ranking.ranking import AnswerRank
from climcheck.records import Call
from climcheck.settings import EMBEDDED


class Point(BaseModel):
    statement: str = Field(
        pattern=r"\S", max_length=2000, json_schema_extra={"minLength": 10, "maxLength": 240}
    )


class Merit(Point):
    weight: Literal[1, 2, 3]


class Fault(Point):
    weight: Literal[-1, -2, -3]


class Extension(BaseModel):
    criteria: list[Merit] = Field(max_length=40, json_schema_extra={"maxItems": 5})
    errors: list[Fault] = Field(max_length=40, json_schema_extra={"maxItems": 3})


class RubricDraft(BaseModel):
    cheat_sheet: str = Field(max_length=50_000, json_schema_extra={"maxLength": 1500})
    criteria: list[Merit] = Field(min_length=1, max_length=40, json_schema_extra={"maxItems": 10})
    errors: list[Fault] = Field(max_length=40, json_schema_extra={"maxItems": 3})


class Drafter:
    """With no chat model, a rubric is made of the points that the best answers share."""

    def __init__(self, tools: RunTools) -> None:
        self._tools = tools
        self._reader = tools.plan.drafter or Reader()
        self.model = self._reader.chat_model

    def draft(self, contest: Contest, preferences: Sequence[Preference] = ()) -> Rubric:
        """Raises `ClimcheckError` if nothing can be drafted."""
        systems = [side.system for side in contest.sides]
        votes = [
            each.vote()
            for each in preferences
            if each.question_id == contest.question.id and {each.left, each.right} <= set(systems)
        ]
        ranks = {each.answer: each for found in rank_answers(votes) for each in found.answers}
        if self.model is None:
            criteria = self._shared_points(contest, ranks, ())
            if not criteria:
                raise ClimcheckError("The answers make no point that bears on the question.")
            return self._rubric(contest, "", criteria, ())
        data, images = self._brief(contest, ranks)
        if outcomes := [vote for vote in votes if vote.winner]:
            data["preferences"] = [
                {"left": systems.index(v.left) + 1, "right": systems.index(v.right) + 1}
                | {"winner": v.winner}
                for v in outcomes
            ]
        reply, call = self._tools.ask(self.model, "rubric", RubricDraft, data, images)
        return self._rubric(contest, reply.cheat_sheet, _criteria(reply), (call,))

    def extend(self, contest: Contest, rubric: Rubric) -> Rubric:
        """The next version, as a draft: all the old criteria, and what these answers add."""
        calls: tuple[Call, ...] = ()
        if self.model is None:
            added = self._shared_points(contest, {}, rubric.criteria)
        else:
            data, images = self._brief(contest, {})
            data["rubric"] = rubric_brief(rubric)
            reply, call = self._tools.ask(self.model, "extend", Extension, data, images)
            added, calls = _criteria(reply), (call,)
        extended = self._rubric(contest, rubric.cheat_sheet, [*rubric.criteria, *added], calls)
        systems = tuple(dict.fromkeys((*rubric.systems, *extended.systems)))
        if extended.content == rubric.content:
            return rubric.model_copy(update={"systems": systems})
        return extended.model_copy(update={"version": rubric.version + 1, "systems": systems})

    def _rubric(
        self, contest: Contest, sheet: str, criteria: Sequence[Criterion], calls: tuple[Call, ...]
    ) -> Rubric:
        distinct: dict[str, Criterion] = {}
        for criterion in criteria:  # Small models loop.
            distinct.setdefault(criterion.text.casefold(), criterion)
        return Rubric(
            question_id=contest.question.id,
            cheat_sheet=sheet,
            criteria=tuple(distinct.values())[:MAX_CRITERIA],
            model_written=True,
            systems=tuple(side.system for side in contest.sides),
            calls=calls,
            edition=self._tools.edition(self.model, "rubric") if self.model else EMBEDDED,
        )

    def _shared_points(
        self, contest: Contest, ranks: dict[str, AnswerRank], known: Sequence[Criterion]
    ) -> list[Criterion]:
        unranked = min((each.pagerank for each in ranks.values()), default=1)
        weights = [
            ranks[s.system].pagerank if s.system in ranks else unranked for s in contest.sides
        ]
        return shared_points(self._tools.encoders, contest, weights, known)

    def _brief(
        self, contest: Contest, ranks: dict[str, AnswerRank]
    ) -> tuple[dict[str, object], list[Image]]:
        answers, images = [], []
        for number, side in enumerate(contest.sides, 1):
            answer: dict[str, object] = {"number": number, "text": anonymous(side.answer)}
            if side.system in ranks:
                answer["rank"] = ranks[side.system].rank
            if side.audit:
                answer["evidence"] = evidence_brief(side.audit)
            if self._reader.sees:
                own = self._tools.pictures.of(side.answer.answer, side.audit)
                answer["pictures_attached"] = len(own)
                images += own
            answers.append(answer)
        return {"question": contest.question.question, "answers": answers}, images


def draft_tasks(state: State, drafter: Drafter) -> Iterator[Task]:
    """Only for questions with no rubric, so that a new system changes no earlier battle."""
    versions = versions_of(state.run)
    for contest in state.contests:
        sides = [side for side in contest.sides if side.system not in state.plan.copies]
        if sides and not versions[contest.question.id]:
            blank = Rubric(question_id=contest.question.id, criteria=(Criterion(text="To come."),))
            work = partial(drafter.draft, _among(contest, sides), state.preferences)
            yield Task(blank, work, drafter.model, stand_in=blank)


def extension_tasks(state: State, drafter: Drafter, system: str) -> Iterator[Task]:
    if system not in state.systems:
        known = ", ".join(state.systems) or "none"
        raise InputError(f"{state.run.name} has no answers of {system!r}. Its systems: {known}.")
    versions = versions_of(state.run)
    for contest in state.contests:
        sides = [side for side in contest.sides if side.system == system]
        for newest in versions[contest.question.id][-1:]:
            if sides and system not in newest.systems:
                yield Task(
                    newest, partial(drafter.extend, _among(contest, sides), newest), drafter.model
                )


def _among(contest: Contest, sides: Sequence[Side]) -> Contest:
    return Contest(contest.question, contest.rubric, tuple(sides))


def _criteria(reply: RubricDraft | Extension) -> list[Criterion]:
    points: list[Merit | Fault] = [*reply.criteria, *reply.errors]
    return [Criterion(text=point.statement, weight=point.weight) for point in points]
