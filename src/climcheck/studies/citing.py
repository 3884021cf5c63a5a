"""Edits an answer's Markdown. Whatever else its author typed stays as it is."""

import re
from itertools import pairwise

from climcheck.errors import InputError

HEADING = "## References"
_HEADING = re.compile(r"^#{1,6} +(?:references|sources):? *$", re.IGNORECASE | re.MULTILINE)
_ENTRY = re.compile(r"^ {0,3}\[?(\d{1,4})[.)\]] +(\S.*)$", re.MULTILINE)


def body_of(text: str) -> str:
    heading = _HEADING.search(text)
    return text[: heading.start()] if heading else text


def references_of(text: str) -> dict[int, str]:
    listed = _ENTRY.findall(text[len(body_of(text)) :])
    return {int(number): entry.strip() for number, entry in listed}


def with_reference(text: str, entry: str) -> tuple[str, int]:
    """The text with the entry in its list, once, and the entry's number."""
    entry, listed = " ".join(entry.split()), references_of(text)
    if known := next((number for number, each in listed.items() if each == entry), None):
        return text, known
    number, start = max(listed, default=0) + 1, len(body_of(text))
    if start == len(text):
        return f"{text}\n\n{HEADING}\n\n{number}. {entry}\n", number
    end = max((each.end() for each in _ENTRY.finditer(text, start)), default=len(text))
    return f"{text[:end]}\n{number}. {entry}{text[end:]}", number


def cite_at(text: str, at: int, entry: str) -> str:
    at = _within_body(text, at)
    text, number = with_reference(text, entry)
    space = " " if at and not (text[at - 1].isspace() or text[at - 1] == "]") else ""
    return f"{text[:at]}{space}[{number}]{' ' * text[at : at + 1].isalnum()}{text[at:]}"


def after_mark(text: str, at: int, cited: str) -> int:
    """Where the new mark ends in `cited`, which `cite_at` made of `text` and `at`."""
    return cited.index("]", _within_body(text, at)) + 1


def add_block(text: str, at: int, block: str) -> str:
    """After the paragraph that holds `at`."""
    at = _within_body(text, at)
    end = _within_body(text, f"{text}\n\n".index("\n\n", at))
    return f"{text[:end]}\n\n{block}{text[end:]}".lstrip("\n")


def section_at(text: str, start: int, end: int) -> tuple[int, int]:
    """The whole paragraphs that a selection touches. A heading brings all that is under it."""
    body = body_of(text)
    breaks = [(0, 0), *(each.span() for each in re.finditer(r"\n\s*\n", body))]
    edges = pairwise([*breaks, (len(body.rstrip()), len(body))])
    blocks = [(left[1], right[0]) for left, right in edges if left[1] < right[0]]
    touched = [block for block in blocks if block[0] <= max(start, end) and start <= block[1]]
    if not touched:
        raise InputError("Put the cursor in the paragraph or the heading that is to be revised.")
    first, last = touched[0][0], touched[-1][1]
    if body.startswith("#", touched[-1][0]):
        for block in blocks[blocks.index(touched[-1]) + 1 :]:
            if body.startswith("#", block[0]):
                break
            last = block[1]
    return first, last


def _within_body(text: str, at: int) -> int:
    return min(at, len(body_of(text).rstrip()))
