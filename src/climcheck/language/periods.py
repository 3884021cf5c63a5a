"""The times that a sentence is about, and whether it looks back or ahead."""

import re
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from climcheck.language.amounts import DATING, find_amounts, words_before
from climcheck.language.numerals import read_scale
from climcheck.language.plain import caseless
from climcheck.language.units import DURATION, read_unit


class Tense(Enum):
    OBSERVATION = auto()
    PROJECTION = auto()


class Era(Enum):
    DEEP_PAST = auto()
    MODERN = auto()


@dataclass(frozen=True, slots=True)
class _Date:
    start: int
    end: int
    years: tuple[int, ...]
    last: int  # The last year covered, which for a decade is not a year that it names.


_YEAR = r"(?:1[0-9]|2[0-5])\d\d"
_DATE = caseless(
    rf"(?<![\w.$€£])(?<!\d,)(?P<first>{_YEAR})(?P<plural>'?s)?"
    rf"(?:(?: ?[-–—/] ?| to | through | until | and )(?:the )?(?P<last>{_YEAR})(?P<plurals>'?s)?"
    r"|[-–/](?P<short>\d\d))?(?!\w|[.,]\d)"
)
_NOT_A_DATE = caseless(r"(?:et al\.?,? \(?|USD ?|\$ )$")
_CITATION = re.compile(r"[A-Z][a-z]+ \($")
_EARLY_DATE_LEAD = caseless(r"\b(?:in|since|year|AD|from|between|until) $")
_UPPER_END = re.compile(r"(?: to | ?[-–] ?)(\d{4,6})\b")
_BASELINE = caseless(
    r"\b(?:relative to|compared (?:to|with)|with respect to|above|below|than(?: in)?) (?:the )?"
    r"(?:(?:period|year|pre-?industrial|levels? (?:of|in)|average (?:of|for)) )*\(?$"
)
_LEVELS = caseless(r" (?:levels?|baseline)\b")
_SINCE = caseless(r"\b(?:since|after) (?:(?:the|about|around|at least|early|late|mid)[- ]){0,3}$")
_BEFORE = caseless(r"\b(?:before|until) (?:the )?$")
_DEADLINE = caseless(r"\b(?:by|before|until|for) (?:(?:the|about|around|early|late|year) ){0,3}$")

_CENTURIES = {"eighteenth": 18, "nineteenth": 19, "twentieth": 20, "twenty-first": 21, "this": 21}
_CENTURY = caseless(
    r"\b(?:(?P<part>end of|mid(?:dle of)?|late|early)[- ])?(?:the )?"
    rf"(?:(?P<name>\d\d(?=st|nd|rd|th)|{'|'.join(_CENTURIES)})(?:st|nd|rd|th)?[- ])?century\b"
)
_PARTS_OF_CENTURY = {"end": (80, 100), "lat": (60, 100), "mid": (40, 60), "ear": (0, 40)}
_DEEP_PAST = caseless(
    r"\b(?:(?:plio|pleisto|mio|oligo|eo|pala?eo)cene|(?:mid|early)[- ]holocene|cretaceous|jurassic"
    r"|triassic|permian|carboniferous|devonian|silurian|ordovician|cambrian|(?:pala?e|mes)ozoic"
    r"|PETM|LGM|(?:inter|de)glacia(?:ls?|tion)|last glacial|ice ages"
    r"|glacial (?:periods?|cycles?|maximum)|(?:last|little) ice age|younger dryas|medi(?:a)?eval"
    r"|middle ages|roman (?:times|warm|period)|vikings?|dinosaurs?|pala?eoclimat\w+"
    r"|(?:geologic(?:al)?|deep|distant) (?:past|time|record|history)"
    r"|(?:thousands|millions) of years ago)\b"
)
_MODERN = caseless(
    r"(?<!than )(?<!than it is )(?<!than at )(?<!than they are )(?<!above )(?<!below )"
    r"\b(?:today|now|currently|current (?:warming|levels?|rates?|climate)"
    r"|modern|recent(?:ly)?|present[- ]day|industrial revolution|since pre-?industrial"
    r"|(?:past|last) (?:few |\w+ )?(?:decades?|century))\b"
)
_AGO = caseless(r" (?:ago|before present|BP)\b")
_LOOKS_BACK = caseless(
    r"\b(?:last|past|previous|in|for) (?:(?:at least|over|more than|about|around|nearly|some) )?$"
)
_AT_SOME_TIME = caseless(r"\b(?:at times|sometimes|(?:some|several|certain) (?:periods?|times?))\b")
_DEEP_YEARS = 500
_FIRST_MODERN_YEAR = 1750

