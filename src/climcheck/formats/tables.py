"""Rows from CSV, TSV, XLSX, JSON Lines and JSON."""

import re
from collections.abc import Collection, Iterator
from functools import partial
from itertools import islice

from climcheck.errors import InputError
from climcheck.formats.delimited import delimited_table
from climcheck.formats.files import File
from climcheck.formats.headers import chosen_header, find_header
from climcheck.formats.json_tables import json_rows
from climcheck.formats.rows import (
    HEADER_SEARCH_ROWS,
    Row,
    Table,
    column_names,
    no_header,
    row_under,
)
from climcheck.formats.workbooks import Sheet, sheets
from climcheck.progress import log

__all__ = ["TABLE_SUFFIXES", "Row", "open_tables", "read_rows"]

JSON_SUFFIXES = frozenset({".json", ".jsonl", ".ndjson"})
TABLE_SUFFIXES = JSON_SUFFIXES | {".csv", ".tsv", ".xlsx"}
_ABOUT_THE_DATA = re.compile(
    r"read.?me|instruction|dictionary|code.?book|legend|glossary|template|example"
    r"|^(?:about|notes|guide|help|key|info|cover|columns|fields)\b",
    re.IGNORECASE,
)


def read_rows(path: File, wanted: Collection[str]) -> Iterator[Row]:
    """Yield the rows of a file's likeliest table."""
    yield from only_table(path, open_tables(path, wanted)).rows()


def only_table(path: File, tables: list[Table]) -> Table:
    """The first, with a warning if there are others."""
    if others := ", ".join(repr(table.sheet) for table in tables[1:]):
        message = "%s: read the sheet %r, and not %s. Save each as its own file."
        log.warning(message, path, tables[0].sheet, others)
    return tables[0]


def open_tables(
    path: File, wanted: Collection[str], sheet: str | None = None, header_line: int | None = None
) -> list[Table]:
    """The tables whose headers name a `wanted` column. Only a workbook can have several.

    With a `header_line`, that line is the header whatever it holds. 0 says that there is none.
    """
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        return _sheet_tables(path, wanted, sheet, header_line)
    if sheet is not None:
        raise InputError(f"{path}: is not a workbook, so it has no sheet to choose.")
    if suffix not in JSON_SUFFIXES:
        return [delimited_table(path, wanted, header_line)]
    if header_line is not None:
        raise InputError(f"{path}: is JSON, so it has no header to choose.")
    return [Table(partial(json_rows, path, wanted))]


def _sheet_tables(
    path: File, wanted: Collection[str], name: str | None, header_line: int | None
) -> list[Table]:
    found: list[tuple[tuple[int, ...], Table]] = []
    seen: list[list[str]] = []
    for sheet in sheets(path, name):
        top = list(islice(sheet, (header_line or 0) + HEADER_SEARCH_ROWS))
        seen += top
        if header_line is None:
            header = find_header(top, wanted)
        else:
            header = chosen_header(top, header_line - 1, wanted) if top[header_line:] else None
        if header:
            names, line = column_names(path, header.cells, wanted), header.place + 1
            rows = partial(_sheet_rows, sheet, names, line)
            is_data = any(map(any, top[line:])) and not _ABOUT_THE_DATA.search(sheet.name)
            found.append(((is_data, *header.rank), Table(rows, line or None, sheet.name)))
    if not found:
        raise no_header(path, wanted, seen)
    return [table for _, table in sorted(found, key=lambda pair: pair[0], reverse=True)]


def _sheet_rows(sheet: Sheet, names: list[str], above: int) -> Iterator[Row]:
    for number, values in enumerate(islice(sheet, above, None), above + 1):
        if row := row_under(names[sheet.margin :], number, values[sheet.margin :]):
            yield row
