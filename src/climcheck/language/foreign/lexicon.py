"""A language's words with their English, from lexicon/ and from Babel's locale data."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Literal

from climcheck.language.foreign.spelling import LETTER, SPELLINGS, folded

Kind = Literal["grammar", "subjects", "places", "unit", "scale"]

_FILES: tuple[Kind, ...] = ("grammar", "places", "subjects")
_UNITS = {
    "length-millimeter": "mm",
    "length-centimeter": "cm",
    "length-meter": "metres",
    "length-kilometer": "km",
    "area-square-kilometer": "km2",
    "area-hectare": "hectares",
    "mass-kilogram": "kg",
    "power-gigawatt": "GW",
    "temperature-celsius": "°C",
    "temperature-fahrenheit": "°F",
}
_SYMBOLS = {"m": "metres", "°": "°C", "gt": "gigatonnes", "t": "tonnes", "%": "%"}
UNITS = {*_UNITS.values(), *_SYMBOLS.values(), "parts per million", "times", "years", "days"}
_EVERY_PLURAL = (1, 3, 11, 100)
_WORLD_AND_UNKNOWN = ("001", "ZZ")


@dataclass(frozen=True)
class Entry:
    english: str
    written: str
    kind: Kind
    language: str
    side: str = ""  # "<" if it holds only after a figure, and ">" if only before one.

    @cached_property
    def letters(self) -> str:
        return re.sub("[*@]", "", folded(self.written))

    @cached_property
    def stem(self) -> str:
        return re.split("[*@ -]", folded(self.written))[0]

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        spelling, words = SPELLINGS[self.language], []
        for word in re.split("(?<=.)[ -](?=.)", folded(self.written)):
            word = word.removeprefix("ال") if len(word) > 4 else word
            body = re.escape(word).replace(r"\*", spelling.ending).replace("@", LETTER)
            is_bare = len(word) < 3 and self.kind == "grammar"
            before = "[وف]?" if is_bare and spelling.before else spelling.before
            words.append(f"{before}{body}{'' if is_bare else spelling.after}")
        return re.compile("[ -]".join(words))


@cache
def entries(language: str) -> list[Entry]:
    """Of two that fit a word equally well, the earlier is meant."""
    return [*_listed(language), *_measures(language), *_dates(language), *_places(language)]


def _listed(language: str) -> Iterator[Entry]:
    for kind in _FILES:
        lines = (Path(__file__).parent / "lexicon" / f"{kind}.txt").read_text("utf-8").splitlines()
        header, *rows = ([c.strip() for c in line.split("|")] for line in lines if line[0] != "#")
        for row in rows:
            english = row[0].removeprefix("-")
            for word in filter(None, row[header.index(language)].split("/")):
                side = word[0] if word[0] in "<>" else ""
                its_kind = "unit" if english in UNITS else kind
                yield Entry(english, word.removeprefix(side), its_kind, language, side)


def _measures(language: str) -> Iterator[Entry]:
    from babel import Locale
    from babel.units import format_unit

    names = {english.lower(): english for english in _UNITS.values()} | _SYMBOLS
    for unit, english in _UNITS.items():
        for count in _EVERY_PLURAL:
            for length in ("long", "short"):
                name = format_unit(count, unit, length, locale=language)
                names[" ".join(name.replace(str(count), "").split()).lower()] = english
    yield from (Entry(english, name, "unit", language, "<") for name, english in names.items())
    for patterns in Locale(language).compact_decimal_formats["long"].values():
        for size, pattern in patterns.items():
            if word := " ".join(pattern.pattern.replace("0", "").split()):
                worth = int(size) // 10 ** max(pattern.pattern.count("0") - 1, 0)
                yield Entry(str(worth), word.lower(), "scale", language)


def _dates(language: str) -> Iterator[Entry]:
    from babel import Locale

    ours, english = Locale(language), Locale("en")
    width = "abbreviated" if language == "zh" else "wide"
    for number, month in ours.months["format"][width].items():
        yield Entry(english.months["format"]["wide"][number], month, "subjects", language)
    for day in ours.days["format"]["wide"].values():  # No source is about one day of the week.
        yield Entry("yesterday", day, "grammar", language)


def _places(language: str) -> Iterator[Entry]:
    from babel import Locale

    ours, english = Locale(language), Locale("en")
    for code, name in ours.territories.items():
        if code not in _WORLD_AND_UNKNOWN:
            written = name.replace("’", "'")
            yield Entry(english.territories[code].replace("&", "and"), written, "places", language)
    for zone, names in ours.time_zones.items():
        if "city" in names and not zone.startswith(("Etc", "Antarctica")):
            city = zone.rpartition("/")[2].replace("_", " ")
            yield Entry(city, names["city"], "places", language)
