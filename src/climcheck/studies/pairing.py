"""Which pairs of answers want raters, and which of them a person should be given next."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from climcheck.bench.judging.panel import majority
from climcheck.ranking.ranking import Winner
from climcheck.studies.store import StudyView
from climcheck.studies.study import (
    Ballot,
    Contribution,
    Purpose,
    Sample,
    StudyQuestion,
    now,
)

VALIDATORS = 3
HOLD = timedelta(minutes=30)  # After this, a pair that was not voted on may go to someone else.


@dataclass(frozen=True)
class Slot:
    """A pair, with the ballots that were given out for it. There are never more than `wanted`."""

    purpose: Purpose
    question_id: str
    systems: tuple[str, str]
    wanted: int
    barred: frozenset[str | None]
    ballots: Sequence[Ballot]
    sample: Sample | None = None

    @property
    def votes(self) -> list[Ballot]:
        return [each for each in self.ballots if each.winner]

    @property
    def live(self) -> list[Ballot]:
        return [each for each in self.ballots if each.winner or now() - each.held_at < HOLD]

    @property
    def is_full(self) -> bool:
        return len(self.votes) >= self.wanted

    @property
    def verdict(self) -> Winner | None:
        """The raters' majority, once all have voted."""
        found = [winner for each in self.votes if (winner := each.winner_from(self.systems[0]))]
        return majority(found, "tie") if self.is_full else None

    def may_yet_vote(self, members: set[str]) -> set[str]:
        return members - self.barred - {each.member for each in self.votes}

    def lacks(self, members: set[str]) -> int:
        """How many raters it would still want if all of these voted who may."""
        return max(self.wanted - len(self.votes) - len(self.may_yet_vote(members)), 0)

    def suits(self, member: str) -> bool:
        has_seen = any(each.member == member for each in self.ballots)
        return len(self.live) < self.wanted and member not in self.barred and not has_seen


def planned_pairs(count: int) -> list[tuple[int, int]]:
    """Each answer meets the two before and after it on a ring: up to five, that is every pair."""
    ends = (sorted((at, (at + step) % count)) for step in (1, 2) for at in range(count))
    return list(dict.fromkeys((low, high) for low, high in ends if low != high))


def comparisons(view: StudyView, question_id: str) -> list[Slot]:
    answers = view.all(Contribution, question_id)
    ballots = [each for each in view.all(Ballot, question_id) if each.purpose == "compare"]
    slots = []
    for first, second in planned_pairs(len(answers)):
        systems = (answers[first].system, answers[second].system)
        authors = frozenset((answers[first].author, answers[second].author))
        own = [each for each in ballots if {each.left, each.right} == set(systems)]
        slots.append(Slot("compare", question_id, systems, view.study.raters, authors, own))
    return slots


def validations(view: StudyView) -> list[tuple[Slot, Slot | None]]:
    """Each sampled battle that the judge has a verdict on, with its settling if raters disagree."""
    given: dict[tuple[str | None, Purpose], list[Ballot]] = {}
    samples = [each for each in view.all(Sample) if each.winner]
    for question_id in {each.question_id for each in samples}:
        for ballot in view.all(Ballot, question_id):
            given.setdefault((ballot.sample, ballot.purpose), []).append(ballot)

    def slot(sample: Sample, purpose: Purpose, wanted: int, raters: Iterable[str] = ()) -> Slot:
        ballots, barred = given.get((sample.id, purpose), []), frozenset((*sample.authors, *raters))
        systems = (sample.left, sample.right)
        return Slot(purpose, sample.question_id, systems, wanted, barred, ballots, sample)

    scientists = view.scientists()
    found = []
    for sample in samples:
        rated = slot(sample, "validate", VALIDATORS)
        raters = {each.member for each in rated.votes}
        # A small study may have no Scientist who is new to the pair. One who rated it then settles.
        has_outsider = scientists.difference(raters, sample.authors)
        settling = slot(sample, "settle", 1, raters if has_outsider else ())
        found.append((rated, settling if rated.verdict not in (None, sample.winner) else None))
    return found


def slots_for(view: StudyView) -> Iterator[Slot]:
    """Best first. The owner sees who wrote what, and so settles but never votes."""
    if view.me is None:
        return
    me, sampled = view.me.id, validations(view)
    if view.is_scientist:
        yield from (settling for _, settling in sampled if settling and settling.suits(me))
    if view.is_owner:
        return
    yield from (rated for rated, _ in sampled if rated.suits(me))
    for question in view.all(StudyQuestion):
        if question.phase == "compare":
            slots = comparisons(view, question.id)
            group = groups(slots, [each for each in slots if each.live])
            yield from sorted(
                (each for each in slots if each.suits(me)),
                key=lambda each: (len({group[name] for name in each.systems}) == 1, len(each.live)),
            )


def are_linked(slots: Sequence[Slot]) -> bool:
    """Whether the votes join every answer to the others, so that they can be ranked."""
    return len(set(groups(slots, [each for each in slots if each.votes]).values())) <= 1


def groups(slots: Sequence[Slot], edges: Iterable[Slot]) -> dict[str, str]:
    """For each answer, one that stands for all that the edges join it to."""
    group = {name: name for slot in slots for name in slot.systems}
    for edge in edges:
        kept, merged = (group[name] for name in edge.systems)
        group = {name: kept if old == merged else old for name, old in group.items()}
    return group
