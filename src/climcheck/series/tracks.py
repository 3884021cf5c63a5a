"""A track is the yearly values of one thing in one dataset: what a claim is tested on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from climcheck.records import Curve, Evidence, Mark, Measurement, Point
from climcheck.series import wording
from climcheck.series.catalogue import WORLD, SeriesQuantity, quantities
from climcheck.series.shelf import Holding
from climcheck.series.trends import Trend, fit_trend
from climcheck.series.values import Years
from climcheck.series.wording import Span

CORPUS = "series"
TREND_METHOD = (
    "Least-squares trend of yearly values, with a 95% interval that allows for autocorrelation"
)
_LEAST_COVER = 0.7
_CORE_YEARS = 10  # Air in ice is a blend of about this many years on either side.
MODERN = 1750  # Plots start here, unless the claim reaches further back.


class UncoveredError(Exception):
    """The track has no values for the period, so it decides nothing."""

    def __init__(self, *, ends_early: bool = False) -> None:
        self.ends_early = ends_early


@dataclass(frozen=True, slots=True)
class Track:
    """`what` names it in a sentence. `months` has the values behind the years, by month_key."""

    holding: Holding
    quantity: SeriesQuantity
    place: str
    what: str
    label: str
    years: Years
    months: Mapping[int, float] = field(default_factory=dict)
    baseline: str | None = None
    parts: str = ""
    where: str = ""

    @property
    def first(self) -> int:
        return min(self.years)

    @property
    def last(self) -> int:
        return max(self.years)

    @property
    def was(self) -> str:
        is_plural = "emissions" in self.what or self.what.startswith(("deaths", "global deaths"))
        return "were" if is_plural and "share" not in self.what else "was"

    @property
    def is_on_its_own_baseline(self) -> bool:
        return bool(self.baseline) and self.baseline == self.holding.label.baseline

    def short_name(self, beside: "Track") -> str:
        """What sets it apart from a track that has just been named in full."""
        if self.parts != beside.parts:
            return self.parts if self.place == beside.place else self.what
        return self.where or self.what

    def within(self, years: Span) -> dict[int, float]:
        first, last = years
        keys = range(first, last + 1) if last - first < len(self.years) else self.years
        return {
            year: self.years[year] for year in keys if first <= year <= last and year in self.years
        }

    def mean(self, years: Span) -> float:
        values = self.within(years)
        is_sparse = self.holding.dataset.layout == "cores" and years[0] >= self.first
        if is_sparse and not values:
            values = self.within((years[0] - _CORE_YEARS, years[1] + _CORE_YEARS))
        if not values or not (is_sparse or len(values) >= _LEAST_COVER * (years[1] - years[0] + 1)):
            raise UncoveredError(ends_early=years[1] > self.last)
        return fmean(values.values())

    def trend(self, first: int, last: int) -> Trend:
        if not (trend := fit_trend(self.years, first, last)):
            raise UncoveredError(ends_early=last > self.last)
        return trend

    def amount(self, value: float) -> str:
        return wording.amount(value, self.quantity)

    def level(self, value: float) -> str:
        baseline = self.baseline or self.holding.label.baseline
        if not (baseline and self.quantity.relative):
            return self.amount(value)
        return f"{self.amount(abs(value))} {'below' if value < 0 else 'above'} {baseline}"

    def rate(self, trend: Trend) -> str:
        """With its interval, by the year or the decade as is usual for the quantity."""
        is_yearly = self.quantity.counted or self.quantity.dimension in (
            "mass",
            "length",
            "concentration",
        )
        years, step = (1, "year") if is_yearly else (10, "decade")
        slope, margin = years * trend.slope, years * trend.margin
        bounds = (wording.number(slope + side * margin, self.quantity.digits) for side in (-1, 1))
        signed = "+" * (slope > 0) + self.amount(slope)
        return f"{signed} a {step} (95% interval {' to '.join(bounds)})"

    def line(self, trend: Trend) -> tuple[Point, ...]:
        return tuple((year, rounded(trend.at(year))) for year in (trend.first, trend.last))

    def points(self, since: int = MODERN) -> tuple[Point, ...]:
        first = min(since, MODERN) if self.holding.dataset.layout == "cores" else self.first
        return tuple((year, rounded(value)) for year, value in self.years.items() if year >= first)


def rounded(value: float) -> float:
    return float(f"{value:.6g}")


def describe(quantity: SeriesQuantity, places: Sequence[str], title: str | None = None) -> str:
    title = title or quantity.title
    if tuple(places) != (WORLD,):
        where = wording.listed([wording.place_name(place) for place in places])
        named = f"{title} in {where}{' combined' * (len(places) > 1)}"
    else:
        is_global = quantity.dimension == "concentration" or title.startswith("the ")
        is_global |= quantity.name not in quantities() or not quantity.needs
        named = title if is_global else f"global {title}"
    is_a_noun_phrase = any(
        word in title for word in ("share of", "number of", "price of", "area b")
    )
    return f"the {named}" if is_a_noun_phrase and not named.startswith("the ") else named


def beside(track: Track, other: Track) -> Curve:
    """Another track to plot. Where zeros are arbitrary, it is moved to share the first one's."""
    label = other.label if other.what == track.what else wording.capital(other.what)
    shared = track.years.keys() & other.years.keys()
    if not (track.quantity.relative and shared and other.holding != track.holding):
        return Curve(label=label, points=other.points())
    shift = fmean([track.years[year] - other.years[year] for year in shared])
    points = tuple((year, rounded(value + shift)) for year, value in other.points())
    return Curve(label=f"{label}, on the same baseline", points=points)


def evidence_of(
    track: Track,
    sentence: str,
    used: Span,
    method: str,
    marks: Sequence[Mark] = (),
    others: Sequence[Track] = (),
) -> Evidence:
    dataset, label = track.holding.dataset, track.holding.label
    copied = f"{'downloaded' if label.fetched else 'added'} {label.copied}"
    source = f"{track.label}, {wording.span((track.first, track.last))}, {copied}"
    return Evidence(
        corpus=CORPUS,
        source_id=dataset.name,
        kind="measurement",
        text=f"{wording.capital(sentence)}. Data: {source}.",
        title=dataset.title,
        authors=dataset.publisher,
        year=int(label.last[:4]),
        url=dataset.url,
        measurement=Measurement(
            series=dataset.name,
            title=wording.capital(track.what),
            dataset=track.label,
            place=track.place,
            unit=track.quantity.unit,
            baseline=track.baseline or label.baseline,
            span=(str(used[0]), str(used[1])),
            method=method,
            downloaded=label.copied,
            points=track.points(used[0]),
            others=tuple(beside(track, other) for other in others),
            marks=tuple(marks),
        ),
    )
