"""Finds the figures that a sentence reports, in units that can be compared."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from climcheck.language.amounts import Amount, Form, find_amounts, words_before
from climcheck.language.conditions import Role, assign_roles
from climcheck.language.units import DURATION, MULTIPLE, SHARE, Unit, read_rate

Span = tuple[int, int]


class Bound(StrEnum):
    EXACT = "exact"
    ABOUT = "about"
    AT_LEAST = "at least"
    AT_MOST = "at most"
    UP_TO = "up to"  # Unlike "less than", it says that the figure is reached.


@dataclass(frozen=True, slots=True)
class QuantityWording:
    """Where a quantity's parts lie, and how to write another number in the same unit."""

    number: Span
    hedged: Span
    rate: Span | None
    form: Form
    prefix: str
    suffix: str
    unit_size: float
    rate_size: float
    borrows_unit: bool


@dataclass(frozen=True, slots=True)
class Quantity:
    """A figure in base units: °C, m, shares of 1, ppm, tonnes, km², years; rates are per year."""

    span: Span
    dimension: str
    low: float
    high: float
    central: float | None
    tolerance: float
    bound: Bound
    wording: QuantityWording


_HEDGES = {
    Bound.AT_MOST: r"(?:no|not) more than|(?:less|fewer|lower) than|at most|under|below|[<≤]",
    Bound.AT_LEAST: (
        r"(?:no|not) less than|(?:more|greater|higher) than|at least|over|above|upwards of"
        r"|beyond|in excess of|[>≥]"
    ),
    Bound.UP_TO: r"(?<!\bgone )(?<!\bwent )up to|as (?:much|many|high) as",
    Bound.ABOUT: (
        r"about|around|roughly|approximately|nearly|almost|some|close to|something like"
        r"|an estimated|circa|[~≈]"
    ),
}
_HEDGE = re.compile(
    r"(?<!\w)(?P<slightly>just |slightly |a (?:bit|little) )?(?:well |far |much )?"
    rf"(?:{'|'.join(f'({words})' for words in _HEDGES.values())})(?: about| around)? ?$",
    re.IGNORECASE,
)
_TRAILING_HEDGE = re.compile(
    r" or (?:(more|higher|greater|above|longer)|(less|fewer|lower|below)|(so))\b(?! than)",
    re.IGNORECASE,
)
_TRAILING_BOUNDS = (Bound.AT_LEAST, Bound.AT_MOST, Bound.ABOUT)
_RECORD = re.compile(
    r"\b(?:(?:high|low|warm|hott|fast|great|small|larg|weak|strong)est|unprecedented|unmatched"
    r"|not (?:been )?seen|any (?:other )?(?:time|point|period|century)"
    r"|(?:above|outside|beyond) (?:\w+ ){1,2}range)\b[^.;]*\b"
    r"(?:(?:in|for|over) |(?:in|for|over|of|during) the (?:past|last|previous) )$",
    re.IGNORECASE,
)
_SUBSTANCE = re.compile(r" of(?: (?!per\b|an?\b|each\b|every\b|in\b|by\b)[A-Za-z-]{2,20}\b){1,4}")
_NEXT_WORD = re.compile(r" (?!in\b|by\b)[A-Za-z-]{2,20}\b")
_MODIFIER = (
    r"(?: (?!(?:of|in|on|to|by|at|as|and|or|for|the|an?|is|are|was|were|ha[sd]|have|with|from|per"
    r"|that|than|which|when|but|over|under)\b)[a-z-]{2,20})"
)
_COUNTED = re.compile(
    rf"{_MODIFIER}{{0,2}}? (?:(?P<people>people|persons|humans|inhabitants|residents|children|lives"
    r"|deaths|refugees|migrants)|(?P<things>[a-z]{2,20}[^\Wsuia]s))\b"
)
_LABEL = re.compile(
    r"\b(?:Figures?|Tables?|Sections?|Box|Chapters?|FAQ|Annex|Article|Category|SDGs?|Goal|Phase"
    r"|Group|Scope|Tier|Level|Type|COP|RCP|SSP)s? $",
    re.IGNORECASE,
)
_CHANCE = re.compile(r" (?:chance|probability|likelihood)\b")


def find_quantities(text: str) -> list[Quantity]:
    """The figures that the text reports, in order; conditions such as "at 2°C" are left out."""
    return [quantity for quantity, role in _read(text) if role is Role.MEASURED]


def find_warming_levels(text: str) -> list[Quantity]:
    """The temperatures that the text takes as conditions."""
    return [quantity for quantity, role in _read(text) if role is Role.WARMING_LEVEL]


