"""Bradley-Terry strengths from battles, with their bootstrap."""

from collections.abc import Iterator

import numpy as np

from climcheck.stats.bootstrap import Counts, Floats
from climcheck.stats.bradley_terry import BradleyTerry, Matches
from climcheck.stats.graphs import Flags
from climcheck.stats.resampling import numbered, resampled_cells

FEW_BATTLES = 10


class Strengths:
    """The fit to battles between numbered systems, all of which take part.

    An outcome is 1 if `left` won, 0 for a tie and -1 if it lost. `leads` is its lead in a
    covariate, which the strengths then leave out.
    """

    def __init__(
        self, left: Counts, right: Counts, outcomes: Counts, leads: Floats | None = None
    ) -> None:
        systems = int(max(left.max(), right.max())) + 1
        sides = np.sign(right - left)
        keys = np.minimum(left, right) * systems + np.maximum(left, right)
        levels = np.zeros(1)
        if leads is not None:
            levels, steps = np.unique(leads * sides, return_inverse=True)
            keys = keys * len(levels) + steps
        kinds, kind_of = numbered(keys)
        pairs, steps = np.divmod(kinds, len(levels))
        self._matches = Matches(systems, pairs // systems, pairs % systems, levels[steps])
        self._cells = (outcomes * sides + 1) * len(kinds) + kind_of
        counts = np.bincount(self._cells, minlength=3 * len(kinds)).astype(float)
        self.model = BradleyTerry(self._matches, *_wins_and_losses(counts))
        self.battles = self._matches.by_system(self.model.played, self.model.played)
        self.one_sided = _outside_core(self.model.groups, self.model.parts)
        self.provisional = self.one_sided | (self.battles < FEW_BATTLES)

    def resamples(self, clusters: Counts, rounds: int, seed: int) -> Iterator[Floats]:
        """Estimates from battles drawn by cluster. A battle whose cluster is -1 stands alone.

        Each is shifted so that the firmly rated systems keep their mean. Otherwise the doubt
        about one newcomer would widen every interval.
        """
        random = np.random.default_rng(seed)
        groups, size = self.model.groups, 3 * len(self.model.played)
        firm = ~self.provisional
        anchors = firm | (np.bincount(groups, firm)[groups] < 2)
        owners, shares = self._cushions()
        for counts in resampled_cells(self._cells, size, clusters, rounds, random):
            wins, losses = _wins_and_losses(counts)
            if not firm.all():
                extra = random.poisson(1, (2, len(firm)))[:, owners] * shares
                wins, losses = wins + extra[0], losses + extra[1]
            estimate = self.model.refit(wins, losses)
            drift = np.bincount(groups, (estimate - self.model.estimate)[:-1] * anchors)
            estimate[:-1] -= (drift / np.bincount(groups, anchors))[groups]
            yield estimate

    def _cushions(self) -> tuple[Counts, Floats]:
        """For each match, its less certain system, and its share of that one's battles if few.

        Resamples of three wins hold only wins, which would look like certainty. So a provisional
        system also draws from one made-up win and one made-up loss, spread by these shares.
        """
        first, second = self._matches.first, self._matches.second
        support = np.where(self.provisional, self.battles, np.inf)
        owners = np.where(support[first] <= support[second], first, second)
        return owners, self.model.played / support[owners]


def _wins_and_losses(counts: Floats) -> tuple[Floats, Floats]:
    losses, ties, wins = counts.reshape(3, -1)
    return wins + ties / 2, losses + ties / 2


def _outside_core(groups: Counts, parts: Counts) -> Flags:
    """The systems outside their group's largest part. Parts of equal size are all outside."""
    sizes = np.bincount(parts)[parts]
    rivals = (groups[:, None] == groups) & (parts[:, None] != parts)
    outside: Flags = (rivals & (sizes >= sizes[:, None])).any(1)
    return outside
