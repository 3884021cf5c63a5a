"""Labels as people write them, and the class that each has at the four levels."""

import re
from collections.abc import Sequence

from climcheck.verdicts import Credibility, Verdict

LEVELS = (1, 2, 3, 4)
NO_VERDICT = Verdict.NOT_ENOUGH_INFORMATION.value

_LADDERS = [
    tuple(verdict.at_level(level) for level in LEVELS) for verdict in Verdict if verdict.credibility
]
_SYNONYMS = {
    "credible": ("true", "supports", "supported"),
    "not_credible": ("false", "refutes", "refuted"),
    "lacks_context": ("lack_of_context", "missing_context"),
    NO_VERDICT: ("nei", "not_enough_info"),
}


def classes_of(level: int) -> list[str]:
    """A level's classes, from the most credible down."""
    return list(dict.fromkeys(name for ladder in _LADDERS if (name := ladder[level - 1])))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())


_SPELLINGS = {
    _letters(spelling): name
    for name in [NO_VERDICT, *(name for level in LEVELS for name in classes_of(level))]
    for spelling in (name, *_SYNONYMS.get(name, ()))
}


def parse_label(text: str) -> str | None:
    return _SPELLINGS.get(_letters(text))


def at_level(column: Sequence[str | None], level: int) -> list[str | None]:
    """Each label's class at this level, or None where the label is too coarse to have one.

    This takes a whole column because "high", "neutral" and "low" are at level 2 only among
    "very high" or "very low", and at level 3 otherwise.
    """
    names = set(column)
    five_way = bool(names & {Credibility.VERY_HIGH, Credibility.VERY_LOW})
    classes: dict[str | None, str | None] = {
        ladder[own - 1]: ladder[level - 1]
        for ladder in _LADDERS
        for own in LEVELS[:level]
        if own != 2 or five_way
    }
    if names & classes.keys() or names <= {NO_VERDICT, None}:
        classes[NO_VERDICT] = NO_VERDICT
    return [classes.get(name) for name in column]
