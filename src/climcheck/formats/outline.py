"""Give each passage its number and heading, and leave out front and back matter."""

import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass

from climcheck.formats import prose
from climcheck.formats.documents import Paragraph
from climcheck.formats.metadata import CITED_AS, YEAR

_CONTENTS_ENTRY = re.compile(r"(?:\. ?){6}|…{3}|\ufffd{6}")
_CREDIT = re.compile(
    r"(?:[A-Z]\w+ ){0,3}(?:Authors?|Editors?|Scientists?):|©|Copyright\b|ISBN|Key ?words\b"
    r"|Correspond\w+ (?:to|author)|Received:? \d"
)


@dataclass(frozen=True)
class OutlineItem:
    """A paragraph as the file has it, or a heading (`kind` is then "heading")."""

    text: str
    kind: str = "text"
    level: float = 0  # of a heading: the lower, the more it spans
    pages: tuple[tuple[int, int], ...] = ()  # where in the text each page starts, and its number


@dataclass(frozen=True)
class _Heading:
    level: float
    section: str | None
    text: str | None


def paragraphs_of(
    passages: Iterable[OutlineItem], scanned: Container[int | None] = ()
) -> tuple[Paragraph, ...]:
    """`scanned` holds the pages whose words were recognised in a picture."""
    paragraphs: list[Paragraph] = []
    headings = [_Heading(float("-inf"), None, None)]
    introduced: str | None = None  # the number of a statement that opens a list
    for passage in _without_apparatus(passages):
        if passage.kind == "heading":
            _enter(headings, passage)
            introduced = None
            continue
        text, kind, number = passage.text, passage.kind, None
        if bullet := prose.BULLET.match(text):
            text = text[bullet.end() :]
        if kind == "text":
            number, text = prose.statement_number(text)
            if number:
                if not prose.BOX.match(number) and prose.BOX.match(headings[-1].text or ""):
                    headings.pop()
                introduced = number if text.endswith(":") else None
            elif bullet or prose.ITEM.match(text):
                number = introduced
            else:
                introduced = None
            kind = "statement" if number else "caption" if prose.CAPTION.match(text) else kind
        section = None if kind == "footnote" else number or headings[-1].section
        paragraphs += (
            Paragraph(
                part, section, headings[-1].text, page, kind, ocr=page in scanned or last in scanned
            )
            for part, page, last in _by_page(passage, len(passage.text) - len(text))
        )
    return tuple(paragraphs)


def _enter(headings: list[_Heading], passage: OutlineItem) -> None:
    """A heading with no number stays in the section of the heading above it."""
    section, text = prose.heading_number(passage.text)
    level = float("inf") if prose.BOX.match(text) else passage.level  # a box ends no section
    while headings[-1].level >= level:
        headings.pop()
    headings.append(_Heading(level, section or headings[-1].section, text))


def _without_apparatus(passages: Iterable[OutlineItem]) -> Iterator[OutlineItem]:
    in_references = citation_follows = False
    for passage in passages:
        text = passage.text
        cited_as = CITED_AS.search(text[:100])
        is_citation = cited_as or (citation_follows and re.search(YEAR, text))
        citation_follows = bool(cited_as) and not re.search(YEAR, text)
        if prose.REFERENCES.fullmatch(text):
            in_references = True
        elif passage.kind == "heading":
            in_references = False
            if not (cited_as or _CREDIT.match(text)):
                yield passage
        elif in_references and not _ends_references(passage):
            continue
        elif passage.kind == "table" or not (is_citation or _is_apparatus(text)):
            in_references = in_references and passage.kind != "text"
            yield passage


def _ends_references(passage: OutlineItem) -> bool:
    """Figures are often printed after the references, and the next heading may be missed."""
    text = passage.text
    return bool(prose.CAPTION.match(text)) or (
        len(text) > 400 and not re.search(rf"{YEAR}[a-z]?[).:;]|doi|http", text)
    )


def _is_apparatus(text: str) -> bool:
    return bool(
        not re.search(r"[^\W\d_]{2}", text)
        or _CONTENTS_ENTRY.search(text)
        or _CREDIT.match(text)
        or prose.is_reference(text)
        or prose.is_name_list(text)
    )


def _by_page(passage: OutlineItem, start: int) -> Iterator[tuple[str, int | None, int | None]]:
    """Cut between sentences, so that each part has the page where it starts, and its last page."""
    text = passage.text
    page = passage.pages[0][1] if passage.pages else None
    for offset, next_page in passage.pages[1:]:
        end = max(start, prose.next_sentence(text, offset))
        if part := text[start:end].strip():
            yield part, page, next_page if end > offset else page
        start, page = end, next_page
    if part := text[start:].strip():
        yield part, page, page
