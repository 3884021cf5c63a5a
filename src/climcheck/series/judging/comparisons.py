"""One place, source or time against another."""

from dataclasses import replace

from climcheck.language.units import MULTIPLE, SHARE
from climcheck.series import wording
from climcheck.series.judging import figures
from climcheck.series.judging.findings import (
    FALSE,
    NEARLY,
    TRUE,
    UNCLEAR,
    Case,
    SeriesFinding,
    banded,
    dots,
)
from climcheck.series.judging.levels import ahead
from climcheck.series.judging.windows import noise, tie, unless_picked
from climcheck.series.questions import ClaimedFigure
from climcheck.series.tracks import Track, UncoveredError
from climcheck.series.trends import sign
from climcheck.series.wording import Span
from climcheck.verdicts import Verdict

_METHOD = "The two values, or means, side by side"


def comparison(case: Case) -> SeriesFinding:
    question, track, other = case.question, case.track, case.other
    assert question.other and other
    ours, theirs = case.cover(), case.cover(question.other.period, other)
    if case.period == question.other.period and not case.period.start:
        last = min(track.last, other.last)
        ours = theirs = (last - (ours[1] - ours[0]), last)
    crossed = ours[0] if case.says("cross") and case.period.start and ours == theirs else None
    if crossed:
        ours = theirs = (ours[1], ours[1])
    finding = _finding(case, other, ours, theirs)
    # Against a distant time, "now" may be the last decade, with its weather averaged out.
    decade = (track.last - 9, track.last)
    if not (case.period or track.quantity.counted) and theirs[1] < decade[0]:
        usual = _finding(case, other, decade, theirs)
        if question.figure:
            finding = usual if usual.holds and not finding.holds else finding
        elif usual.holds != finding.holds:
            finding = finding.judged(UNCLEAR, "It depends on whether a year or a decade is taken")
    if other.what != track.what:
        return _overtaking(finding, other, crossed) if crossed and finding.holds else finding
    direction = sign((track.mean(ours) - other.mean(theirs)) * (ours[0] - theirs[0]))
    return unless_picked(case, finding, direction)


def _finding(case: Case, other: Track, ours: Span, theirs: Span) -> SeriesFinding:
    track, figure = case.track, case.question.figure
    value, rival = track.mean(ours), other.mean(theirs)
    verdict = _compared(case, value, rival)
    if verdict is FALSE and any(
        _compared(case, *pair) is TRUE for pair in _doubts(case, value, rival, ours == theirs)
    ):
        verdict = UNCLEAR
    is_one_track = other.what == track.what
    fact = f"{track.what} {track.was} {track.level(value)} in {wording.span(ours)}"
    fact += f", against {other.level(rival)}"
    fact += "" if is_one_track else f" for {other.short_name(track)}"
    fact += "" if ours == theirs else f" in {wording.span(theirs)}"
    if track.quantity.has_a_zero and min(value, rival) > 0:
        fact += f" ({wording.ratio(value / rival)})"
    marks = [dots(track, "The years compared", ours, theirs if is_one_track else ours)]
    used = (min(ours[0], theirs[0]), max(ours[1], theirs[1]))
    finding = SeriesFinding(
        verdict, track, fact, used, _METHOD, marks, [] if is_one_track else [other]
    )
    remark = figures.fault(verdict, *_in_its_terms(case, figure, value, rival)) if figure else ""
    return finding.judged(verdict, remark)


def _in_its_terms(
    case: Case, figure: ClaimedFigure, value: float, rival: float
) -> tuple[ClaimedFigure, float]:
    """The figure with its sign, and the measured difference, part or multiple to set against it."""
    direction = case.question.direction
    if figure.dimension not in (SHARE, MULTIPLE):
        return figure.times(direction), (value - rival) * case.track.quantity.size
    if min(value, rival) <= 0:
        raise UncoveredError
    if figure.dimension == SHARE:
        return figure.times(direction), value / rival - 1
    return figure, rival / value if direction < 0 else value / rival


def _compared(case: Case, value: float, rival: float) -> Verdict:
    direction, gap, near = case.question.direction, value - rival, tie(case.track, rival)
    if case.question.figure:
        figure, measured = _in_its_terms(case, case.question.figure, value, rival)
        is_modest = figure.dimension == MULTIPLE and figure.low > 1 and not case.says("only")
        doubts = figures.understated(measured) if is_modest else []
        doubts += figures.around(measured, figures.POINTS) if figure.dimension == SHARE else []
        return figures.doubted(figures.grade(figure, measured), figure, doubts)
    if direction * gap > 0:
        return NEARLY if case.says("much") and abs(gap) < 5 * near else TRUE
    if not case.says("same"):
        return UNCLEAR if abs(gap) <= near else FALSE
    # What emits more than another also emits "as much as" it.
    unclear = 0.6 * rival if case.track.quantity.counted and gap > 0 else 12 * near
    return banded(abs(gap), 2.5 * near, 5 * near, unclear)


def _doubts(case: Case, value: float, rival: float, is_one_time: bool) -> list[tuple[float, float]]:
    """What the two could be in another dataset, in all gases, or since the series ended."""
    assert case.other
    ours, theirs = ahead(case, case.track), ahead(case, case.other) if is_one_time else []
    pairs = [*zip(ours, theirs or [rival] * len(ours), strict=False)]
    if case.says("any gas"):
        spread = value * (0.15 if is_one_time else 0.08)
        pairs += [(each, rival) for each in figures.around(value, spread)]
    elif case.question.figure and not case.track.quantity.counted:
        pairs += [(each, rival) for each in figures.around(value, noise(case.track) / 2)]
    return [pair for pair in pairs if min(pair) > 0 or case.track.quantity.relative]


def _overtaking(finding: SeriesFinding, other: Track, claimed: int) -> SeriesFinding:
    track, year = finding.track, finding.used[0]
    while track.years.get(year - 1, 0) > other.years.get(year - 1, 0):
        year -= 1
    finding = replace(finding, fact=f"{finding.fact}. It has been the larger since {year}")
    return finding.judged(banded(claimed - year, 0, 1, 4))
