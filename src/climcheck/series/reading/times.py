"""Reads the words for a time, at a given place in a statement."""

import calendar
import math
import re
from dataclasses import dataclass

from climcheck.language.numerals import read_numeral, read_scale
from climcheck.series.wording import Span

PREINDUSTRIAL = (1850, 1900)
BEGINNING = (0, 0)  # The first year of whichever record is used
SATELLITES = (1979, 1979)
MONTHS = tuple(name.lower() for name in calendar.month_name)
_YEAR = r"(?:1[6-9]|20)\d\d"
_DATED = re.compile(
    rf"(?P<first>{_YEAR})(?: ?[-–—/] ?(?P<last>{_YEAR}|\d\d))?(?![\w%]|[.,]\d|'s\b(?<=0's))"
    r"|(?:(?P<part>early|mid|middle of the|late|end of the|start of the|beginning of the)[- ])?"
    rf"(?:(?P<decade>(?:1[6-9]|20|')?\d0)'?s|(?P<spoken>(?:six|seven|eigh|nine|fif|thir)ties)"
    r"|(?P<century>19th|20th|21st|nineteenth|twentieth|twenty-first)[- ]century)\b"
    r"|(?P<before>(?:before (?:the )?|the start of the |the beginning of the )?"
    r"(?:industrial (?:revolution|era|age)(?: began)?|industriali[sz]ation)"
    r"|pre[- ]?industrial(?: (?:times|era|period|baseline))?)\b"
)
_SPOKEN = {
    "thirties": 30,
    "fifties": 50,
    "sixties": 60,
    "seventies": 70,
    "eighties": 80,
    "nineties": 90,
}
_CENTURIES = {"19": 1800, "ni": 1800, "20": 1900, "twentieth": 1900}
_THIRDS = {
    "e": (0, 0.35),
    "s": (0, 0.1),
    "b": (0, 0.1),
    "m": (0.35, 0.65),
    "l": (0.7, 1),
    "en": (0.9, 1),
}
_LATEST = re.compile(r"(?:past|last|most recent|previous) ")
_LENGTHS = {"year": 1, "decade": 10, "centur": 100}
_LENGTH = re.compile(r"(?:[- ]|(?<= ))(year|decade|centur)(?:s|y|ies)?\b( ago| earlier)?")
_VAGUE = re.compile(
    r"(?P<years>recent years|(?:past|last) (?:few|several) years)\b"
    r"|(?P<decades>recent decades|(?:past|last) (?:few|several) decades|(?<=for )decades"
    r"|(?<=in )decades)\b|(?P<half>(?:(?:past|last) )?half(?: a|)[- ]century( ago)?)\b"
    r"|(?P<last>(?<!the )last year)\b|(?P<this>this year)\b"
    r"|(?P<century>this century|(?:turn|start) of the (?:century|millennium))\b"
)
# Events that stand for a year
_PANDEMIC = r"(?:covid(?:-19)?(?: pandemic| lockdowns?)?|pandemic|lockdowns?)"
_SIGNED = r"(?: was (?:signed|agreed))?"
_EVENTS = {
    rf"(?:before (?:the )?|pre[- ]){_PANDEMIC}": (2019, 2019),
    rf"{_PANDEMIC}(?: (?:year |of |in )+2020)?": (2020, 2020),
    rf"paris (?:climate )?(?:agreement|accord|deal){_SIGNED}(?: (?:in|of) 2015)?": (2015, 2015),
    rf"kyoto protocol{_SIGNED}": (1997, 1997),
    r"dust[- ]bowl(?: (?:years|era))?(?! year)(?: of the 1930s| 1930s)?": (1930, 1939),
    r"(?:end of (?:the )?)?(?:second world war|world war (?:ii|two|2))": (1945, 1945),
    r"when (?:records|measurements|observations) (?:first )?(?:began|started)": BEGINNING,
    r"when satellites? (?:records )?(?:began|started)(?: watching| measuring)?": SATELLITES,
}
_EVENT = re.compile("|".join(rf"(?:when the )?({pattern})\b" for pattern in _EVENTS))
_HEDGE = re.compile(r"(?:at least|more than|over|about|around|nearly|almost|roughly|just|only) ")


@dataclass(frozen=True, slots=True)
class Time:
    """A span of years, or a number of years that end now."""

    end: int
    span: Span | None = None
    recent: int = 0
    since: bool = False
    unit: str = ""


def read_time(text: str, start: int, this_year: int) -> Time | None:
    """`text` is in lower case."""
    if match := _VAGUE.match(text, start):
        return _vague(match, this_year)
    if (match := _EVENT.match(text, start)) and match.lastindex:
        return Time(match.end(), list(_EVENTS.values())[match.lastindex - 1])
    if length := _length(text, start, this_year):
        return length
    if not (match := _DATED.match(text, start)):
        return None
    if match["before"]:
        return Time(match.end(), PREINDUSTRIAL)
    if match["first"]:
        first = int(match["first"])
        last = int(match["first"][: 4 - len(match["last"] or "")] + (match["last"] or ""))
        return Time(match.end(), (first, last)) if first <= last else None
    first, years = _opening(match)
    part = match["part"] or ""
    low, high = _THIRDS.get(part[:2]) or _THIRDS.get(part[:1], (0, 1))
    return Time(
        match.end(), (first + int(low * years), first + max(1, math.ceil(high * years)) - 1)
    )


def _opening(match: re.Match[str]) -> tuple[int, int]:
    """The first year of a decade or century, and its length."""
    if name := match["century"]:
        return _CENTURIES.get(name[:2], _CENTURIES.get(name, 2000)) + 1, 100
    year = _SPOKEN[match["spoken"]] if match["spoken"] else int(match["decade"].lstrip("'"))
    if year < 100:
        return year + (1900 if year > 20 else 2000), 10
    return year, 100 if year % 100 == 0 and year < 2000 else 10


def _length(text: str, start: int, this_year: int) -> Time | None:
    latest = _LATEST.match(text, start) or _HEDGE.match(text, start)
    position = latest.end() if latest else start
    count, numeral = 1.0, read_numeral(text, position)
    if numeral:
        scale, position = read_scale(text, numeral.end)
        count = numeral.value * scale
    unit = _LENGTH.match(text, position)
    if not unit or not (numeral or (latest and latest.re is _LATEST)):
        return None
    years = round(count * _LENGTHS[unit[1]])
    is_a_rate = numeral and numeral.is_article and unit[1] == "year"
    if years < 1 or (1600 <= count < 2100) or (is_a_rate and not unit[2]) or unit[2] == " earlier":
        return None
    return (
        _ago(unit.end(), years, this_year)
        if unit[2]
        else Time(unit.end(), recent=years, unit=unit[1])
    )


def _ago(end: int, years: int, this_year: int) -> Time:
    slack = min(round(years / 10), 5)
    return Time(end, (this_year - years - slack, this_year - years + slack))


def _vague(match: re.Match[str], this_year: int) -> Time:
    end = match.end()
    if match["half"] and match["half"].endswith("ago"):
        return _ago(end, 50, this_year)
    if match["last"] or match["this"]:
        year = this_year - bool(match["last"])
        return Time(end, (year, year))
    if match["century"]:
        return Time(end, (2000, 2000), since=match["century"].startswith("this"))
    return Time(end, recent=10 if match["years"] else 30 if match["decades"] else 50)
