"""Finds the sentences of a text in any of the tested scripts."""

import re
import unicodedata
from collections.abc import Iterator

from climcheck.language.plain import tidy
from climcheck.language.sentences import MAX_CHARACTERS, Span

_END = re.compile(r"""(?:[。！？।॥؟]+|[!?]+(?![a-z])|\.+(?=["”»)]*\s))["”»」)]*|\n""")
# An initial, a title, or a German ordinal as in "im 19. Jahrhundert".
_ABBREVIATION = re.compile(
    r"(?:(?<![\w°])(?<!° )[A-Za-z]|\b(?:EE|UU|Sra?|Dra?|Prof|Mme|ca|bzw|Mio|Mrd|Nr|aprox|env)"
    r"|\b(?:im|am|des|dem|zum|vom) \d\d?)$"
)
_DRESS = re.compile(r"(?:https?://|www\.)\S+|^(?:(?:RT )?@\w+:? )+|(?: [#@]\w+)+ ?$|[#*_\"«»„「」]")
_QUESTION = re.compile(r"^(?:¿|هل |क्या |est-ce que )|[?？؟][!\"”»]*$|吗\W*$", re.IGNORECASE)


def sentence_spans(text: str) -> Iterator[Span]:
    start = 0
    for end in _ends(text):
        for cut in range(start, end, MAX_CHARACTERS):
            piece = text[cut : min(cut + MAX_CHARACTERS, end)]
            if stripped := piece.strip():
                first = cut + len(piece) - len(piece.lstrip())
                yield first, first + len(stripped)
        start = end


def statements_in(text: str) -> list[str]:
    """Each sentence, less addresses, tags, emoji and quotation marks."""
    kept = (c for c in tidy(text) if c == "°" or unicodedata.category(c) not in ("So", "Sk", "Me"))
    bare = " ".join(_DRESS.sub("", " ".join("".join(kept).replace("\ufe0f", "").split())).split())
    sentences = (bare[start:end] for start, end in sentence_spans(bare))
    return [
        each.capitalize() if each.isupper() and _is_latin(each) else each
        for each in sentences
        if re.search(r"\w", each)
    ]


def is_question(sentence: str) -> bool:
    return bool(_QUESTION.search(sentence))


def _is_latin(sentence: str) -> bool:
    return all(ord(character) < 0x250 for character in sentence if character.isalpha())


def _ends(text: str) -> Iterator[int]:
    for match in _END.finditer(text):
        if match[0] != "." or not _ABBREVIATION.search(
            text[max(match.start() - 8, 0) : match.start()]
        ):
            yield match.end()
    yield len(text)
