"""Compares a claim's figures with those of one sentence of evidence."""

import math
import re
from dataclasses import dataclass, replace

from climcheck.language.aligning import Edit, apply_edits, converted, in_words_of
from climcheck.language.amounts import words_before
from climcheck.language.plain import has_overlong_word
from climcheck.language.quantities import Bound, Quantity, find_quantities
from climcheck.language.units import CONCENTRATION, MULTIPLE, SHARE

_ABOUT = 0.12
_WIDEST_SHARE_SLACK = 0.06
# A source's "more than 40%" bears out 45% and not 90%; its "less than 1%" bears out 0.5%.
_REACH_ABOVE = 1.25
_REACH_BELOW = 0.5
# Stands for the log ratio to zero or across a change of sign: a hundredfold.
_WIDEST_GAP = math.log(100)
_NEAR_MISS = math.log(1.2)
_TRACE = 0.01
_PAST_FLOAT_ERROR = 1 + 1e-9
_YEARLY_TOTALS = ("mass", "money", "people")
_RISE_BEFORE = re.compile(r"\b(?:increas\w+|rise[ns]?|rose|grown?|grew|up)(?: by| of)? $")
_RISE_AFTER = re.compile(r" (?:higher|more|greater|above|larger|increase|rise)\b")


@dataclass(frozen=True, slots=True)
class FigureComparison:
    agreeing: int
    conflicting: int
    unmatched: int
    leaves_room: bool  # A figure differs from the evidence's, which does not rule it out.
    gap: float
    at_edge: bool
    aligned_claim: str  # Agreeing figures in the evidence's words, the others in its units.
    corrected_claim: str  # Every figure that has a counterpart, replaced by it.


@dataclass(frozen=True, slots=True)
class _Pair:
    claimed: Quantity
    found: Quantity
    agrees: bool
    gap: float


def compare_figures(claim: str, evidence: str) -> FigureComparison:
    """Count the claim's figures that the evidence bears out, and restate them in its terms."""
    claimed = find_quantities(claim)
    nearest = _nearest_pairs(claimed, evidence)
    pairs = _deciding(nearest)
    gaps = [pair.gap for pair in pairs if not pair.agrees]
    edits: list[Edit] = []
    corrections: list[Edit] = []
    for pair in pairs:
        rewrite = in_words_of if pair.agrees else converted
        edits += rewrite(claim, pair.claimed, evidence, pair.found)
        corrections += in_words_of(claim, pair.claimed, evidence, pair.found)
    return FigureComparison(
        agreeing=len(pairs) - len(gaps),
        conflicting=len(gaps) + has_overlong_word(claim),  # It cannot be read, so nothing fits it.
        unmatched=len(claimed) - len(pairs),
        leaves_room=any(not (pair.agrees or _rules_out(pair)) for pair in nearest),
        gap=max(gaps, default=0.0),
        at_edge=any(pair.agrees and _at_edge(pair.claimed, pair.found) for pair in pairs),
        aligned_claim=apply_edits(claim, edits),
        corrected_claim=apply_edits(claim, corrections),
    )


def describe_conflict(claim: str, evidence: str) -> str | None:
    """The worst conflict between figures, as a clause for a reader."""
    pairs = _deciding(_nearest_pairs(find_quantities(claim), evidence))
    conflicts = [pair for pair in pairs if not pair.agrees]
    if not conflicts:
        return None
    worst = max(conflicts, key=lambda pair: pair.gap)
    said, found = _quoted(claim, worst.claimed), _quoted(evidence, worst.found)
    return f'the claim says "{said}" where the source says "{found}"'


def _quoted(text: str, quantity: Quantity) -> str:
    unit = quantity.wording.suffix if quantity.wording.borrows_unit else ""
    return text[slice(*quantity.span)] + unit


def _nearest_pairs(claimed: list[Quantity], evidence: str) -> list[_Pair]:
    found = [_unsigned(quantity) for quantity in find_quantities(evidence)] if claimed else []
    return list(filter(None, (_best_pair(_unsigned(each), found, evidence) for each in claimed)))


def _deciding(pairs: list[_Pair]) -> list[_Pair]:
    spoken_for = {pair.found for pair in pairs if pair.agrees}
    return [p for p in pairs if p.agrees or (p.found not in spoken_for and _rules_out(p))]


def _rules_out(pair: _Pair) -> bool:
    """ "More than twice" leaves room for four times, and a near miss may be another dataset's."""
    claimed, found = pair.claimed, pair.found
    if claimed.bound is not Bound.AT_MOST and found.bound is Bound.AT_LEAST:
        return _middle(claimed) < found.low and pair.gap > _NEAR_MISS
    if claimed.bound is not Bound.AT_LEAST and found.bound in (Bound.AT_MOST, Bound.UP_TO):
        return _middle(claimed) > found.high and pair.gap > _NEAR_MISS
    return pair.gap > _NEAR_MISS or claimed.bound in (Bound.AT_LEAST, Bound.AT_MOST)


