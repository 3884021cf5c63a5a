"""Works a run's results out from its records. It calls no model."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import fmean
from typing import TypeVar

import numpy as np

from climcheck.auditing.audit import Audit
from climcheck.bench.caveats import caveats
from climcheck.bench.entries import (
    DIFFICULTIES,
    DIMENSIONS,
    TOPICS,
    WORKING_GROUPS,
    AnswerAudit,
    Battle,
    Comparison,
    Dimension,
    Question,
)
from climcheck.bench.judging.panel import battles_of, decided
from climcheck.bench.profiles import profile_of
from climcheck.bench.results import AblationResult, JudgeResult, Results, SystemResult
from climcheck.bench.state import State
from climcheck.ranking.agreement import agreement_among, agreement_between
from climcheck.ranking.answers import rank_answers, score_kinds
from climcheck.ranking.biases import measure_biases
from climcheck.ranking.ranking import Agreement, Biases, Ranking, Vote
from climcheck.ranking.rating import rank_votes
from climcheck.stats.bootstrap import Estimate, estimate, resampled

Label = TypeVar("Label")
_SHOWN_SETTINGS = {"images", "temperature", "win_and_tie", "approved_only", "audit"}


def results_of(state: State) -> Results:
    return _Analysis(state).results()


class _Analysis:
    def __init__(self, state: State) -> None:
        self._state = state
        self._plan = state.plan
        self._battles = battles_of(state)
        self._sides = {side.answer.key: side for each in state.contests for side in each.sides}
        self._people = [self._vote(each, rater=each.rater) for each in state.preferences]

    def results(self) -> Results:
        state, battles = self._state, self._battles
        overall = self._overall()
        order = [rating.system for rating in overall.ratings] if overall else []
        systems = [self._system(name) for name in dict.fromkeys([*order, *state.systems])]
        by_dimension = {name: self._votes(battles, name) for name in DIMENSIONS[1:]}
        return Results(
            name=state.run.name,
            settings=self._plan.model_dump(mode="json", include=_SHOWN_SETTINGS),
            notes=(*caveats(state, battles), *(overall.notes if overall else ())),
            overall=overall,
            dimensions=self._rankings(by_dimension),
            topics=self._slices(TOPICS, lambda question: question.topics),
            difficulties=self._slices(DIFFICULTIES, lambda question: question.difficulties),
            working_groups=self._slices(WORKING_GROUPS, lambda question: question.working_groups),
            ablations={
                name: result
                for name in self._plan.ablations
                if (result := self._ablation(battles_of(state, name)))
            },
            people=self._people_ranking(),
            systems=tuple(systems),
            judges=tuple(
                map(self._judge, sorted({j.judge for b in battles for j in b.judgements}))
            ),
            questions=tuple(state.questions),
            rubrics=tuple(each.rubric for each in state.contests if each.rubric),
            answers=tuple(state.answers),
            audits=tuple(
                AnswerAudit(question_id=s.answer.question_id, system=s.system, audit=s.audit)
                for s in self._sides.values()
                if s.audit
            ),
            scores=tuple(state.scores),
            battles=tuple(battles),
        )

    def _vote(
        self, compared: Comparison, dimension: Dimension = "overall", rater: str | None = None
    ) -> Vote:
        facts: dict[str, object] = {}
        for seat, system in (("left", compared.left), ("right", compared.right)):
            if side := self._sides.get((compared.question_id, system)):
                facts |= {f"{seat}_length": side.words, f"{seat}_kind": side.answer.kind}
        return compared.vote(dimension, rater).model_copy(update=facts)

    def _votes(self, battles: Iterable[Battle], dimension: Dimension = "overall") -> list[Vote]:
        return [self._vote(battle, dimension) for battle in battles]

    def _rank(self, votes: Sequence[Vote]) -> Ranking | None:
        scored = [vote for vote in votes if vote.winner and vote.left != vote.right]
        if not scored:
            return None
        has_lengths = all(None not in (vote.left_length, vote.right_length) for vote in scored)
        return rank_votes(
            votes,
            rounds=self._plan.rounds,
            seed=self._plan.seed,
            control_length=self._plan.control_length and has_lengths,
        )

    def _rankings(self, groups: Mapping[Label, Sequence[Vote]]) -> dict[Label, Ranking]:
        return {name: found for name, votes in groups.items() if (found := self._rank(votes))}

    def _slices(
        self, labels: Sequence[Label], labels_of: Callable[[Question], Sequence[Label]]
    ) -> dict[Label, Ranking]:
        own = {question.id: labels_of(question) for question in self._state.questions}
        return self._rankings(
            {
                label: self._votes(each for each in self._battles if label in own[each.question_id])
                for label in labels
            }
        )

    def _overall(self) -> Ranking | None:
        votes = self._votes(self._battles)
        ranking = self._rank(votes)
        return ranking and _with_questions(ranking, votes).model_copy(
            update={
                "among_raters": agreement_among(self._orders(self._battles)),
                "against": _agreement(votes, self._people),
            }
        )

    def _people_ranking(self) -> Ranking | None:
        ranking = self._rank(self._people)
        return ranking and _with_questions(ranking, self._people).model_copy(
            update={
                "among_raters": agreement_among(self._people),
                "biases": measure_biases(self._people),
            }
        )

    def _orders(self, battles: Iterable[Battle]) -> list[Vote]:
        return [self._vote(each, rater=each.judge) for b in battles for each in b.judgements]

    def _ablation(self, battles: Sequence[Battle]) -> AblationResult | None:
        votes = self._votes(battles)
        if not (ranking := self._rank(votes)):
            return None
        return AblationResult(
            ranking=ranking,
            with_full=_agreement(votes, self._votes(self._battles)),
            with_people=_agreement(votes, self._people),
            biases=measure_biases(self._orders(battles), own_systems={}),
        )

    def _judge(self, name: str) -> JudgeResult:
        alone = [
            decided(
                b, [each for each in b.judgements if each.judge == name], self._plan.win_and_tie
            )
            for b in self._battles
        ]
        judgements = [each for battle in alone for each in battle.judgements]
        calls = [call for each in judgements for call in each.calls]
        seated = self._plan.judges.get(name)
        model = seated.chat_model.model if seated and seated.chat_model else None
        votes = self._votes(alone)
        return JudgeResult(
            judge=name,
            model=model,
            coarse=bool(seated) and model is None,
            judgements=len(judgements),
            failed=sum(each.winner is None for each in judgements),
            input_tokens=_total([call.input_tokens for call in calls]),
            output_tokens=_total([call.output_tokens for call in calls]),
            biases=self._biases(name, model, alone),
            ranking=self._rank(votes),
            with_people=_agreement(votes, self._people),
        )

    def _biases(self, judge: str, model: str | None, alone: Sequence[Battle]) -> Biases:
        own = {each.system for each in self._state.answers if model and each.model == model}
        others = [vote for vote in self._orders(self._battles) if vote.rater != judge]
        return measure_biases(
            self._orders(alone), [*others, *self._people], {judge: own - self._plan.copies}
        )

    def _system(self, name: str) -> SystemResult:
        sides = [side for side in self._sides.values() if side.system == name]
        audits = [side.audit for side in sides if side.audit]
        pooled = Audit(
            references=tuple(each for audit in audits for each in audit.references),
            images=tuple(each for audit in audits for each in audit.images),
            sentences=tuple(each for audit in audits for each in audit.sentences),
        )
        by_question = defaultdict(list)
        for each in self._state.scores:
            if each.system == name and each.score is not None:
                by_question[each.question_id].append(each.score)
        profile = profile_of(self._state, self._battles, name)
        return SystemResult(
            system=name,
            answered=len(sides),
            failed=sum(each.system == name and not each.answer for each in self._state.answers),
            mean_words=fmean(side.words for side in sides) if sides else None,
            rubric_score=_mean([fmean(scores) for scores in by_question.values()]),
            evidence=pooled.counts,
            invented_rate=pooled.invented_rate,
            invented_image_rate=pooled.invented_image_rate,
            strengths=profile.strengths,
            weaknesses=profile.weaknesses,
        )


def _with_questions(ranking: Ranking, votes: Sequence[Vote]) -> Ranking:
    questions = rank_answers(votes)
    return ranking.model_copy(update={"questions": questions, "kinds": score_kinds(questions)})


def _agreement(one: Sequence[Vote], other: Sequence[Vote]) -> Agreement | None:
    has_both = any(vote.winner for vote in one) and any(vote.winner for vote in other)
    return agreement_between(one, other) if has_both else None


def _mean(values: Sequence[float]) -> Estimate | None:
    if not values:
        return None
    distinct, counts = np.unique(values, return_counts=True)
    return estimate(resampled(counts) @ distinct / len(values))


def _total(counts: Sequence[int | None]) -> int | None:
    return None if None in counts else sum(filter(None, counts))
