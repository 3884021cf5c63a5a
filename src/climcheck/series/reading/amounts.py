"""Statements that give a figure or compare two: levels, shares, changes and rates."""

from dataclasses import replace

from climcheck.language.units import CONCENTRATION, MULTIPLE, SHARE
from climcheck.series.catalogue import WORLD, SeriesQuantity
from climcheck.series.questions import ClaimedFigure, Period, SeriesQuestion, Subject, Test
from climcheck.series.reading.sides import BEFORE_INDUSTRY, require, span_of
from climcheck.series.reading.statement import ParsedStatement
from climcheck.series.reading.subjects import both_sides, require_a_date, subject_of, take_years
from climcheck.series.reading.times import PREINDUSTRIAL

_PER_YEAR = " per year"
_MOST_WARMING = 6  # A larger figure in degrees is a temperature, and not a change in it.


def read_amount(it: ParsedStatement) -> list[SeriesQuestion]:
    left = it.left
    # "Two degrees of warming" and "a doubling of CO2" assert nothing.
    require("a sentence" in it.shades or left.has("time", "recent"))
    if not left.has("move") and left.has("more") and left.take("becoming"):
        left.tokens += [replace(token, kind="move") for token in left.take("more")]
    if len(left.all("figure")) == 2:
        return _from_and_to(it)
    lead, figure = left.all("figure")[0].lead, it.figure()
    assert figure
    if not left.has("move") or (lead in ("to", "at") and not _is_a_rate(figure)):
        left.take("move", "recover")
        return [_level(it, figure)]
    return [_change(it, figure)]


def _change(it: ParsedStatement, figure: ClaimedFigure) -> SeriesQuestion:
    quantity, direction = it.quantity, it.direction()
    require(direction)
    it.shade("recover", "record")
    it.take("rate", *["every"] * it.left.has("unit"))  # "The area burned each year has doubled"
    subject = subject_of(it)
    require_a_date(it, subject)
    require(not (subject.period.is_one_year and "present" in it.shades))  # "Is down 20% on 2005"
    base = figure.dimension.removesuffix(_PER_YEAR)
    require(base == quantity.dimension or (base in (SHARE, MULTIPLE) and quantity.has_a_zero))
    # With no date, warming and CO2 are counted from before industry.
    period = subject.period
    is_since_industry = not period or (period.open and period.start == PREINDUSTRIAL)
    is_warming = quantity.name in ("temperature", "human-warming")
    if is_warming and is_since_industry and not _is_a_rate(figure):
        return level_of(it, replace(subject, period=Period()), figure.times(direction))
    require(quantity.name != "human-warming")
    if _is_a_rate(figure):
        return SeriesQuestion(Test.RATE, subject, direction=direction, figure=figure)
    if not period and quantity.name == "co2" and "record" not in it.shades:
        subject = replace(subject, period=Period(BEFORE_INDUSTRY, open=True))
    require(subject.period or "record" in it.shades)
    return SeriesQuestion(Test.CHANGE, subject, direction=direction, figure=figure)


def _level(it: ParsedStatement, figure: ClaimedFigure) -> SeriesQuestion:
    if figure.dimension == SHARE or "person" in it.topics:
        it.left.take("every")  # "Of all emissions", "each"
    it.take("slight")
    if it.quantity.dimension == CONCENTRATION and figure.dimension == SHARE:
        require("air" in it.topics)
        figure = replace(figure.times(1e6), dimension=CONCENTRATION)
        it.take("share")
    return level_of(it, subject_of(it, is_share=figure.dimension == SHARE), figure)


def level_of(it: ParsedStatement, subject: Subject, figure: ClaimedFigure) -> SeriesQuestion:
    require_a_date(it, subject)
    require(not subject.period.open and (figure.is_a_bound or "not" not in it.shades))
    # Of several years, a tally's figure may be their mean or their sum.
    is_of_years = subject.period and not subject.period.is_one_year and it.quantity.counted
    require(not is_of_years or _is_a_rate(figure) or figure.dimension == SHARE)
    return SeriesQuestion(Test.LEVEL, measured_as(subject, it.quantity, figure), figure=figure)


def measured_as(subject: Subject, quantity: SeriesQuantity, figure: ClaimedFigure) -> Subject:
    """The subject, on a baseline that makes the figure a level of it."""
    is_a_flow = quantity.counted or quantity.dimension == "count" or quantity.name == "burned-area"
    dimension = figure.dimension.removesuffix(_PER_YEAR) if is_a_flow else figure.dimension
    require(dimension == (SHARE if subject.whole else quantity.dimension))
    if subject.baseline or not quantity.relative:
        return subject
    require(quantity.name == "temperature" and subject.places == (WORLD,) and not subject.season)
    require(figure.high < _MOST_WARMING)
    return replace(subject, baseline=PREINDUSTRIAL)


def _from_and_to(it: ParsedStatement) -> list[SeriesQuestion]:
    """ "From 280 ppm in 1750 to 420 today" is two levels. Each time follows its figure."""
    left = it.left
    first, second = left.take("figure")
    require((first.lead, second.lead) == ("from", "to") and "not" not in it.shades)
    require(first.value.dimension == second.value.dimension)
    require(not it.quantity.relative and not left.has("recent"))
    require(it.direction() * (second.value.low - first.value.low) >= 0)
    times = left.take("time")
    starts = [each for each in times if first.start < each.start < second.start] or times[:1]
    ends = [each for each in times if each not in starts]
    require(len(starts) == 1 and len(ends) <= 1)
    it.shades.discard("past")
    level = _level(it, first.value)
    periods = [Period(span_of(each[0], it.quantity) if each else None) for each in (starts, ends)]
    return [
        replace(level, subject=replace(level.subject, period=period), figure=token.value)
        for period, token in zip(periods, (first, second), strict=True)
    ]


def read_comparison(it: ParsedStatement) -> list[SeriesQuestion]:
    left, right = it.left, it.right
    left.take("move", "recover", "becoming", "slight")
    right.take("unit", "every", "field")
    figure, direction, is_same = it.figure(), it.one("more"), bool(left.take("same"))
    require(direction or is_same or figure)
    if right.take("previous"):
        times = left.all("time")
        require(len(times) == 1 and Period(times[0].value).is_one_year)
        right.tokens.append(replace(times[0], value=(times[0].value[0] - 1,) * 2, lead=""))
    years = take_years(it)
    subject, other = both_sides(it)
    subjects = [replace(subject, period=period) for period in years] or [subject]
    require_a_date(it, subjects[0])
    require(not (it.quantity.relative and subject.places != other.places))
    require(not subject.period.open and not other.period.open)
    if figure:
        figure = _as_ratio(figure, 0 if is_same else direction, it.quantity)
    elif is_same:
        it.shades.add("same")
    return [
        SeriesQuestion(Test.COMPARISON, each, other, direction, figure=figure) for each in subjects
    ]


def _as_ratio(figure: ClaimedFigure, direction: int, quantity: SeriesQuantity) -> ClaimedFigure:
    """ "Half as much" and "three times more" are multiples, and "50% more" stays a share."""
    dimension = figure.dimension.removesuffix(_PER_YEAR) if quantity.counted else figure.dimension
    if dimension == quantity.dimension != SHARE:
        require(direction)
        return replace(figure, dimension=dimension)
    require(dimension in (SHARE, MULTIPLE) and quantity.has_a_zero)
    return figure if direction else replace(figure, dimension=MULTIPLE)


def _is_a_rate(figure: ClaimedFigure) -> bool:
    return figure.dimension.endswith(_PER_YEAR)
