"""The subjects of a statement: its places, sources, season and period, on each side."""

from dataclasses import replace

from climcheck.language.units import SHARE
from climcheck.series.catalogue import WORLD, SeriesQuantity
from climcheck.series.questions import ALL_TIME, CUMULATIVE, MIX, Period, Subject
from climcheck.series.reading.sides import (
    StatementSide,
    require,
    span_of,
    take_period,
    take_subject,
)
from climcheck.series.reading.statement import ParsedStatement

_DATES = ("time", "recent", "now")


def subject_of(it: ParsedStatement, *, is_share: bool = False) -> Subject:
    """The left side's subject."""
    quantity, left = it.quantity, it.left
    is_share = (bool(it.take("share")) or is_share) and quantity.dimension != SHARE
    region = it.take_region() if is_share else None
    subject = _dated(take_subject(left, quantity), left, quantity)
    if baselines := left.take("baseline"):
        subject = replace(subject, baseline=span_of(baselines[0], quantity))
    if not is_share:
        return subject
    require(quantity.adds and not quantity.relative)
    if region or (subject.places != (WORLD,) and not subject.parts):
        require(region or ("emissions" in quantity.name and "inferred" not in it.shades))
        return replace(subject, whole=region or WORLD)
    require(
        subject.parts or (subject.summed.reaches_now and subject.summed and "air" not in it.topics)
    )
    return replace(subject, whole=MIX if subject.parts else ALL_TIME)


def each_place(it: ParsedStatement) -> list[Subject]:
    """ "China's and India's emissions are rising" says so of each."""
    left, places = it.left, it.left.places()
    if not places[1:] or left.has("combined", "share") or not left.has("and"):
        return [subject_of(it)]
    require(WORLD not in places)
    left.tokens += left.take("place", "and")[:1]
    subject = subject_of(it)
    return [replace(subject, places=(place,)) for place in places]


def take_years(it: ParsedStatement) -> list[Period]:
    """The years of "2023 and 2024 were ...", which is said of each."""
    times = it.left.all("time")
    if not (times[1:] and it.left.has("and")) or any(time.lead for time in times):
        return []
    it.left.take("time", "and")
    return [Period(time.value) for time in times]


def both_sides(it: ParsedStatement) -> tuple[Subject, Subject]:
    """What is said once, and is not what differs, holds for both sides."""
    left, right = it.left, it.right
    shared = ["part", "season", "publisher", "share", "ever"]
    differ_by_part = left.has("part") and right.has("part")
    differ_by_place = left.has("place") and right.has("place") and left.places() != right.places()
    if not differ_by_place:
        shared.append("place")
    # In "China emits more than the US did in 2005", the year is only America's.
    is_dated_apart = left.has(*_DATES) or (it.right_is_past and "past" not in it.shades)
    if (differ_by_part or differ_by_place) and not is_dated_apart:
        shared += _DATES
    for kind in shared:
        left.tokens += [] if left.has(kind) else right.take(kind)
    is_rest, is_combined = right.take("rest"), it.take("combined")
    subject = subject_of(it)
    other = take_subject(right, it.quantity, subject)
    if right.has(*_DATES, "ever"):
        other = _dated(replace(other, summed=Period()), right, it.quantity)
    if is_rest and it.quantity.adds:
        other = replace(other, without=subject.places)
    if other.places[1:] and not is_combined:
        it.shades.add("each")
    require(other != subject and other.season == subject.season)
    return subject, other


def require_a_date(it: ParsedStatement, subject: Subject) -> None:
    """ "Temperatures fell" is about some time that the statement does not give."""
    require(subject.period or subject.summed or "past" not in it.shades)


def _dated(subject: Subject, side: StatementSide, quantity: SeriesQuantity) -> Subject:
    period = take_period(side, quantity)
    if quantity.name != CUMULATIVE:
        return replace(subject, period=period)
    side.take("ever")
    if not period or period.is_one_year:
        return replace(subject, period=period)
    last = period.end or (None if period.open else period.start)
    return replace(subject, summed=period, period=Period((last[1], last[1]) if last else None))
