"""Rates systems from votes."""

from collections.abc import Iterator, Sequence

import numpy as np

from climcheck.errors import InputError
from climcheck.progress import Progress, no_progress
from climcheck.ranking.battles import UNSCORED, Battles, Votes, as_battles, tally
from climcheck.ranking.caveats import about_systems, about_votes
from climcheck.ranking.ranking import Pair, Ranking, Rating, Resample
from climcheck.stats.bootstrap import Counts, Floats, estimate
from climcheck.stats.bradley_terry import ELO_PER_LOGIT
from climcheck.stats.strengths import Strengths

MEAN_RATING = 1000
MAX_SYSTEMS = 1000
MAX_ROUNDS = 100_000
ALL_PAIRS_UP_TO = 200

_LEAD_AT_TWICE_THE_LENGTH = 1 / 3
# Far below any real difference, and above the error of a fit.
_DECIMALS = 6
_SMALLEST_DIFFERENCE = 0.01


def rank_votes(
    votes: Votes,
    *,
    rounds: int = 1000,
    seed: int = 0,
    resample: Resample | None = None,
    control_length: bool = False,
    progress: Progress = no_progress,
) -> Ranking:
    """Ratings and paired differences. By default, questions are resampled if there are several.

    Raises `InputError` if no vote is scored.
    """
    _check_options(rounds, seed, resample)
    given = as_battles(votes)
    battles = given.scored()
    if not battles:
        raise InputError("No vote has a verdict on two different systems, so nothing can be rated.")
    resample = _unit(battles, resample)
    leads = _length_leads(battles) if control_length else None

    # Numbering the systems by strength keeps their names from steering the random draws.
    order = _best_first(_fit(battles, leads))
    names = [battles.systems.names[system] for system in order]
    left, right = np.argsort(order)[battles.systems.codes].T
    fit = Strengths(left, right, battles.outcomes, leads)
    clusters = battles.questions.codes if resample == "questions" else np.full(len(battles), -1)
    draws = [fit.model.estimate]
    with progress("Resampling", rounds) as advance:
        for draw in fit.resamples(clusters, rounds, seed):
            draws.append(draw)
            advance(1)
    elo = np.round(np.array(draws).T * ELO_PER_LOGIT, _DECIMALS)

    size = len(names)
    records = tally(left * size + right, battles.outcomes, size**2).reshape(size, size, 3)
    records = records + records.transpose(1, 0, 2)[..., ::-1]
    pairs, ranks = _compare(names, elo[:-1], fit.model.groups, records)
    ratings = tuple(_ratings(names, elo[:-1], fit, records.sum(1), ranks))
    return Ranking(
        ratings=ratings,
        pairs=pairs,
        battles=len(battles),
        unscored=int((given.outcomes == UNSCORED).sum()),
        resampled=resample,
        rounds=rounds,
        seed=seed,
        length_effect=estimate(elo[-1] * _LEAD_AT_TWICE_THE_LENGTH) if control_length else None,
        notes=(*about_votes(given, battles, resample, rounds), *about_systems(ratings, fit)),
    )


def point_ratings(votes: Votes) -> dict[str, float]:
    """Each system's rating, with no interval."""
    battles = as_battles(votes).scored()
    if not battles:
        return {}
    elo = np.round(_fit(battles, None).model.estimate[:-1] * ELO_PER_LOGIT, _DECIMALS)
    return dict(zip(battles.systems.names, (elo + MEAN_RATING).tolist(), strict=True))


def _check_options(rounds: int, seed: int, resample: Resample | None) -> None:
    if not isinstance(rounds, int | np.integer) or not 1 <= rounds <= MAX_ROUNDS:
        raise InputError(f"The number of rounds must be from 1 to {MAX_ROUNDS:,}, not {rounds!r}.")
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise InputError(f"The seed must be a whole number from 0 up, not {seed!r}.")
    if resample not in (None, "questions", "battles"):
        raise InputError(f"Resample questions or battles, not {resample!r}.")


def _unit(battles: Battles, asked: Resample | None) -> Resample:
    several = len(battles.questions.names) > 1
    if asked == "questions" and not several:
        raise InputError("To resample questions, the votes must name two or more in question_id.")
    return asked or ("questions" if several else "battles")


def _length_leads(battles: Battles) -> Floats:
    if missing := int(np.isnan(battles.lengths).any(1).sum()):
        raise InputError(
            "To control for length, every vote needs length_a and length_b (or left_length and "
            f"right_length). They are missing from {missing:,} of {len(battles):,}."
        )
    left, right = battles.lengths.T
    leads: Floats = (left - right) / np.where(left + right > 0, left + right, 1)
    return leads


def _fit(battles: Battles, leads: Floats | None) -> Strengths:
    if (systems := len(battles.systems.names)) > MAX_SYSTEMS:
        raise InputError(f"The votes name {systems:,} systems, and the limit is {MAX_SYSTEMS:,}.")
    return Strengths(battles.left, battles.right, battles.outcomes, leads)


def _best_first(fit: Strengths) -> Counts:
    """The systems by strength, with the group that has most battles first."""
    groups, strengths = fit.model.groups, np.round(fit.model.estimate[:-1], _DECIMALS)
    return np.lexsort((-fit.battles, -strengths, groups, -np.bincount(groups, fit.battles)[groups]))


def _intervals(draws: Floats) -> Floats:
    """The value, low and high of each row, which holds an estimate and then its resamples."""
    value = draws[:, 0]
    low, high = np.percentile(draws[:, 1:], [2.5, 97.5], axis=1)
    return np.column_stack([value, np.minimum(low, value), np.maximum(high, value)]).round(
        _DECIMALS
    )


def _compare(
    names: Sequence[str], elo: Floats, groups: Counts, records: Counts
) -> tuple[tuple[Pair, ...], list[int]]:
    """The pairs within each group, and each system's rank."""
    pairs, ranks = [], [1] * len(names)
    for system, name in enumerate(names):
        below = np.flatnonzero(groups[system + 1 :] == groups[system]) + system + 1
        intervals = _intervals(elo[system] - elo[below]).tolist()
        for other, (value, low, high), (losses, ties, wins) in zip(
            below.tolist(), intervals, records[system, below].tolist(), strict=True
        ):
            differs = low > _SMALLEST_DIFFERENCE
            ranks[other] += differs
            if len(names) <= ALL_PAIRS_UP_TO or other == system + 1 or losses + ties + wins:
                pairs.append(
                    Pair(
                        system=name,
                        other=names[other],
                        difference=value,
                        low=low,
                        high=high,
                        differs=differs,
                        wins=wins,
                        ties=ties,
                        losses=losses,
                    )
                )
    return tuple(pairs), ranks


def _ratings(
    names: Sequence[str], elo: Floats, fit: Strengths, records: Counts, ranks: Sequence[int]
) -> Iterator[Rating]:
    for system, (value, low, high) in enumerate(_intervals(elo + MEAN_RATING).tolist()):
        losses, ties, wins = records[system].tolist()
        yield Rating(
            system=names[system],
            rating=value,
            low=low,
            high=high,
            rank=ranks[system],
            wins=wins,
            ties=ties,
            losses=losses,
            group=int(fit.model.groups[system]) + 1,
            provisional=bool(fit.provisional[system]),
        )
