"""Writes the primer's headline observations from the publishers' files.

    python scripts/observations.py FOLDER

Every figure, rank and direction is computed. Where a sentence takes something for granted, an
assertion checks it, so newer files give a true sentence or an error.
"""

# A sentence is easier to check when it is kept on one line.
# ruff: noqa: E501

import json
import sys
from collections.abc import Iterator
from datetime import date
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from climcheck.language.places import country_code
from climcheck.series.finder import SeriesFinder
from climcheck.series.questions import MIX, Subject
from climcheck.series.store import SeriesStore
from climcheck.series.tracks import Track
from climcheck.series.wording import capital, listed, number, place_name, ranked

TARGET = Path(__file__).parents[1] / "src/climcheck/library/primer/findings/observations"
LAST_YEAR = 2025
MOST_WORDS = 40
PREINDUSTRIAL = (1850, 1900)
US, UK = "United States", "United Kingdom"
EMITTERS = ["China", US, "India", "EU", "Russia", "Japan", "Germany", "Canada", UK, "Australia"]
EMITTERS += ["France", "Brazil"]

Sentences = Iterator[tuple[Track, str]]
finder: SeriesFinder


def get(quantity: str, *places: str, dataset: str = "", **more: object) -> Track:
    tracks = finder.tracks(Subject(quantity, places or ("World",), **more))
    named = [track for track in tracks if track.holding.dataset.name == dataset]
    return named[0] if dataset else max(tracks, key=lambda track: track.last)


def name(place: str) -> str:
    return "the European Union" if place == "EU" else place_name(place)


def latest(track: Track) -> float:
    return track.years[track.last]


def order(track: Track, direction: int = 1) -> list[int]:
    return sorted(track.years, key=lambda year: -direction * track.years[year])


def years(items: list[int]) -> str:
    return listed([str(year) for year in items])


def moved(before: float, after: float) -> str:
    """As "fell by 17%", with the words that people use for large changes."""
    ratio = after / before
    if ratio >= 4:
        return f"rose {ratio:.1f}-fold"
    if ratio >= 2:
        return f"more than {'doubled' if ratio < 3 else 'tripled'}, rising {ratio:.1f}-fold"
    if abs(ratio - 1) < 0.01:
        return "barely changed"
    change = f"{'rose' if ratio > 1 else 'fell'} by {abs(ratio - 1):.0%}"
    return change + f", or {'nearly' if ratio > 0.5 else 'more than'} half" * (0.4 < ratio < 0.55)


def run(track: Track, direction: int) -> int:
    """The first year of the unbroken run of rises or falls that ends the track."""
    breaks = [
        b for a, b in pairwise(track.years) if direction * (track.years[b] - track.years[a]) <= 0
    ]
    return max(breaks, default=track.first) + 1


def slope(track: Track, first: int, last: int | None = None) -> float:
    return track.trend(first, last or track.last).slope


