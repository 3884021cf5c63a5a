"""Whether raters favour the first answer, the longer one, or their own."""

from collections.abc import Collection, Iterator, Mapping

import numpy as np

from climcheck.ranking.battles import Battles, Votes, as_battles, tally, verdicts
from climcheck.ranking.ranking import Biases, SelfPreference
from climcheck.stats.bootstrap import Counts, Share, estimate, resampled, share
from climcheck.stats.resampling import numbered


def measure_biases(
    votes: Votes, others: Votes = (), own_systems: Mapping[str, Collection[str]] | None = None
) -> Biases:
    """The biases in `votes`, which should hold each order of a battle as a vote of its own.

    Self-preference is measured against the other raters in `votes`, and any in `others`.
    `own_systems` gives each rater's systems; by default, those that bear its name.
    """
    battles = as_battles(votes).scored()
    longer = np.sign(np.nan_to_num(battles.lengths[:, 0] - battles.lengths[:, 1])).astype(np.int64)
    if own_systems is None:
        own_systems = _namesakes(battles)
    return Biases(
        first_wins=_wins(battles.outcomes),
        order_consistency=_order_consistency(battles),
        longer_wins=_wins(battles.outcomes * longer),
        self_preference=tuple(_self_preferences(battles, as_battles(others).scored(), own_systems)),
    )


def _wins(outcomes: Counts) -> Share | None:
    decided = int(np.count_nonzero(outcomes))
    return share(int((outcomes > 0).sum()), decided) if decided else None


def _order_consistency(battles: Battles) -> Share | None:
    battles = battles.where(battles.questions.codes >= 0)
    raters = len(battles.raters.names) + 1
    ballots, ballot_of = numbered(battles.items() * raters + battles.raters.codes + 1)
    forward, backward = (
        tally(ballot_of[order], battles.outcomes[order], len(ballots))
        for order in (battles.left < battles.right, battles.left > battles.right)
    )
    twice = forward.any(1) & backward.any(1)
    kept = verdicts(forward[twice]) == -verdicts(backward[twice])
    return share(int(kept.sum()), len(kept)) if len(kept) else None


def _namesakes(battles: Battles) -> dict[str, list[str]]:
    """A provider's prefix, as in "openai/gpt-5", is not part of the name."""

    def plain(name: str) -> str:
        return name.rpartition("/")[2].casefold()

    systems: dict[str, list[str]] = {}
    for system in battles.systems.names:
        systems.setdefault(plain(system), []).append(system)
    return {name: systems[plain(name)] for name in battles.raters.names if plain(name) in systems}


def _self_preferences(
    battles: Battles, others: Battles, own_systems: Mapping[str, Collection[str]]
) -> Iterator[SelfPreference]:
    if not own_systems:
        return
    both = battles.joined(others)
    both = both.where(both.questions.codes >= 0)
    items = both.items()
    for rater in sorted({*own_systems} & {*both.raters.names}):
        is_own = both.raters.codes == both.raters.names.index(rater)
        for system in sorted({*own_systems[rater]} & {*both.systems.names}):
            seats = both.systems.codes == both.systems.names.index(system)
            outcomes = np.where(seats[:, 0], both.outcomes, -both.outcomes)
            sides = [
                tally(items[chosen], outcomes[chosen], int(items.max()) + 1)
                for chosen in (seats.any(1) & is_own, seats.any(1) & ~is_own)
            ]
            shared = sides[0].any(1) & sides[1].any(1)
            if shared.any():
                own, rest = (side[shared] @ [0, 0.5, 1] / side[shared].sum(1) for side in sides)
                gaps, counts = np.unique(own - rest, return_counts=True)
                yield SelfPreference(
                    rater=rater,
                    system=system,
                    battles=len(own),
                    own_rate=own.mean(),
                    others_rate=rest.mean(),
                    excess=estimate(resampled(counts) @ gaps / len(own)),
                )