# One claim is read against many sentences, and each pair by several rules.
@lru_cache(maxsize=512)
def _read(text: str) -> tuple[tuple[Quantity, Role], ...]:
    amounts = find_amounts(text)
    found: list[tuple[Quantity, Role]] = []
    for index, role in enumerate(assign_roles(text, amounts)):
        amount = amounts[index]
        # In "from 2 to 4 mm a year", what follows the second number serves the first as well.
        lender = amounts[index + 1] if amount.borrows_unit else amount
        quantity = _quantity(text, amount, lender.end)
        if quantity and not (found and quantity.span[0] < found[-1][0].span[1]):
            is_trend = role is Role.WARMING_LEVEL and " per " in quantity.dimension
            found.append((quantity, Role.MEASURED if is_trend else role))
    return tuple(found)


def _quantity(text: str, amount: Amount, unit_end: int) -> Quantity | None:
    bound, hedged = _hedge(text, amount)
    dimension, end = amount.dimension, max(hedged[1], unit_end)
    if not dimension:
        counted = _counted(text, amount, end)
        if not counted:
            return None
        dimension, end = counted
    elif dimension == SHARE and _CHANCE.match(text, end):
        dimension = "chance"
    rate_start, rate = _rate(text, end, dimension)
    size = amount.size * (rate.size if rate else 1)
    end = rate.end if rate else end
    return Quantity(
        span=(hedged[0], hedged[1] if amount.borrows_unit else end),
        dimension=dimension + (rate.dimension if rate else ""),
        low=amount.low * size,
        high=amount.high * size,
        central=None if amount.central is None else amount.central * size,
        tolerance=amount.tolerance * size,
        bound=bound,
        wording=QuantityWording(
            number=(amount.start, amount.end),
            hedged=hedged,
            rate=(rate_start, rate.end) if rate else None,
            form=amount.form,
            prefix=amount.prefix,
            suffix=amount.suffix,
            unit_size=amount.size,
            rate_size=rate.size if rate else 1.0,
            borrows_unit=amount.borrows_unit,
        ),
    )


def _hedge(text: str, amount: Amount) -> tuple[Bound, Span]:
    bound, start, end = Bound.EXACT, amount.start, amount.end
    before = words_before(text, start, 32)
    if (hedge := _HEDGE.search(before)) and hedge.lastindex:
        # "Over 30 years" more often means "during" than "more than".
        is_during = amount.dimension == DURATION and hedge[0].lower() == "over "
        if not is_during or before.endswith(("for over ", "in over ")):
            bound = Bound.ABOUT if hedge["slightly"] else list(_HEDGES)[hedge.lastindex - 2]
            start -= len(hedge[0])
    elif before.endswith(" a ") and (hedge := _HEDGE.search(before[:-2])) and hedge.lastindex:
        bound = list(_HEDGES)[hedge.lastindex - 2]  # "More than a 50% fall"
    if (trailing := _TRAILING_HEDGE.match(text, end)) and trailing.lastindex:
        bound, end = _TRAILING_BOUNDS[trailing.lastindex - 1], trailing.end()
    # What is highest in two million years is also highest in 800,000.
    is_duration = amount.dimension == DURATION and bound in (Bound.EXACT, Bound.ABOUT)
    if is_duration and _RECORD.search(words_before(text, start, 100)):
        bound = Bound.AT_LEAST
    return bound, (start, end)


def _counted(text: str, amount: Amount, start: int) -> tuple[str, int] | None:
    """What a number with no unit counts, as a dimension, and where those words end."""
    match = _COUNTED.match(text, start)
    if not match or amount.high * amount.size <= 1 or amount.low < 0:
        return None
    if _LABEL.search(words_before(text, amount.start, 12)):
        return None
    if match["people"]:
        return "people", match.end()
    is_whole = (amount.high * amount.size).is_integer() or amount.suffix
    return (f"count of {match['things']}", match.end()) if is_whole else None


def _rate(text: str, start: int, dimension: str) -> tuple[int, Unit | None]:
    """A rate straight after the unit, or after a few words, as in "tonnes of ice a year"."""
    if dimension == MULTIPLE:
        return start, None
    if rate := read_rate(text, start):
        return start, rate
    between = _SUBSTANCE.match(text, start) or _NEXT_WORD.match(text, start)
    if not between or dimension in (SHARE, DURATION):
        return start, None
    for space in re.finditer(r" |$", between[0][1:]):
        position = start + 1 + space.start()
        if rate := read_rate(text, position):
            return position, rate
    return start, None
