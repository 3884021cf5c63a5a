"""How far a judge agrees with people, and raters with each other.

Votes are on the same battle if they name the same question and the same two systems.
"""

import numpy as np

from climcheck.ranking.battles import Battles, Votes, as_battles, tally, verdicts
from climcheck.ranking.ranking import Agreement
from climcheck.ranking.rating import point_ratings
from climcheck.stats import agreement as measures
from climcheck.stats.bootstrap import Counts


def agreement_between(judge: Votes, people: Votes) -> Agreement:
    """Compare each side's commonest verdict on a battle, by Cohen's kappa, and their ratings."""
    judged, voted = as_battles(judge).scored(), as_battles(people).scored()
    both = judged.joined(voted)
    named = both.questions.codes >= 0
    by_people = (np.arange(len(both)) >= len(judged))[named]
    both = both.where(named)
    items = both.items()
    outcomes = _aligned(both, items, by_people.astype(np.int64))
    size = int(items.max(initial=-1)) + 1
    sides = [tally(items[side], outcomes[side], size) for side in (~by_people, by_people)]
    shared = sides[0].any(1) & sides[1].any(1)
    first, second = (verdicts(side[shared]) for side in sides)
    counts = tally(np.tile(np.arange(len(first)), 2), np.r_[first, second])
    return _agreement(counts, measures.cohen_kappa(first + 1, second + 1), judged, voted)


def agreement_among(votes: Votes) -> Agreement | None:
    """Compare named raters, by Fleiss' kappa. None unless two of them judged the same battle.

    The rank correlations are between the ratings from every other rater and from the rest.
    """
    battles = as_battles(votes).scored()
    if len(battles.raters.names) < 2:
        return None
    battles = battles.where((battles.questions.codes >= 0) & (battles.raters.codes >= 0))
    items, raters = battles.items(), len(battles.raters.names)
    outcomes = _aligned(battles, items, np.ones_like(items))
    ballots, ballot_of = np.unique(items * raters + battles.raters.codes, return_inverse=True)
    counts = tally(ballots // raters, verdicts(tally(ballot_of, outcomes)))
    counts = counts[counts.sum(1) > 1]
    if not len(counts):
        return None
    odd = battles.raters.codes % 2 == 1
    return _agreement(
        counts, measures.fleiss_kappa(counts), battles.where(odd), battles.where(~odd)
    )


def _aligned(battles: Battles, items: Counts, weights: Counts) -> Counts:
    """The outcomes as if each battle were always shown in its usual order, by weight of votes."""
    sides = np.sign(battles.right - battles.left)
    usual = np.where(np.bincount(items, sides * weights) < 0, -1, 1)
    aligned: Counts = battles.outcomes * sides * usual[items]
    return aligned


def _agreement(counts: Counts, kappa: float | None, one: Battles, other: Battles) -> Agreement:
    ratings = point_ratings(one), point_ratings(other)
    systems = [system for system in ratings[0] if system in ratings[1]]
    first, second = (np.array([side[system] for system in systems]) for side in ratings)
    return Agreement(
        battles=len(counts),
        observed=measures.observed_agreement(counts),
        observed_without_ties=measures.observed_agreement(counts[:, ::2]),
        kappa=kappa,
        alpha=measures.krippendorff_alpha(counts),
        systems=len(systems),
        spearman=measures.spearman(first, second),
        kendall=measures.kendall(first, second),
    )