_PROJECTION = caseless(
    r"\b(?:will|won't|shall|would(?! have)|projected|projections?|(?:expected|predicted|forecast"
    r"|set|going|likely) to(?! have)|on (?:track|course)|in (?:the )?(?:future|coming))\b|'ll\b"
)
_PROSPECT = caseless(
    r"\b(?:could|may|might|must|should|needs? to|ha(?:s|ve) to|predict\w*|forecast\w*|promis\w+"
    r"|pledg\w+|warn(?:ed|s)?|aims?|plan(?:s|ned)?|targets?|goals?|expect\w*)\b"
)
_OBSERVATION = caseless(
    r"\b(?:was|were|had|did|didn't|observed|measured|already|so far|rose|fell|grew|shrank|saw|went"
    r"|ago|(?:has|have|hasn't|haven't)(?: (?:not|never|also|now|more than|\w+ly))* (?:\w+ed|been"
    r"|risen|fallen|grown|shrunk|lost|gone|become|made|seen|led|driven|taken|kept|cut))\b"
)
_PAST_VERB = caseless(r"\b(?:\w{2,}[^\We]ed|said|told|broke|hit|became|began|lost|took)\b")
_CLAUSE_END = caseless(r"[;:.!?](?= |$)|,? (?:but|yet|while|whereas)\b|, (?:and|so)\b")
_LONGEST_CLAUSE = 200


def years_named(text: str) -> list[int]:
    """Calendar years in order of mention: both ends of a period, and a decade's first year."""
    return list(dict.fromkeys(year for found in _dates(text) for year in found.years))


def observed_year(claim: str) -> int | None:
    """The latest calendar year for which the claim reports something as having happened."""
    years = [found.years[-1] for found in _dates(claim) if _is_reported(claim, found)]
    return max(years, default=None)


def periods_named(text: str) -> list[tuple[int, int]]:
    """The first and last year of each period that the text is about, baselines aside."""
    periods = [
        _opened(text, found.start, found.years[0], found.last)
        for found in _dates(text)
        if not _is_baseline(text, found)
    ]
    for match in _CENTURY.finditer(text):
        name, part = (match["name"] or "").lower(), (match["part"] or "")[:3].lower()
        if name or part in ("end", "mid"):
            base = 100 * (int(name) if name.isdecimal() else _CENTURIES.get(name, 21)) - 100
            first, last = _PARTS_OF_CENTURY.get(part, (0, 100))
            periods.append(_opened(text, match.start(), base + first, base + last))
    return periods


def era(text: str) -> Era | None:
    """The era that the text is about; None if it names neither or both."""
    is_deep = bool(_DEEP_PAST.search(text))
    is_modern = bool(_MODERN.search(text))
    is_modern |= any(last >= _FIRST_MODERN_YEAR for _, last in periods_named(text))
    for amount in find_amounts(text):
        if amount.dimension == DURATION and amount.high * amount.size >= _DEEP_YEARS:
            if _AGO.match(text, amount.end) or amount.suffix.endswith(("ka", "Ma")):
                is_deep = True
            elif is_deep or is_modern:
                return None  # "The last 800,000 years" reaches from one era to the other.
    if is_deep == is_modern:
        return None
    return Era.DEEP_PAST if is_deep else Era.MODERN


