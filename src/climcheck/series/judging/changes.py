"""A change or a rate that comes with a figure."""

from contextlib import suppress
from dataclasses import dataclass, replace

from climcheck.language.units import MULTIPLE, SHARE
from climcheck.series import wording
from climcheck.series.judging import figures
from climcheck.series.judging.findings import Case, SeriesFinding, dots
from climcheck.series.judging.windows import CLIMATE_YEARS, noise, over, trend_mark, unless_picked
from climcheck.series.questions import ClaimedFigure, Period
from climcheck.series.tracks import TREND_METHOD, Track, UncoveredError
from climcheck.series.trends import Trend, sign
from climcheck.series.wording import Span
from climcheck.verdicts import Verdict

_METHOD = "The difference between the two values, or means"
_SMOOTHED_FROM = 15  # Years. In a shorter window there is no room to average out the weather.
_REFERENCE = (1981, 2010)  # What NSIDC gives a trend as a percentage of
_OTHER_GASES = 0.12  # How far a change in all gases, with land use, may lie from that in fossil CO2


@dataclass(frozen=True, slots=True)
class Move:
    """From one value to another. With a `trend`, they are the ends of its line."""

    start: Span
    end: Span
    before: float
    after: float
    trend: Trend | None = None

    @classmethod
    def between(cls, track: Track, start: Span, end: Span) -> "Move":
        return cls(start, end, track.mean(start), track.mean(end))

    def told(self, track: Track) -> str:
        size = track.amount(abs(self.after - self.before)).replace("%", " percentage points")
        if track.quantity.has_a_zero and self.before > 0:
            ratio = self.after / self.before
            part = wording.percent(abs(ratio - 1)) if ratio < 2 else f"{ratio:,.1f}-fold"
            size += f" ({part})"
        moved = f"{track.what} {'rose' if self.after > self.before else 'fell'} by {size}"
        start, end = wording.span(self.start), wording.span(self.end)
        if self.trend:
            return f"{moved} along the trend for {over(self.trend)}"
        if track.quantity.relative:
            return f"{moved} from {start} to {end}"
        before, after = track.amount(self.before), track.amount(self.after)
        return f"{moved}, from {before} in {start} to {after} in {end}"

    def found(self, track: Track, verdict: Verdict) -> SeriesFinding:
        mark, method = dots(track, "The years compared", self.start, self.end), _METHOD
        if self.trend:
            mark, method = trend_mark(track, self.trend), TREND_METHOD
        return SeriesFinding(
            verdict, track, self.told(track), (self.start[0], self.end[1]), method, [mark]
        )