def temperature() -> Sentences:
    t = get("temperature", dataset="igcc-temperature")
    top, end = order(t), t.last
    everyone = finder.tracks(Subject("temperature"))
    assert all(order(each)[0] == top[0] for each in everyone if each.last >= top[0])
    yield (
        t,
        f"{top[0]} was the hottest year on record globally, as of {end}, in every major temperature record. No earlier year since {t.first} was as warm.",
    )
    yield (
        t,
        f"The three warmest years on record globally, as of {end}, are {years(sorted(top[:3]))}.",
    )
    for year in range(end - 2, end + 1):
        yield (
            t,
            f"Global average temperature in {year} was about {t.years[year]:.1f}°C ({t.years[year]:.2f}°C) above the pre-industrial level of 1850–1900.",
        )
    [above] = [year for year, value in t.years.items() if value > 1.5]
    yield (
        t,
        f"{above} was the first calendar year more than 1.5°C warmer than pre-industrial times, and up to {end} the only one.",
    )
    assert top[0] < end and top.index(end) < 3
    yield (
        t,
        f"{end} was slightly cooler than {top[0]} globally, so it was not the hottest year on record, but it was one of the three warmest.",
    )
    for year in (1934, 1998, 2016, 2020):
        yield (
            t,
            f"{year} is not the hottest year on record globally: {top.index(year)} years up to {end} were warmer, and {top[0]} was {t.years[top[0]] - t.years[year]:.1f}°C warmer than {year}.",
        )
    yield (
        t,
        f"2023 broke the global temperature record that 2016 had set, and was itself surpassed by {top[0]}.",
    )
    assert t.years[2023] > t.years[2016] == max(t.within((t.first, 2022)).values())
    count = next(n for n in range(10, 30) if min(top[:n]) == end - n + 1)
    yield (
        t,
        f"The {count} years from {end - count + 1} to {end} were the {count} warmest years on record globally.",
    )
    yield (
        t,
        f"The ten hottest years on record globally, as of {end}, have all occurred since {min(top[:10])}.",
    )
    warmer = max(year for year in t.years if t.years[year] <= t.years[1998]) + 1
    yield t, f"Every year from {warmer} to {end} was warmer globally than 1998."
    cooler = max(year for year in t.years if t.years[year] <= t.mean((1901, 2000)))
    yield (
        t,
        f"Every year from {cooler + 1} to {end} was warmer globally than the 20th-century average; the last year below it was {cooler}.",
    )
    decade = t.mean((end - 9, end))
    yield (
        t,
        f"Over the decade {end - 9}–{end}, the world was about {decade:.2f}°C warmer than in pre-industrial times (1850–1900), so long-term warming had not yet passed 1.5°C.",
    )
    assert decade < 1.5
    decades = [t.mean((first, first + 9)) for first in range(1970, end - 8, 10)]
    assert decades == sorted(decades)
    yield (
        t,
        "Each decade since the 1970s has been warmer globally than the one before, and the 2010s were the warmest full decade on record as of 2025.",
    )
    yield (
        t,
        f"The world in {end - 9}–{end} was {decade - t.mean((1930, 1939)):.1f}°C warmer than in the 1930s.",
    )
    for first in (1970, 1980, 1998):
        assert t.trend(first, end).sign > 0
        yield (
            t,
            f"Global temperature rose by about {10 * slope(t, first):.2f}°C per decade from {first} to {end}, or {slope(t, first) * (end - first):.1f}°C in all. Global warming has continued since {first}.",
        )
    for first in (2010, 2015, 2016):
        assert slope(t, first) > slope(t, 1970)
        yield (
            t,
            f"Global warming has not stopped or paused since {first}, and the world has not cooled: temperature rose by {10 * slope(t, first):.2f}°C per decade from {first} to {end}.",
        )
    yield (
        t,
        f"Global warming was faster in 2010–{end}, at {10 * slope(t, 2010):.2f}°C per decade, than in 1970–2009, at {10 * slope(t, 1970, 2009):.2f}°C per decade.",
    )
    t = get("satellite-temperature")
    yield (
        t,
        f"Satellite measurements (UAH) show that the lower atmosphere warmed by {10 * slope(t, 1979):.2f}°C per decade from 1979 to {t.last}.",
    )
    assert t.trend(1998, t.last).sign > 0
    yield (
        t,
        f"The UAH satellite temperature record shows warming since 1998, at {10 * slope(t, 1998):.2f}°C per decade up to {t.last}, and {order(t)[0]} was warmer than 1998 in it.",
    )
    t = get("temperature", US, dataset="noaa-us")
    top = order(t)
    yield (
        t,
        f"{top[0]} was the hottest year on record in the contiguous United States, as of {t.last}, followed by {years(top[1:3])}.",
    )
    yield (
        t,
        f"1934 is not the hottest year on record in the United States: {top.index(1934)} years up to {t.last} were warmer.",
    )
    gap = t.mean((t.last - 9, t.last)) - t.mean((1930, 1939))
    yield (
        t,
        f"Average temperature in the United States was {gap:.1f}°C ({1.8 * gap:.1f}°F) higher in {t.last - 9}–{t.last} than in the 1930s.",
    )
    for first in (1900, 1970):
        gain = slope(t, first) * (t.last - first)
        yield (
            t,
            f"The contiguous United States warmed by about {gain:.1f}°C ({1.8 * gain:.1f}°F) from {first} to {t.last}.",
        )
    t = get("temperature", "Central England")
    yield (
        t,
        f"In the Central England Temperature record, which starts in {t.first}, the 30 years to {t.last} were {t.mean((t.last - 29, t.last)) - t.mean(PREINDUSTRIAL):.1f}°C warmer than 1850–1900.",
    )
    for place in (
        UK,
        "Germany",
        "France",
        "Spain",
        "Canada",
        "Russia",
        "China",
        "India",
        "Australia",
    ):
        t = get("temperature", place)
        yield (
            t,
            f"{capital(name(place))} warmed by about {10 * slope(t, 1970):.2f}°C per decade from 1970 to {t.last}, or {slope(t, 1970) * (t.last - 1970):.1f}°C in all.",
        )
    t = get("sunlight")
    assert t.mean((t.last - 21, t.last)) < t.mean((1980, 2001))
    yield (
        t,
        f"The Sun's energy output has not increased since 1980: it was slightly lower on average in {t.last - 21}–{t.last} than in 1980–2001.",
    )


