"""Statements about the course of a series: its trend, its pace and its runs."""

from dataclasses import replace

from climcheck.language.quantities import Bound
from climcheck.language.units import MULTIPLE, SHARE
from climcheck.series.questions import ClaimedFigure, SeriesQuestion, Test
from climcheck.series.reading.amounts import measured_as
from climcheck.series.reading.sides import require
from climcheck.series.reading.statement import ParsedStatement
from climcheck.series.reading.subjects import both_sides, each_place, require_a_date, subject_of


def read_trend(it: ParsedStatement) -> list[SeriesQuestion]:
    left = it.left
    require(left.has("move", "stop") or (left.has("more") and left.has("becoming")))
    # "No change in sea level rise" is about a rate.
    require(not left.has("noun") or len(left.all("move")) == 1)
    has_stopped = bool(left.take("stop"))
    moves = {token.value for token in left.take("move", "more")}
    require(len(moves - {0}) <= 1)
    direction = max(moves, key=abs, default=0)
    if has_stopped:
        it.shades ^= {"not"}
    require(direction or "not" in it.shades)
    require("first" not in it.shades and ("only" not in it.shades or "still" in it.shades))
    # "Global warming is ..." goes on to say something of the warming, not that there is any.
    require("of a noun" not in it.shades or has_stopped or "still" in it.shades)
    it.shade("recover", "significant", "record")
    left.take("becoming")
    subjects = each_place(it)
    period = subjects[0].period
    require(period or {"present", "record"} & it.shades)
    if has_stopped and (period.is_one_year or "ago" in it.shades):  # "Warming stopped in 1998"
        subjects = [replace(each, period=replace(period, open=True)) for each in subjects]
    elif period.is_one_year:
        require("present" not in it.shades)  # "Is down on 2005"
        left.take("slight")
    return [SeriesQuestion(Test.TREND, subject, direction=direction) for subject in subjects]


def is_about_pace(it: ParsedStatement) -> bool:
    """As in "the rate of warming has risen", "ice loss has doubled" and "has lost more than"."""
    left = it.left
    if left.has("pace", "faster"):
        return True
    if any(token.value.dimension not in (MULTIPLE, SHARE) for token in left.all("figure")):
        return False
    moves = {token.start for token in left.all("move") if token.value}
    return it.has("rate") or (len(moves) == 2 and left.has("noun")) or _moves_more(it)


def _moves_more(it: ParsedStatement) -> bool:
    """ "Has fallen more than" compares changes, where "has fallen below" compares levels."""
    return it.compares and it.left.has("move") and not it.is_a_destination


def read_pace(it: ParsedStatement) -> list[SeriesQuestion]:
    left = it.left
    it.take("rate", "becoming")
    nouns = {token.start for token in left.all("noun")}
    moves = sorted(left.take("move"), key=lambda token: token.start not in nouns)
    figure, sense = it.figure(), it.one("pace") or it.one("faster") or it.one("more")
    require(len(moves) <= (1 if sense else 2))
    if moves[1:]:
        require(moves[0].start in nouns)
        sense = moves[1].value
    direction = moves[0].value if moves else 0
    require({token.value for token in it.take("move")} <= {direction})
    if not sense and not figure and it.take("same"):
        figure = ClaimedFigure(1, 1, 0, Bound.ABOUT, MULTIPLE, "the same")
    # "Faster since 2010 than before" names only one period.
    if left.has("time", "recent") and {each.kind for each in it.right.tokens} == {"any", "ever"}:
        it.take("any", "ever")
        it.compares = False
    if not sense and not figure:  # "Has not changed" denies that it has sped up, and more.
        require("not" in it.shades and not it.compares)
        sense = 1
        it.shades.add("only refutable")
    require(not figure or figure.dimension in (MULTIPLE, SHARE))
    it.take(*["same"] * bool(figure))
    subject, other = both_sides(it) if it.compares else (subject_of(it), None)
    require_a_date(it, subject)
    # A tally can grow faster than another by its size or by its percentage.
    is_a_race = other and replace(other, period=subject.period) != subject
    require(not it.quantity.counted or (direction and not is_a_race))
    if figure and not sense:
        figure = replace(figure, dimension=MULTIPLE)
    return [SeriesQuestion(Test.PACE, subject, other, direction, sense, figure)]


def read_streak(it: ParsedStatement) -> list[SeriesQuestion]:
    left = it.left
    require("not" not in it.shades)
    if "decade" in {token.value for token in it.take("unit")}:
        it.shades.add("decades")
    it.take("row", "every")
    is_becoming = it.take("becoming")
    count = it.one("ordinal") or max(it.counts(most=1), default=0)
    if (
        left.has("most") and "then" in it.shades
    ):  # A record each year is a rise each year, and more.
        left.tokens += [replace(token, kind="more") for token in left.take("most")]
        it.shades.add("records")
    left.take("record")
    require(it.compares or is_becoming or "records" in it.shades or not left.has("more"))
    require(not {"records", "decades"} <= it.shades)
    figure, direction = it.figure(), it.one("more") or it.direction()
    left.take("move")
    if it.right.take("previous", "any") or not it.compares:
        subject, other = subject_of(it), None
    else:
        subject, other = both_sides(it)
        require(other.period.start and not other.period.open and other.places == subject.places)
    if figure:
        require(figure.bound in (Bound.AT_LEAST, Bound.AT_MOST) and not other)
        subject = measured_as(subject, it.quantity, figure)
    require(direction or figure)
    require(count or not subject.period.is_one_year)
    if not count:
        require_a_date(it, subject)
    return [SeriesQuestion(Test.STREAK, subject, other, direction, figure=figure, count=count)]
