"""Finds sentences by their place in a text, so that a quote is always a slice of its source."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

MAX_CHARACTERS = 700  # Two sentences and a claim then fit in what the encoders read.

_END = re.compile(
    r"""[.!?…]["”’')\]]{0,3}(?:\ ?\{[^{}]{0,300}\})?(?=\s+["“‘(\[•]?[A-Z\d])|\n(?=\S)""",
    re.VERBOSE,
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:al|e\.g|i\.e|cf|vs|ca|Figs?|Eq|No|Dr|Mrs?|Ms|Prof|St|Mt|approx|pp?|U\.S|U\.K|U\.N)"
    r"|(?<![\w°º])(?<![°º] )[A-Z])$"
)


def sentence_spans(text: str) -> list[Span]:
    """The start and end of each sentence. A very long one is cut at its weakest joints."""
    spans: list[Span] = []
    start = 0
    for end in _ends(text):
        spans.extend(_within_limit(text, start, end))
        start = end
    return spans


def split_sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def _ends(text: str) -> Iterator[int]:
    for match in _END.finditer(text):
        before = text[max(match.start() - 8, 0) : match.start()]
        if match[0] == "\n":
            # A line break ends a table row or a list item, but not a wrapped line of prose.
            if not text[match.end()].islower():
                yield match.end()
        elif not (match[0].startswith(".") and _ABBREVIATION.search(before)):
            yield match.end()
    yield len(text)


def _within_limit(text: str, start: int, end: int) -> Iterator[Span]:
    while start < end:
        cut = end
        if end - start > MAX_CHARACTERS:
            earliest, latest = start + MAX_CHARACTERS // 3, start + MAX_CHARACTERS
            joints = (text.rfind(joint, earliest, latest) for joint in ("; ", " | ", ", ", " "))
            cut = next((joint + 1 for joint in joints if joint >= 0), latest)
        piece = text[start:cut]
        if stripped := piece.strip():
            first = start + len(piece) - len(piece.lstrip())
            yield first, first + len(stripped)
        start = cut
