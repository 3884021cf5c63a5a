"""Finds the tracks of a subject in the store, as they stood on a date."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import accumulate

from climcheck.language.places import country_code
from climcheck.series import wording
from climcheck.series.catalogue import WORLD, Dataset, SeriesQuantity, datasets, quantities
from climcheck.series.questions import ALL_TIME, CUMULATIVE, MIX, PARTS, Period, Subject
from climcheck.series.reading.times import BEGINNING, MONTHS
from climcheck.series.shelf import Holding, Key, Shelf
from climcheck.series.tracks import Track, UncoveredError, describe
from climcheck.series.values import ALL_MONTHS, Series, Years, month_key

_SEASONS = {"winter": (0, 1, 2), "spring": (3, 4, 5), "summer": (6, 7, 8), "autumn": (9, 10, 11)}
_SOUTHERN = ("Antarctica", "Australia", "Southern Hemisphere", "tropics")
# The month in which sea ice is least or most. People say "summer" and "winter" for these too.
_ICE_MONTHS = {
    "Arctic": {"minimum": 9, "summer": 9, "maximum": 3, "winter": 3},
    "Antarctica": {"minimum": 2, "summer": 2, "maximum": 9, "winter": 9},
}
_PART_NAMES = {"fossil": "fossil fuels", "clean": "renewables and nuclear"}
_GROUPS = (WORLD, "EU", "Africa", "Asia", "Europe", "North America", "South America", "Oceania")


class SeriesFinder:
    def __init__(self, shelf: Shelf, as_of: date) -> None:
        self.as_of = as_of
        self._holdings = shelf.holdings()
        self._read: dict[str, dict[Key, Series]] = {}
        own = {name: each.quantity(name) for name, each in self._holdings.items() if each.label.own}
        self.names = {quantity.title: name for name, quantity in own.items()}
        self.quantities: Mapping[str, SeriesQuantity] = own | quantities()

    def tracks(self, subject: Subject) -> list[Track]:
        """One for each dataset that has the subject."""
        tracks = []
        for holding in self._sources(subject):
            with suppress(UncoveredError):
                tracks.append(self.track(holding, subject))
        # A daily record has the true minimum, which a month's mean only comes near.
        return [track for track in tracks if subject.season in self._parts(track)] or tracks

    def track(self, holding: Holding, subject: Subject) -> Track:
        if holding.label.own and subject.places == (WORLD,):
            subject = replace(subject, places=holding.label.places)
        quantity = self.quantities[subject.quantity]
        years = self._sum(holding, subject)
        if subject.without:
            others = self._sum(holding, replace(subject, places=subject.without))
            years = {year: years[year] - others[year] for year in years if year in others}
        if subject.whole:
            totals = self._sum(holding, _whole_of(subject))
            years = {year: 100 * years[year] / totals[year] for year in years if totals.get(year)}
            quantity = replace(quantity, unit="%", dimension="share", size=0.01, digits=None)
        if not years:
            raise UncoveredError
        label, what = holding.dataset.label, self._what(holding, subject)
        if later := self._continuation(holding, subject):
            years = _joined(years, later.years)
            label += f", continued with {later.label}" * (holding.dataset.layout != "cores")
        months = self._months(holding, subject)
        track = Track(holding, quantity, " and ".join(subject.places), what, label, years, months)
        track = replace(track, parts=_parts_of(subject), where=_where(subject))
        return _rebased(track, subject.baseline) if subject.baseline else track

    def missing(self, subject: Subject) -> list[Dataset]:
        """The datasets that may have the subject, and are not stored."""
        wanted = "emissions" if subject.quantity == CUMULATIVE else subject.quantity
        place = subject.places[0]
        return [
            dataset
            for dataset in datasets().values()
            if dataset.name not in self._holdings and _is_by(dataset, subject.publisher)
            if any(
                column.quantity == wanted
                and (column.place == place or _lists_places(dataset, place))
                for column in dataset.columns
            )
        ]

    def _sources(self, subject: Subject) -> list[Holding]:
        def holding(quantity: str) -> list[Holding]:
            return [
                each
                for each in self._holdings.values()
                if quantity in each.dataset.quantities and _is_by(each.dataset, subject.publisher)
            ]

        # The yearly file is newer than the cumulative one, and can be summed from any year.
        if subject.quantity == CUMULATIVE and (holding("emissions") or subject.summed):
            return holding("emissions")
        return holding(subject.quantity)

    def _series(self, holding: Holding, quantity: str, place: str, part: str) -> Series | None:
        if holding.dataset.name not in self._read:
            self._read[holding.dataset.name] = holding.series()
        return self._read[holding.dataset.name].get((quantity, place, part))

    def _parts(self, track: Track) -> list[str]:
        ends = ("minimum", "maximum")
        return [end for end in ends if self._series(track.holding, "sea-ice", track.place, end)]

    def _sum(self, holding: Holding, subject: Subject) -> Years:
        parts = {each for part in subject.parts for each in PARTS.get(part, (part,))} or {""}
        terms = [
            self._years(holding, subject, place, part) for place in subject.places for part in parts
        ]
        if len(terms) == 1:
            return terms[0]
        return {
            year: sum(term[year] for term in terms)
            for year in terms[0]
            if all(year in term for term in terms[1:])
        }

    def _years(self, holding: Holding, subject: Subject, place: str, part: str) -> Years:
        is_summed = subject.quantity == CUMULATIVE and "emissions" in holding.dataset.quantities
        quantity = "emissions" if is_summed else subject.quantity
        months, running = _months_of(subject, place), month_key(self.as_of.year, self.as_of.month)
        series = self._series(holding, quantity, place, subject.season or part)
        series = series or self._series(holding, quantity, place, part)
        if not series or (subject.season and not series.monthly and series.part != subject.season):
            raise UncoveredError
        years = series.by_year(months)
        last = self.as_of.year - (month_key(self.as_of.year, months[-1]) >= running)
        if max(years, default=last) > last:
            years = {year: value for year, value in years.items() if year <= last}
        if not (is_summed and years):
            return years
        summed = subject.summed
        first = summed.start[0] if summed.start else max(years) - summed.recent + 1
        kept = {year: value for year, value in years.items() if year >= first or not summed}
        return dict(zip(kept, accumulate(kept.values()), strict=True))

    def _months(self, holding: Holding, subject: Subject) -> Years:
        series = self._series(holding, subject.quantity, subject.places[0], "")
        if not (series and series.monthly) or subject.season or subject.places[1:]:
            return {}
        running = month_key(self.as_of.year, self.as_of.month)
        return {key: value for key, value in series.values.items() if key < running}

    def _continuation(self, holding: Holding, subject: Subject) -> Track | None:
        for name, later in self._holdings.items():
            if holding.dataset.continued and name.startswith(holding.dataset.continued):
                with suppress(UncoveredError):
                    return self.track(later, replace(subject, baseline=None))
        return None

    def _what(self, holding: Holding, subject: Subject) -> str:
        quantity = self.quantities[subject.quantity]
        title = quantity.title
        parts = _parts_of(subject)
        if subject.season:
            is_daily = self._series(holding, quantity.name, subject.places[0], subject.season)
            months = _months_of(subject, subject.places[0])
            is_named = is_daily or months[1:]
            title = f"{subject.season if is_named else MONTHS[months[0]].title()} {title}"
        if subject.whole == MIX:
            return f"the share of {parts} in {describe(quantity, subject.places, title)}"
        title += f" from {parts}" * bool(parts)
        if subject.summed:
            start = subject.summed.start
            title += (
                f" since {max(start[0], 1750)}"
                if start
                else f" of the last {subject.summed.recent} years"
            )
        if subject.whole == ALL_TIME:
            return f"{describe(quantity, subject.places, title)} as a share of all ever emitted"
        if subject.whole:
            return f"the share of {_where(subject)} in {describe(quantity, [subject.whole], title)}"
        what = describe(quantity, subject.places, title)
        without = wording.listed([wording.place_name(place) for place in subject.without])
        return f"{what} outside {without}" if without else what


def _parts_of(subject: Subject) -> str:
    return wording.listed([_PART_NAMES.get(part, part) for part in subject.parts])


def _where(subject: Subject) -> str:
    places = wording.listed([wording.place_name(place) for place in subject.places])
    return (
        f"the rest of {places}"
        if subject.without
        else places + " combined" * bool(subject.places[1:])
    )


def _whole_of(subject: Subject) -> Subject:
    if subject.whole == MIX:
        return replace(subject, parts=())
    if subject.whole == ALL_TIME:
        return replace(subject, summed=Period())
    return replace(subject, places=(subject.whole or WORLD,))


def _months_of(subject: Subject, place: str) -> tuple[int, ...]:
    season = subject.season
    if not season:
        return ALL_MONTHS
    if season in MONTHS:
        return (MONTHS.index(season),)
    if subject.quantity == "sea-ice" and season in _ICE_MONTHS.get(place, ()):
        return (_ICE_MONTHS[place][season],)
    if season not in _SEASONS or place in _SOUTHERN:
        raise UncoveredError
    return _SEASONS[season]


def _joined(years: Years, later: Years) -> dict[int, float]:
    """The later years are moved to meet the earlier ones, over the last that both have."""
    shared = sorted(years.keys() & later.keys())[-3:]
    gaps = [years[year] - later[year] for year in shared]
    if not gaps:
        return dict(years)
    last, shift = max(years), sum(gaps) / len(gaps)
    return {**years, **{year: value + shift for year, value in later.items() if year > last}}


def _rebased(track: Track, baseline: wording.Span) -> Track:
    if baseline == BEGINNING:
        baseline = (track.first, track.first)
    elif baseline[0] < track.first <= (baseline[0] + baseline[1]) / 2 + 1:
        baseline = (track.first, baseline[1])  # A record from 1850 serves for "the 1800s".
    zero = track.mean(baseline)
    return replace(
        track,
        years={year: value - zero for year, value in track.years.items()},
        months={},
        baseline=wording.span(baseline),
    )


def _is_by(dataset: Dataset, publisher: str | None) -> bool:
    return not publisher or (publisher in dataset.label and not dataset.continued)


def _lists_places(dataset: Dataset, place: str) -> bool:
    is_a_group = place in _GROUPS and "temperature" not in dataset.quantities
    return dataset.by_country and (is_a_group or bool(country_code(place)))
