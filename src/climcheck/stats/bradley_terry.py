"""The Bradley-Terry model, fitted to counts so that the number of battles does not matter."""

from dataclasses import dataclass

import numpy as np

from climcheck.stats.bootstrap import Counts, Floats
from climcheck.stats.graphs import components

ELO_PER_LOGIT = 400 / np.log(10)

# Keeps the covariate's effect finite where it decides every battle, or only mirrors the systems.
_RIDGE = 0.1
_TOLERANCE = 1e-10
_RESAMPLE_TOLERANCE = 1e-5
_LONGEST_STEP = 1.0
_MOST_STEPS = 500


@dataclass(frozen=True)
class Matches:
    """Each kind of match: two systems, and the first one's lead in a covariate such as length."""

    systems: int
    first: Counts
    second: Counts
    lead: Floats

    def by_system(self, as_first: Floats, as_second: Floats) -> Floats:
        total = np.bincount(self.first, as_first, self.systems)
        return np.asarray(total + np.bincount(self.second, as_second, self.systems), float)

    def parts(self, wins: Floats, losses: Floats) -> Counts:
        """Label the sets of systems in which a chain of wins leads from each to every other."""
        beat = np.zeros((self.systems, self.systems), bool)
        won, lost = wins > 0, losses > 0
        beat[self.first[won], self.second[won]] = True
        beat[self.second[lost], self.first[lost]] = True
        return components(beat)


class BradleyTerry:
    """The fit to the first systems' `wins` and `losses`, in which a tie is half of each.

    `estimate` holds each system's strength in logits, and last the covariate's effect. Systems
    linked by battles form a group, whose strengths have mean 0.
    """

    def __init__(self, matches: Matches, wins: Floats, losses: Floats) -> None:
        self.matches = matches
        self.played = wins + losses
        self.groups = matches.parts(self.played, self.played)
        self.parts = matches.parts(wins, losses)
        self.estimate, self._inverse = self._maximise(
            *self._bridged(wins, losses), np.zeros(matches.systems + 1), None, _TOLERANCE
        )

    def refit(self, wins: Floats, losses: Floats) -> Floats:
        """The estimate for a resample of the same matches."""
        counts = self._bridged(wins, losses)
        return self._maximise(*counts, self.estimate, self._inverse, _RESAMPLE_TOLERANCE)[0]

    def _bridged(self, wins: Floats, losses: Floats) -> tuple[Floats, Floats]:
        """Wins and battles for which a maximum of the likelihood exists.

        A part that never lost to the others, or never won, would drift away for ever. It gets
        one tie, spread over its opponents. Other counts are left exactly as they are.
        """
        parts = self.matches.parts(wins, losses)
        if parts.max() == self.groups.max():
            return wins, wins + losses
        first, second = parts[self.matches.first], parts[self.matches.second]
        across = self.played * (first != second)
        outside = np.bincount(parts, self.matches.by_system(across, across))
        ties = across / np.maximum(np.minimum(outside[first], outside[second]), 1)
        return wins + ties / 2, wins + losses + ties

    def _maximise(
        self, wins: Floats, played: Floats, start: Floats, inverse: Floats | None, tolerance: float
    ) -> tuple[Floats, Floats]:
        """Newton's method, which keeps the inverse curvature for as long as steps shrink fast."""
        matches, point, last = self.matches, start, np.inf
        for _ in range(_MOST_STEPS):
            chances = 0.5 + 0.5 * np.tanh(self._margins(point) / 2)
            surplus = wins - played * chances
            slope = np.append(
                matches.by_system(surplus, -surplus),
                (surplus * matches.lead).sum() - _RIDGE * point[-1],
            )
            if inverse is None or np.abs(step := inverse @ slope).max() > last / 2:
                inverse = self._inverse_curvature(played * chances * (1 - chances))
                step = inverse @ slope
            last = np.abs(step).max()
            if last > _LONGEST_STEP:
                step *= min(1, _LONGEST_STEP / np.abs(self._margins(step)).max(initial=1e-9))
            point = point + step
            if last < tolerance:
                break
        assert inverse is not None
        return point, inverse

    def _margins(self, point: Floats) -> Floats:
        matches = self.matches
        margins: Floats = point[matches.first] - point[matches.second] + point[-1] * matches.lead
        return margins

    def _inverse_curvature(self, weights: Floats) -> Floats:
        matches, size = self.matches, self.matches.systems
        met = np.bincount(matches.first * size + matches.second, weights, size**2).reshape(size, -1)
        met = met + met.T
        leads = weights * matches.lead
        curvature = np.empty((size + 1, size + 1))
        # The last term pins each group's mean, which the battles leave free.
        curvature[:-1, :-1] = np.diag(met.sum(0)) - met + (self.groups[:, None] == self.groups)
        curvature[-1, :-1] = curvature[:-1, -1] = matches.by_system(leads, -leads)
        curvature[-1, -1] = (leads * matches.lead).sum() + _RIDGE
        return np.asarray(np.linalg.inv(curvature), float)