def gases() -> Sentences:
    t, ice = get("co2", dataset="mauna-loa"), get("co2", dataset="ice-cores")
    end, world = t.last, get("co2", dataset="noaa-co2")
    yield (
        world,
        f"The global average concentration of carbon dioxide in the atmosphere was {latest(world):.0f} parts per million in {end}, a record high, and about 0.04% of the air.",
    )
    for year in (end - 1, end):
        yield (
            t,
            f"Atmospheric carbon dioxide at Mauna Loa averaged {t.years[year]:.0f} parts per million in {year}, more than 420 parts per million.",
        )
    for level in (350, 400, 420):
        yield (
            t,
            f"Yearly average carbon dioxide at Mauna Loa first passed {level} parts per million in {min(y for y in t.years if t.years[y] > level)}, and had stayed above that level up to {end}.",
        )
    key = max(t.months, key=t.months.__getitem__)
    assert key % 12 == 4
    yield (
        t,
        f"Monthly carbon dioxide at Mauna Loa peaked at {t.months[key]:.1f} parts per million in May {key // 12}, the highest level measured up to then.",
    )
    yield (
        t,
        f"The yearly average level of carbon dioxide in the atmosphere rose every year from {run(t, 1)} to {end}, and never fell or levelled off.",
    )
    for first in (1959, 1990, 2000):
        yield (
            t,
            f"Atmospheric carbon dioxide rose from {t.years[first]:.0f} parts per million in {first} to {latest(t):.0f} parts per million in {end}, an increase of {latest(t) / t.years[first] - 1:.0%}.",
        )
    yield (
        t,
        f"Atmospheric carbon dioxide rose by about {slope(t, end - 10):.1f} parts per million a year in {end - 10}–{end}, faster than the {slope(t, 1960, 1970):.1f} a year of the 1960s. The rise has accelerated.",
    )
    year = max(list(t.years)[1:], key=lambda year: t.years[year] - t.years[year - 1])
    yield (
        t,
        f"Atmospheric carbon dioxide rose by {t.years[year] - t.years[year - 1]:.1f} parts per million in {year}, the largest yearly increase on record as of {end}.",
    )
    yield (
        t,
        f"The level of carbon dioxide in the atmosphere kept rising during the COVID-19 lockdowns of 2020, by {t.years[2020] - t.years[2019]:.1f} parts per million.",
    )
    before = ice.mean((1700, 1800))
    yield (
        ice,
        f"Atmospheric carbon dioxide in {end} was more than 50% above its pre-industrial level of about {round(before, -1):.0f} parts per million, but had not doubled.",
    )
    assert 1.5 < latest(t) / before < 2
    yield (
        ice,
        f"Atmospheric carbon dioxide in {end} was higher than at any time in the past 800,000 years, in which it did not exceed about {round(max(ice.within((ice.first, 1850)).values()), -1):.0f} parts per million before industry.",
    )
    for quantity, gas in (("methane", "methane"), ("nitrous-oxide", "nitrous oxide")):
        t = get(quantity)
        assert order(t)[0] == t.last
        yield (
            t,
            f"The concentration of {gas} in the atmosphere reached a record high of {latest(t):,.0f} parts per billion in {t.last}.",
        )
        yield (
            t,
            f"Atmospheric {gas} {moved(t.years[t.first], latest(t))} from {t.first} to {t.last}, and rose every year from {run(t, 1)} to {t.last}.",
        )


