"""One rate against another: that of an earlier time, or of another place."""

import math

from climcheck.language.units import SHARE
from climcheck.series.judging import figures
from climcheck.series.judging.findings import FALSE, NEARLY, TRUE, UNCLEAR, Case, SeriesFinding
from climcheck.series.judging.windows import CLIMATE_YEARS, over, trend_mark
from climcheck.series.questions import ClaimedFigure, Period
from climcheck.series.tracks import TREND_METHOD, UncoveredError
from climcheck.series.trends import Trend, sign
from climcheck.series.wording import Span
from climcheck.verdicts import Verdict

Pairs = list[tuple[Trend, Trend]]
_UNDATED_YEARS = 60


def pace(case: Case) -> SeriesFinding:
    question, track, other = case.question, case.track, case.other or case.track
    pairs = [(track.trend(*ours), other.trend(*theirs)) for ours, theirs in _windows(case)]
    direction = question.direction or sign(pairs[0][0].slope)
    if question.figure:
        pairs = [pair for pair in pairs if direction * pair[1].slope > 0]
        verdict, chosen = _by_ratio(pairs, question.figure, question.sense)
    else:
        verdict, chosen = _by_gap(pairs, question.sense * direction)
    ours, theirs = pairs[chosen]
    if verdict in (TRUE, NEARLY) and question.sense >= 0 and direction * ours.slope < 0:
        verdict = FALSE  # It is not going that way at all.
    others = [] if other.what == track.what else [other]
    fact = f"the trend in {track.what} is {track.rate(ours)} over {over(ours)}, "
    fact += f"against {other.rate(theirs)} over {over(theirs)}"
    fact += "".join(f" for {each.short_name(track)}" for each in others)
    marks = [trend_mark(track, ours), trend_mark(other, theirs, "Compared with")]
    used = (min(ours.first, theirs.first), max(ours.last, theirs.last))
    return SeriesFinding(verdict, track, fact, used, TREND_METHOD, marks, others)


def _by_ratio(pairs: Pairs, figure: ClaimedFigure, sense: int) -> tuple[Verdict, int]:
    if not (ratios := [ours.slope / theirs.slope for ours, theirs in pairs]):
        raise UncoveredError
    if figure.dimension == SHARE:
        figure, ratios = figure.times(sense), [ratio - 1 for ratio in ratios]
    elif sense < 0:
        ratios = [1 / ratio if ratio else math.inf for ratio in ratios]
    verdict, chosen = figures.best(figure, ratios)
    # The ratio of two trends is much less certain than either.
    doubts = figures.between(min(ratios) / 1.6, max(ratios) * 1.3)
    return figures.doubted(verdict, figure, doubts), chosen


def _by_gap(pairs: Pairs, claimed: int) -> tuple[Verdict, int]:
    """Each gap is in units of its own 95% margin, and all must have one sign."""
    gaps = [
        claimed * (ours.slope - theirs.slope) / (math.hypot(ours.margin, theirs.margin) or 1e-9)
        for ours, theirs in pairs
    ]
    widest = max(gaps, key=abs)
    verdict = UNCLEAR
    if min(gaps) > 0 and widest > 0.4:
        verdict = TRUE if widest > 1 else NEARLY
    elif max(gaps) < 0 and widest < -0.6:
        verdict = FALSE
    return verdict, gaps.index(widest)


def _windows(case: Case) -> list[tuple[Span, Span]]:
    """The fair pairs of periods to compare."""
    other = case.question.other
    if not other:
        found = _within_itself(case)
    elif other.period == case.period:
        found = [(window, window) for window in _shared(case)]
    else:
        found = _against(case, other.period)
    if not found:
        raise UncoveredError
    return found


def _shared(case: Case) -> list[Span]:
    assert case.other
    if case.period:
        case.cover(track=case.other)
        return [case.cover()]
    first, last = max(case.track.first, case.other.first), min(case.track.last, case.other.last)
    return [(max(first, last - length), last) for length in (45, CLIMATE_YEARS)]


def _against(case: Case, period: Period) -> list[tuple[Span, Span]]:
    (first, last), now = case.cover(period), case.track.last
    theirs = (first - 5, last + 5) if last - first < 4 else (first, last)
    if not period:  # "Faster in the 1990s than now"
        theirs = (now - 10, now)
    if case.period:
        return [(case.cover(), theirs)]
    return [
        ((now - years, now), theirs) for years in (10, 20, CLIMATE_YEARS) if now - years >= last
    ]


def _within_itself(case: Case) -> list[tuple[Span, Span]]:
    """ "Has sped up since 1990" may set the years since against those before, or split them."""
    track, found = case.track, []
    first, last = case.cover(case.period or Period(recent=min(_UNDATED_YEARS, len(track.years))))
    if last - first >= 20:
        middle = (first + last) // 2
        found.append(((middle, last), (first, middle)))
        found += [((last - 10, last), (first, first + 10))] if case.question.figure else []
    if case.period and last - first >= 9 and first - 20 >= track.first:
        found.append(((first, last), (max(track.first, first - 40), first)))
    return found
