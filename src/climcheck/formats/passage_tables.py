"""Documents from a table with one passage a row."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from climcheck.formats.documents import Document, Paragraph
from climcheck.formats.files import File
from climcheck.formats.metadata import doi_in, year_in
from climcheck.formats.tables import Row, read_rows

MAX_DOCUMENT_RECORDS = 2000
MAX_DOCUMENT_CHARACTERS = 2_000_000
_TEXT_COLUMNS = ("text", "abstract")


def read_records(path: File, warn: Callable[[str], None]) -> Iterator[Document]:
    """Group consecutive records of one work. A long work comes in several documents."""
    work = Document(None, ())
    paragraphs: list[Paragraph] = []
    size = 0
    for row in read_rows(path, _TEXT_COLUMNS):
        text = row.exact(*_TEXT_COLUMNS)
        if row.problem or text is None:
            warn(f"{path}: line {row.line} {row.problem or 'has no text'}. It was skipped.")
            continue
        cited = _work(row)
        if cited.year is None and (year := row.get("year")):
            warn(f"{path}: line {row.line} has the year {year[:40]!r}, which was left out.")
        full = len(paragraphs) >= MAX_DOCUMENT_RECORDS or size >= MAX_DOCUMENT_CHARACTERS
        if paragraphs and (cited != work or full):
            yield replace(work, paragraphs=tuple(paragraphs))
            paragraphs, size = [], 0
        work = cited
        size += len(text)
        paragraphs.append(_paragraph(row, text))
    if paragraphs:
        yield replace(work, paragraphs=tuple(paragraphs))


def _work(row: Row) -> Document:
    return Document(
        title=row.get("title"),
        paragraphs=(),
        year=year_in(row.get("year") or ""),
        authors=_authors(row.get("authors", "author") or ""),
        doi=doi_in(row.get("doi") or ""),
        url=row.get("url"),
    )


def _paragraph(row: Row, text: str) -> Paragraph:
    page = row.get("page") or ""
    return Paragraph(
        text,
        section=row.get("section"),
        heading=row.get("heading"),
        page=int(page) if re.fullmatch(r"[1-9]\d{0,5}", page) else None,
        kind=(row.get("kind") or "text").lower(),
        source_id=row.get("id"),
        url=row.get("url"),
    )


def _authors(cell: str) -> str | None:
    """JSON records often list their authors one by one."""
    try:
        return "; ".join(json.loads(cell) if cell.startswith("[") else [cell]) or None
    except (ValueError, TypeError, RecursionError):
        return cell