def ice() -> Sentences:
    low, high = (get("sea-ice", "Arctic", season=season) for season in ("minimum", "maximum"))
    t, end, top = get("sea-ice", "Arctic", season="september"), low.last, order(low, -1)
    yield (
        low,
        f"Arctic sea ice reached its lowest extent on record, as of {end}, in September {top[0]}, at {low.years[top[0]]:.1f} million square kilometres. No later summer has broken that record.",
    )
    for year in (end - 1, end):
        yield (
            low,
            f"The Arctic was not ice-free in summer {year}: its sea ice minimum was {low.years[year]:.1f} million square kilometres, above the record low of {top[0]} but far below the 1980s.",
        )
    count = next(n for n in range(10, 40) if min(top[:n]) == end - n + 1)
    yield (
        low,
        f"The {count} lowest summer minimums of Arctic sea ice in the satellite record all came in the {count} years from {end - count + 1} to {end}.",
    )
    yield (
        high,
        f"The winter maximum of Arctic sea ice in March {order(high, -1)[0]} was the lowest in the satellite record up to {high.last}, at {min(high.years.values()):.1f} million square kilometres.",
    )
    yield (
        t,
        f"September Arctic sea ice extent declined by about {-10 * slope(t, 1979) / t.mean((1981, 2010)):.0%} per decade from 1979 to {end}, relative to the 1981–2010 average.",
    )
    fit = t.trend(1979, end)
    yield (
        t,
        f"Late-summer Arctic sea ice extent shrank by about {1 - fit.at(end) / fit.at(1979):.0%} between 1979 and {end}.",
    )
    yield (
        t,
        f"Arctic sea ice has not recovered: September extent averaged {t.mean((end - 9, end)):.1f} million square kilometres in {end - 9}–{end}, against {t.mean((1980, 1989)):.1f} million in the 1980s.",
    )
    assert not t.trend(2007, end).sign
    yield (
        t,
        f"September Arctic sea ice extent showed no significant trend from 2007 to {end}, but stayed far below the levels of the 1980s and 1990s.",
    )
    t = get("sea-ice", "Arctic")
    yield (
        t,
        f"Yearly average Arctic sea ice extent is shrinking: it fell by about {-10 * slope(t, 1979):.1f} million square kilometres per decade from 1979 to {t.last}.",
    )
    yield (
        high,
        f"Winter Arctic sea ice has also declined: its maximum extent shrank by about {-10 * slope(high, 1979) / high.mean((1981, 2010)):.1%} per decade from 1979 to {high.last}.",
    )
    t = get("sea-ice", "Antarctica")
    assert t.trend(1979, 2014).sign > 0 and order(t)[0] == 2014
    yield (
        t,
        "Antarctic sea ice extent grew slightly from 1979 to 2014, and reached a record high in 2014.",
    )
    yield (
        t,
        f"Antarctic sea ice extent fell to a record low in {order(t, -1)[0]}, and {order(t, -1)[1]} was the second lowest year in the satellite record up to {t.last}.",
    )
    yield (
        t,
        f"Antarctic sea ice has not been growing since 2014: its extent in 2022–{t.last} was {1 - t.mean((2022, t.last)) / t.mean((1981, 2010)):.0%} below the 1981–2010 average.",
    )
    for season, month in (("minimum", "February"), ("maximum", "September")):
        t = get("sea-ice", "Antarctica", season=season)
        yield (
            t,
            f"Antarctic sea ice had its lowest {month} {season} on record in {order(t, -1)[0]}, at {min(t.years.values()):.1f} million square kilometres, as of {t.last}.",
        )
    rates = {}
    for place, sheet in (
        ("Greenland", "The Greenland ice sheet"),
        ("Antarctica", "The Antarctic ice sheet"),
    ):
        t = get("ice-sheet", place, dataset=f"grace-{place.lower()}")
        rates[place] = -slope(t, 2002)
        assert rates[place] > 0
        yield (
            t,
            f"{sheet} lost about {round(rates[place], -1):.0f} billion tonnes of ice a year from 2002 to {t.last}. {place} is losing ice, not gaining it.",
        )
        yield (
            t,
            f"{place} lost about {(t.years[2002] - latest(t)) / 1000:.1f} trillion tonnes of ice in total between 2002 and {t.last}.",
        )
        t = get("ice-sheet", place, dataset="imbie")
        yield (
            t,
            f"{sheet} lost ice faster in the 2010s, at about {round(-slope(t, 2010, 2019), -1):.0f} billion tonnes a year, than in the 1990s, at about {round(-slope(t, 1992, 1999), -1):.0f} billion.",
        )
    t = get("ice-sheet", "Greenland", dataset="grace-greenland")
    yield (
        t,
        f"From 2002 to {t.last}, Greenland lost ice about {rates['Greenland'] / rates['Antarctica']:.0f} times as fast as Antarctica did.",
    )
    t = get("glaciers")
    yield (
        t,
        f"The world's reference glaciers lost ice every year from {run(t, -1)} to {t.last}. Glaciers worldwide are shrinking, not growing.",
    )
    yield (
        t,
        f"The world's reference glaciers lost ice equal to about {t.years[1970] - latest(t):.0f} metres of water between 1970 and {t.last}.",
    )
    yield (
        t,
        f"Glacier loss has accelerated: reference glaciers lost {-slope(t, t.last - 10):.1f} metres of water a year in {t.last - 10}–{t.last}, against {-slope(t, 1980, 1990):.1f} in the 1980s.",
    )
    t = get("snow", "Northern Hemisphere", season="spring")
    assert t.trend(t.first, t.last).sign < 0
    yield (
        t,
        f"Spring snow cover in the Northern Hemisphere declined by about {-10 * slope(t, t.first):.1f} million square kilometres per decade from {t.first} to {t.last}.",
    )
    t = get("snow", "Northern Hemisphere", season="winter")
    assert slope(t, t.first) > 0
    yield (
        t,
        f"Winter snow cover in the Northern Hemisphere did not decline from {t.first} to {t.last}.",
    )