def may_lie_before(evidence: str, claim: str) -> bool:
    """Whether all that the evidence tells may be longer ago than the claim's "last N years"."""
    if _AGO.search(claim) or not (_AGO.search(evidence) or _AT_SOME_TIME.search(evidence)):
        return False
    spans = [each for each in find_amounts(claim) if each.dimension == DURATION]
    times = [each for each in find_amounts(evidence) if each.dimension == DURATION]
    return (
        bool(spans and times)
        and all(_LOOKS_BACK.search(words_before(claim, each.start)) for each in spans)
        and min(t.low * t.size for t in times) > max(s.high * s.size for s in spans)
    )


def tense(text: str) -> Tense | None:
    """Whether the text is plainly a projection or plainly an observation."""
    periods, this_year = periods_named(text), date.today().year
    ahead = bool(_PROJECTION.search(text)) or any(first > this_year for first, _ in periods)
    back = bool(_OBSERVATION.search(text))
    if not ahead and not back and periods and not _PROSPECT.search(text):
        back = all(last <= this_year for _, last in periods)
    if ahead == back:
        return None
    return Tense.PROJECTION if ahead else Tense.OBSERVATION


def _dates(text: str) -> list[_Date]:
    return [_date(match) for match in _DATE.finditer(text) if _is_date(text, match)]


def _is_date(text: str, match: re.Match[str]) -> bool:
    before, end = words_before(text, match.start(), 16), match.end()
    if _NOT_A_DATE.search(before) or (_CITATION.search(before) and match[0].isdecimal()):
        return False
    if int(match["first"]) < 1500 and not (match["plural"] or _EARLY_DATE_LEAD.search(before)):
        return False
    upper = _UPPER_END.match(text, end)
    if upper and not DATING.search(before) and int(upper[1]) > int(match["first"]):
        end = upper.end()  # In "2000 to 5000 ppm", the unit serves both.
    unit = read_unit(text, end)
    has_unit = unit is not None and text[end : unit.end] not in (" year", " decade")
    return not has_unit and read_scale(text, end)[1] == end


def _date(match: re.Match[str]) -> _Date:
    first = int(match["first"])
    years = [first]
    if match["last"]:
        years.append(int(match["last"]))
    elif match["short"] and int(match["short"]) > first % 100:
        years.append(first - first % 100 + int(match["short"]))
    years.sort()
    last = years[-1]
    if match["plurals"] or (match["plural"] and not match["last"]):
        last += 99 if last % 100 == 0 and last < 2000 else 9
    return _Date(match.start(), match.end(), tuple(years), last)


def _is_baseline(text: str, found: _Date) -> bool:
    return bool(_BASELINE.search(words_before(text, found.start)) or _LEVELS.match(text, found.end))


def _opened(text: str, start: int, first: int, last: int) -> tuple[int, int]:
    """A period stretched by the "since" or "before" in front of it."""
    before, this_year = words_before(text, start), date.today().year
    if _SINCE.search(before):
        return first, this_year if last <= this_year else max(last, 2300)
    if _BEFORE.search(before):
        return this_year + 1 if first > this_year else 0, last
    return first, last


def _is_reported(claim: str, found: _Date) -> bool:
    before = _CLAUSE_END.split(words_before(claim, found.start, _LONGEST_CLAUSE))[-1]
    after = _CLAUSE_END.split(claim[found.end : found.end + _LONGEST_CLAUSE])[0]
    has_passed = found.years[-1] <= date.today().year
    if _SINCE.search(before) and "since" in before.lower():
        return True
    if _PROJECTION.search(before) or _PROSPECT.search(before):
        return False
    clause = f"{before} {after}"
    looks_ahead = _PROJECTION.search(after) or _PROSPECT.search(after)
    if _DEADLINE.search(before):
        is_past = _OBSERVATION.search(clause) or _PAST_VERB.search(clause)
        return has_passed and bool(is_past) and not looks_ahead
    if looks_ahead:  # In "in 2009 they predicted ...", the predicting is what happened.
        lead = f"{before} {after[: looks_ahead.end()]}"
        is_past = _OBSERVATION.search(lead) or _PAST_VERB.search(lead)
        return has_passed and bool(is_past)
    return has_passed or bool(_OBSERVATION.search(after))
