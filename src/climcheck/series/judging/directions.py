"""Which way a series goes."""

from dataclasses import replace

from climcheck.series.judging.changes import Move, moves
from climcheck.series.judging.findings import (
    FALSE,
    NEARLY,
    TRUE,
    UNCLEAR,
    Case,
    SeriesFinding,
    banded,
)
from climcheck.series.judging.windows import (
    CLIMATE_YEARS,
    direction_of,
    fuller_trend,
    noise,
    over,
    trend_mark,
    unless_picked,
    with_fuller,
)
from climcheck.series.questions import Period
from climcheck.series.tracks import TREND_METHOD, UncoveredError
from climcheck.series.trends import FEWEST_YEARS, Trend, fit_trend, sign
from climcheck.verdicts import Verdict

# For a tally, as parts of its first value: too small to call, about flat, and large
_SMALL, _FLAT, _LARGE = 0.02, 0.06, 0.15
_RECENT_YEARS = 15
_OTHER_WAY = "It has gone the other way"
_NOT_NO_TREND = "A trend that is not significant over a short window is not the same as no trend"


def trend(case: Case) -> SeriesFinding:
    track, is_dated = case.track, case.period or case.says("record")
    if track.quantity.counted:
        return _tally(case)
    first = track.first if case.says("record") else track.last - CLIMATE_YEARS + 1
    first, last = case.cover() if case.period else (first, track.last)
    if last - first < 2 * track.quantity.cycle:
        raise UncoveredError
    if last - first + 1 < FEWEST_YEARS:
        return _step(case)
    own = track.trend(first, last)
    fact = f"the trend in {track.what} over {over(own)} is {track.rate(own)}"
    if direction_of(track, own) != own.sign:
        fact = Move.between(track, (own.first,) * 2, (own.last,) * 2).told(track)
    used, marks = (own.first, own.last), [trend_mark(track, own)]
    finding = SeriesFinding(UNCLEAR, track, fact, used, TREND_METHOD, marks)
    # Over a short window, the longer trend tells what the swings hide.
    fuller = fuller_trend(track) or own
    is_short = own.length < CLIMATE_YEARS and own.last > fuller.first
    judge = _denied if case.says("not") else _asserted
    finding = judge(case, finding, own, fuller if is_short else own)
    return finding if is_dated or track.quantity.cycle else _lately(case, finding, own)


def _asserted(case: Case, finding: SeriesFinding, own: Trend, fuller: Trend) -> SeriesFinding:
    track, claimed = case.track, case.question.direction
    shown, longer = direction_of(track, own), direction_of(track, fuller)
    leanings = {sign(own.slope), sign(track.years[own.last] - track.years[own.first])}
    if shown == claimed:
        return unless_picked(case, finding.judged(TRUE), claimed, sweeping=True)
    if shown:
        return finding.judged(FALSE, _OTHER_WAY)
    if longer == -claimed and claimed in leanings:
        picked = unless_picked(case, finding.judged(NEARLY), claimed, sweeping=True)
        return finding if picked.holds else picked
    if longer == -claimed:
        return with_fuller(finding, fuller).judged(FALSE, _OTHER_WAY)
    if {longer} == leanings == {claimed} and not case.says("significant"):
        remark = "These years are too few to be sure of by themselves, but the longer trend agrees"
        return with_fuller(finding, fuller).judged(NEARLY, remark)
    least = own.margin / (4 if case.says("much", "significant", "evenly") else -4)
    if own.length >= CLIMATE_YEARS and claimed * own.slope < least:
        return finding.judged(FALSE, "The record shows no such trend")
    return finding.judged(UNCLEAR, "The trend is too small, beside the yearly swings, to tell")


