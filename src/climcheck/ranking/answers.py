"""Ranks the answers to each question by PageRank, and scores the kinds of answer."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

import numpy as np

from climcheck.ranking.battles import Votes, as_battles
from climcheck.ranking.ranking import AnswerRank, KindScore, QuestionRanking
from climcheck.stats.graphs import pagerank

# Scores that differ only by rounding error are equal.
_DECIMALS = 11


def rank_answers(votes: Votes) -> tuple[QuestionRanking, ...]:
    """Each named question's answers, best first. An answer with no kind is its own kind.

    A vote is an edge from the loser to the winner, and a tie is half an edge each way.
    """
    battles = as_battles(votes).scored()
    battles = battles.where(battles.questions.codes >= 0)
    if not battles:
        return ()
    names = battles.systems.names
    keys = battles.questions.codes[:, None] * len(names) + battles.systems.codes
    nodes, ends = np.unique(keys, return_inverse=True)
    questions, answers = np.divmod(nodes, len(names))
    left, right = ends.reshape(-1, 2).T
    won = (battles.outcomes + 1) / 2
    scores = pagerank(np.r_[right, left], np.r_[left, right], np.r_[won, 1 - won], questions)
    scores = scores.round(_DECIMALS)
    kinds = np.full(len(nodes), -1)
    np.maximum.at(kinds, ends.ravel(), battles.kinds.codes.ravel())

    rankings = []
    for question, best_first in groupby(np.lexsort((-scores, questions)), questions.__getitem__):
        ranks: dict[float, int] = {}
        ranked = tuple(
            AnswerRank(
                answer=names[answers[node]],
                kind=battles.kinds.names[kinds[node]] if kinds[node] >= 0 else names[answers[node]],
                pagerank=scores[node],
                rank=ranks.setdefault(scores[node], place),
            )
            for place, node in enumerate(best_first, 1)
        )
        rankings.append(
            QuestionRanking(question=battles.questions.names[int(question)], answers=ranked)
        )
    return tuple(rankings)


def score_kinds(rankings: Sequence[QuestionRanking]) -> tuple[KindScore, ...]:
    """The kinds, best first. Answers that share a rank count as if shuffled."""
    found: defaultdict[str, list[tuple[float, ...]]] = defaultdict(list)
    for ranking in rankings:
        sharing = Counter(answer.rank for answer in ranking.answers)
        ranks: defaultdict[str, list[int]] = defaultdict(list)
        for answer in ranking.answers:
            ranks[answer.kind].append(answer.rank)
        for kind, own in ranks.items():
            best = min(own)
            found[kind].append(
                _shuffled(best, sharing[best], own.count(best))
                + _shuffled(1, len(ranking.answers), len(own))
            )
    scores = []
    for kind, rows in found.items():
        first, reciprocal, chance_first, chance_reciprocal = np.mean(rows, axis=0)
        answered = len(rows) / len(rankings)
        scores.append(
            KindScore(
                kind=kind,
                questions=len(rows),
                best_share=first * answered,
                chance_best_share=chance_first * answered,
                precision_at_1=first,
                chance_precision_at_1=chance_first,
                mrr=reciprocal,
                chance_mrr=chance_reciprocal,
            )
        )
    return tuple(sorted(scores, key=lambda score: (-score.best_share, -score.mrr, score.kind)))


@lru_cache(maxsize=4096)
def _shuffled(start: int, answers: int, own: int) -> tuple[float, float]:
    """A kind's chance of rank 1, and its expected reciprocal rank.

    It has `own` of the `answers` that take the places from `start` on, in a random order.
    """
    reciprocal, not_yet = 0.0, 1.0
    for passed in range(answers - own + 1):
        here = not_yet * own / (answers - passed)
        reciprocal += here / (start + passed)
        not_yet -= here
    return (own / answers if start == 1 else 0), reciprocal