def _best_pair(claimed: Quantity, found: list[Quantity], evidence: str) -> _Pair | None:
    alike = [other for other in found if other.dimension == claimed.dimension]
    if not alike and claimed.dimension == MULTIPLE:
        alike = [_scaled(other, 1, offset=1) for other in found if _is_rise(evidence, other)]
    restated = filter(None, (_restated(other, claimed) for other in found))
    pairs = [
        _Pair(claimed, other, _bears_out(other, claimed), _gap(claimed, other))
        for other in [*alike, *(other for other in restated if _bears_out(other, claimed))]
    ]
    return min(pairs, key=_rank, default=None)


def _rank(pair: _Pair) -> tuple[bool, bool, float, float]:
    distance = abs(_middle(pair.claimed) - _middle(pair.found))
    return not pair.agrees, pair.agrees and _at_edge(pair.claimed, pair.found), pair.gap, distance


def _restated(found: Quantity, claimed: Quantity) -> Quantity | None:
    """A figure of a kindred dimension, which can bear the claim out but never conflicts with it."""
    dimensions = {found.dimension, claimed.dimension}
    if dimensions == {SHARE, CONCENTRATION}:
        if found.dimension == SHARE and found.high >= _TRACE:
            return None  # "Up by 21%" is not 210,000 ppm.
        return _scaled(found, 1e6 if found.dimension == SHARE else 1e-6)
    is_yearly = found.wording.rate_size == claimed.wording.rate_size == 1
    if is_yearly and any(dimensions == {total, f"{total} per year"} for total in _YEARLY_TOTALS):
        return found
    return None


def _is_rise(text: str, quantity: Quantity) -> bool:
    start, end = quantity.span
    return quantity.dimension == SHARE and bool(
        _RISE_BEFORE.search(words_before(text, start)) or _RISE_AFTER.match(text, end)
    )


def _scaled(quantity: Quantity, factor: float, offset: float = 0) -> Quantity:
    low, high = sorted((quantity.low * factor + offset, quantity.high * factor + offset))
    central = None if quantity.central is None else quantity.central * factor + offset
    tolerance = quantity.tolerance * abs(factor)
    return replace(quantity, low=low, high=high, central=central, tolerance=tolerance)


def _unsigned(quantity: Quantity) -> Quantity:
    """A fall of 5% and a change of -5% are one figure; the direction is left to the model."""
    return _scaled(quantity, -1) if _middle(quantity) < 0 else quantity


def _middle(quantity: Quantity) -> float:
    return (quantity.low + quantity.high) / 2 if quantity.central is None else quantity.central


def _slack(quantity: Quantity) -> float:
    slack = quantity.tolerance
    if quantity.bound in (Bound.ABOUT, Bound.UP_TO) and quantity.low == quantity.high:
        slack = max(slack, _ABOUT * _middle(quantity))
    if quantity.dimension == SHARE and quantity.high <= 1:
        slack = min(slack, _WIDEST_SHARE_SLACK)
    return slack


def _bears_out(found: Quantity, claimed: Quantity) -> bool:
    if claimed.bound in (Bound.AT_LEAST, Bound.AT_MOST):
        return _respects_limit(found, claimed)
    slack = max(_slack(claimed), _slack(found)) * _PAST_FLOAT_ERROR
    low, high = found.low - slack, found.high + slack
    if found.bound is Bound.AT_LEAST:
        high = max(high, found.high * _REACH_ABOVE)
    elif found.bound in (Bound.AT_MOST, Bound.UP_TO):
        low = min(low, found.low * _REACH_BELOW)
    if claimed.central is not None:
        return low <= claimed.central <= high
    is_inside = low <= claimed.low and claimed.high <= high
    return is_inside or claimed.low <= _middle(found) <= claimed.high


def _respects_limit(found: Quantity, claimed: Quantity) -> bool:
    """A limit is meant as stated: 1.09°C is not "less than one degree", however it rounds."""
    slack = _slack(found) * _PAST_FLOAT_ERROR
    if claimed.bound is Bound.AT_MOST:
        if found.bound is Bound.AT_LEAST:
            return found.high * _REACH_ABOVE < claimed.high
        return _middle(found) - slack <= claimed.high
    limit = claimed.low if claimed.central is None else claimed.central
    if found.bound is Bound.AT_MOST or (found.central is None and claimed.central is not None):
        return limit * _PAST_FLOAT_ERROR < found.high
    return limit <= (found.high if found.central is None else found.central) + slack


def _gap(claimed: Quantity, found: Quantity) -> float:
    value = _middle(claimed)
    nearest = min(max(value, found.low), found.high)
    if value == nearest:
        return 0.0
    return abs(math.log(value / nearest)) if value * nearest > 0 else _WIDEST_GAP


def _at_edge(claimed: Quantity, found: Quantity) -> bool:
    if claimed.bound is not Bound.EXACT or claimed.low != claimed.high or found.low == found.high:
        return False
    value = claimed.low
    to_end = min(value - found.low, found.high - value)
    to_middle = abs(value - _middle(found))
    return to_end < min(claimed.tolerance, to_middle) and to_middle > claimed.tolerance
