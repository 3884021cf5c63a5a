"""Splits a statement that says two things of one subject, and lends the subject to the second."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from climcheck.series.reading.tokens import StatementToken

Tokens = list[StatementToken]
_JOINTS = ("and", "but", "comma")
_ASSERTIONS = ("move", "more", "most", "figure", "stop", "pace", "faster", "peak")
_LENT = (("place",), ("part",), ("season",), ("publisher",), ("share",), ("past", "present"))
_MOST_JOINTS = 6


def halves(tokens: Tokens) -> Iterator[tuple[Tokens, Tokens]]:
    """As in "emissions peaked in 2005 and have fallen since", or "..., a record high"."""
    joints = [index for index, token in enumerate(tokens) if token.kind in _JOINTS]
    for index in joints[:_MOST_JOINTS]:
        first, second = tokens[:index], tokens[index + 1 :]
        if not (_of(first, *_ASSERTIONS) and _of(second, *_ASSERTIONS)):
            continue
        # After "per person", it is unclear whether "but China emits more" is per person too.
        is_qualified = any(token.value in ("person", "cumulative") for token in _of(first, "topic"))
        if not _of(first, "not", "never", "barely") and not (is_qualified and _of(second, "place")):
            yield first, _completed(second, first)


def _of(tokens: Tokens, *kinds: str) -> Tokens:
    return [token for token in tokens if token.kind in kinds]


def _before_than(tokens: Tokens) -> Tokens:
    return list(takewhile(lambda token: token.kind != "than", tokens))


def _completed(second: Tokens, first: Tokens) -> Tokens:
    subject, own = _before_than(first), _before_than(second)
    lent = _of(first, "topic", "emitted")
    for kinds in _LENT:
        lent += [] if _of(own, *kinds) else _of(subject, *kinds)
    if _of(lent, "place")[1:] or _of(lent, "part")[1:]:
        lent += _of(subject, "and")[:1]
    years = [token for token in _of(subject, "time") if token.lead not in ("since", "from", "to")]
    if _of(second, "since") and not _of(second, "most", "any"):
        second = [token for token in second if token.kind != "since"]
        return lent + [replace(token, lead="since") for token in years] + second
    dates = _of(own, "time", "recent", "now", "present")
    if _of(second, "most") and all(token.lead == "since" for token in dates):
        return lent + years + second  # "..., the lowest since 1990"
    return lent + ([] if dates else _of(subject, "time", "recent")) + second
