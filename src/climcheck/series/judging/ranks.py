"""Ranks among years: records, runs of top years, and peaks."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from climcheck.series import wording
from climcheck.series.judging.findings import (
    FALSE,
    NEARLY,
    TRUE,
    UNCLEAR,
    Case,
    SeriesFinding,
    banded,
    dots,
)
from climcheck.series.judging.windows import tie
from climcheck.series.tracks import MODERN, Track, UncoveredError
from climcheck.series.wording import Span
from climcheck.verdicts import Verdict

_METHOD = "Yearly values, or means of as many years as the claim names, in order"
_SETTLED_YEARS = 5  # A record this old in a series that has stopped is not about to be broken.
_LONG_AGO = 50


def placed(case: Case, values: list[float], rank: int, near: float) -> Verdict:
    """`values` are in order. The claimed place is in doubt if its value is `near` this one's."""
    claimed = case.question.count
    if not claimed:  # "One of the hottest"
        few = max(3, len(values) // 15)
        return banded(rank, few, 2 * few, len(values) / 3)
    if rank == claimed or (rank < claimed and case.says("among")):
        return TRUE
    is_tied = claimed <= len(values) and abs(values[claimed - 1] - values[rank - 1]) <= near
    return UNCLEAR if is_tied or (claimed > 3 and abs(rank - claimed) <= 2) else FALSE


def record(case: Case) -> SeriesFinding:
    if case.says("steps"):
        years = case.track.years
        steps = {b: years[b] - years[a] for a, b in pairwise(years) if b == a + 1}
        what = f"the yearly rise in {case.track.what}"
        case = replace(case, track=replace(case.track, years=steps, what=what))
    track, question = case.track, case.question
    span, (scope, is_whole) = case.cover(), _scope(case)
    blocks = _blocks(track, span, scope)
    if len(blocks) < 3:
        raise UncoveredError
    order = sorted(blocks, key=lambda block: -question.direction * blocks[block])
    rank, word = order.index(span) + 1, wording.superlative(question.direction)
    near = tie(track, blocks[span]) / (4 if track.quantity.counted else 1)
    verdict = placed(case, [blocks[block] for block in order], rank, near)
    field = f"of {len(order)} {'years' if span[0] == span[1] else 'such periods'} since {scope[0]}"
    rival = order[rank == 1]
    fact = (
        f"{track.what} {track.was} {track.level(blocks[span])} in {wording.span(span)}, the "
        f"{wording.ranked(rank, word)} {field if scope[0] > 0 else 'in the ice-core record'}; the "
        f"{'next' if rank == 1 else word} was {wording.span(rival)}, at "
        f"{track.amount(blocks[rival])}"
    )
    marks = [dots(track, wording.span(span), span)]
    finding = SeriesFinding(verdict, track, fact, (scope[0], track.last), _METHOD, marks)
    if verdict is not TRUE:
        finding = _excused(case, finding, order, span)
    if finding.verdict is not FALSE and not is_whole:
        raise UncoveredError
    is_beaten = finding.verdict is FALSE and rank > question.count
    is_settled = case.says("past") and span[1] <= track.last - _SETTLED_YEARS
    lasting = bool(case.period.start) and (is_beaten or is_settled or case.says("then"))
    return replace(finding, lasting=lasting)


def _excused(case: Case, finding: SeriesFinding, order: list[Span], span: Span) -> SeriesFinding:
    """A rank that is not right today may have been right in its day, or be all but right."""
    claimed, rank, age = case.question.count, order.index(span) + 1, span[0] - order[0][0]
    earlier = [block for block in order if block <= span]
    if case.period.start and earlier[1:] and earlier.index(span) + 1 == claimed:
        if case.says("then") and not case.says("still"):
            return finding.judged(TRUE, "That was so at the time")
        if case.says("past") and (rank <= 3 or claimed > 1):
            return finding.judged(
                Verdict.LACKS_CONTEXT, "That was so at the time, but is no longer"
            )
    if not case.period and claimed == 1:
        is_a_tally = case.track.quantity.counted
        if rank <= 3 and age <= 3 and not is_a_tally:
            return finding.judged(
                NEARLY, "The latest year is near the record, but does not hold it"
            )
        if age <= (2 if is_a_tally else 5):
            return finding.judged(UNCLEAR, "The record was set lately, but not in the latest year")
    # Britain's emissions are "the lowest since 1879", but for the year of a general strike.
    if case.question.scope.open and rank <= 3 and age > _LONG_AGO:
        return finding.judged(NEARLY, "That holds but for a year or two long ago")
    return finding


def _scope(case: Case) -> tuple[Span, bool]:
    """The years to rank among, and whether the track reaches back as far as the claim."""
    track, scope = case.track, case.question.scope
    if not scope:
        return (track.first if track.first > 0 else MODERN, track.last), True
    if not scope.reaches_now:
        return case.cover(scope), True
    last = case.cover()[1]
    # "The lowest since 1990" leaves 1990 out, and what "was" so leaves out the years after it.
    first = scope.start[1] + 1 if scope.start else last - scope.recent + 1
    if scope.start and not (case.says("past") and last > first > track.first + 1):
        last = track.last
    return (max(first, track.first), last), track.first - first <= 0.1 * (last - first)


def _blocks(track: Track, span: Span, scope: Span) -> dict[Span, float]:
    """The claim's span, and all others of its length that lie end to end with it."""
    length = span[1] - span[0] + 1
    blocks = {(year, year): value for year, value in track.within(scope).items() if length == 1}
    start = span[0] - (span[0] - max(scope[0], 0)) // length * length
    for first in range(start, scope[1] - length + 2, length) if length > 1 else ():
        with suppress(UncoveredError):
            blocks[first, first + length - 1] = track.mean((first, first + length - 1))
    return blocks | {span: track.mean(span)}


def cluster(case: Case) -> SeriesFinding:
    """ "The ten warmest years have all come since 2015", or "nine of the ten"."""
    track, question, (first, last) = case.track, case.question, case.cover()
    years = track.within((0, track.last))
    top = sorted(years, key=lambda year: -question.direction * years[year])[: question.of]
    inside = sum(first <= year <= last for year in top)
    nearby = sum(first - 1 <= year <= last + 1 for year in top)
    verdict = TRUE if inside >= question.count else FALSE
    if verdict is FALSE and question.count >= 5 and nearby >= question.count - 1:
        verdict = NEARLY if nearby >= question.count else UNCLEAR
    best = f"{question.of} {wording.superlative(question.direction)} years"
    fact = f"of the {best} for {track.what}, {inside} fall in {wording.span((first, last))}"
    fact += f", and the earliest is {min(top)}"
    marks = [dots(track, f"The {best}", *((year, year) for year in top))]
    return SeriesFinding(verdict, track, fact, (min(years), track.last), _METHOD, marks)


def peak(case: Case) -> SeriesFinding:
    track, last = case.track, case.track.last
    years = track.within((0, last))
    top = max(years, key=years.__getitem__)
    fact = f"{track.what} {track.was} highest in {top}, at {track.level(years[top])}"
    fact += (
        f", and {track.level(years[last])} in {last}" if top < last else ", the last year measured"
    )
    marks = [dots(track, "Highest", (top, top))]
    finding = SeriesFinding(UNCLEAR, track, fact, (min(years), last), _METHOD, marks)
    near = tie(track, years[top]) * (2 if case.says("any gas") else 1)
    if not case.period:
        if not track.quantity.counted:
            raise UncoveredError
        if top == last and not case.may_have_turned:
            return finding.judged(FALSE)
        return (
            finding.judged(TRUE) if top <= last - 3 and years[last] < years[top] - near else finding
        )
    first, end = case.cover()
    if first <= top <= end:
        return finding.judged(TRUE) if top < last else finding
    if top == last or years[top] - max(track.within((first, end)).values(), default=0) > near:
        return replace(finding, verdict=FALSE, lasting=True)
    return finding.judged(NEARLY if track.quantity.counted else UNCLEAR, "That was nearly the peak")
