"""What each role must answer. Reasoning comes first, so that the verdict can follow from it."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, StringConstraints, create_model

from climcheck.records import Basis, Stance
from climcheck.verdicts import Verdict


def _as_in_schema(word: object) -> object:
    """A model that is not held to the schema may write "Mostly accurate"."""
    return "_".join(word.lower().split()) if isinstance(word, str) else word


# The upper limits only guide a server's grammar. A longer reply is not worth a second call.
Words = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1),
    Field(json_schema_extra={"maxLength": 400}),
]
_FEW = Field(min_length=1, json_schema_extra={"maxItems": 5})
AnyCase = BeforeValidator(_as_in_schema)


class CitingSentence(BaseModel):
    text: Words
    passages: list[int] = Field(default_factory=list, json_schema_extra={"maxItems": 3})
    stance: Annotated[Stance, AnyCase] = "context"


class ReasoningSentence(CitingSentence):
    basis: Annotated[Basis, AnyCase] = "passages"


class Opinion(BaseModel):
    reasoning: Annotated[list[ReasoningSentence], _FEW]
    verdict: Annotated[Verdict, AnyCase]


class UnsourcedOpinion(BaseModel):
    reasoning: Annotated[list[Words], _FEW]
    verdict: Annotated[Verdict, AnyCase]


class FollowUpQuestion(BaseModel):
    advocate: str
    question: Words


class MediatorRuling(Opinion):
    follow_ups: list[FollowUpQuestion] = Field(default_factory=list)


def ruling_among(advocates: Sequence[str]) -> type[MediatorRuling]:
    """A ruling whose questions can go only to these advocates."""
    names: Any = Literal[tuple(advocates)]
    question = create_model("FollowUpQuestion", __base__=FollowUpQuestion, advocate=(names, ...))
    one_each: Any = Field(default_factory=list, json_schema_extra={"maxItems": len(advocates)})
    return create_model(
        "MediatorRuling", __base__=MediatorRuling, follow_ups=(list[question], one_each)
    )