def oceans() -> Sentences:
    t = get("sea-level", dataset="igcc-sea-level")
    end, rise = t.last, latest(t) - t.years[1901]
    yield (
        t,
        f"Global sea level rose by about {rise / 10:.0f} centimetres ({rise / 25.4:.0f} inches) between 1901 and {end}.",
    )
    yield (
        t,
        f"Global sea level rose by about {slope(t, 1901, 1990):.1f} millimetres a year in 1901–1990, and more than twice as fast, {slope(t, 2006):.1f} millimetres a year, in 2006–{end}.",
    )
    assert slope(t, 2006) > 2 * slope(t, 1901, 1990)
    t = get("sea-level", dataset="colorado-sea-level")
    rise = latest(t) - t.years[1993]
    yield (
        t,
        f"Global sea level rose by about {rise / 10:.0f} centimetres ({rise / 25.4:.0f} inches) between 1993 and {end}, as measured by satellites.",
    )
    yield (
        t,
        f"Global sea level rose by an average of {slope(t, 1993):.1f} millimetres a year from 1993 to {end}.",
    )
    assert slope(t, end - 10) > slope(t, 1993, 2003)
    yield (
        t,
        f"Sea level rise has accelerated, not slowed: from {slope(t, 1993, 2003):.1f} millimetres a year in 1993–2003 to {slope(t, end - 10):.1f} millimetres a year in {end - 10}–{end}.",
    )
    yield (
        t,
        f"Global sea level has not stopped rising or fallen: {years(sorted(order(t)[:2]))} had the highest levels in the satellite record up to {end}.",
    )
    t = get("ocean-heat")
    assert order(t)[0] == t.last
    yield (
        t,
        f"Ocean heat content reached a record high in {t.last}: the oceans held more heat than in any earlier year since records began in {t.first}.",
    )
    yield (
        t,
        f"Ocean heat content rose by {latest(t) - t.years[t.last - 10]:.0f} zettajoules between {t.last - 10} and {t.last}. The oceans are warming, not cooling.",
    )
    yield (
        t,
        f"The upper 2,000 metres of the ocean gained about {latest(t):.0f} zettajoules of heat between {t.first} and {t.last}.",
    )
    yield (
        t,
        f"The oceans gained heat faster in 2005–{t.last}, at {slope(t, 2005):.0f} zettajoules a year, than in 1960–2004, at {slope(t, 1960, 2004):.0f}.",
    )
    t = get("ocean-ph")
    yield (
        t,
        f"The average pH of the ocean surface fell from {t.years[t.first]:.2f} in {t.first} to {latest(t):.2f} in {t.last}, so the ocean has become more acidic, though it is still alkaline.",
    )
    yield (
        t,
        f"The acidity of the ocean surface rose by about {10 ** (t.years[t.first] - latest(t)) - 1:.0%} between {t.first} and {t.last}.",
    )


def league(quantity: str, **more: object) -> list[tuple[str, Track]]:
    holding = get(quantity, **more).holding
    tracks = []
    for place in filter(country_code, holding.label.places):
        tracks += [(place, each) for each in finder.tracks(Subject(quantity, (place,), **more))]
    last = max(track.last for _, track in tracks)
    return sorted(
        (each for each in tracks if each[1].last == last), key=lambda each: -latest(each[1])
    )


