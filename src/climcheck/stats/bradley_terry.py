"""The Bradley-Terry model, fitted to counts so that the number of battles does not matter."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from climcheck.stats.bootstrap import Counts, Floats
from climcheck.stats.graphs import components

ELO_PER_LOGIT = 400 / np.log(10)

# Keeps the covariate's effect finite where it decides every battle, or only mirrors the systems.
_RIDGE = 0.1
_TOLERANCE = 1e-10
_RESAMPLE_TOLERANCE = 1e-5
# A Newton step that moves no margin further than this always raises the likelihood.
_LONGEST_STEP = 1.5
_MOST_STEPS = 500
_SOLVED = 1e-4
_ROUNDING_ERROR = 1e-26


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
        start = np.zeros(matches.systems + 1)
        self.estimate = self._maximise(*self._bridged(wins, losses), start, None, _TOLERANCE)

    def refit(self, wins: Floats, losses: Floats) -> Floats:
        """The estimate for a resample of the same matches."""
        counts = self._bridged(wins, losses)
        return self._maximise(*counts, self.estimate, self._inverse_curvature, _RESAMPLE_TOLERANCE)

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
        self, wins: Floats, played: Floats, point: Floats, inverse: Floats | None, tolerance: float
    ) -> Floats:
        """Newton's method. A nearby fit's `inverse` curvature serves while steps shrink fast."""
        last = np.inf
        for _ in range(_MOST_STEPS):
            chances = self._chances(point)
            slope = self._gathered(wins - played * chances)
            slope[-1] -= _RIDGE * point[-1]
            # Unlike `@`, einsum starts no threads, which stall on a busy machine.
            step = None if inverse is None else np.einsum("ij,j", inverse, slope)
            if step is None or np.abs(step).max() > min(last / 2, _LONGEST_STEP):
                inverse, step = None, self._solve(played * chances * (1 - chances), slope)
                step /= max(1, np.abs(self._margins(step)).max() / _LONGEST_STEP)
            point, last = point + step, np.abs(step).max()
            if last < tolerance:
                break
        return point

    def _solve(self, weights: Floats, slope: Floats) -> Floats:
        """The Newton step by conjugate gradients, whose cost grows only with the matches."""
        diagonal = np.append(
            self.matches.by_system(weights, weights) + 1e-9,
            (weights * self.matches.lead**2).sum() + _RIDGE,
        )
        step, rest, direction = np.zeros_like(slope), slope, slope / diagonal
        error = rest @ direction
        enough = max(error * _SOLVED, _ROUNDING_ERROR * diagonal.sum())
        for _ in range(2 * len(slope)):
            if error <= enough:
                break
            bent = self._gathered(weights * self._margins(direction))
            bent[-1] += _RIDGE * direction[-1]
            length = error / (direction @ bent)
            step, rest = step + length * direction, rest - length * bent
            error, before = rest @ (rest / diagonal), error
            direction = rest / diagonal + error / before * direction
        step[:-1] -= (np.bincount(self.groups, step[:-1]) / np.bincount(self.groups))[self.groups]
        return step

    def _chances(self, point: Floats) -> Floats:
        return 0.5 + 0.5 * np.tanh(self._margins(point) / 2)

    def _margins(self, point: Floats) -> Floats:
        matches = self.matches
        margins: Floats = point[matches.first] - point[matches.second] + point[-1] * matches.lead
        return margins

    def _gathered(self, values: Floats) -> Floats:
        """The transpose of `_margins`: from a value for each match to one for each parameter."""
        by_system = self.matches.by_system(values, -values)
        return np.append(by_system, (values * self.matches.lead).sum())

    @cached_property
    def _inverse_curvature(self) -> Floats:
        matches, size = self.matches, self.matches.systems
        chances = self._chances(self.estimate)
        weights = self.played * chances * (1 - chances)
        met = np.bincount(matches.first * size + matches.second, weights, size**2).reshape(size, -1)
        met = met + met.T
        curvature = np.empty((size + 1, size + 1))
        # The last term pins each group's mean, which the battles leave free.
        curvature[:-1, :-1] = np.diag(met.sum(0)) - met + (self.groups[:, None] == self.groups)
        curvature[-1] = curvature[:, -1] = self._gathered(weights * matches.lead)
        curvature[-1, -1] += _RIDGE
        return np.asarray(np.linalg.inv(curvature), float)
