"""What every judge does, and the rule on images that binds them all."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from climcheck.bench.briefs import parsed
from climcheck.bench.entries import CriterionMark, Dimension, Judgement, Rubric, Variant
from climcheck.bench.state import Contest, Side
from climcheck.ranking.ranking import Winner
from climcheck.records import Call
from climcheck.settings import RoleModel

LETTERS: dict[Winner, str] = {"left": "A", "right": "B"}


@dataclass(frozen=True)
class JudgeRuling:
    winner: Winner
    reason: str


@dataclass(frozen=True)
class JudgeOpinion:
    rulings: Mapping[Dimension, JudgeRuling]
    calls: tuple[Call, ...] = ()


class Judge(Protocol):
    @property
    def model(self) -> RoleModel | None: ...

    def edition(self, job: Variant | None) -> str | None:
        """For comparing under a variant or, given None, for marking. None if it cannot."""

    def compare(
        self, contest: Contest, left: Side, right: Side, variant: Variant
    ) -> JudgeOpinion: ...

    def mark(
        self, rubric: Rubric, side: Side
    ) -> tuple[tuple[CriterionMark, ...], tuple[Call, ...]]: ...


def judged(blank: Judgement, judge: Judge, contest: Contest, left: Side, right: Side) -> Judgement:
    opinion = judge.compare(contest, left, right, blank.variant)
    rulings = dict(opinion.rulings)
    if "images" in rulings:
        rulings["images"] = _by_rule(left, right, blank.variant) or rulings["images"]
    winners = {dimension: ruling.winner for dimension, ruling in rulings.items()}
    return blank.model_copy(
        update={
            "winner": winners.pop("overall"),
            "dimensions": winners,
            "reasons": {dimension: ruling.reason for dimension, ruling in rulings.items()},
            "calls": opinion.calls,
        }
    )


def _by_rule(left: Side, right: Side, variant: Variant) -> JudgeRuling | None:
    """An answer with no valid image gets no credit for images, whatever the judge thinks."""
    noun = "an image" if variant == "no_evidence" else "a valid image"
    has = [_has_image(side, variant) for side in (left, right)]
    if all(has):
        return None
    if not any(has):
        return JudgeRuling("tie", f"Neither answer has {noun}.")
    winner: Winner = "left" if has[0] else "right"
    return JudgeRuling(winner, f"Only {LETTERS[winner]} has {noun}.")


def _has_image(side: Side, variant: Variant) -> bool:
    if variant == "no_evidence" or side.audit is None:
        return bool(parsed(side.answer.answer).images)
    return side.audit.counts.images["valid"] > 0
