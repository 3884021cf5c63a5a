"""Votes as arrays, so that a million of them are quick to work on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress, count, repeat
from typing import Self

import numpy as np

from climcheck.ranking.ranking import Vote
from climcheck.stats.bootstrap import Counts, Floats
from climcheck.stats.graphs import Flags
from climcheck.stats.resampling import numbered

OUTCOMES = {"left": 1, "tie": 0, "right": -1, None: 2}
UNSCORED = OUTCOMES[None]


@dataclass(frozen=True)
class NameIndex:
    """Names in sorted order, and each vote's place among them, which is -1 for no name."""

    names: Sequence[str]
    codes: Counts

    @classmethod
    def of(cls, values: Sequence[str | None]) -> Self:
        names = sorted(filter(None, dict.fromkeys(values)))
        places: dict[str | None, int] = dict(zip(names, count(), strict=False))
        return cls(names, np.fromiter(map(places.get, values, repeat(-1)), np.int64))

    def __getitem__(self, chosen: Counts | Flags) -> "NameIndex":
        return NameIndex(self.names, self.codes[chosen])

    def in_pairs(self) -> "NameIndex":
        return NameIndex(self.names, self.codes.reshape(-1, 2))

    def used(self) -> "NameIndex":
        """Without the names that no vote has."""
        kept = np.bincount(self.codes.ravel() + 1, minlength=len(self.names) + 1)[1:] > 0
        if kept.all():
            return self
        places = np.append(kept.cumsum() - 1, -1)
        return NameIndex(list(compress(self.names, kept)), places[self.codes])

    def joined(self, other: "NameIndex") -> "NameIndex":
        both = NameIndex.of([*self.names, None, *other.names, None])
        own, others = np.split(both.codes, [len(self.names) + 1])
        return NameIndex(both.names, np.concatenate([own[self.codes], others[other.codes]]))


@dataclass(frozen=True)
class Battles:
    """A row for each vote. `systems`, `kinds` and `lengths` have a left and a right column.

    `outcomes` holds values of `OUTCOMES`, and an unknown length is NaN.
    """

    systems: NameIndex
    outcomes: Counts
    questions: NameIndex
    raters: NameIndex
    kinds: NameIndex
    lengths: Floats

    def __len__(self) -> int:
        return len(self.outcomes)

    @property
    def left(self) -> Counts:
        return self.systems.codes[:, 0]

    @property
    def right(self) -> Counts:
        return self.systems.codes[:, 1]

    def where(self, chosen: Flags) -> "Battles":
        if chosen.all():
            return self
        return Battles(
            self.systems[chosen].used(),
            self.outcomes[chosen],
            self.questions[chosen].used(),
            self.raters[chosen].used(),
            self.kinds[chosen].used(),
            self.lengths[chosen],
        )

    def scored(self) -> "Battles":
        """The votes that have a verdict on two different systems."""
        return self.where((self.outcomes != UNSCORED) & (self.left != self.right))

    def joined(self, other: "Battles") -> "Battles":
        return Battles(
            self.systems.joined(other.systems),
            np.concatenate([self.outcomes, other.outcomes]),
            self.questions.joined(other.questions),
            self.raters.joined(other.raters),
            self.kinds.joined(other.kinds),
            np.concatenate([self.lengths, other.lengths]),
        )

    def items(self) -> Counts:
        """A number that the votes on one question and pair of systems share, in either order."""
        size = len(self.systems.names)
        pairs = np.minimum(self.left, self.right) * size + np.maximum(self.left, self.right)
        return numbered((self.questions.codes + 1) * size**2 + pairs)[1]


Votes = Iterable[Vote] | Battles


def as_battles(votes: Votes) -> Battles:
    if isinstance(votes, Battles):
        return votes
    votes = list(votes)
    lengths = [(vote.left_length, vote.right_length) for vote in votes]
    return Battles(
        systems=NameIndex.of([name for v in votes for name in (v.left, v.right)]).in_pairs(),
        outcomes=np.array([OUTCOMES[vote.winner] for vote in votes], np.int64),
        questions=NameIndex.of([vote.question for vote in votes]),
        raters=NameIndex.of([vote.rater for vote in votes]),
        kinds=NameIndex.of(
            [kind for v in votes for kind in (v.left_kind, v.right_kind)]
        ).in_pairs(),
        lengths=np.array(lengths, float).reshape(-1, 2),
    )


def tally(groups: Counts, outcomes: Counts, size: int = 0) -> Counts:
    """Each group's numbers of losses, ties and wins."""
    size = max(size, int(groups.max(initial=-1)) + 1)
    return np.bincount(groups * 3 + outcomes + 1, minlength=size * 3).reshape(-1, 3)


def verdicts(counts: Counts) -> Counts:
    """The commonest outcome in each row of a tally. A win and a tie make a win."""
    losses, ties, wins = counts.T
    return np.where(ties > np.maximum(wins, losses), 0, np.sign(wins - losses))