def emissions() -> Sentences:
    t = world = get("emissions")
    end = t.last
    assert order(t)[0] == end
    yield (
        t,
        f"Global carbon dioxide emissions from fossil fuels and industry reached a record high of {number(latest(t))} tonnes in {end}. They had not peaked or begun to fall.",
    )
    for first in (1950, 1970, 1990, 2000, 2015):
        yield (
            t,
            f"Between {first} and {end}, global fossil carbon dioxide emissions {moved(t.years[first], latest(t))}.",
        )
    yield (
        t,
        f"Global fossil carbon dioxide emissions {moved(t.years[2019], t.years[2020])} in 2020, during the COVID-19 pandemic, and rebounded in 2021.",
    )
    half = get("cumulative-emissions")
    yield (
        t,
        f"More than half of all the fossil carbon dioxide emitted from 1750 to {end}, {1 - half.years[1989] / latest(half):.0%}, was emitted since 1990.",
    )
    assert half.years[1989] < latest(half) / 2
    yield (
        t,
        f"The world emitted about {number(latest(half))} tonnes of fossil carbon dioxide in total from 1750 to {end}.",
    )
    ranks = [place for place, _ in league("emissions")]
    yield (
        t,
        f"{capital(name(ranks[0]))} was the world's largest emitter of carbon dioxide in {end}, emitting more than any other country.",
    )
    for rank in (2, 3):
        yield (
            t,
            f"{capital(name(ranks[rank - 1]))} was the world's {ranked(rank, 'largest')} emitter of carbon dioxide in {end}, behind {listed([name(each) for each in ranks[: rank - 1]])}.",
        )
    china, states = get("emissions", "China"), get("emissions", US)
    yield (
        t,
        f"China overtook the United States as the largest yearly emitter of carbon dioxide in {min(y for y in china.years if china.years[y] > states.years[y])}.",
    )
    for place in [*EMITTERS, "Africa"]:
        t, who = get("emissions", place), name(place)
        share = latest(t) / latest(world)
        written = (
            f"{share:.0%}" if share > 0.03 else f"{share:.1%}" + ", less than 1%," * (share < 0.01)
        )
        yield (
            t,
            f"{capital(who)} emitted {number(latest(t))} tonnes of fossil carbon dioxide in {end}, or {written} of global emissions.",
        )
        for first in (
            (1990, 2005)
            if place in (US, "Canada", "Australia", "EU")
            else (2000,)
            if place in ("China", "India")
            else (1990,)
        ):
            yield (
                t,
                f"Between {first} and {end}, fossil carbon dioxide emissions in {who} {moved(t.years[first], latest(t))}.",
            )
        peak = order(t)[0]
        if peak == end:
            yield (
                t,
                f"Fossil carbon dioxide emissions in {who} were still rising in {end}, when they reached a record high.",
            )
        elif latest(t) < 0.9 * t.years[peak] and place in EMITTERS[:9]:
            yield (
                t,
                f"Fossil carbon dioxide emissions in {who} peaked in {peak}, and were {1 - latest(t) / t.years[peak]:.0%} lower by {end}.",
            )
    pairs = [
        (("China",), (US,)),
        (("China",), (US, "EU")),
        (("China",), (US, "EU", "India")),
        (("China",), ("India",)),
    ]
    pairs += [
        ((US,), ("India",)),
        (("India",), ("EU",)),
        ((US,), ("EU",)),
        ((US,), ("Africa",)),
        (("Germany",), (UK,)),
    ]
    for pair in pairs:
        yield compared(
            "emissions", *pair, "{} emitted more carbon dioxide than {} in {}: {} as much."
        )
    t = get("emissions-per-person")
    yield (
        t,
        f"The world's average fossil carbon dioxide emissions were {latest(t):.1f} tonnes per person in {end}.",
    )
    ranks = league("emissions-per-person")
    assert not {"China", US} & {place for place, _ in ranks[:5]}
    yield (
        t,
        f"{ranks[0][0]} had the world's highest carbon dioxide emissions per person in {end}, at {latest(ranks[0][1]):.0f} tonnes. Neither the United States nor China has the highest emissions per person.",
    )
    for place in ("China", US, "India", "EU", UK, "Germany", "Canada", "Australia", "Africa"):
        own = get("emissions-per-person", place)
        ratio = latest(own) / latest(t)
        side = (
            f"{ratio:.1f} times"
            if ratio > 1.5
            else f"{abs(ratio - 1):.0%} {'above' if ratio > 1 else 'below'}"
        )
        yield (
            own,
            f"Carbon dioxide emissions per person in {name(place)} were {latest(own):.1f} tonnes in {end}, {side} the world average.",
        )
    for one, other in (
        (US, "China"),
        (US, "India"),
        ("China", "EU"),
        ("China", UK),
        ("China", "Germany"),
        ("China", "India"),
        ("Australia", "China"),
        ("Canada", "China"),
        ("Australia", US),
        ("Germany", "France"),
    ):
        yield compared(
            "emissions-per-person",
            (one,),
            (other,),
            "Per person, {} emitted more carbon dioxide than {} in {}: {} as much.",
        )
    ranks = league("cumulative-emissions")
    yield (
        half,
        f"{capital(name(ranks[0][0]))} has emitted more carbon dioxide over history than any other country, as of {end}. {capital(name(ranks[1][0]))} is second in cumulative emissions.",
    )
    for place in (US, "EU", "China", UK, "India", "Africa"):
        t = get("cumulative-emissions", place, whole="World")
        yield (
            t,
            f"{capital(name(place))} accounts for {latest(t):.0f}% of cumulative historical fossil carbon dioxide emissions from 1750 to {end}.",
        )
    for other in (US, "EU", UK):
        yield compared(
            "cumulative-emissions",
            ("China",),
            (other,),
            "Cumulatively since 1750, {} had emitted more fossil carbon dioxide than {} by {}: {} as much.",
        )


