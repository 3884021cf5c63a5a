"""Refuses evidence that is about another place, period, quantity or event than a statement.

An entailment model cannot see these differences, so code looks for them.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Literal

from climcheck.language.periods import (
    Era,
    Tense,
    era,
    may_lie_before,
    observed_year,
    periods_named,
    tense,
    years_named,
)
from climcheck.language.places import lies_within, places_named
from climcheck.language.quantities import find_quantities
from climcheck.language.scenarios import scenarios_named

NEAR_DEGREES = 0.11
NEAR_YEARS_AHEAD = 10
FRESH_YEARS = 2  # For so long, an observed figure counts as today's.
_Interval = tuple[float, float]
Aspect = Literal["event", "place", "quantity", "age", "period", "tense", "reach"]


@dataclass(frozen=True)
class Premise:
    """A sentence of evidence in plain words, with what is known of its age."""

    text: str
    until: int | None = None  # The last year that it observed.
    published: int | None = None
    replaced: bool = False


@dataclass(frozen=True)
class Mismatch:
    """Why the evidence cannot support the statement, refute it, or do either."""

    reason: str  # It follows "but".
    may_support: bool = False
    may_refute: bool = False


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{source})\b", re.IGNORECASE)


_WORLD = _pattern(
    r"globally|global(?! (?:warming|heating))|world(?:wide)?|planet|earth|(?:on )?every continent"
)
_ALL = _pattern(r"all|every\w*|always|never|no|none|nothing|nowhere|any\w*|only|cannot|zero")
_SOME = _pattern(
    r"some(?:times|where)?|a few|certain|parts of|occasionally|not (?:all|every|always)"
)
_POSSIBLE = _pattern(r"(?<!you )(?:could|can)(?! not|n?'t)|(?:might|may)(?! not| be\b)|possibl[ey]")
_NOW = _pattern(r"now|today|currently|already|still|these days|this year|latest|at present")
_PAST = _pattern(r"was|were|had|did|ago")
_EARLIER = _pattern(r"was|were|had|did|ago|been|once|past|before|history|used to|last|ice age")
_RECORD = _pattern(r"(?:hott|warm|cold|cool|high|low|larg|bigg|small|dri|wett)est|record")
_FALSE_CAUSE = _pattern(r"(?<!not )(?<!n't )(?:causes|is causing)")
_EACH_SEASON = _pattern(r"(?:each|every) (winter|summer|spring|autumn)")
_EACH_YEAR = _pattern(r"(?:each|every) (?:single )?year")
_STORM = re.compile(
    r"\b(?:hurricane|typhoon|cyclone|(?:super)?storm) (?!(?:\w+(?:s|ed|ing|ity|cy|ly|tion)|season"
    r"|surge|damage|risk|rain\w*|wind|strength|track|count|and|or|in|on|of|to|at|that|ever|have|are"
    r"|were|will|can|the|an?|with|from|for|since|hit|would|could)\b)([a-z]{3,})"
    r"|(?-i:\b(?:Hurricane|Typhoon|Cyclone|Storm) ([A-Z][a-z]+))",
    re.IGNORECASE,
)
_LOCALITY = re.compile(
    r"\b(?:in|at|near|off|around|across) (?:the )?(?!Earth|Sun|Middle Ages|Little|Ice|Industrial"
    r"|Medi|Roman|Paris|Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|\w+[mo]ber\b)([A-Z][a-z]+(?: [A-Z][a-z]+)*)"
)
# Within a family, a figure or a trend for one member says nothing of another.
_FAMILIES = [
    {name: _pattern(words) for name, words in family.items()}
    for family in (
        {
            "sea ice": r"sea[- ]ice|floating ice",
            "ice on land": r"ice[- ]sheets?|glaciers?|land[- ]ice|ice on land",
        },
        {
            "emissions": r"emi(?:ts?|tted|tters?|tting|ssions?)|releas\w+",
            "the amount in the air": r"concentrations?|parts per [mb]illion|dioxide levels?"
            r"|(?:dioxide|methane) in the (?:air|atmosphere)",
        },
        {"carbon dioxide": "carbon dioxide", "methane": "methane", "nitrous oxide": "nitrous"},
        {
            "electricity": r"electricity|power",
            "all energy": r"(?:primary|total|its|world's) energy",
        },
        {
            "warming for each tonne": r"poten\w+|(?:stronger|weaker|powerful) greenhouse"
            r"|(?:per|for|each|a) (?:tonne|ton|molecule|kilo\w*)",
            "the total warming caused": r"forcing|contribut\w+|driver|responsible for",
        },
        {"emissions": r"emi(?:ts?|ssions?)|carbon", "harm to health": r"health|deaths?|kills?"},
        {"sales": r"sales|sold|new cars", "cars on the road": r"on the roads?|fleet|stock"},
        {"how often": r"frequen\w+|number of|more common", "how strong": r"intens\w+|stronger"},
    )
]
_EASILY_CONFUSED = _FAMILIES[:2]
# Emissions that are counted in one of these ways are never the plain yearly total.
_WAYS_OF_COUNTING = {
    "emissions per person": _pattern(
        r"per (?:person|capita|head)|each person|the average \w+ emits"
    ),
    "one sector": _pattern(r"sector|power (?:stations?|plants?)|electricity|transport|aviation"),
    "emissions over all history": _pattern(r"cumulative\w*|histor\w+|all time"),
}


@dataclass(frozen=True)
class _Scope:
    text: str
    places: frozenset[str]
    periods: list[tuple[int, int]]
    era: Era | None
    tense: Tense | None
    has_figure: bool


def mismatches(
    statement: str, premise: Premise, as_of: date | None = None
) -> dict[Aspect, list[Mismatch]]:
    """The ways in which the evidence is about something other than the statement."""
    ours, theirs = _scope(statement), _scope(premise.text)
    found: dict[Aspect, list[Mismatch]] = {
        "event": [*_of_event(ours, theirs)],
        "place": [*_of_place(ours, theirs)],
        "quantity": [*_of_quantity(ours, theirs)],
        "age": [*_of_age(ours, premise, as_of or date.today())],
        "period": [*_of_period(ours, theirs)],
        "tense": [*_of_tense(ours, theirs)],
        "reach": [*_of_reach(ours, theirs)],
    }
    return {aspect: ways for aspect, ways in found.items() if ways}


def restricts(statement: str, misconception: str) -> bool:
    """Whether the statement holds only of some place, event or case that the misconception lacks.

    "Some glaciers are growing" entails "Glaciers are growing" to a model, and is true.
    """
    ours, theirs = _scope(statement), _scope(misconception)
    if any(_of_quantity(ours, theirs)):
        return True
    if _FALSE_CAUSE.search(misconception) and not _ALL.search(misconception):
        return False  # What causes no earthquakes did not cause this one.
    places = _of_place(ours, theirs) if ours.places.isdisjoint(theirs.places) else ()
    narrowed = (*_of_event(ours, theirs), *places)
    return (
        any(not each.may_refute for each in narrowed)
        or bool(_SOME.search(statement) and not _SOME.search(misconception))
        or (ours.era is Era.DEEP_PAST and theirs.era is Era.MODERN)
        or bool(_past_year(ours) and not theirs.periods and not _NOW.search(statement))
    )


# One statement is read against many sentences.
@lru_cache(maxsize=512)
def _scope(text: str) -> _Scope:
    figures = bool(find_quantities(text))
    return _Scope(text, places_named(text), periods_named(text), era(text), tense(text), figures)


def _of_event(ours: _Scope, theirs: _Scope) -> Iterator[Mismatch]:
    storms = _storms(ours)
    localities = {name: name for name in _LOCALITY.findall(ours.text) if not places_named(name)}
    for name, word in (storms | localities).items():
        if word.casefold() not in theirs.text.casefold():
            yield Mismatch(f"it does not speak of {name}")
    if not storms and (others := _storms(theirs)):
        yield Mismatch(f"it is about one storm, {min(others)}", may_support=True)


def _storms(scope: _Scope) -> dict[str, str]:
    """Each named storm, and the name alone."""
    return {storm[0].title(): storm[1] or storm[2] for storm in _STORM.finditer(scope.text)}


def _of_place(ours: _Scope, theirs: _Scope) -> Iterator[Mismatch]:
    where = " and ".join(sorted(theirs.places)) or "no place in particular"
    for place in sorted(ours.places - theirs.places):
        # "Miami, Florida" is one place, and evidence on Miami need not name Florida.
        if any(other != place and lies_within(other, place) for other in ours.places):
            continue
        is_inside = any(lies_within(other, place) for other in theirs.places)
        # "China emits more than any other country" need not name the other.
        shares_one = bool(ours.places & theirs.places or _storms(ours).keys() & _storms(theirs))
        yield Mismatch(f"it is about {where}, and not {place}", may_support=is_inside or shares_one)
    if ours.has_figure and ours.places and theirs.places > ours.places:
        yield Mismatch(f"its figure may be for {min(theirs.places - ours.places)}", True)
    if theirs.places and not ours.places and not _WORLD.search(theirs.text):
        is_universal = bool(_ALL.search(ours.text))
        may_support = not (is_universal or _WORLD.search(ours.text))
        yield Mismatch(f"it is only about {where}", may_support, may_refute=is_universal)


def _of_quantity(ours: _Scope, theirs: _Scope) -> Iterator[Mismatch]:
    for family in _FAMILIES:
        claimed, found = (
            {name for name, words in family.items() if words.search(each.text)}
            for each in (ours, theirs)
        )
        if claimed and found and claimed.isdisjoint(found):
            yield Mismatch(f"it is about {min(found)}, and not {min(claimed)}")
        elif claimed and found > claimed and family in _EASILY_CONFUSED:
            yield Mismatch(f"it is also about {min(found - claimed)}", may_support=True)
    if ours.places and _FAMILIES[1]["emissions"].search(ours.text):
        for name, words in _WAYS_OF_COUNTING.items():
            if bool(words.search(ours.text)) != bool(words.search(theirs.text)):
                only = "the claim" if words.search(ours.text) else "the evidence"
                yield Mismatch(f"only {only} is about {name}")


def _of_age(ours: _Scope, premise: Premise, today: date) -> Iterator[Mismatch]:
    until = premise.until or observed_year(premise.text)
    can_change = ours.has_figure or bool(_RECORD.search(ours.text))
    year = observed_year(ours.text)
    known = until or (premise.published and premise.published - 1)
    if year and known and year > known and year not in years_named(premise.text):
        yield Mismatch(f"the claim is about {year}, and these sources end before then")
    elif until and until >= today.year and can_change and today.year < date.today().year:
        yield Mismatch(f"it runs to {until}, which is after the date of the claim")
    elif until and ours.tense is not Tense.PROJECTION and ours.era is not Era.DEEP_PAST:
        is_dated = bool(ours.periods) and max(last for _, last in ours.periods) <= until
        is_old = today.year - until > FRESH_YEARS
        if is_old and not is_dated and can_change and (premise.replaced or _NOW.search(ours.text)):
            reason = f"its figures end in {until}, and may have moved since"
            yield Mismatch(reason, may_support=not premise.replaced)


def _of_period(ours: _Scope, theirs: _Scope) -> Iterator[Mismatch]:
    near = NEAR_YEARS_AHEAD if ours.tense is Tense.PROJECTION else 0
    year = _past_year(ours)
    if _apart(ours.periods, theirs.periods, near) or {ours.era, theirs.era} == set(Era):
        # A later record does away with one that is said to stand.
        is_outdone = bool(_RECORD.search(ours.text) and _RECORD.search(theirs.text))
        is_outdone &= year is not None and not _PAST.search(ours.text) and " is " in ours.text
        yield Mismatch("it is about another period", may_refute=is_outdone)
    elif year and year not in years_named(theirs.text):
        each_year = bool(_EACH_YEAR.search(theirs.text))
        yield Mismatch(f"it does not speak of {year}", bool(theirs.periods), each_year)
    elif (ours.era is Era.DEEP_PAST) != (theirs.era is Era.DEEP_PAST):
        only = "the claim" if ours.era is Era.DEEP_PAST else "the evidence"
        # A figure that is given with no word of the past is today's.
        is_of_today = ours.has_figure and ours.era is None and not _EARLIER.search(ours.text)
        yield Mismatch(f"only {only} is about the distant past", may_support=not is_of_today)
    if may_lie_before(theirs.text, ours.text):
        # "It was last this high 3 million years ago" bears out a record for 2 million years.
        yield Mismatch("it reaches back past the years that the claim covers", True)
    if (season := _EACH_SEASON.search(theirs.text)) and season[1] not in ours.text:
        yield Mismatch(f"it tells only what happens each {season[1]}")
    if _apart(scenarios_named(ours.text), scenarios_named(theirs.text), NEAR_DEGREES):
        yield Mismatch("it is about another level of warming")


def _of_tense(ours: _Scope, theirs: _Scope) -> Iterator[Mismatch]:
    if {ours.tense, theirs.tense} == set(Tense):
        kinds = "a projection", "an observation"
        found, claimed = kinds if theirs.tense is Tense.PROJECTION else kinds[::-1]
        yield Mismatch(f"it is {found}, and the claim is {claimed}")
    elif ours.tense is None and ours.has_figure and _looks_ahead(theirs):
        yield Mismatch("its figure is for the future", may_support=True)


def _looks_ahead(scope: _Scope) -> bool:
    ahead = any(first > date.today().year for first, _ in scope.periods)
    return ahead or scope.tense is Tense.PROJECTION


def _of_reach(ours: _Scope, theirs: _Scope) -> Iterator[Mismatch]:
    is_modest = _SOME.search(ours.text) or _POSSIBLE.search(ours.text)
    if is_modest and not (_ALL.search(theirs.text) or _ALL.search(ours.text) or ours.has_figure):
        yield Mismatch("it tells what is usual, and the claim only what can happen", True)


def _past_year(scope: _Scope) -> int | None:
    """The one year that a statement is about, if it is about one."""
    (first, last), *others = scope.periods or [(0, 1)]
    return first if first == last <= date.today().year and not others else None


def _apart(ours: Sequence[_Interval], theirs: Sequence[_Interval], near: float) -> bool:
    """Whether both sides have intervals, and none of one comes near any of the other."""
    return bool(ours and theirs) and not any(
        low - near <= other_high and other_low <= high + near
        for low, high in ours
        for other_low, other_high in theirs
    )
