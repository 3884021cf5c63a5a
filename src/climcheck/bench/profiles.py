"""Each system's strengths and weaknesses, from the judges' reasons. They are informal."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from typing import Annotated

from pydantic import BaseModel, Field

from climcheck.bench.entries import DIMENSIONS, Battle, Dimension, Profile
from climcheck.bench.judging.judge import LETTERS
from climcheck.bench.judging.panel import battles_of
from climcheck.bench.state import State, is_current, is_done
from climcheck.bench.tasks import Task
from climcheck.bench.tools import RunTools
from climcheck.library.passages import digest
from climcheck.ranking.ranking import Winner
from climcheck.settings import RoleModel

REASONS_READ = 40
LONGEST_REASON = 400  # characters
CLEAR_LEAD = 2  # Times as many wins as losses.

Remark = Annotated[str, Field(json_schema_extra={"maxLength": 200})]


class Remarks(BaseModel):
    strengths: list[Remark] = Field(json_schema_extra={"maxItems": 4})
    weaknesses: list[Remark] = Field(json_schema_extra={"maxItems": 4})


@dataclass(frozen=True)
class Reason:
    dimension: Dimension
    system_was: str
    won: bool
    reason: str


def profile_tasks(state: State, tools: RunTools, all_stale: bool) -> Iterator[Task]:
    """The first chat judge writes them. A dry run says whether new judgements are to come."""
    model = next(filter(None, (each.chat_model for each in state.plan.judges.values())), None)
    if model is None:
        return
    battles = battles_of(state)
    for system in state.systems:
        reasons = _sample(battles, system)
        edition = tools.edition(model, "profile")
        blank = Profile(system=system, basis=digest(repr(reasons)), edition=edition)
        if all_stale or (reasons and not is_done(state.run.get(Profile, system), blank)):
            yield Task(blank, partial(_summarised, blank, tools, model, reasons), model)


def profile_of(state: State, battles: Sequence[Battle], system: str) -> Profile:
    """A chat judge's summary if it is current, or else the clear leads, each with one reason."""
    kept = state.run.get(Profile, system)
    if kept and not kept.error and is_current(kept, digest(repr(_sample(battles, system)))):
        return kept
    reasons = _reasons(battles, system)
    remarks: dict[bool, list[str]] = {True: [], False: []}
    for dimension in DIMENSIONS[1:]:
        winners = [(b.winner_on(dimension), _seat(b.left, b.right, system)) for b in battles]
        fought = [(winner, seat) for winner, seat in winners if winner and seat]
        wins = sum(winner == seat for winner, seat in fought)
        losses = sum(winner not in (seat, "tie") for winner, seat in fought)
        won, most = wins > losses, max(wins, losses)
        fitting = [each for each in reasons if (each.dimension, each.won) == (dimension, won)]
        if fitting and most >= CLEAR_LEAD * min(wins, losses):
            example = fitting[len(fitting) // 2]
            remarks[won].append(
                f"{'Wins' if won else 'Loses'} {most} of {len(fought)} battles on {dimension}. "
                f"In one, as {example.system_was}: {example.reason}"
            )
    return Profile(system=system, strengths=tuple(remarks[True]), weaknesses=tuple(remarks[False]))


def _seat(left: str, right: str, system: str) -> Winner | None:
    return "left" if system == left else "right" if system == right else None


def _reasons(battles: Sequence[Battle], system: str) -> list[Reason]:
    return [
        Reason(dimension, LETTERS[seat], winner == seat, reason[:LONGEST_REASON])
        for battle in battles
        for each in battle.judgements
        if (seat := _seat(each.left, each.right, system))
        for dimension, reason in each.reasons.items()
        if (winner := each.winner_on(dimension)) in LETTERS
    ]


def _sample(battles: Sequence[Battle], system: str) -> list[Reason]:
    """In the order of their digests, which is random but always the same."""
    return sorted(_reasons(battles, system), key=lambda each: digest(repr(each)))[:REASONS_READ]


def _summarised(
    blank: Profile, tools: RunTools, model: RoleModel, reasons: Sequence[Reason]
) -> Profile:
    reply, call = tools.ask(model, "profile", Remarks, {"reasons": list(map(asdict, reasons))})
    remarks = {name: tuple(dict.fromkeys(texts)) for name, texts in reply}
    return blank.model_copy(update={**remarks, "calls": (call,)})