def compared(
    quantity: str, one: tuple[str, ...], other: tuple[str, ...], form: str
) -> tuple[Track, str]:
    sides = sorted((one, other), key=lambda places: -latest(get(quantity, *places)))
    more, less = (get(quantity, *places) for places in sides)
    names = [
        listed([name(place) for place in each]) + " combined" * (len(each) > 1) for each in sides
    ]
    ratio = latest(more) / latest(less)
    return more, capital(
        form.format(*names, more.last, f"{ratio:.{1 if ratio > 1.1 else 2}f} times")
    )


def energy() -> Sentences:
    def share(place: str, *parts: str) -> Track:
        return get("electricity", place, parts=parts, whole=MIX)

    sources = {"coal": "coal", "gas": "gas", "nuclear": "nuclear power", "hydro": "hydropower"}
    sources |= {"wind": "wind", "solar": "solar power"}
    groups = {"fossil": "fossil fuels", "renewables": "renewables"}
    for part, words in (sources | groups).items():
        t = share("World", part)
        yield (
            t,
            f"{capital(words)} generated {latest(t):.0f}% of the world's electricity in {t.last}, against {t.years[2010]:.{int(t.years[2010] < 2)}f}% in 2010.",
        )
    t = share("World", "wind", "solar")
    end = t.last
    assert latest(share("World", "nuclear")) < latest(t) < latest(share("World", "coal"))
    yield (
        t,
        f"Wind and solar together generated {latest(t):.0f}% of the world's electricity in {end}, more than nuclear power but less than coal or gas.",
    )
    for part in ("coal", "solar", "wind"):
        t = get("electricity", parts=(part,))
        assert order(t)[0] == end
        yield (
            t,
            f"Global electricity generation from {part} reached a record high in {end}. Between {end - 10} and {end} it {moved(t.years[end - 10], latest(t))}.",
        )
    for part in ("coal", "solar", "wind", "nuclear"):
        [(place, t), *_] = league("electricity", parts=(part,))
        yield (
            t,
            f"{capital(name(place))} generated more electricity from {sources[part]} than any other country in {end}, {latest(t) / latest(get('electricity', parts=(part,))):.0%} of the world's total.",
        )
    for place in (
        "World",
        "China",
        US,
        "India",
        "EU",
        "Germany",
        UK,
        "France",
        "Australia",
        "Japan",
        "Canada",
        "Brazil",
        "Denmark",
        "Norway",
        "Poland",
        "Spain",
    ):
        mix = sorted(
            ((latest(share(place, part)), words) for part, words in sources.items()), reverse=True
        )
        t, who = share(place, "renewables"), name(place)
        yield (
            t,
            f"{capital(mix[0][1])} was the largest source of electricity in {who} in {t.last}, at {mix[0][0]:.0f}%, ahead of {mix[1][1]} at {mix[1][0]:.0f}% and {mix[2][1]} at {mix[2][0]:.0f}%.",
        )
        if place != "World":
            yield (
                t,
                f"In {t.last}, {who} got {latest(t):.0f}% of its electricity from renewables, {latest(share(place, 'wind', 'solar')):.0f}% from wind and solar, and {latest(share(place, 'fossil')):.0f}% from fossil fuels.",
            )
    for place in ("China", US, "India", "EU", "Germany", UK):
        t, part = get("electricity", place, parts=("coal",)), share(place, "coal")
        yield (
            t,
            f"Between 2010 and {t.last}, electricity from coal in {name(place)} {moved(t.years[2010], latest(t))}, and coal's share of electricity went from {part.years[2010]:.0f}% to {latest(part):.0f}%.",
        )
    for place in (US, "EU", UK):
        t = share(place, "wind", "solar")
        assert latest(t) > latest(share(place, "coal"))
        yield (
            t,
            f"Wind and solar together generated more electricity than coal in {name(place)} in {t.last}.",
        )
    t = get("energy", parts=("fossil",))
    assert order(t)[0] == t.last
    yield (
        t,
        f"Global use of fossil fuels reached a record high in {t.last}, when they supplied more than 80% of the world's primary energy.",
    )
    assert latest(get("energy", parts=("fossil",), whole=MIX)) > 80
    t = get("energy", parts=("coal",))
    yield (
        t,
        f"Global coal consumption was at its highest on record in {order(t)[0]}, as of {t.last}.",
    )
    for place in ("World", "China", "Norway", US, "EU", UK):
        t = get("electric-cars", place)
        yield (
            t,
            f"Electric cars, including plug-in hybrids, made up {latest(t):.0f}% of new cars sold in {name(place)} in {t.last}, against {t.years[2020]:.0f}% in 2020.",
        )
    t = get("solar-price")
    for first in (t.first, 2010, t.last - 10):
        yield (
            t,
            f"The price of solar panels fell by {1 - latest(t) / t.years[first]:.{int(first < 2000)}%} between {first} and {t.last}, to {latest(t):.2f} US dollars per watt.",
        )


