"""Reads a number as another language writes it."""

import re
from dataclasses import dataclass
from decimal import Decimal

_DIGITS = re.compile(r"\d{1,3}(?:[ ']\d{3}){1,4}(?!\d)(?:[.,]\d+)?|\d+(?:[.,٫]\d+)*")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([.,])\d{2,3})(?:\1\d{2,3})*(?<=\d{3})")
_HAN_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"两": 2}
_HAN_POWERS = {"十": 10, "百": 100, "千": 1000}
_HAN = (
    r"[零一二两三四五六七八九十百千]{1,8}(?:点[零一二三四五六七八九]{1,3})?|\d{1,3}(?:\.\d{1,3})?"
)
_HAN_SHARE = re.compile(rf"({_HAN})分之({_HAN})|([一二两三四五六七八九\d])成(?![为了])")
_HAN_NUMBER = re.compile(_HAN)
LONGEST = 20  # characters


@dataclass(frozen=True)
class Number:
    end: int
    value: Decimal | None  # None where it could be read in two ways.
    is_percent: bool = False
    needs_unit: bool = False  # Its characters are also parts of ordinary words.


def read_number(text: str, start: int, language: str) -> Number | None:
    """The number that begins at `start` of a folded text."""
    if share := _HAN_SHARE.match(text, start):
        whole, part = (_han(share[1]), _han(share[2])) if share[1] else (10, _han(share[3]))
        value = Decimal(f"{float(100 * part / whole):.3g}") if whole else None
        return Number(share.end(), value, is_percent=True)
    if digits := _DIGITS.match(text, start):
        return Number(digits.end(), _value(digits[0], language))
    if words := _HAN_NUMBER.match(text, start):
        return Number(words.end(), _han(words[0]), needs_unit=True)
    return None


def in_english(value: Decimal) -> str:
    for size, name in ((10**12, "trillion"), (10**9, "billion"), (10**6, "million")):
        if value >= size:
            return f"{(value / size).normalize():f} {name}"
    return f"{value:,f}" if value >= 10_000 else f"{value:f}"


def _value(written: str, language: str) -> Decimal | None:
    """People write both "1,5" and "1.5" in any language. Only "1,500" needs the locale."""
    from babel.numbers import get_group_symbol

    digits = re.sub("[ ']", "", written)
    if len(digits) > LONGEST:
        return None
    if grouped := _GROUPED.match(digits):
        mark, rest = grouped[1], digits[grouped.end() :]
        if not rest[:1].isdigit():
            if not rest and digits.count(mark) == 1 and mark != get_group_symbol(language):
                return None
            digits = grouped[0].replace(mark, "") + rest
    digits = re.sub("[,٫]", ".", digits)
    return Decimal(digits) if digits.count(".") < 2 else None


def _han(written: str) -> Decimal:
    if written.isascii():
        return Decimal(written)
    whole, _, decimals = written.partition("点")
    total, pending = 0, 0
    for character in whole:
        if character in _HAN_POWERS:
            total, pending = total + (pending or 1) * _HAN_POWERS[character], 0
        else:
            pending = 10 * pending + _HAN_DIGITS[character]
    fraction = "".join(str(_HAN_DIGITS[each]) for each in decimals)
    return Decimal(f"{total + pending}.{fraction}".rstrip("."))
