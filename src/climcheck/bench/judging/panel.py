"""Sets the judges their work, and takes the majority of what they found."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from climcheck.bench.entries import (
    DIMENSIONS,
    SWAPPED,
    Battle,
    Dimension,
    Judgement,
    Key,
    Rubric,
    Score,
    Variant,
)
from climcheck.bench.judging.chatting import ChatJudge
from climcheck.bench.judging.embedded import EmbeddedJudge
from climcheck.bench.judging.judge import Judge, judged
from climcheck.bench.penalties import penalties
from climcheck.bench.plan import WinAndTie
from climcheck.bench.rubrics import rubric_score
from climcheck.bench.state import Contest, Side, State, is_current, is_done
from climcheck.bench.store import Run
from climcheck.bench.tasks import Task
from climcheck.bench.tools import RunTools
from climcheck.ranking.ranking import Winner

Panel = Mapping[str, Judge]


def seat_panel(tools: RunTools, run: Run | None = None) -> Panel:
    embedded = EmbeddedJudge(tools.encoders, run)
    return {
        name: ChatJudge(tools, name, each.chat_model, each.sees) if each.chat_model else embedded
        for name, each in tools.plan.judges.items()
    }


def score_tasks(state: State, panel: Panel) -> Iterator[Task]:
    kept = state.run.by_key(Score)
    for name, judge in panel.items():
        edition = judge.edition(None)
        for contest in state.contests:
            for side in contest.sides:
                blank = Score(
                    question_id=contest.question.id,
                    system=side.system,
                    judge=name,
                    basis=contest.score_basis(side),
                    edition=edition,
                )
                if contest.rubric and not is_done(kept.get(blank.key), blank):
                    work = partial(_scored, blank, judge, contest.rubric, side)
                    yield Task(blank, work, judge.model)


def judgement_tasks(state: State, panel: Panel) -> Iterator[Task]:
    """A battle waits for its rubric and its audits, so that it is not paid for twice."""
    kept = state.run.by_key(Judgement)
    for variant in state.plan.variants:
        for contest in state.contests:
            for pair in contest.pairs():
                has_rubric = contest.rubric or variant == "no_rubric"
                if has_rubric and (variant == "no_evidence" or all(side.audit for side in pair)):
                    yield from both_orders(panel, contest, pair, variant, kept)


def both_orders(
    panel: Panel,
    contest: Contest,
    pair: tuple[Side, Side],
    variant: Variant,
    kept: Mapping[Key, Judgement],
) -> Iterator[Task]:
    for name, judge in panel.items():
        if edition := judge.edition(variant):
            for left, right in (pair, pair[::-1]):
                blank = Judgement(
                    question_id=contest.question.id,
                    left=left.system,
                    right=right.system,
                    judge=name,
                    variant=variant,
                    basis=contest.battle_basis(left, right, variant),
                    edition=edition,
                )
                if not is_done(kept.get(blank.key), blank):
                    work = partial(judged, blank, judge, contest, left, right)
                    yield Task(blank, work, judge.model)


def battles_of(state: State, variant: Variant = "full") -> list[Battle]:
    """Every pair of answers, with the judgements that are still about those answers."""
    kept: dict[tuple[str, ...], list[Judgement]] = {}
    for each in state.judgements:
        if each.variant == variant:
            kept.setdefault((each.question_id, each.left, each.right), []).append(each)
    battles = []
    for contest in state.contests:
        for pair in contest.pairs():
            judgements = [
                each
                for left, right in (pair, pair[::-1])
                for each in kept.get((contest.question.id, left.system, right.system), ())
                if is_current(each, contest.battle_basis(left, right, variant))
            ]
            blank = contest.battle(*pair, variant)
            battles.append(decided(blank, judgements, state.plan.win_and_tie))
    return battles


def decided(battle: Battle, judgements: Sequence[Judgement], win_and_tie: WinAndTie) -> Battle:
    """A judge counts only with both orders, since one alone would carry its bias of position."""
    orders = [each.judge for each in judgements if each.winner]
    counted = [each for each in judgements if each.winner and orders.count(each.judge) == 2]
    winners: dict[Dimension, Winner] = {}
    for dimension in DIMENSIONS:
        if votes := [v for each in counted if (v := each.winner_from(battle.left, dimension))]:
            winners[dimension] = majority(votes, win_and_tie)
    ordered = sorted(judgements, key=lambda each: (each.judge, each.left != battle.left))
    overall = winners.pop("overall", None)
    return battle.model_copy(
        update={"winner": overall, "dimensions": winners, "judgements": tuple(ordered)}
    )


def majority(votes: Sequence[Winner], win_and_tie: WinAndTie) -> Winner:
    """The leader needs as many votes as there are ties or, strictly, over half of all."""
    leader: Winner = "left" if votes.count("left") > votes.count("right") else "right"
    wins, losses, ties = (votes.count(each) for each in (leader, SWAPPED[leader], "tie"))
    is_enough = wins >= ties if win_and_tie == "win" else wins > losses + ties
    return leader if wins > losses and is_enough else "tie"


def _scored(blank: Score, judge: Judge, rubric: Rubric, side: Side) -> Score:
    marks, calls = judge.mark(rubric, side)
    marks += penalties(rubric, side.audit)
    return blank.model_copy(update={"score": rubric_score(marks), "marks": marks, "calls": calls})
