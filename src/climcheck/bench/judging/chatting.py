"""A chat model as the judge."""

from functools import cache
from typing import Any, Literal
from zlib import crc32

from pydantic import BaseModel, Field, create_model

from climcheck.bench.briefs import anonymous, evidence_brief, rubric_brief
from climcheck.bench.entries import DIMENSIONS, CriterionMark, Dimension, Rubric, Variant
from climcheck.bench.judging.judge import JudgeOpinion, JudgeRuling
from climcheck.bench.state import Contest, Side
from climcheck.bench.tools import RunTools
from climcheck.chat.messages import Image
from climcheck.ranking.ranking import Winner
from climcheck.records import Call
from climcheck.settings import RoleModel

_SEATS: dict[str, Winner] = {"A": "left", "B": "right", "tie": "tie"}


class Choice(BaseModel):
    reason: str = Field(json_schema_extra={"maxLength": 400})
    winner: Literal["A", "B", "tie"]


class Choices(BaseModel):
    """The overall choice comes last, so that it can follow from the others."""

    knowledge: Choice
    presentation: Choice
    citations: Choice
    images: Choice
    overall: Choice


class ChatJudge:
    def __init__(self, tools: RunTools, name: str, model: RoleModel, sees: bool) -> None:
        self.model = model
        self._tools = tools
        self._sees = sees
        # Two seats of one model on a panel must not share their saved replies.
        self._sample = crc32(name.encode())

    def edition(self, job: Variant | None) -> str:
        if job is None:
            return self._tools.edition(self.model, "score")
        options = (self._tools.plan.temperature, self._sees)
        return self._tools.edition(self.model, _prompt(job), *options)

    def compare(self, contest: Contest, left: Side, right: Side, variant: Variant) -> JudgeOpinion:
        data: dict[str, object] = {"question": contest.question.question}
        if contest.rubric and variant != "no_rubric":
            data["rubric"] = rubric_brief(contest.rubric)
        images: list[Image] = []
        for seat, side in (("answer_A", left), ("answer_B", right)):
            answer: dict[str, object] = {"text": anonymous(side.answer)}
            if side.audit and variant != "no_evidence":
                answer["evidence"] = evidence_brief(side.audit)
                if self._sees:
                    own = self._tools.pictures.of(side.answer.answer, side.audit)
                    answer["pictures_attached"] = len(own)
                    images += own
            data[seat] = answer
        reply, call = self._tools.ask(
            self.model,
            _prompt(variant),
            Choice if variant == "unstructured" else Choices,
            data,
            images,
            self._tools.plan.temperature,
            self._sample,
        )
        choices: dict[Dimension, Choice] = (
            {"overall": reply}
            if isinstance(reply, Choice)
            else {dimension: getattr(reply, dimension) for dimension in DIMENSIONS}
        )
        rulings = {
            name: JudgeRuling(_SEATS[c.winner], c.reason.strip()) for name, c in choices.items()
        }
        return JudgeOpinion(rulings, (call,))

    def mark(
        self, rubric: Rubric, side: Side
    ) -> tuple[tuple[CriterionMark, ...], tuple[Call, ...]]:
        schema = _marks(len(rubric.criteria))
        criteria = dict(zip(schema.model_fields, rubric.criteria, strict=True))
        statements = {name: criterion.text for name, criterion in criteria.items()}
        data = {"answer": anonymous(side.answer), "statements": statements}
        reply, call = self._tools.ask(self.model, "score", schema, data)
        return tuple(CriterionMark(criterion=criteria[name], met=met) for name, met in reply), (
            call,
        )


def _prompt(variant: Variant) -> str:
    return "judge_unstructured" if variant == "unstructured" else "judge"


@cache
def _marks(count: int) -> type[BaseModel]:
    """A field for each statement, so that none can be skipped."""
    fields: dict[str, Any] = {f"s{number}": (bool, ...) for number in range(1, count + 1)}
    return create_model("Marks", **fields)
