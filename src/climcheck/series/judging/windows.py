"""Trends as evidence: their direction, their plots, and windows that were picked."""

from dataclasses import replace
from itertools import pairwise
from statistics import fmean

from climcheck.records import Mark
from climcheck.series import wording
from climcheck.series.judging.findings import NEARLY, Case, SeriesFinding
from climcheck.series.tracks import Track
from climcheck.series.trends import Trend, fit_trend, sign
from climcheck.verdicts import Verdict

CLIMATE_YEARS = 30  # The usual length over which weather averages out
_FULLER_YEARS = 46  # Back to about the start of the satellite records
_SHORT_YEARS = 25
_PLAIN_STEPS = 4
_PICKED = "That holds for these years, but from most other start years the trend runs the other way"


def noise(track: Track) -> float:
    """The deviation of the steps from one year to the next."""
    values = list(track.years.values())[-_FULLER_YEARS:]
    steps = [after - before for before, after in pairwise(values)] or [0.0]
    usual = fmean(steps)
    return float(fmean([(step - usual) ** 2 for step in steps]) ** 0.5)


def tie(track: Track, value: float) -> float:
    """Values this near to each other could change places with the next revision."""
    return 0.02 * abs(value) if track.quantity.counted else 0.2 * noise(track)


def direction_of(track: Track, trend: Trend) -> int:
    """A smooth rise that speeds up fits a line badly, but is no less plain for that."""
    if trend.sign or track.quantity.cycle:
        return trend.sign
    change = track.years[trend.last] - track.years[trend.first]
    is_plain = abs(change) > _PLAIN_STEPS * noise(track) and sign(change) == sign(trend.slope)
    return sign(change) if is_plain else 0


def fuller_trend(track: Track) -> Trend | None:
    return fit_trend(track.years, track.last - _FULLER_YEARS, track.last)


def over(trend: Trend) -> str:
    return wording.span((trend.first, trend.last))


def trend_mark(track: Track, trend: Trend, label: str = "") -> Mark:
    """With no label, it is the trend over the claim's own window."""
    text = f"{label or 'Trend'}, {over(trend)}"
    return Mark(kind="trend" if label else "window", label=text, points=track.line(trend))


def with_fuller(finding: SeriesFinding, fuller: Trend) -> SeriesFinding:
    track = finding.track
    fact = f"{finding.fact}. Over {over(fuller)} the trend is {track.rate(fuller)}"
    marks = (*finding.marks, trend_mark(track, fuller, "Longer trend"))
    return replace(finding, fact=fact, marks=marks)


def is_picked(track: Track, direction: int, first: int, last: int) -> bool:
    """Whether a short window goes one way, and the trend from most other start years the other."""
    if last - first >= _SHORT_YEARS or last < track.last - _FULLER_YEARS:
        return False
    reach, most = (_SHORT_YEARS, 0.75) if track.quantity.counted else (_FULLER_YEARS, 0.5)
    starts = range(max(track.first, track.last - reach), track.last - 9)
    trends = [trend for start in starts if (trend := fit_trend(track.years, start, track.last))]
    against = sum(direction_of(track, trend) == -direction for trend in trends)
    return against > most * len(trends)


def unless_picked(
    case: Case, finding: SeriesFinding, direction: int, *, sweeping: bool = False
) -> SeriesFinding:
    """A true claim is weighed again if its window was picked.

    It misleads if it makes a `sweeping` statement that runs to the present. Otherwise it lacks
    context or, where it only sets two named years side by side, needs the longer trend beside it.
    """
    track, (first, last) = finding.track, finding.used
    is_dated, is_a_tally = not case.period.reaches_now, track.quantity.counted
    if not finding.holds or case.says("not") or (is_dated and is_a_tally):
        return finding
    if not (fuller := fuller_trend(track)) or not is_picked(track, direction, first, last):
        return finding
    verdict = Verdict.LACKS_CONTEXT
    if is_dated and (last - first < 2 or not sweeping):
        verdict = NEARLY
    elif not is_dated and not is_a_tally and (sweeping or case.says("recover")):
        verdict = Verdict.MISLEADING
    return with_fuller(finding, fuller).judged(verdict, _PICKED)
