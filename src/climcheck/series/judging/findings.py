"""What a test is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from climcheck.records import Mark
from climcheck.series.catalogue import WORLD
from climcheck.series.finder import SeriesFinder
from climcheck.series.questions import Period, SeriesQuestion
from climcheck.series.reading.times import BEGINNING
from climcheck.series.tracks import Track, UncoveredError, rounded
from climcheck.series.wording import Span
from climcheck.verdicts import Verdict

TRUE, NEARLY, FALSE = Verdict.ACCURATE, Verdict.MOSTLY_ACCURATE, Verdict.INACCURATE
UNCLEAR = Verdict.NOT_ENOUGH_INFORMATION
# From the kindest to the claim to the least kind
KINDNESS = (TRUE, NEARLY, Verdict.LACKS_CONTEXT, UNCLEAR, Verdict.MISLEADING, FALSE)
_MOST_MISSING = 0.1
_LEVELLING = 0.015


@dataclass(frozen=True, slots=True)
class SeriesFinding:
    """`fact` says what was measured, and `remark` what that makes of the claim.

    A `lasting` finding cannot be changed by years that the series does not have yet.
    """

    verdict: Verdict
    track: Track
    fact: str
    used: Span
    method: str
    marks: Sequence[Mark] = ()
    others: Sequence[Track] = ()
    remark: str = ""
    lasting: bool = False

    @property
    def holds(self) -> bool:
        return self.verdict in (TRUE, NEARLY)

    def judged(self, verdict: Verdict, remark: str = "") -> "SeriesFinding":
        return replace(self, verdict=verdict, remark=remark)

    def negated(self) -> "SeriesFinding":
        return self.judged({TRUE: FALSE, FALSE: TRUE}.get(self.verdict, UNCLEAR))


@dataclass(frozen=True, slots=True)
class Case:
    """A question, put to one dataset."""

    question: SeriesQuestion
    track: Track
    other: Track | None
    finder: SeriesFinder

    def says(self, *shades: str) -> bool:
        return not self.question.shades.isdisjoint(shades)

    @property
    def period(self) -> Period:
        return self.question.subject.period

    @property
    def lag(self) -> int:
        """Whole years that have ended since the last one measured."""
        return self.finder.as_of.year - 1 - self.track.last

    @property
    def may_have_turned(self) -> bool:
        """Whether a country's tally had all but levelled off, in a series that is a year behind."""
        years, last = self.track.years, self.track.last
        is_level = abs(years[last] - years.get(last - 1, 0)) < _LEVELLING * years[last]
        return is_level and self.lag > 0 and self.track.place != WORLD

    def cover(self, period: Period | None = None, track: Track | None = None) -> Span:
        """The first and last year of a period, which the track must very nearly cover."""
        period, track = self.period if period is None else period, track or self.track
        start = period.start or (track.last - max(period.recent - 1, 0),) * 2
        start = (track.first, track.first) if start == BEGINNING else start
        first, last = start[0], track.last if period.reaches_now else (period.end or start)[1]
        if first < self.finder.as_of.year <= last and not period.end:
            last = track.last  # "The 2020s" so far
        slack = _MOST_MISSING * (last - first)
        if first > track.last or last > track.last + slack:
            raise UncoveredError(ends_early=True)
        # A record from 1983 serves for "the 1980s", and one from 1850 for "since the 1800s".
        latest_start = start[1] if period.open else (start[0] + start[1]) / 2
        if track.first > max(first + slack, latest_start):
            raise UncoveredError
        return max(first, track.first), min(last, track.last)


def banded(miss: float, accurate: float, nearly: float, unclear: float) -> Verdict:
    """The verdict for a miss, given the largest that each verdict allows."""
    bands = ((TRUE, accurate), (NEARLY, nearly), (UNCLEAR, unclear))
    return next((verdict for verdict, limit in bands if miss <= limit), FALSE)


def dots(track: Track, label: str, *spans: Span) -> Mark:
    points = {year: rounded(value) for span in spans for year, value in track.within(span).items()}
    return Mark(kind="points", label=label, points=tuple(sorted(points.items())))


def level_mark(track: Track, label: str, value: float) -> Mark:
    ends = (track.points()[0][0], track.last)
    return Mark(kind="figure", label=label, points=tuple((end, rounded(value)) for end in ends))