def moves(case: Case, period: Period) -> list[Move]:
    """The fair ways to give the change over a period, or the whole record, plainest first."""
    track, quantity = case.track, case.track.quantity
    first, last = case.cover(period) if period else (track.first, track.last)
    start, end = (first, first), (last, last)
    if period.start and (period.open or period.end):
        start = (first, max(first, min(period.start[1], last - 1)))
        end = (max(period.end[0], first), last) if period.end else end
    elif (period.recent or first == last) and first > track.first:
        start = (first - 1, first - 1)
    if start == end:
        raise UncoveredError(ends_early=period.open)
    pairs = [(start, end)]
    if period.recent > 1:
        pairs.append(((first, first), end))
    if quantity.counted and start[1] > start[0]:  # "Since the 1990s"
        pairs += [((year, year), end) for year in start]
    is_smoothed = not (quantity.counted or quantity.scale) and last - first >= _SMOOTHED_FROM
    if is_smoothed:
        reach = min(9, (last - first) // 4)
        wide = start if start[1] > start[0] else (first, first + reach)
        pairs.append((wide, end if end[1] > end[0] else (last - reach, last)))
    found = []
    for pair in pairs:
        with suppress(UncoveredError):
            found.append(Move.between(track, *pair))
    if is_smoothed and "deaths" not in quantity.name:  # A few famines would set that line.
        trend = track.trend(first, last)
        found.append(Move((first, first), (last, last), trend.at(first), trend.at(last), trend))
    if not found:
        raise UncoveredError
    return found


def change(case: Case) -> SeriesFinding:
    figure, direction = case.question.figure, case.question.direction
    assert figure
    readings = [(move, size) for move in moves(case, case.period) for size in _sizes(case, move)]
    if not readings:
        raise UncoveredError
    stated = figure if figure.dimension == MULTIPLE else figure.times(direction)
    verdict, chosen = figures.best(stated, [size for _, size in readings])
    move, size = readings[chosen]
    verdict = figures.doubted(verdict, stated, _doubts(case, figure, move, size))
    finding = move.found(case.track, verdict).judged(verdict, figures.fault(verdict, stated, size))
    return unless_picked(case, finding, direction)


def _sizes(case: Case, move: Move) -> list[float]:
    """The move in the figure's terms. A share may have changed by points or by a part of itself."""
    figure, quantity, sizes = case.question.figure, case.track.quantity, []
    assert figure
    if figure.dimension == SHARE and move.before > 0:
        sizes.append(move.after / move.before - 1)
    if figure.dimension == MULTIPLE and min(move.before, move.after) > 0:
        sizes.append((move.after / move.before) ** case.question.direction)
    if figure.dimension == quantity.dimension:
        sizes.append((move.after - move.before) * quantity.size)
    return sizes


def _doubts(case: Case, figure: ClaimedFigure, move: Move, size: float) -> list[float]:
    """The claim may understate, be a few years old, or rest on a dataset that we lack."""
    track = case.track
    is_modest = not case.says("only") and (figure.dimension != MULTIPLE or size > 1)
    doubts = figures.understated(size) if is_modest else []
    ends = [] if track.quantity.counted else figures.around(move.after, noise(track) / 2)
    if case.period.reaches_now:
        ends += track.within((track.last - 3, track.last)).values()
    doubts += [each for end in ends for each in _sizes(case, replace(move, after=end))]
    if figure.dimension == SHARE:
        doubts += figures.around(size, _OTHER_GASES if case.says("any gas") else figures.POINTS)
    return doubts


def rate(case: Case) -> SeriesFinding:
    track, figure = case.track, case.question.figure
    assert figure
    if case.period:
        first, last = case.cover()
        trends = [track.trend(first - (last - first < 2), last)]
    else:
        lengths = (10, 5) if track.quantity.counted else (CLIMATE_YEARS, 10, 20, 47, 55)
        trends = [track.trend(track.last - length + 1, track.last) for length in lengths]
    speeds = [_speed(track, trend, figure) for trend in trends]
    stated = figure.times(case.question.direction)
    verdict, chosen = figures.best(stated, speeds)
    trend, speed = trends[chosen], speeds[chosen]
    spread = abs(speed) * min(trend.margin / (abs(trend.slope) or 1), 0.3)
    verdict = figures.doubted(
        verdict, stated, figures.between(min(speeds) - spread, max(speeds) + spread)
    )
    fact = f"the trend in {track.what} over {over(trend)} is {track.rate(trend)}"
    if not figure.dimension.startswith(track.quantity.dimension):
        years, step = (1, "year") if track.quantity.counted else (10, "decade")
        fact += f", or {wording.percent(years * speed)} a {step}"
    used, marks = (trend.first, trend.last), [trend_mark(track, trend)]
    finding = SeriesFinding(verdict, track, fact, used, TREND_METHOD, marks)
    finding = finding.judged(verdict, figures.fault(verdict, stated, speed))
    return unless_picked(case, finding, sign(trend.slope))


def _speed(track: Track, trend: Trend, figure: ClaimedFigure) -> float:
    if figure.dimension.startswith(track.quantity.dimension):
        return trend.slope * track.quantity.size
    first, last = track.years[trend.first], track.years[trend.last]
    if min(first, last) <= 0:
        raise UncoveredError
    if not track.quantity.counted:
        return trend.slope / track.mean(_REFERENCE)
    return float((last / first) ** (1 / (trend.last - trend.first))) - 1
