"""A level or a share at a time."""

from dataclasses import replace

from climcheck.language.quantities import Bound
from climcheck.language.units import CONCENTRATION
from climcheck.series import wording
from climcheck.series.catalogue import WORLD
from climcheck.series.judging import figures
from climcheck.series.judging.findings import (
    FALSE,
    NEARLY,
    UNCLEAR,
    Case,
    SeriesFinding,
    dots,
    level_mark,
)
from climcheck.series.judging.windows import noise
from climcheck.series.questions import CUMULATIVE, ClaimedFigure
from climcheck.series.reading.times import MONTHS
from climcheck.series.tracks import Track
from climcheck.series.wording import Span

_METHOD = "The value, or the mean of the years named"
_ALL_GASES = 1.45  # Against fossil CO2 alone. Over history, land clearing has added as much.
_WITH_LAND = 1.15
_BATTERY_ONLY = 0.55  # Cars with no engine, against all that plug in


def level(case: Case) -> SeriesFinding:
    track, figure = case.track, case.question.figure
    assert figure
    size = track.quantity.size
    scale = track.quantity.scale and track.quantity.scale * size
    used, readings = _readings(case)
    verdict, chosen = figures.best(figure, [size * value for _, value in readings], scale)
    value = readings[chosen][1]
    shown = dict([*readings[: 1 if case.period else 2], readings[chosen]])
    levels = " and ".join(f"{track.level(each)} in {when}" for when, each in shown.items())
    marks = [
        level_mark(track, f"The claim: {figure.written}", figure.low / size),
        dots(track, wording.span(used), used),
    ]
    finding = SeriesFinding(
        verdict, track, f"{track.what} {track.was} {levels}", used, _METHOD, marks
    )
    finding = finding.judged(verdict, figures.fault(verdict, figure, size * value))
    was_true = figures.fits(figure, [size * each for each in _earlier(case)], scale)
    if verdict is UNCLEAR and was_true and not figure.is_a_bound:
        return finding.judged(
            NEARLY, f"“{figure.written}” was right a few years ago, and has moved"
        )
    doubts = [size * each for each in ahead(case, track) + _other_senses(case, value)]
    if verdict is FALSE and (was_true or figures.fits(figure, doubts, scale)):
        return finding.judged(UNCLEAR, f"“{figure.written}” may be of another year or measure")
    return _crossing(case, finding, figure) if case.says("first", "cross") else finding


def _readings(case: Case) -> tuple[Span, list[tuple[str, float]]]:
    """The fair ways to give the level, with their dates."""
    track, period = case.track, case.period
    months: list[int] = []
    if track.quantity.dimension == CONCENTRATION:  # A gas reaches a level when one month does.
        if not period:
            months = list(track.months)[-12:]
        elif period.start and period.is_one_year:
            months = [key for key in track.months if key // 12 == period.start[0]]
    named = months[-1:] + sorted(months, key=track.months.__getitem__)[-1:]
    monthly = [(f"{MONTHS[key % 12 + 1].title()} {key // 12}", track.months[key]) for key in named]
    if months and months[0] // 12 > track.last:
        return (track.last, track.last), monthly
    spans = [case.cover()]
    if not period and not track.quantity.counted and not track.quantity.scale:
        spans.append((track.last - 9, track.last))
    return spans[0], [(wording.span(span), track.mean(span)) for span in spans] + monthly


def _earlier(case: Case) -> list[float]:
    """What an undated claim may have been true of."""
    track = case.track
    years = (track.last - (3 if track.quantity.counted else 7), track.last)
    return [] if case.period else list(track.within(years).values())


def ahead(case: Case, track: Track) -> list[float]:
    """Where a tally may have got to since its last year, at its latest pace."""
    if case.period or not track.quantity.counted or track.last - 2 not in track.years:
        return []
    last = track.years[track.last]
    return figures.between(last, last + (case.lag + 1) * (last - track.years[track.last - 2]) / 2)


def _other_senses(case: Case, value: float) -> list[float]:
    """What the figure could be in a dataset that we lack."""
    track, is_a_share = case.track, case.question.subject.whole
    if case.says("any gas") or track.quantity.name == CUMULATIVE:
        return figures.between(value / 1.25 if is_a_share else value, value * _ALL_GASES)
    if track.quantity.name == "emissions" and track.place == WORLD:
        return figures.between(value, value * _WITH_LAND)
    if track.quantity.name == "electric-cars":
        return figures.between(value * _BATTERY_ONLY, value)
    return [] if track.quantity.counted else figures.around(value, noise(track) / 2)


def _crossing(case: Case, finding: SeriesFinding, figure: ClaimedFigure) -> SeriesFinding:
    """ "Passed 400 ppm in 2015" also says that it had not done so long before."""
    track, first, size = finding.track, finding.used[0], finding.track.quantity.size
    if not (finding.holds and case.period and figure.is_a_bound):
        return finding
    before = track.within((first - 100, first - 1))
    passed = [year for year, value in before.items() if figures.fits(figure, [value * size])]
    if not passed or (figure.bound is Bound.AT_MOST and passed[0] == track.first):
        return finding
    finding = replace(finding, fact=f"{finding.fact}, and had passed that level in {passed[0]}")
    is_late = case.says("first") and passed[0] < first - 1
    return finding.judged(FALSE if is_late else UNCLEAR, "It was not the first time")
