"""Checks whether a claim and its evidence speak of the same place, time and scenario."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from climcheck.language.periods import (
    Era,
    Tense,
    era,
    observed_year,
    periods_named,
    tense,
    years_named,
)
from climcheck.language.places import lies_within, places_named
from climcheck.language.quantities import Bound, find_warming_levels

__all__ = ["ScopeComparison", "compare_scope", "observed_year", "years_named"]

_Interval = tuple[float, float]

_EMISSIONS = r"[- ](?:(?:greenhouse gas|carbon dioxide|carbon) )?emissions?"
_CODE = r"(?:RCP|SSP\d[-–]) ?"
# Each scenario stands for a band of warming by 2100, in °C, so that it can be set against a level.
_SCENARIOS: dict[str, _Interval] = {
    rf"{_CODE}1\.9|very low{_EMISSIONS}": (1.3, 1.5),
    rf"{_CODE}2\.6": (1.7, 2.0),
    rf"low(?:er|est)?{_EMISSIONS} (?:scenario|pathway|future)|(?:with|under) low{_EMISSIONS}": (
        1.3,
        2.0,
    ),
    rf"{_CODE}4\.5|(?:intermediate|moderate|medium){_EMISSIONS}": (2.4, 3.0),
    rf"{_CODE}6\.0|current policies": (2.7, 3.2),
    rf"{_CODE}7\.0": (3.4, 3.8),
    rf"{_CODE}8\.5|very high{_EMISSIONS}|worst[- ]case": (4.0, 5.7),
    rf"high(?:er|est)?{_EMISSIONS} (?:scenario|pathway|future)|(?:with|under) high{_EMISSIONS}"
    r"|business[- ]as[- ]usual": (3.4, 5.7),
}
_SCENARIO = re.compile(rf"\b(?:{'|'.join(f'({name})' for name in _SCENARIOS)})", re.IGNORECASE)
_NEAR_DEGREES = 0.11
_NEAR_YEARS_PAST = 2
_NEAR_YEARS_AHEAD = 10


@dataclass(frozen=True, slots=True)
class ScopeComparison:
    other_place: bool
    narrower_place: bool
    place_missing: bool
    other_period: bool
    other_tense: bool
    other_scenario: bool


@dataclass(frozen=True, slots=True)
class _Scope:
    places: frozenset[str]
    periods: Sequence[_Interval]
    era: Era | None
    tense: Tense | None
    scenarios: Sequence[_Interval]


def compare_scope(claim: str, evidence: str) -> ScopeComparison:
    """The ways in which the evidence is about something other than the claim."""
    ours, theirs = _scope(claim), _scope(evidence)
    is_covered = any(lies_within(place, area) for place in ours.places for area in theirs.places)
    is_ahead = any(first > date.today().year for first, _ in ours.periods)
    near_years = _NEAR_YEARS_AHEAD if is_ahead else _NEAR_YEARS_PAST
    return ScopeComparison(
        other_place=bool(ours.places and theirs.places) and not is_covered,
        narrower_place=bool(theirs.places) and not ours.places,
        place_missing=bool(ours.places) and not theirs.places,
        other_period=_apart(ours.periods, theirs.periods, near_years)
        or {ours.era, theirs.era} == set(Era),
        other_tense={ours.tense, theirs.tense} == set(Tense),
        other_scenario=_apart(ours.scenarios, theirs.scenarios, _NEAR_DEGREES),
    )


# One claim is read against many sentences.
@lru_cache(maxsize=512)
def _scope(text: str) -> _Scope:
    return _Scope(places_named(text), periods_named(text), era(text), tense(text), _scenarios(text))


def _scenarios(text: str) -> list[_Interval]:
    bands = list(_SCENARIOS.values())
    named = [bands[match.lastindex - 1] for match in _SCENARIO.finditer(text) if match.lastindex]
    return named + [
        (level.low, math.inf if level.bound is Bound.AT_LEAST else level.high)
        for level in find_warming_levels(text)
    ]


def _apart(ours: Sequence[_Interval], theirs: Sequence[_Interval], near: float) -> bool:
    """Whether both sides have intervals, and none of one comes near any of the other."""
    return bool(ours and theirs) and not any(
        low - near <= other_high and other_low <= high + near
        for low, high in set(ours)
        for other_low, other_high in set(theirs)
    )