def _denied(case: Case, finding: SeriesFinding, own: Trend, fuller: Trend) -> SeriesFinding:
    """ "No warming", "has stopped" or "is stable"."""
    track, denied = case.track, case.question.direction
    shown, longer = direction_of(track, own), direction_of(track, fuller)
    if shown and denied in (0, shown):
        return finding.judged(FALSE, "There is a clear trend")
    if longer and denied in (0, longer):
        is_flat = longer * own.slope < 0.4 * abs(fuller.slope)
        is_past = not case.period.reaches_now
        verdict = Verdict.MISLEADING if is_flat or is_past else FALSE
        if case.says("significant") or (is_flat and (is_past or case.question.subject.season)):
            verdict = Verdict.LACKS_CONTEXT
        remark = "That holds only from a picked start year" if is_flat else _NOT_NO_TREND
        return with_fuller(finding, fuller).judged(verdict, remark)
    if shown or case.says("significant"):
        return finding.judged(TRUE)
    leans = denied in (0, sign(own.slope)) and abs(own.slope) > own.margin / 2
    if leans or own.length < CLIMATE_YEARS:
        return finding.judged(UNCLEAR, _NOT_NO_TREND)
    return finding.judged(NEARLY, "No trend stands out, though a small one cannot be ruled out")


def _lately(case: Case, finding: SeriesFinding, own: Trend) -> SeriesFinding:
    """An undated claim is about the present too, which may have left the 30-year trend."""
    track, direction = case.track, case.question.direction
    recent = fit_trend(track.years, track.last - _RECENT_YEARS + 1, track.last) or own
    shown, usual = direction_of(track, recent), direction_of(track, own)
    if shown in (0, usual):
        return finding
    fact = f"{finding.fact}, and over {over(recent)} it is {track.rate(recent)}"
    finding = replace(
        finding, fact=fact, marks=[*finding.marks, trend_mark(track, recent, "Lately")]
    )
    if usual or sign(own.slope) != shown:
        return finding.judged(UNCLEAR, "It depends on the period")
    return finding.judged(
        NEARLY if direction and (shown == direction) != case.says("not") else FALSE
    )


def _step(case: Case) -> SeriesFinding:
    """Too few years for a trend: "temperatures fell in 2025"."""
    move, claimed = moves(case, case.period)[0], case.question.direction
    if not claimed:
        raise UncoveredError
    step = move.after - move.before
    verdict = TRUE if (sign(step) == claimed) != case.says("not") else FALSE
    # Within the year, it may well have gone the other way.
    if verdict is FALSE and abs(step) < 0.75 * noise(case.track):
        verdict = UNCLEAR
    return unless_picked(case, move.found(case.track, verdict), sign(step), sweeping=True)


def _tally(case: Case) -> SeriesFinding:
    """A tally is exact, so its ends are compared. With no dates, several periods must agree."""
    if case.period or case.says("record"):
        found = moves(case, case.period)
    else:
        found = [moves(case, Period(recent=length))[0] for length in (10, 5, 3)]
    verdicts = [_tallied(case, move) for move in found]
    finding = found[0].found(case.track, verdicts[0])
    if {TRUE, FALSE} <= set(verdicts) and not case.period.recent:
        is_a_blip = not case.period and verdicts[:2] == [TRUE, TRUE]
        return (
            finding.judged(NEARLY)
            if is_a_blip
            else finding.judged(UNCLEAR, "It depends on the period")
        )
    if case.period:
        return unless_picked(case, finding, case.question.direction)
    if finding.verdict is FALSE and case.may_have_turned:
        return finding.judged(UNCLEAR, "It had nearly levelled off when the series ends")
    return finding


def _tallied(case: Case, move: Move) -> Verdict:
    part = (move.after - move.before) / (abs(move.before) or abs(move.after) or 1)
    claimed, is_brief = case.question.direction, move.end[1] - move.start[0] < 2
    small = 0 if is_brief else _FLAT if case.says("any gas") else _SMALL
    if not claimed:
        return banded(abs(part), _SMALL, _FLAT, _LARGE)
    if case.says("not"):
        return banded(claimed * part, 0, 0, max(small, _SMALL))
    if claimed * part > 0:
        return UNCLEAR if case.says("much") and abs(part) < _LARGE and not is_brief else TRUE
    return UNCLEAR if abs(part) <= small else FALSE
