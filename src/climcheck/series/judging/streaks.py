"""What is said of every year, or every decade, in a run."""

from itertools import pairwise

from climcheck.language.quantities import Bound
from climcheck.records import Mark
from climcheck.series import wording
from climcheck.series.judging.findings import (
    FALSE,
    NEARLY,
    TRUE,
    UNCLEAR,
    Case,
    SeriesFinding,
    dots,
    level_mark,
)
from climcheck.series.judging.windows import noise
from climcheck.series.tracks import UncoveredError
from climcheck.series.wording import Span
from climcheck.verdicts import Verdict

_METHOD = "Each year, or decade, against what the claim sets it beside"
_SHOWN = 4
_UNDATED = {1: 10, 10: 50}  # The years to look over, by the length of a step


def streak(case: Case) -> SeriesFinding:
    track, blocks = case.track, _blocks(case)
    test, margins, marks = _margins(case, {block: track.mean(block) for block in blocks})
    misses = [block for block, margin in margins.items() if margin <= 0]
    used, unit = (blocks[1][0], blocks[-1][1]), "decades" if case.says("decades") else "years"
    fact = f"{track.what} {track.was} {test} in {len(margins) - len(misses)} of the "
    fact += f"{len(margins)} {unit} of {wording.span(used)}"
    if misses:
        fact += f", but not in {wording.listed([wording.span(each) for each in misses[-_SHOWN:]])}"
        fact += ", among others" * (len(misses) > _SHOWN)
    marks.append(dots(track, "Exceptions", *misses) if misses else dots(track, "The run", used))
    verdict = _verdict(case, [margins[block] for block in misses], len(margins))
    lasting = verdict is FALSE and bool(case.period.start)
    return SeriesFinding(verdict, track, fact, used, _METHOD, marks, lasting=lasting)


def _margins(case: Case, values: dict[Span, float]) -> tuple[str, dict[Span, float], list[Mark]]:
    """The test in words, how far each step is on the claim's side of it, and its line on a plot."""
    track, question, direction = case.track, case.question, case.question.direction
    run, higher = list(values)[1:], "higher" if direction > 0 else "lower"
    if figure := question.figure:
        level, direction = (
            figure.low / track.quantity.size,
            1 if figure.bound is Bound.AT_LEAST else -1,
        )
        test, label = (
            f"{'above' if direction > 0 else 'below'} {track.level(level)}",
            figure.written,
        )
    elif question.other:
        span = case.cover(question.other.period)
        run = [block for block in run if block != span]
        level, label = track.mean(span), wording.span(span)
        test = f"{higher} than in {label}"
    elif case.says("records"):
        margins = {
            block: min(
                direction * (values[block] - each)
                for each in track.within((0, block[0] - 1)).values()
            )
            for block in run
        }
        return f"{higher} than ever before", margins, []
    else:
        margins = {b: direction * (values[b] - values[a]) for a, b in pairwise(values)}
        return f"{higher} than in the one before", margins, []
    margins = {block: direction * (values[block] - level) for block in run}
    return test, margins, [level_mark(track, label, level)]


def _verdict(case: Case, misses: list[float], steps: int) -> Verdict:
    if not misses:
        return TRUE
    part = len(misses) / steps
    if case.says("about") and part <= 0.25:
        return NEARLY
    is_loose = case.says("about") or not (case.period or case.question.count)
    is_close = min(misses) > -0.2 * noise(case.track)
    # An ice sheet's year runs from September, so a calendar year may miss by itself.
    is_a_blur = case.track.quantity.name == "ice-sheet" and part <= 0.1
    return UNCLEAR if is_close or is_a_blur or (is_loose and part < 0.5) else FALSE


def _blocks(case: Case) -> list[Span]:
    """The years or decades of the run, with the one before it first."""
    track, count, period = case.track, case.question.count, case.period
    length = 10 if case.says("decades") else 1
    first, last = case.cover()
    if count or not period:
        first = last - (count * length or _UNDATED[length]) + 1
    elif period.open and length == 1:
        first += 1  # "Since 1998" may leave 1998 out.
    if length > 1:
        whole = (last + 1) // length * length - 1
        first, last = first // length * length if period.start else first - last + whole, whole
    if track.first - length < first < track.first + length:
        first += length
    if first > last or first - length < track.first - length // 2:
        raise UncoveredError(ends_early=first > last)
    return [(start, start + length - 1) for start in range(first - length, last + 1, length)]
