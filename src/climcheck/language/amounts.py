"""Reads a number or a range together with its unit, before any thought of what it is for."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from climcheck.language.numerals import NUMERAL_WORDS, read_numeral, read_scale
from climcheck.language.units import (
    LENGTH,
    MONEY,
    MULTIPLE,
    SHARE,
    TEMPERATURE,
    read_unit,
)


class Form(Enum):
    """How a figure is put, which decides where else in a sentence it could stand."""

    NUMBER = auto()
    FRACTION = auto()
    TIMES = auto()
    FIXED = auto()  # "doubled", "threefold", "a factor of two"


@dataclass(frozen=True, slots=True)
class Amount:
    """Numbers as written; `size` times any of them gives base units."""

    start: int
    end: int
    low: float
    high: float
    central: float | None
    tolerance: float
    dimension: str = ""
    size: float = 1.0
    prefix: str = ""
    suffix: str = ""
    form: Form = Form.NUMBER
    borrows_unit: bool = False


_VERBS = {"doubl": 2.0, "tripl": 3.0, "trebl": 3.0, "quadrupl": 4.0, "halv": 0.5}
_CURRENCY = r"(?:US ?)?\$ ?|[€£]|(?:USD|EUR) ?"
# A number glued to letters is a code (RCP2.6, COVID-19), and one in a dotted run is a section.
_START = re.compile(
    rf"(?<![\w.,/])(?<!\w[-–])(?:{_CURRENCY}|[-–+]?\.?\d|(?:{NUMERAL_WORDS})(?:fold)?\b"
    rf"|twice\b|(?:{'|'.join(_VERBS)})(?:e[ds]?|ing)\b)",
    re.IGNORECASE,
)
_PREFIX = re.compile(_CURRENCY, re.IGNORECASE)
_MULTIPLE_WORD = re.compile(
    rf"twice\b|({'|'.join(_VERBS)})(?:e[ds]?|ing)\b(?![- ](?:count|down|glaz|check|stand|digit|-))"
    rf"|(?:a factor of )|({NUMERAL_WORDS})fold\b",
    re.IGNORECASE,
)
_MONEY_SCALE = re.compile(r"(?:m|b|tn|k)\b", re.IGNORECASE)
_MONEY_SCALES = {"k": 1e3, "m": 1e6, "b": 1e9, "tn": 1e12}
_PLUS_MINUS = re.compile(r" ?(?:±|\+/-) ?")
_OPENING = re.compile(r" ?[\[(](?:(?:very )?likely range:? (?:of )?|range:? )?")
_JOINT = re.compile(r" to (?:about |over |more than )?| ?[-–—] ?|-to-| or | and ")
_BETWEEN = re.compile(r"\bbetween (?:about |around |roughly )?$", re.IGNORECASE)
_CHANGE = re.compile(r"\bfrom (?:about |around |roughly )?$", re.IGNORECASE)
_SPREAD = re.compile(r"\b(?:rang|var[yi]|anywhere|anything)\w* (?:\w+ )?from", re.IGNORECASE)
_YEAR = re.compile(r"1[5-9]\d\d|2[0-5]\d\d")
DATING = re.compile(r"\b(?:in|since|year|until|during) $", re.IGNORECASE)
_LOOK_BACK = 40


def find_amounts(text: str) -> list[Amount]:
    """Every number in the text that is not a calendar year or part of a code."""
    amounts: list[Amount] = []
    position = 0
    while match := _START.search(text, position):
        found = _multiple_in_words(text, match.start()) or _amounts_at(text, match.start())
        amounts += found
        position = found[-1].end if found else match.end()
    return amounts


def words_before(text: str, position: int, reach: int = _LOOK_BACK) -> str:
    return text[max(0, position - reach) : position]


def _multiple_in_words(text: str, start: int) -> list[Amount]:
    match = _MULTIPLE_WORD.match(text, start)
    if not match:
        return []
    end, dimension, form = match.end(), MULTIPLE, Form.FIXED
    if match[1]:
        value = _VERBS.get(match[1].lower(), 2.0)
        dimension = SHARE if value < 1 else MULTIPLE
    elif match[0].lower() == "twice":
        value, form = 2.0, Form.TIMES
    elif numeral := read_numeral(match[2], 0) if match[2] else read_numeral(text, end):
        value, end = numeral.value, end if match[2] else numeral.end
    else:
        return []
    return [Amount(start, end, value, value, value, 0.12 * abs(value), dimension, form=form)]


def _amounts_at(text: str, start: int) -> list[Amount]:
    first = _single(text, start)
    if not first:
        return []
    joint = _JOINT.match(text, first.end)
    second = joint and _single(text, joint.end())
    if not joint or not second or _is_year(text, second):
        return [] if _is_year(text, first) else [_with_uncertainty(text, first)]
    before = words_before(text, start)
    if _is_year(text, first) and (DATING.search(before) or first.low > second.low):
        return []
    lent = _with_unit_of(first, second)
    if not lent:
        return [first]
    between = _BETWEEN.search(before)
    is_change = _CHANGE.search(before) and "to" in joint[0] and not _SPREAD.search(before)
    is_list = joint[0] == " and " and not between
    low = lent.low * lent.size / second.size
    if is_change or is_list or (low > second.high >= 0):
        return [lent, _with_uncertainty(text, second)]
    whole = replace(
        second,
        start=start - len(between[0]) if between else start,
        low=min(low, second.high),
        high=max(low, second.high),
        central=None,
        tolerance=min(lent.tolerance * lent.size / second.size, second.tolerance),
        dimension=lent.dimension,
        prefix=first.prefix or second.prefix,
    )
    return [whole]


def _with_unit_of(first: Amount, second: Amount) -> Amount | None:
    """The first of a pair, as in "3 to 5 million tonnes"; None if the two are unrelated."""
    if first.dimension and second.dimension and first.dimension != second.dimension:
        return None
    if first.dimension and not first.prefix:
        return first if second.dimension else None
    first = replace(first, dimension=first.dimension or second.dimension, form=second.form)
    if first.suffix:  # "800 million to 3 billion people" has its own scale.
        scale, scale_end = read_scale(second.suffix, 0)
        size, suffix = first.size * second.size / scale, first.suffix + second.suffix[scale_end:]
        return replace(first, size=size, suffix=suffix)
    if first.low >= 1000 > second.low and read_scale(second.suffix, 0)[1]:
        return first  # "500,000 to 2 million"
    return replace(first, size=second.size, suffix=second.suffix, borrows_unit=True)


def _single(text: str, start: int) -> Amount | None:
    currency = _PREFIX.match(text, start)
    numeral = read_numeral(text, currency.end() if currency else start)
    if not numeral:
        return None
    value = numeral.value
    amount = Amount(start, numeral.end, value, value, value, numeral.tolerance)
    amount = _with_uncertainty(text, amount)
    size, end = read_scale(text, amount.end)
    if currency and (letter := _MONEY_SCALE.match(text, end)):
        size, end = _MONEY_SCALES.get(letter[0].lower(), 1.0), letter.end()
    dimension, form = MONEY if currency else "", Form.NUMBER
    if unit := None if currency else read_unit(text, end):
        dimension, size, end = unit.dimension, size * unit.size, unit.end
    suffix = text[amount.end : end]
    if numeral.is_article and not read_scale(suffix, 0)[1] and not _is_one_unit(dimension, suffix):
        return None
    if dimension == MULTIPLE:
        form = Form.TIMES if suffix.lower().endswith("times") else Form.FIXED
    elif numeral.is_fraction and not suffix:
        dimension, form = SHARE, Form.FRACTION
    prefix = currency[0] if currency else ""
    return replace(
        amount, end=end, dimension=dimension, size=size, prefix=prefix, suffix=suffix, form=form
    )


def _is_one_unit(dimension: str, suffix: str) -> bool:
    """Whether "a" means one, as in "a metre" and not in "a year" or "a tonne"."""
    return dimension in (LENGTH, TEMPERATURE) and len(suffix) > 3 and suffix.startswith(" ")


def _with_uncertainty(text: str, amount: Amount) -> Amount:
    """The amount widened by a "± 0.1" or "[0.15 to 0.25]" that follows it."""
    if amount.central is None:
        return amount
    if (sign := _PLUS_MINUS.match(text, amount.end)) and (error := read_numeral(text, sign.end())):
        low, high = amount.central - abs(error.value), amount.central + abs(error.value)
        end = _past_unit(text, error.end, amount)
        return replace(amount, end=end, low=low, high=high)
    opening = _OPENING.match(text, amount.end)
    lower = opening and read_numeral(text, opening.end())
    joint = lower and _JOINT.match(text, _past_unit(text, lower.end, amount))
    upper = joint and read_numeral(text, joint.end())
    if not lower or not upper:
        return amount
    end = _past_unit(text, upper.end, amount)
    low, high = sorted((lower.value, upper.value))
    if text[end : end + 1] not in ("]", ")") or not low <= amount.central <= high:
        return amount
    return replace(amount, end=end + 1, low=low, high=high)


def _past_unit(text: str, position: int, amount: Amount) -> int:
    return position + len(amount.suffix) if text.startswith(amount.suffix, position) else position


def _is_year(text: str, amount: Amount) -> bool:
    if not _YEAR.match(text, amount.start):
        return False
    # "The 2023 year" and prices "in 2015 dollars" name years too.
    is_bare = amount.suffix.lower() in ("", " year", " usd", " dollars", " us dollars")
    return is_bare and 1500 <= amount.low < 2600
