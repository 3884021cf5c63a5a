"""What a reader must know before trusting a ranking."""

from collections.abc import Iterator, Sequence

import numpy as np

from climcheck.ranking.battles import UNSCORED, Battles
from climcheck.ranking.ranking import Rating, Resample
from climcheck.stats.strengths import FEW_BATTLES, Strengths

FEW_QUESTIONS = 20
FEW_ROUNDS = 100
_UNEVEN = 2
_MOST_LISTED = 6


def about_votes(given: Battles, used: Battles, resample: Resample, rounds: int) -> Iterator[str]:
    if unscored := int((given.outcomes == UNSCORED).sum()):
        yield f"Left out as unscored, with no winner: {unscored:,} of {len(given):,} votes."
    if mirrored := len(given) - len(used) - unscored:
        yield f"Left out, with one system on both sides: {mirrored:,} of {len(given):,} votes."
    if unrated := sorted({*given.systems.names} - {*used.systems.names}):
        yield f"Not rated, for lack of a scored battle: {_listed(unrated)}."
    if resample == "questions" and (questions := len(used.questions.names)) < FEW_QUESTIONS:
        yield f"With only {questions} questions to resample, the intervals may be too narrow."
    if rounds < FEW_ROUNDS:
        yield f"With under {FEW_ROUNDS} rounds, the intervals are rough."


def about_systems(ratings: Sequence[Rating], fit: Strengths) -> Iterator[str]:
    if (groups := ratings[-1].group) > 1:
        members = (
            f"Group {group}: {_listed([r.system for r in ratings if r.group == group])}."
            for group in range(1, min(groups, _MOST_LISTED) + 1)
        )
        yield (
            f"The systems form {groups} groups that never meet, so ratings cannot be compared "
            f"between groups. Each has mean 1000. {' '.join(members)}"
        )
    undefeated = [r.system for r in ratings if not r.losses + r.ties]
    winless = [r.system for r in ratings if not r.wins + r.ties]
    apart = [
        rating.system
        for rating, one_sided in zip(ratings, fit.one_sided, strict=True)
        if one_sided and rating.system not in undefeated + winless
    ]
    few = [r.system for r in ratings if r.wins + r.ties + r.losses < FEW_BATTLES]
    stand_in = "One added tie keeps the rating finite."
    if undefeated:
        yield f"Undefeated: {_listed(undefeated)}. The votes set no upper limit. {stand_in}"
    if winless:
        yield f"Never won: {_listed(winless)}. The votes set no lower limit. {stand_in}"
    if apart:
        yield (
            f"Only won, or only lost, against another set of systems: {_listed(apart)}. "
            f"The votes do not say how wide the gap is. {stand_in}"
        )
    if few:
        yield f"Rated on under {FEW_BATTLES} battles: {_listed(few)}."


def about_pairings(battles: Battles) -> Iterator[str]:
    battles = battles.where(battles.questions.codes >= 0)
    size = len(battles.systems.names)
    keys = battles.questions.codes[:, None] * size + battles.systems.codes
    answers, votes = np.unique(keys, return_counts=True)
    questions = answers // size
    means = np.bincount(questions, votes) / np.bincount(questions)
    if uneven := len(np.unique(questions[votes >= _UNEVEN * means[questions]])):
        yield (
            f"In {uneven:,} of {len(means):,} questions, one answer was compared far more often "
            "than the rest. PageRank favours such an answer, however good it is."
        )


def _listed(names: Sequence[str]) -> str:
    more = len(names) - _MOST_LISTED
    return ", ".join(names[:_MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")
