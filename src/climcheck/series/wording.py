"""How figures, places and periods are written in a sentence."""

import math
import re
from collections.abc import Sequence

from climcheck.series.catalogue import WORLD, SeriesQuantity

Span = tuple[int, int]
_SCALES = ((1e12, " trillion"), (1e9, " billion"), (1e6, " million"))
_WITH_ARTICLE = re.compile(
    r"United|EU$|Arctic|Netherlands|Philippines|tropics|.*(?:Hemisphere|Atlantic|Republic|Islands)"
)
_ORDINALS = ("", "", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def number(value: float, digits: int | None = None) -> str:
    """To three significant figures, or to `digits` decimals if that leaves two."""
    size, word = next((each for each in _SCALES if abs(value) >= each[0]), (1.0, ""))
    value = round(value / size, 9)
    order = math.floor(math.log10(abs(value))) if value else 0
    if value.is_integer() and (digits or 0) < 2:
        digits = 0
    elif digits is None or word:
        digits = 2 - order
    elif abs(value) < 10**-digits * 10 and digits < 2:
        digits = 1 - order
    return f"{value:z,.{min(max(digits, 0), 4)}f}{word}".replace("-", "−")


def amount(value: float, quantity: SeriesQuantity) -> str:
    written, unit = number(value, quantity.digits), quantity.unit
    if unit.startswith("US$"):
        return f"US${written}{unit[3:]}"
    if unit in ("%", "°C", ""):
        return written + unit
    return f"{written} {unit}"


def percent(share: float) -> str:
    return f"{number(100 * share, 0)}%"


def ratio(value: float) -> str:
    if value >= 1.5:
        return f"{number(value, 1)} times as much"
    return f"{percent(abs(value - 1))} {'more' if value > 1 else 'less'}"


def superlative(direction: int) -> str:
    return "highest" if direction > 0 else "lowest"


def span(years: Span) -> str:
    first, last = years
    if first < 0:
        return f"{round(last - first, -4):,} years to {last}" if last > 0 else f"{-first:,} BCE"
    return str(first) if first == last else f"{first}–{last}"


def place_name(place: str) -> str:
    return f"the {place.lower() if place == WORLD else place}" if _has_article(place) else place


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def ranked(rank: int, superlative: str) -> str:
    if rank == 1:
        return superlative
    ending = (
        "th" if rank % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    )
    return f"{_ORDINALS[rank] if rank < len(_ORDINALS) else f'{rank}{ending}'} {superlative}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _has_article(place: str) -> bool:
    return place == WORLD or bool(_WITH_ARTICLE.match(place))
