"""Ties what a chat model says it read to the text itself."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from climcheck.reviewing.sentences import ArticleSentence

_WORD = re.compile(r"[^\W_]+")
_FIGURE = re.compile(r"(?<![^\W_])\d+(?:[.,]\d+)*")
_NEGATION = re.compile(r"\b(?:no|not|never|cannot|none|neither|nor)\b|n't\b", re.IGNORECASE)


def places_of(quote: str, text: str, sentences: Sequence[ArticleSentence]) -> list[tuple[int, int]]:
    """Wherever these sentences have the quote's words in a row. Case and punctuation may differ."""
    wanted = _letters(quote)
    words = [word for each in sentences for word in _WORD.finditer(text, each.start, each.end)]
    spelled = [_letters(word[0]) for word in words]
    places = []
    for first in range(len(words)):
        length = 0
        for last in range(first, len(words)):
            if not wanted.startswith(spelled[last], length):
                break
            length += len(spelled[last])
            if length == len(wanted):
                places.append(_with_marks(words[first].start(), words[last].end(), text, sentences))
                break
    return places


def is_faithful(claim: str, quote: str, context: str) -> bool:
    """Whether a rewording keeps to the quote's subject, and brings in no figure of its own."""
    stems = _stems(claim)
    return (
        set(_FIGURE.findall(claim)) <= set(_FIGURE.findall(context))
        and bool(stems & _stems(quote))
        and len(stems & _stems(context)) > len(stems) / 2
    )


def flips_negation(claim: str, quote: str) -> bool:
    return bool(_NEGATION.search(claim)) != bool(_NEGATION.search(quote))


def _with_marks(
    start: int, end: int, text: str, sentences: Sequence[ArticleSentence]
) -> tuple[int, int]:
    """Take in a closing "%", and the punctuation at either end of a whole sentence."""
    end += text.startswith("%", end)
    for each in sentences:
        if each.start <= start < each.end and not _WORD.search(text, each.start, start):
            start = each.start
        if each.start < end <= each.end and not _WORD.search(text, end, each.end):
            end = each.end
    return start, end


def _letters(words: str) -> str:
    return "".join(_WORD.findall(normalize("NFKC", words))).casefold()


def _stems(words: str) -> set[str]:
    return {word[:4].casefold() for word in _WORD.findall(words) if len(word) > 2}
