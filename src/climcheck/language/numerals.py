"""Reads one number, in digits or in words, and how finely it is stated."""

import re
from dataclasses import dataclass

_BELOW_TWENTY = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORD_VALUES = {word: value for value, word in enumerate(_BELOW_TWENTY.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), start=2)
}
_SCALES = {"thousand": 1e3, "million": 1e6, "billion": 1e9, "bn": 1e9, "trillion": 1e12}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7}
_PARTS |= {"eighth": 8, "ninth": 9, "tenth": 10, "hundredth": 100, "thousandth": 1000}

_ONES = "|".join(_BELOW_TWENTY.split()[1:10])
_WORD = rf"(?:(?:{_TENS.replace(' ', '|')})(?:[- ](?:{_ONES}))?|{'|'.join(_WORD_VALUES)})\b"
NUMERAL_WORDS = "|".join([*_WORD_VALUES, "half", "an?"])

# Unicode case folding would let "mıllion" match a word that the tables lack.
_ANY_CASE = re.IGNORECASE | re.ASCII
_DIGITS = re.compile(
    r"([-–+])?(\d{1,3}(?:,\d{3}){1,5}|\d{1,3}(?: 000){1,3}|\d{1,15}|(?=\.\d))(?:\.(\d{1,9}))?"
    r"(?![.,/:]?\d)"
)
_WORDS = re.compile(
    rf"(?P<count>{_WORD}|an?\b)(?: (?P<hundred>hundred)\b(?: (?:and )?(?P<rest>{_WORD}))?)?"
    r"(?P<half>[- ]and[- ]a[- ]half\b)?",
    _ANY_CASE,
)
_FRACTION = re.compile(
    rf"(?:(?P<count>{_WORD}|an?)[- ]|(?=half))(?P<part>{'|'.join(_PARTS)})s?\b"
    r"(?P<of_one>(?: of)?[- ]an?\b)?",
    _ANY_CASE,
)
_RATIO = re.compile(
    rf"({_WORD}|\d{{1,2}})[- ](?:in|out of)[- ](?:every )?({_WORD}|\d{{1,3}}\b(?![.,]\d|%))",
    _ANY_CASE,
)
_SLASH = re.compile(r"([1-9])[/⁄]([2-9]|10)\b")
_SCALE = re.compile(rf"[- ]?({'|'.join(_SCALES)})\b", _ANY_CASE)

# "One degree" does not stretch to 1.4, nor "100 years" to 149, as plain rounding would let them.
_WIDEST_ROUNDING = 0.2
_WIDEST_ROUNDING_OF_ZEROS = 0.075
_FRACTION_ROUNDING = 0.1


@dataclass(frozen=True, slots=True)
class Numeral:
    end: int
    value: float
    tolerance: float
    is_fraction: bool = False
    is_article: bool = False


def read_numeral(text: str, start: int) -> Numeral | None:
    """The number that begins at `start`, without any "million" or "billion" after it."""
    if match := _RATIO.match(text, start) or _SLASH.match(text, start):
        part, whole = _integer(match[1]), _integer(match[2])
        if 0 < part < whole:
            return _fraction(match.end(), part / whole)
    if match := _DIGITS.match(text, start):
        return _from_digits(match)
    if match := _FRACTION.match(text, start):
        value = _integer(match["count"] or "one") / _PARTS[match["part"].lower()]
        return _fraction(match.end(), value)
    if match := _WORDS.match(text, start):
        return _from_words(match)
    return None


def read_scale(text: str, start: int) -> tuple[float, int]:
    """The worth of a word such as "million" at `start`, and its end; 1 where there is none."""
    match = _SCALE.match(text, start)
    return (_SCALES[match[1].lower()], match.end()) if match else (1.0, start)


def _from_digits(match: re.Match[str]) -> Numeral:
    whole, decimals = re.sub("[, ]", "", match[2]) or "0", match[3]
    value = float(f"{whole}.{decimals or 0}")
    if decimals:
        tolerance = min(0.5 / 10 ** len(decimals), _WIDEST_ROUNDING * value)
    else:
        tolerance = _rounding(int(whole))
    return Numeral(match.end(), -value if match[1] in ("-", "–") else value, tolerance)


def _from_words(match: re.Match[str]) -> Numeral:
    value = _integer(match["count"])
    if match["hundred"]:
        value = 100 * value + _integer(match["rest"] or "zero")
    if match["half"]:
        return Numeral(match.end(), value + 0.5, 0.1)
    return Numeral(match.end(), value, _rounding(value), is_article=match[0].lower() in ("a", "an"))


def _fraction(end: int, value: float) -> Numeral:
    return Numeral(end, value, _FRACTION_ROUNDING * min(value, 0.5), is_fraction=True)


def _integer(words: str) -> int:
    if words.isdecimal():
        return int(words)
    return sum(_WORD_VALUES.get(word, 1) for word in re.split("[- ]", words.lower()))


def _rounding(value: int) -> float:
    zeros = len(str(value)) - len(str(value).rstrip("0"))
    if zeros:
        return min(0.5 * 10.0**zeros, _WIDEST_ROUNDING_OF_ZEROS * value)
    return min(0.5, _WIDEST_ROUNDING * value)
