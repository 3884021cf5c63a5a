"""Units of measure, and their size in the base unit of each dimension."""

import re
from dataclasses import dataclass

TEMPERATURE = "temperature"
LENGTH = "length"
SHARE = "share"
MULTIPLE = "multiple"
CONCENTRATION = "concentration"
DURATION = "duration"
MONEY = "money"

_METRE = "met(?:re|er)s?"
_TONNE = "(?:metric )?ton(?:ne)?s?"
_GAS = r"(?: ?(?:CO2|CH4|N2O)(?:-?eq?)?)?"
_INVERSE = r"[-–]\s?"
_CARBON = r"(?: ?C| of carbon(?! (?:dioxide|emissions|pollution)))"
_DIOXIDE_PER_CARBON = 44 / 12

# A spelling comes before any shorter one that it begins with. (?-i:...) marks symbols whose case
# tells them apart.
_SIZES: dict[str, dict[str, float]] = {
    "angle": {r"° ?(?-i:[NSEW])|degrees? (?:north|south|east|west|(?:of )?latitude)": 1},
    TEMPERATURE: {
        r"(?:° ?|deg(?:rees?)? )F(?:ahrenheit)?|Fahrenheit|(?-i:F)": 5 / 9,
        r"(?:° ?|deg(?:rees?)? )(?:Celsius|centigrade|C)|Celsius|degrees?|°|(?-i:C|K)": 1,
    },
    "area": {
        rf"(?:square|sq\.?) (?:kilo{_METRE}|km)|km\^?2": 1,
        r"Mkm2": 1e6,
        r"(?:square|sq\.?) miles?": 2.59,
        rf"square {_METRE}|m2": 1e-6,
        r"Mha": 1e4,
        r"hectares?|ha": 0.01,
        r"acres?": 0.004047,
    },
    "volume": {rf"km3|cubic kilo{_METRE}": 1, rf"m3|cubic {_METRE}": 1e-9},
    "speed": {r"mph|miles (?:per|an) hour": 1.609, rf"km/h|(?:km|kilo{_METRE}) (?:per|an) hour": 1},
    LENGTH: {
        rf"mm|milli{_METRE}": 1e-3,
        rf"cm|centi{_METRE}": 1e-2,
        rf"km|kilo{_METRE}": 1e3,
        rf"{_METRE}|(?-i:m)": 1,
        r"inch(?:es)?": 0.0254,
        r"f(?:ee|oo)?t": 0.3048,
        r"miles?": 1609.3,
    },
    SHARE: {r"%|percentage points?|per ?cent": 0.01},
    CONCENTRATION: {r"ppmv?|parts? per million": 1, r"ppbv?|parts? per billion": 1e-3},
    "mass": {
        rf"(?:Gt|Pg|giga{_TONNE}){_CARBON}": 1e9 * _DIOXIDE_PER_CARBON,
        rf"(?:Mt|Tg|mega{_TONNE}){_CARBON}": 1e6 * _DIOXIDE_PER_CARBON,
        rf"{_TONNE}{_CARBON}|(?-i:tC)": _DIOXIDE_PER_CARBON,
        rf"(?:Gt|Pg){_GAS}|giga{_TONNE}": 1e9,
        rf"(?:Mt|Tg){_GAS}|mega{_TONNE}": 1e6,
        rf"{_TONNE}|(?-i:t){_GAS}": 1,
        rf"kg{_GAS}|kilo(?:gram)?s?": 1e-3,
    },
    DURATION: {
        r"years?|yrs?": 1,
        r"decades?": 10,
        r"century|centuries": 100,
        r"millenni(?:um|a)|kyr|(?-i:ka)": 1e3,
        r"Myr|(?-i:Ma)": 1e6,
        r"months?": 1 / 12,
        r"weeks?": 7 / 365.25,
        r"days?": 1 / 365.25,
        r"hours?": 1 / 8766,
    },
    # Currencies are near enough for a claim's purposes to share a dimension.
    MONEY: {r"(?:US )?dollars?|USD|euros?": 1},
    "power per area": {rf"W ?m{_INVERSE}2|W ?/ ?m\^?2|(?:watts?|W) per square {_METRE}": 1},
    "power": {r"TW|terawatts?": 1e3, r"GW|gigawatts?": 1, r"MW|megawatts?": 1e-3},
    "energy": {r"ZJ|zettajoules?": 1e3, r"EJ|exajoules?": 1, r"TWh": 0.0036},
    "acidity": {r"pH(?: units?)?": 1},
    MULTIPLE: {r"times|fold|(?-i:x)": 1},
}
_MEANINGS = [(dimension, size) for dimension, sizes in _SIZES.items() for size in sizes.values()]
_SPELLINGS = "|".join(f"({spelling})" for sizes in _SIZES.values() for spelling in sizes)
_UNIT = re.compile(rf"(?: more | |-)?(?:{_SPELLINGS})(?:(?<=%)|(?!\w))", re.IGNORECASE)

_YEARS = {"year": 1, "yr": 1, "annum": 1, "decade": 10, "century": 100, "month": 1 / 12}
_YEARS |= {"week": 7 / 365.25, "day": 1 / 365.25, "hour": 1 / 8766, "minute": 1 / 525960}
_TIME = "|".join(_YEARS)
_RATE = re.compile(
    rf"(?: (?:per|an?|each|every(?: single)?) | ?/ ?)({_TIME})\b(?! (?:ago|later|earlier))"
    rf"| ?({_TIME}){_INVERSE}1\b| annually\b| yearly\b",
    re.IGNORECASE,
)
_DENOMINATORS = {
    "person": r"person|capita|head|cap",
    "tonne": rf"{_TONNE}|t{_GAS}",
    "hectare": r"hectare|ha",
    "square metre": rf"square {_METRE}|m2",
    "kilowatt-hour": r"kWh|kilowatt[- ]hour",
}
_DENOMINATOR = "|".join(f"({spelling})" for spelling in _DENOMINATORS.values())
_PER_THING = re.compile(
    rf"(?: per | an? (?=ton|head)| ?/ ?| (?=[\w-]{{1,8}}{_INVERSE}1\b))(?:{_DENOMINATOR})\b"
    rf"(?:{_INVERSE}1\b)?",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Unit:
    end: int
    dimension: str
    size: float


def read_unit(text: str, start: int) -> Unit | None:
    """The unit that follows a number ending at `start`."""
    match = _UNIT.match(text, start)
    if not match or not match.lastindex:
        return None
    return Unit(match.end(), *_MEANINGS[match.lastindex - 1])


def read_rate(text: str, start: int) -> Unit | None:
    """Words such as "per decade" or "per person a year", as a suffix to a dimension."""
    dimension, size, end = "", 1.0, start
    if (thing := _PER_THING.match(text, end)) and thing.lastindex:
        dimension, end = f" per {list(_DENOMINATORS)[thing.lastindex - 1]}", thing.end()
    if time := _RATE.match(text, end):
        size = 1 / _YEARS.get((time[1] or time[2] or "").lower(), 1)
        dimension, end = f"{dimension} per year", time.end()
    return Unit(end, dimension, size) if dimension else None
