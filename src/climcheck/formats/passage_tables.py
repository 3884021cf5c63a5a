"""Documents from a table with one passage a row."""

import ast
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from climcheck.formats.documents import Document, Paragraph
from climcheck.formats.files import File
from climcheck.formats.lines import text_lines
from climcheck.formats.metadata import doi_in, names_in, year_in
from climcheck.formats.references import REFERENCE_SUFFIXES, reference_rows
from climcheck.formats.rows import Row, Synonyms, Table, count_wanted
from climcheck.formats.tables import open_tables

MAX_DOCUMENT_RECORDS = 2000
MAX_DOCUMENT_CHARACTERS = 2_000_000
# As reference managers and databases name them. The short ones are Web of Science's.
_TEXT = Synonyms(["text", "abstract", "abstract_note", "abstractnote", "abstract_text", "ab"])
_TITLE = ("title", "article_title", "document_title", "item_title", "display_name", "ti")
_YEAR = ("year", "publication_year", "pubyear", "py", "publication_date", "date_published")
_DATE = ("issued", "date", "published")
_AUTHORS = ("authors", "author", "author/s", "author(s)", "author_names", "creators", "au")
_DOI = ("doi", "di", "doi_link")
_NO_TEXT = ("[no abstract available]", "na", "n/a", "nan", "null")
_URL = ("url", "link")


def read_records(path: File, warn: Callable[[str], None]) -> Iterator[Document]:
    """Group consecutive records of one work. A long work comes in several documents."""
    if path.suffix.lower() in REFERENCE_SUFFIXES:
        yield from _documents(Table(partial(reference_rows, path, warn)), path, warn)
        return
    for table in open_tables(path, _TEXT):
        yield from _documents(
            table, f"{path}, sheet {table.sheet!r}" if table.sheet else path, warn
        )


def is_export(path: File) -> bool:
    """Whether a text file is a table of works with tabs, as some databases save one."""
    names = next(text_lines(path), "").split("\t")
    return bool(count_wanted(names, _TEXT) and count_wanted(names, _TITLE))


def _documents(table: Table, path: File | str, warn: Callable[[str], None]) -> Iterator[Document]:
    work = Document(None, ())
    paragraphs: list[Paragraph] = []
    size = 0
    for row in table.rows():
        text = row.exact(*_TEXT)
        if row.problem or text is None or text.strip().casefold() in _NO_TEXT:
            warn(f"{path}: line {row.line} {row.problem or 'has no text'}. It was skipped.")
            continue
        cited = _work(row)
        if cited.year is None and (year := row.get(*_YEAR)):
            warn(f"{path}: line {row.line} has the year {year[:40]!r}, which was left out.")
        if _page(row) is None and (page := row.get("page")):
            warn(f"{path}: line {row.line} has the page {page[:40]!r}, which was left out.")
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
        title=row.get(*_TITLE),
        paragraphs=(),
        year=year_in(row.get(*_YEAR, *_DATE) or ""),
        authors=_authors(row.get(*_AUTHORS) or ""),
        doi=doi_in(row.get(*_DOI) or ""),
        url=row.get(*_URL),
    )


def _paragraph(row: Row, text: str) -> Paragraph:
    return Paragraph(
        text,
        section=row.get("section"),
        heading=row.get("heading"),
        page=_page(row),
        kind=(row.get("kind") or "text").lower(),
        source_id=row.get("id"),
        url=row.get(*_URL),
    )


def _page(row: Row) -> int | None:
    """pandas writes 12.0, if any row has no page. Of a range, the first counts."""
    page = re.fullmatch(
        r"(?i)(?:pp?\.? ?)?([1-9]\d{0,5})(?:[.,]0+| ?[-–]+ ?\d+)?", row.get("page") or ""
    )
    return int(page[1]) if page else None


def _authors(cell: str) -> str | None:
    """Records often list their authors one by one. pandas writes a list as Python does."""
    if not cell.startswith("[") or len(cell) > 100_000:
        return cell or None
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return names_in(parse(cell))
    return cell
