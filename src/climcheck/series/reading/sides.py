"""The tokens on one side of a "than", and the subject that they name."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from climcheck.language.places import lies_within
from climcheck.series.catalogue import WORLD, SeriesQuantity
from climcheck.series.questions import Period, Subject
from climcheck.series.reading.times import MONTHS, PREINDUSTRIAL, SATELLITES
from climcheck.series.reading.tokens import StatementToken
from climcheck.series.wording import Span

_HOMES = {"sea-ice": ("Arctic", "Antarctica"), "ice-sheet": ("Greenland", "Antarctica")}
_SAME_PLACE = {"US": "United States", "Atlantic": "North Atlantic", "Arctic Ocean": "Arctic"}
BEFORE_INDUSTRY = (1740, 1760)


class UnreadError(Exception):
    """Some of the statement's meaning would be lost."""


def require(condition: object) -> None:
    if not condition:
        raise UnreadError


class StatementSide:
    """Reading takes tokens away. Any that are left at the end were not understood."""

    def __init__(self, tokens: Iterable[StatementToken]) -> None:
        self.tokens = list(tokens)

    def all(self, *kinds: str) -> list[StatementToken]:
        return [token for token in self.tokens if token.kind in kinds]

    def has(self, *kinds: str) -> bool:
        return bool(self.all(*kinds))

    def take(self, *kinds: str) -> list[StatementToken]:
        taken = self.all(*kinds)
        self.tokens[:] = [token for token in self.tokens if token.kind not in kinds]
        return taken

    def one(self, kind: str, default: Any = None) -> Any:
        """The value of this kind of token, of which there may not be two."""
        values = {token.value for token in self.take(kind)}
        require(len(values) <= 1)
        return values.pop() if values else default

    def places(self) -> list[str]:
        return [
            *dict.fromkeys(_SAME_PLACE.get(each.value, each.value) for each in self.all("place"))
        ]


def find_quantity(
    topics: set[str], places: list[str], known: Mapping[str, SeriesQuantity]
) -> SeriesQuantity:
    if {"ice"} <= topics and not topics & {"seaice", "sheet", "glacier"}:
        is_afloat = "Arctic" in places or "area" in topics
        topics = topics | {"seaice" if is_afloat else "sheet"}
    for quantity in known.values():
        for needs in map(set, map(str.split, quantity.needs)):
            # Of "1990 levels" and "the world's", the words belong to the time and the place.
            if needs <= topics <= needs | {*quantity.allows.split(), "level", "planet"}:
                return quantity
    raise UnreadError


def take_subject(
    side: StatementSide, quantity: SeriesQuantity, like: Subject | None = None
) -> Subject:
    """What the side does not name, it shares with `like`. Its period is left on the side."""
    like = like or Subject(quantity.name)
    places = tuple(side.places()) or like.places
    side.take("place")
    parts = tuple(dict.fromkeys(token.value for token in side.take("part"))) or like.parts
    joins = len(side.take("and"))
    require(joins < max(len(places), len(parts)) + bool(side.all("time")[1:]))
    require(joins or like.places == places or len(places) == 1)
    require(joins or like.parts == parts or len(parts) == 1)
    require(not parts or quantity.name in ("electricity", "energy"))
    require(quantity.name != "energy" or set(parts) <= {"fossil", "coal", "gas", "oil"})
    require(len(places) == 1 or quantity.adds)
    require(not any(lies_within(one, other) for one in places for other in places if one != other))
    require(len(places) == 1 or WORLD not in places)
    require(set(places) <= set(_HOMES.get(quantity.name, places)))
    require(not side.take("contiguous") or places == ("United States",))
    seasons = side.take("season")
    names = {token.value for token in seasons}
    if names & {"minimum", "maximum"}:
        require(quantity.name == "sea-ice")
        names &= {"minimum", "maximum"}
    require(len(names) <= 1)
    # "Since May 2016" is not about Mays.
    is_a_start = any(token.lead in ("since", "from") and token.value in MONTHS for token in seasons)
    require(not is_a_start or quantity.name == "sea-ice")
    season = names.pop() if names else like.season
    publisher = side.one("publisher", like.publisher)
    return replace(like, places=places, parts=parts, season=season, publisher=publisher)


def take_period(side: StatementSide, quantity: SeriesQuantity) -> Period:
    times, recent, now = side.take("time"), side.one("recent", 0), side.take("now")
    if recent:
        require(not times)
        return Period(recent=recent)
    if not times:
        return Period()
    times.sort(key=lambda token: token.value)
    first, last = times[0], times[-1]
    start, end = span_of(first, quantity), span_of(last, quantity)
    if len(times) == 1:
        require(first.lead != "to")
        is_open = first.lead in ("since", "from")
        require(is_open or not now)
        return Period(start, open=is_open)
    require(len(times) == 2 and start[1] <= end[0] and first.lead in ("since", "from", "", "at"))
    require(last.lead != "since" and (first.lead or last.lead in ("to", "by")))
    return Period(start, end)


def span_of(token: StatementToken, quantity: SeriesQuantity) -> Span:
    """For temperature, "pre-industrial" has come to mean the first decades with thermometers."""
    span: Span = token.value
    if span is SATELLITES and quantity.name == "sea-level":
        return 1993, 1993
    return BEFORE_INDUSTRY if span is PREINDUSTRIAL and not quantity.relative else span
