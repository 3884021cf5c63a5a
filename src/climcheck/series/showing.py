"""A stored series as a sentence and a plot, with no claim in view."""

from collections.abc import Sequence
from dataclasses import replace

from climcheck.errors import InputError
from climcheck.language.places import places_named
from climcheck.records import Evidence, Mark
from climcheck.series import wording
from climcheck.series.catalogue import WORLD
from climcheck.series.shelf import Holding
from climcheck.series.tracks import TREND_METHOD, Track, describe, evidence_of
from climcheck.series.trends import fit_trend

_TREND_YEARS = 30
_PLACES_SHOWN = 8


def show_series(holdings: Sequence[Holding], name: str, place: str | None) -> Evidence:
    place = _place(holdings, place)
    tracks = [track for holding in holdings for track in _tracks(holding, name, place)]
    if not tracks:
        raise InputError(f"{name!r} has no whole year for {place}.")
    main = max(tracks, key=lambda track: track.last)
    sentence = f"{main.what} {main.was} {main.level(main.years[main.last])} in {main.last}"
    marks = []
    if trend := fit_trend(main.years, main.last - _TREND_YEARS + 1, main.last):
        years = wording.span((trend.first, trend.last))
        sentence += f". The trend over {years} is {main.rate(trend)}"
        marks.append(Mark(kind="trend", label=f"Trend, {years}", points=main.line(trend)))
    others = [track for track in tracks if track is not main]
    return evidence_of(main, sentence, (main.first, main.last), TREND_METHOD, marks, others)


def _place(holdings: Sequence[Holding], wanted: str | None) -> str:
    places = [*dict.fromkeys(place for holding in holdings for place in holding.label.places)]
    if not wanted:
        return WORLD if WORLD in places else places[0]
    spellings = {wanted.casefold().strip().replace("global", "world")}
    named = places_named(f"in {wanted.title()}") or places_named(f"the {wanted}")
    spellings |= {place.casefold() for place in named}
    if found := [place for place in places if place.casefold() in spellings]:
        return found[0]
    more = f" and {len(places) - _PLACES_SHOWN} more" * (len(places) > _PLACES_SHOWN)
    raise InputError(
        f"It has no values for {wanted[:80]!r}, but for {', '.join(places[:_PLACES_SHOWN])}{more}."
    )


def _tracks(holding: Holding, name: str, place: str) -> list[Track]:
    wanted = name if name in holding.dataset.quantities else holding.dataset.quantities[0]
    quantity, tracks = holding.quantity(wanted), []
    for series in holding.series().values():
        if (series.quantity, series.place) == (wanted, place) and (years := series.by_year()):
            what = describe(quantity, [place]) + f": {series.part}" * bool(series.part)
            tracks.append(Track(holding, quantity, place, what, holding.dataset.label, years))
    # A year's minimum or maximum is known before its mean, and is not to lead.
    last = max((track.last for track in tracks[:1]), default=0)
    return [
        replace(track, years=track.within((track.first, last)))
        for track in tracks
        if track.first <= last
    ]
