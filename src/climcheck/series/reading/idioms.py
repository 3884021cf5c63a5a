"""Puts the many ways of saying a thing into one order of tokens."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from climcheck.language.quantities import Bound
from climcheck.language.units import MULTIPLE, SHARE
from climcheck.series.catalogue import WORLD, SeriesQuantity
from climcheck.series.questions import ClaimedFigure
from climcheck.series.reading.sides import require
from climcheck.series.reading.tokens import StatementToken

Tokens = list[StatementToken]
_SKIPPED = ("topic", "past", "present", "pronoun", "about", "cross", "do", "only", "earth")


def regular(tokens: Tokens, quantity: SeriesQuantity) -> Tokens:
    idioms: Sequence[Callable[[Tokens, SeriesQuantity], Tokens]] = (
        _barely,
        _ice_free,
        _never_more,
        _none_more,
        _as_the_most,
        _none_at_all,
        _usual,
        _threshold,
        _acidic,
        _versus,
        _levels_of,
        _unspoken_than,
        _baseline,
        _flipped,
    )
    for idiom in idioms:
        tokens = idiom(tokens, quantity)
    return tokens


def _run(tokens: Tokens, *kinds: str) -> list[int]:
    """The positions of these kinds, where they come in this order with little between them."""
    kept = [index for index, token in enumerate(tokens) if token.kind not in _SKIPPED]
    for start in range(len(kept)):
        run = kept[start : start + len(kinds)]
        if tuple(tokens[index].kind for index in run) == kinds:
            return run
    return []


def _has(tokens: Tokens, *kinds: str) -> bool:
    return any(token.kind in kinds for token in tokens)


def _swapped(tokens: Tokens, changes: dict[int, Sequence[StatementToken]]) -> Tokens:
    return [each for index, token in enumerate(tokens) for each in changes.get(index, [token])]


def _barely(tokens: Tokens, quantity: SeriesQuantity) -> Tokens:
    """ "Barely 2%" is only 2%, and what has barely changed has not changed."""
    require(not (_has(tokens, "barely") and _has(tokens, "than")))
    kind = "only" if _has(tokens, "figure") else "not"
    return [replace(token, kind=kind) if token.kind == "barely" else token for token in tokens]


def _acidic(tokens: Tokens, quantity: SeriesQuantity) -> Tokens:
    """ "The sea is acidic" says that its pH is under 7, but "is turning acidic" may not."""
    if not (run := _run(tokens, "acid")):
        return tokens
    require(not _has(tokens, "becoming", "move", "more"))
    word = tokens[run[0]]
    bound, written = (Bound.AT_LEAST, "above 7") if word.value > 0 else (Bound.AT_MOST, "below 7")
    level = replace(word, kind="figure", value=ClaimedFigure(7, 7, 0, bound, "acidity", written))
    return _swapped(tokens, {run[0]: [] if _has(tokens, "figure") else [level]})


def _ice_free(tokens: Tokens, quantity: SeriesQuantity) -> Tokens:
    """The Arctic is called ice-free with less than a million square kilometres."""
    if not (run := _run(tokens, "free")):
        return tokens
    require(quantity.name == "sea-ice")
    require(
        not _has(tokens, "figure", "move", "becoming")
        and any(each.value == "Arctic" for each in tokens)
    )
    require(_has(tokens, "time", "now"))
    figure = ClaimedFigure(1e6, 1e6, 0, Bound.AT_MOST, "area", "ice-free, or under 1 million km²")
    return _swapped(tokens, {run[0]: [replace(tokens[run[0]], kind="figure", value=figure)]})


def _never_more(tokens: Tokens, quantity: SeriesQuantity) -> Tokens:
    """ "Never been higher than in 2024" gives 2024 the record, and "never higher" the present."""
    if not _has(tokens, "never"):
        return tokens
    require(_has(tokens, "more") and not _has(tokens, "figure", "not"))
    pivot = next((token.start for token in tokens if token.kind == "than"), float("inf"))
    require(not _has([token for token in tokens if token.start > pivot], "place", "part"))
    kinds = {"more": "most", "never": "ever"}
    kept = [token for token in tokens if token.kind not in ("than", "past")]
    return [replace(token, kind=kinds.get(token.kind, token.kind)) for token in kept]


def _none_more(tokens: Tokens, quantity: SeriesQuantity) -> Tokens:
    """ "No country emits more than China" says that China emits most."""
    run = _run(tokens, "not", "field") or _run(tokens, "not", "unit")
    if not run or not (_has(tokens, "more") and _has(tokens, "than")):
        return tokens
    require(not _has(tokens, "figure", "same"))
    kinds = {"more": "most", "not": "still"}
    kept = [token for token in tokens if token.kind not in ("than", "past")]
    ever = [replace(tokens[run[0]], kind="ever")] * (tokens[run[1]].kind == "unit")
    return [replace(token, kind=kinds.get(token.kind, token.kind)) for token in kept] + ever


def _as_the_most(tokens: Tokens, quantity: SeriesQuantity) -> Tokens:
    """ "Overtook the US as the largest emitter" is taken as no more than the overtaking."""
    pivots = [index for index, token in enumerate(tokens) if token.kind == "than"]
    if (
        len(pivots) != 2
        or not _has(tokens[pivots[1] :], "most")
        or not _has(tokens, "cross", "past")
    ):
        return tokens
    said = [token for token in tokens[pivots[1] + 1 :] if token.value != WORLD]
    require(all(token.value == 1 for token in said if token.kind == "most"))
    dropped = ("most", "field", "record", "ever", "earth")
    return tokens[: pivots[1]] + [token for token in said if token.kind not in dropped]


def _none_at_all(tokens: Tokens, quantity: SeriesQuantity) -> Tokens:
    """ "No nuclear power" is a share of next to nothing."""
    run = _run(tokens, "not", "part")
    if not run or quantity.name != "electricity" or _has(tokens, "figure", "move", "more", "most"):
        return tokens
    figure = ClaimedFigure(0.001, 0.001, 0, Bound.AT_MOST, SHARE, "none")
    return _swapped(tokens, {run[0]: [replace(tokens[run[0]], kind="figure", value=figure)]})


def _usual(tokens: Tokens, quantity: SeriesQuantity) -> Tokens:
    """Sea ice has an agreed average. For other quantities, "above average" could mean any."""
    if not (run := _run(tokens, "usual")):
        return tokens
    require(quantity.name == "sea-ice")
    return _swapped(tokens, {run[0]: [replace(tokens[run[0]], kind="time", value=(1981, 2010))]})


def _threshold(tokens: Tokens, quantity: SeriesQuantity) -> Tokens:
    """ "Passed 400 ppm" is a level of at least 400."""
    run = _run(tokens, "more", "than", "figure") or _run(tokens, "than", "more", "figure")
    if not run or _has(tokens, "same"):
        return tokens
    direction = next(tokens[index].value for index in run if tokens[index].kind == "more")
    figure = replace(tokens[run[2]].value, bound=Bound.AT_LEAST if direction > 0 else Bound.AT_MOST)
    level = replace(tokens[run[2]], value=figure, lead="to")
    return _swapped(tokens, {run[0]: [], run[1]: [], run[2]: [level]})


def _versus(tokens: Tokens, quantity: SeriesQuantity) -> Tokens:
    """ "Higher compared with 1990" is "than", and "down compared with 1990" is "since"."""
    if not (run := _run(tokens, "versus")):
        return tokens
    if _has(tokens, "more", "faster"):
        return _swapped(tokens, {run[0]: [replace(tokens[run[0]], kind="than")]})
    require(run := _run(tokens, "versus", "time"))
    return _swapped(tokens, {run[0]: [], run[1]: [replace(tokens[run[1]], lead="since")]})


def _levels_of(tokens: Tokens, quantity: SeriesQuantity) -> Tokens:
    """ "Down on 1990 levels", "back to 1990 levels" and "half of 1990 levels"."""
    for index, (time, after) in enumerate(pairwise(tokens)):
        is_a_level = time.kind == "time" and (after.kind, after.value) == ("topic", "level")
        if not is_a_level or time.lead in ("since", "from") or _has(tokens, "than"):
            continue
        than, plain = replace(time, kind="than", value=None), replace(time, lead="")
        if time.lead == "to" or not _has(tokens, "figure"):
            return _swapped(tokens, {index: [than, replace(than, kind="same"), plain]})
        is_a_ratio = any(each.kind == "figure" and each.lead in ("to", "at") for each in tokens)
        if _has(tokens, "move") and not is_a_ratio:
            return _swapped(tokens, {index: [replace(time, lead="since")]})
        return _swapped(tokens, {index: [than, plain]})
    return tokens


def _unspoken_than(tokens: Tokens, quantity: SeriesQuantity) -> Tokens:
    """ "Twice the world average" and "half China's" compare, though no word says so."""
    run = _run(tokens, "figure", "place") or _run(tokens, "figure", "rate", "place")
    run = run or _run(tokens, "figure", "time", "rate") or _run(tokens, "figure", "rate", "time")
    if not run or _has(tokens, "than", "fold") or any(tokens[each].lead == "since" for each in run):
        return tokens
    figure = tokens[run[0]]
    is_a_rate = len(run) == 3 or _has(tokens[run[0] :], "rate")
    if figure.value.dimension != MULTIPLE or (_has(tokens, "move") and not is_a_rate):
        return tokens
    return _swapped(tokens, {run[0]: [figure, replace(figure, kind="than", value=None)]})


def _baseline(tokens: Tokens, quantity: SeriesQuantity) -> Tokens:
    """ "1.5°C above 1850-1900" is a level on that baseline."""
    run = _run(tokens, "figure", "more", "than", "time")
    if not run or not quantity.relative or tokens[run[0]].value.dimension in (SHARE, MULTIPLE):
        return tokens
    figure, more, _, time = (tokens[index] for index in run)
    level = replace(figure, value=figure.value.times(more.value), lead="to")
    changes = {run[0]: [level], run[1]: [], run[2]: [], run[3]: [replace(time, kind="baseline")]}
    return _swapped(tokens, dict(changes))


def _flipped(tokens: Tokens, quantity: SeriesQuantity) -> Tokens:
    """Acidity rises as pH falls."""
    if not _has(tokens, "flip"):
        return tokens
    require(not _has(tokens, "figure", "number"))
    return [
        replace(token, value=-token.value) if token.kind in ("move", "more", "most") else token
        for token in tokens
        if token.kind != "flip"
    ]
