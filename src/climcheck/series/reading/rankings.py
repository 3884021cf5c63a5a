"""Statements that rank: a year among years, a country among countries, a source among sources."""

from dataclasses import dataclass, replace

from climcheck.language.units import CONCENTRATION, SHARE
from climcheck.series.catalogue import WORLD
from climcheck.series.questions import MIX, PARTS, Period, SeriesQuestion, Test
from climcheck.series.reading.amounts import level_of
from climcheck.series.reading.sides import StatementSide, require, take_period
from climcheck.series.reading.statement import ParsedStatement
from climcheck.series.reading.subjects import each_place, require_a_date, subject_of, take_years
from climcheck.series.reading.tokens import StatementToken


@dataclass(frozen=True, slots=True)
class _Rank:
    """`counts` are the numbers of "the top three" and of "nine of the ten"."""

    direction: int
    place: int
    counts: list[int]
    scope: list[StatementToken]


def read_rank(it: ParsedStatement) -> list[SeriesQuestion]:
    left = it.left
    it.shade("record", "among", "ever")
    scope = _take_scope(it)
    direction = it.one("most") or it.one("more")
    require(not it.take("worst") or it.quantity.name == "burned-area" or it.has("field"))
    it.take("any", "becoming", "every")
    left.tokens += it.right.take("field", "unit", "time", "place", "plural")
    rank = _Rank(direction, it.one("ordinal", 1), it.counts(most=2), scope)
    if left.has("field") or (not scope and _is_among_countries(it)):
        return _league(it, rank)
    return _record(it, rank)


def _take_scope(it: ParsedStatement) -> list[StatementToken]:
    """The "since 1850", "in 40 years" or "of the 2010s" that a record is taken over."""
    word = it.left.all("most", "more")[0]
    dates = it.left.all("time", "recent") + it.right.all("time", "recent")
    scope = [
        token
        for token in dates
        if token.lead == "since"
        or (token.start > word.start and token.kind == "recent")
        or (token.start > word.start > dates[0].start and not Period(token.value).is_one_year)
    ]
    for side in (it.left, it.right):
        side.tokens = [token for token in side.tokens if token not in scope]
    if it.take("since"):  # "Hotter than any year since"
        scope += [replace(token, lead="since") for token in it.left.all("time")]
    return scope


def _is_among_countries(it: ParsedStatement) -> bool:
    """ "China's emissions are the highest", where no word looks back over the years."""
    places = it.left.places()
    if not it.quantity.counted or it.left.has("unit") or {"record", "ever"} & it.shades:
        return False
    return len(places) > 1 or (places not in ([], [WORLD]) and not it.left.has("time", "recent"))


def _league(it: ParsedStatement, rank: _Rank) -> list[SeriesQuestion]:
    left = it.left
    require(it.quantity.counted and not rank.counts[1:] and "record" not in it.shades)
    require(not (rank.scope or "ever" in it.shades) or "cumulative" in it.topics)
    left.tokens += rank.scope
    kind = left.one("field")
    is_by_source = kind == "source" and left.has("part")
    field = _take_group(left) if is_by_source else it.take_region() or WORLD
    # "Coal's share is the highest" does not say among what.
    require(kind or it.compares or field != WORLD or {"planet", "emit"} & it.topics)
    figure, subjects = it.figure(), each_place(it)
    subject = subjects[0]
    require(is_by_source or subject.places != (WORLD,))
    require(not subject.period.open and not subject.places[1:])
    require_a_date(it, subject)
    if rank.counts or subjects[1:]:
        it.shades.add("among")
        place = rank.counts[0] if rank.counts else len(subjects)
    else:
        place = 0 if "among" in it.shades else rank.place
    question = SeriesQuestion(
        Test.LEAGUE, subject, direction=rank.direction, count=place, field=field
    )
    if not figure:
        return [replace(question, subject=each) for each in subjects]
    require(not subjects[1:] and "not" not in it.shades and field not in PARTS)
    whole = field if figure.dimension == SHARE != it.quantity.dimension else None
    return [question, level_of(it, replace(subject, whole=whole), figure)]


def _take_group(side: StatementSide) -> str:
    """The "renewable" of "hydropower is the largest renewable source"."""
    first, *others = side.all("part")
    groups = [each for each in others if first.value in PARTS.get(each.value, ())]
    side.tokens = [token for token in side.tokens if token not in groups]
    return str(groups[0].value) if groups else MIX


def _record(it: ParsedStatement, rank: _Rank) -> list[SeriesQuestion]:
    left, quantity = it.left, it.quantity
    _take_move(it, rank.direction)
    is_plural, is_of_years = bool(left.take("plural") or rank.counts), left.has("unit")
    is_dated = rank.scope or left.has("time", "recent")
    if rank.counts and is_dated and "among" not in it.shades and not left.has("and"):
        # "The last ten years were the ten warmest since 1850" has a period and a scope.
        is_the_record = all(each.kind == "time" and each.value[0] <= 1900 for each in rank.scope)
        require(not left.has("time", "recent") or is_the_record)
        left.tokens += [] if left.has("time", "recent") else rank.scope
        count, of = rank.counts[0], rank.counts[-1]
        return [
            SeriesQuestion(
                Test.CLUSTER, subject_of(it), direction=rank.direction, count=count, of=of
            )
        ]
    require(not rank.counts[1:])
    scope, years, figure = (
        take_period(StatementSide(rank.scope), quantity),
        take_years(it),
        it.figure(),
    )
    subject = subject_of(it)
    if {"not", "then"} <= it.shades and scope.start and not subject.period:
        it.shades -= {"not", "then"}  # "No new record since 2012" says that 2012 holds it.
        subject, scope = replace(subject, period=Period(scope.start)), Period()
    require(not (is_plural and subject.period.is_one_year) or "among" in it.shades)
    # "Higher than ever" may reach back before any instrument, unless it is of a year or a tally.
    is_bounded = scope or "record" in it.shades or quantity.counted
    is_bounded = is_bounded or (quantity.name == "sea-ice" and "ever" in it.shades)
    is_a_year = is_of_years or subject.season or subject.period.start or years
    is_of_the_record = is_a_year and ("ever" in it.shades or subject.period or years)
    require(is_bounded or (is_of_the_record and quantity.name != "co2"))
    if years:
        it.shades.add("among")
    else:
        require_a_date(it, subject)
    place = max(rank.counts, default=len(years)) if "among" in it.shades else rank.place
    question = SeriesQuestion(
        Test.RECORD, subject, direction=rank.direction, count=place, scope=scope
    )
    if not figure:
        return [replace(question, subject=replace(subject, period=each)) for each in years] or [
            question
        ]
    require(not years and "not" not in it.shades and "steps" not in it.shades)
    return [
        replace(question, subject=replace(subject, baseline=None)),
        level_of(it, subject, figure),
    ]


def _take_move(it: ParsedStatement, direction: int) -> None:
    """ "Rose to a record" ranks the level, and "the largest rise" ranks the steps."""
    if it.left.has("move", "rate") and not it.is_a_destination:
        require(it.left.has("noun", "rate") and it.quantity.dimension == CONCENTRATION)
        require(direction == 1 == it.direction())
        it.shades.add("steps")
    it.left.take("move", "recover", "rate")