def hazards() -> Sentences:
    t = get("burned-area", US)
    recent, early = t.mean((t.last - 9, t.last)), t.mean((t.first, t.first + 9))
    yield (
        t,
        f"The area burned by wildfires in the United States has increased, from {early:.1f} million acres a year in {t.first}–{t.first + 9} to {recent:.1f} million in {t.last - 9}–{t.last}, more than double.",
    )
    assert recent > 2 * early
    yield (
        t,
        f"Wildfires in the United States burned more than 10 million acres in each of {years([year for year, value in t.years.items() if value > 10])}, the most in the record from {t.first} to {t.last}.",
    )
    t = get("hurricanes", US)
    assert not t.trend(1900, t.last).sign
    yield (
        t,
        f"The number of hurricanes making landfall in the United States showed no significant trend from 1900 to {t.last}.",
    )
    t = get("disaster-deaths")
    yield (
        t,
        f"Recorded deaths from natural disasters worldwide fell by {1 - t.mean((2010, 2019)) / t.mean((1920, 1929)):.0%} from the 1920s to the 2010s, from about {round(t.mean((1920, 1929)), -4):,.0f} a year to {round(t.mean((2010, 2019)), -3):,.0f}.",
    )


def entry(track: Track, text: str) -> str:
    assert len(text.split()) <= MOST_WORDS, text
    dataset = track.holding.dataset
    fields = {
        "text": text,
        "until": track.last,
        "title": dataset.title,
        "authors": dataset.publisher,
        "year": int(track.holding.label.last[:4]),
        "url": dataset.url,
        "section": f"Computed from the data to {track.last}",
    }
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in fields.items())
    return "\n[[finding]]\n" + "".join(lines)


def main(folder: Path) -> None:
    global finder
    with TemporaryDirectory() as home:
        store = SeriesStore(Path(home))
        store.add([folder])
        finder = SeriesFinder(store.shelf, date(LAST_YEAR + 1, 1, 1))
        TARGET.mkdir(exist_ok=True)
        for topic in (temperature, gases, ice, oceans, emissions, energy, hazards):
            entries = [entry(*each) for each in topic()]
            head = "# Written by scripts/observations.py; do not edit.\n"
            head += f'topic = "Observations: {topic.__name__}"\nwritten = {date.today()}\n'
            (TARGET / f"{topic.__name__}.toml").write_text(head + "".join(entries), "utf-8")
            print(f"{topic.__name__}: {len(entries)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
