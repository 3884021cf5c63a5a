"""A statement's quantity, its two sides and its shades: all that every test has in common."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from climcheck.language.places import lies_within
from climcheck.language.units import SHARE
from climcheck.series.catalogue import WORLD, SeriesQuantity
from climcheck.series.questions import ClaimedFigure
from climcheck.series.reading.idioms import regular
from climcheck.series.reading.sides import StatementSide, find_quantity, require
from climcheck.series.reading.tokens import StatementToken

# Meanings that any test can bear. Each test is handed those that it finds, as its shades.
_SHADES = ("present", "past", "still", "only", "about", "much", "first", "then", "cross", "evenly")
_IDLE = ("do", "pronoun", "earth", "emitted", "people", "fold", "again", "portion")
_COMPARING = ("more", "same", "than", "faster", "rate", "move")
_MOST_PER_PERSON = 100  # Tonnes
_LARGEST_COUNT = 200
_BY_COUNTRY = ("emissions", "electricity", "electric-cars", "energy")


@dataclass(slots=True)
class ParsedStatement:
    """`right` is what follows "than", and is empty where nothing is compared."""

    quantity: SeriesQuantity
    topics: set[str]
    left: StatementSide
    right: StatementSide
    shades: set[str]
    compares: bool
    right_is_past: bool
    is_a_destination: bool  # Its move ends somewhere: "rose to a record", "fell below 1990 levels"

    def has(self, *kinds: str) -> bool:
        return self.left.has(*kinds) or self.right.has(*kinds)

    def take(self, *kinds: str) -> list[StatementToken]:
        return self.left.take(*kinds) + self.right.take(*kinds)

    def one(self, kind: str, default: int = 0) -> int:
        value: int = StatementSide(self.take(kind)).one(kind, default)
        return value

    def shade(self, *kinds: str) -> None:
        self.shades |= {token.kind for token in self.take(*kinds)}

    def figure(self) -> ClaimedFigure | None:
        figures = self.take("figure")
        require(len(figures) <= 1)
        return figures[0].value if figures else None

    def direction(self) -> int:
        """Of the one word for a change."""
        require(
            len({token.start for token in self.left.all("move")}) <= 1 or not self.left.has("noun")
        )
        return self.one("move")

    def counts(self, most: int) -> list[int]:
        numbers = [token.value.low for token in self.left.take("number")]
        require(len(numbers) <= most and all(each in range(2, _LARGEST_COUNT) for each in numbers))
        return [int(each) for each in numbers]

    def take_region(self) -> str | None:
        """Of "China" and "the world's", the one that holds the other."""
        places = self.left.places()
        regions = [
            region
            for region in places
            if places[1:] and all(region == WORLD or lies_within(each, region) for each in places)
        ]
        if not regions:
            return None
        self.left.tokens = [
            token
            for token in self.left.tokens
            if (token.kind, token.value) != ("place", regions[0])
        ]
        return regions[0]


def read_statement(
    tokens: list[StatementToken], known: Mapping[str, SeriesQuantity]
) -> ParsedStatement:
    whole = StatementSide(tokens)
    topics = _topics(whole)
    quantity = find_quantity(topics, whole.places(), known)
    _refuse_other_senses(whole, topics, quantity)
    tokens = [token for token in whole.tokens if token.kind != "comma"]
    if quantity.name == "sea-level" and (kinds := sorted(topics & {"satellite", "gauge"})):
        tokens.append(
            StatementToken("publisher", "Colorado" if kinds[-1] == "satellite" else "tide", "", 0)
        )
    if quantity.dimension in ("acidity", "count") and not whole.has("most", "row", "among"):
        tokens = [_as_figure(token, quantity) for token in tokens]
    tokens = [token for token in regular(tokens, quantity) if token.kind != "topic"]
    pivots = [index for index, token in enumerate(tokens) if token.kind == "than"]
    # "Than that of" and "than what" are one pivot.
    require(not pivots or pivots[-1] - pivots[0] < len(pivots) + 3)
    cut = pivots[0] if pivots else len(tokens)
    left, right = (
        StatementSide(tokens[:cut]),
        StatementSide(each for each in tokens[cut:] if each.kind != "than"),
    )
    left.tokens += right.take("more", "same", "faster", "cross", "combined", "first")
    right_is_past = bool(right.take("past"))
    right.take("present")
    ends = _is_a_destination(tokens)
    statement = ParsedStatement(
        quantity, topics, left, right, set(), bool(pivots), right_is_past, ends
    )
    kinds = [token.kind for token in tokens]
    if "noun" in kinds and "present" in kinds[kinds.index("noun") :]:
        statement.shades.add("of a noun")
    # "Down on a century ago" is a change since then, but "fell a century ago" is not.
    if statement.take("ago") and left.has("move") and not pivots:
        require(left.has("stop") or any(token.lead for token in left.all("time")))
        statement.shades.add("ago")
    if not left.has("more"):
        left.take("becoming")  # "Got half its power from wind"
    moves = {token.start for token in left.all("move")} - {
        token.start for token in left.all("noun")
    }
    if moves or whole.has("do", "present", "past", "emitted", "cross", "than", "now"):
        statement.shades.add("a sentence")
    if left.has("emitted", "cross"):
        statement.shades.add("past")
    statement.shade(*_SHADES)
    statement.take(*_IDLE)
    if "present" in statement.shades:
        statement.shades.discard("past")
    if not whole.has("place") and any(name in quantity.name for name in _BY_COUNTRY):
        statement.shades.add("placeless")
    if "emissions" in quantity.name and "co2" not in topics:
        statement.shades.add("any gas")
    negations = statement.take("not")
    require(len(negations) <= 1)
    # "Not rising steadily" and "has not warmed much" do not deny the rise.
    require(not negations or not {"only", "much", "evenly"} & statement.shades)
    if negations and not statement.compares:
        statement.take("any")  # "Has not got any warmer"
    statement.shades |= {"not"} if negations else set()
    return statement


def _is_a_destination(tokens: list[StatementToken]) -> bool:
    pivots = {token.start for token in tokens if token.kind == "than"}
    return any(
        (token.kind in ("most", "ordinal", "than", "figure") and token.lead in ("to", "at"))
        or (token.kind in ("more", "same") and token.start in pivots)
        for token in tokens
    )


def _topics(whole: StatementSide) -> set[str]:
    topics = {token.value for token in whole.all("topic")}
    # A country has no CO2 but what it emits.
    if topics & {"co2", "carbon"} and ("air" not in topics or "output" in topics):
        is_a_country = set(whole.places()) - {WORLD} and not topics & {"level", "ocean"}
        topics |= {"emit"} if is_a_country or topics & {"mass", "person", "output"} else set()
    tonnes = [each.value.high for each in whole.all("figure") if "mass" in each.value.dimension]
    if whole.has("people") and "emit" in topics and 0 < max(tonnes, default=0) < _MOST_PER_PERSON:
        topics.add("person")
    is_a_stretch = whole.has("recent") or any(each.lead == "since" for each in whole.all("time"))
    is_a_range = any(each.lead == "to" or each.lead == "from" for each in whole.all("time"))
    is_a_total = whole.has("emitted") and (
        is_a_stretch or is_a_range or whole.has("present", "ever")
    )
    is_all_time = whole.has("ever") and any(each.value == "country" for each in whole.all("field"))
    is_part_of_all = is_a_stretch and _share(whole) and not whole.has("more", "than", "versus")
    if not whole.has("move", "record") and (is_a_total or is_all_time or is_part_of_all):
        topics |= {"cumulative"} if "emit" in topics else set()
    if whole.has("part") and whole.has("cross") and not topics - {"planet"}:
        topics.add("electricity")  # "Solar overtook coal"
    if topics & {"emit", "co2"} and {"fossil"} == {part.value for part in whole.all("part")}:
        whole.take("part")
        topics.add("fuel")
    return topics


def _share(whole: StatementSide) -> bool:
    return any(token.value.dimension == SHARE for token in whole.all("figure"))


def _refuse_other_senses(whole: StatementSide, topics: set[str], quantity: SeriesQuantity) -> None:
    """Words that the lexicon knows, put together to mean what no series measures."""
    name, places = quantity.name, whole.places()
    # "We are warming the planet", or "the oceans are", names a cause.
    require(
        not ("we" in topics and whole.has("move")) or (whole.has("noun") and whole.has("figure"))
    )
    require(name != "human-warming" or (whole.has("figure") and not whole.has("recent", "than")))
    require(not (whole.has("again") and whole.has("than") and whole.has("figure")))
    require(not (name == "ocean-heat" and whole.has("earth")))
    require(not whole.has("people") or "person" in topics or whole.has("part"))
    require(name != "energy" or "energy" in topics or whole.has("part"))
    # The series is of their share of sales, which says little about how many were sold.
    is_of_share = whole.has("share") or (
        _share(whole) and (whole.has("portion") or not whole.has("move"))
    )
    require(name != "electric-cars" or is_of_share)
    require(not (whole.has("portion") and whole.has("noun")))  # "Half of the rise"
    require(_figure_is_in_the_comparison(whole.tokens))
    require("air" not in topics or "emissions" not in name or topics & {"co2", "carbon"})
    # With no place, "its emissions" are those of someone who was named before.
    kinds = [token.kind for token in whole.tokens]
    is_anothers = "pronoun" in kinds[: kinds.index("topic")] if "topic" in kinds else False
    require(places or not (is_anothers and quantity.counted))
    if "hurricanes" in name or name == "cyclone-energy":
        # Before satellites, storms that stayed at sea were often missed.
        is_ashore = "United States" in places
        years = [token.value[0] for token in whole.all("time")]
        require(is_ashore or ("landfall" not in topics and years and min(years) >= 1966))


def _figure_is_in_the_comparison(tokens: list[StatementToken]) -> bool:
    """ "15% more than nuclear" is one assertion, and "15% of all, more than nuclear" is two."""
    pivot = next((token.start for token in tokens if token.kind == "than"), -1)
    return all(
        next(token for token in tokens if token.start > figure.start).kind in _COMPARING
        for figure in tokens
        if figure.kind == "figure" and figure.start < pivot
    )


def _as_figure(token: StatementToken, quantity: SeriesQuantity) -> StatementToken:
    if token.kind != "number":
        return token
    return replace(token, kind="figure", value=replace(token.value, dimension=quantity.dimension))
