"""Finds the claims in a table or a list, without holding its rows."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from itertools import islice
from pathlib import Path

from climcheck.batch.dates import DATE_COLUMNS, MOST_NAMED, DateColumn
from climcheck.errors import InputError
from climcheck.formats.files import File
from climcheck.formats.headers import is_prose
from climcheck.formats.json_tables import json_rows
from climcheck.formats.lines import text_lines
from climcheck.formats.lists import column_lists, is_tabular, text_list
from climcheck.formats.rows import (
    HEADER_SEARCH_ROWS,
    NoHeader,
    Row,
    Synonyms,
    Table,
    column_key,
    count_wanted,
)
from climcheck.formats.tables import TABLE_SUFFIXES, open_tables

MAX_COLUMNS = 2000
MAX_HEADER_LINE = 10_000
FEWEST_CLAIM_WORDS = 4  # A shorter first cell may be a header.
NO_DATES = "none"

# The likeliest first.
CLAIM_COLUMNS = Synonyms(
    [
        *("claim", "statement", "text", "claim_text", "claimreviewed", "claim_reviewed"),
        *("claims", "statements", "assertion", "sentence", "quote"),
    ]
)
_LIST_SUFFIXES = frozenset({"", ".txt", ".text"})
JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"]*"\s*:|\s*\[\s*"[^"]*"\s*[,\]]|[\[{][\]}]$')
_ADVICE = (
    "Name the column of claims with --column, or the header's row (0 if it has none) with --header."
)


@dataclass(frozen=True)
class TableChoice:
    """What the user says of a table. What is left out is worked out."""

    column: str | None = None
    sheet: str | None = None
    header: int | None = None  # Its line, or 0 if there is none.
    date_column: str | None = None


@dataclass(frozen=True)
class TableLayout:
    """What is needed to write a table out again."""

    path: File
    size: int
    columns: tuple[str, ...]
    claim_column: str
    header_line: int | None
    sheet: str | None


@dataclass(frozen=True)
class ClaimTable(TableLayout):
    """Each call of `rows` reads the file afresh."""

    rows: Callable[[], Iterator[Row]]
    other_sheets: tuple[str, ...]
    dates: DateColumn | None

    def claim(self, row: Row) -> str:
        return row.get(self.claim_column) or ""

    def as_of(self, row: Row) -> date | None:
        return self.dates.day(row) if self.dates else None

    def describe(self) -> str:
        """What was taken, so that a wrong guess is seen."""
        sheet = f" of the sheet {self.sheet!r}" if self.sheet else ""
        if self.header_line:
            where = f"the column {self.claim_column!r}{sheet}, under the header in row "
            where += str(self.header_line)
        elif self.columns == ("claim",):
            where = f"every row{sheet}, with no header"
        else:
            where = f"the column {self.claim_column!r}{sheet}"
        dates = f" Each is judged as of its date under {self.dates.name!r}." if self.dates else ""
        return f"The claims are taken from {where}.{dates}"

    def warnings(self) -> Iterator[str]:
        if self.other_sheets:
            names = ", ".join(map(repr, self.other_sheets))
            yield f"Other sheets may hold claims too: {names}. Choose one with --sheet."
        if dates := self.dates:
            faults = ((row, fault) for row in self.rows() if (fault := dates.read(row)[1]))
            named = [
                f"line {row.line}, {str(row.get(dates.name))[:40]!r}, {fault}"
                for row, fault in islice(faults, MOST_NAMED)
            ]
            if more := sum(1 for _ in faults):
                named.append(f"and {more:,} more")
            if named:
                yield (
                    f"Rows with these dates are judged as of today: {'; '.join(named)}. "
                    "Write dates as YYYY-MM-DD."
                )


def open_claims(path: File, choice: TableChoice | None = None) -> ClaimTable:
    """Read the file through once, so that it is refused, if at all, before anything is checked."""
    choice = choice or TableChoice()
    if isinstance(path, Path) and not path.is_file():
        raise InputError(f"{path}: {'is not a file' if path.exists() else 'does not exist'}.")
    if path.suffix.lower() not in TABLE_SUFFIXES | _LIST_SUFFIXES:
        raise InputError(
            f"{path}: is not a table of claims. Save it as CSV, TSV, XLSX, JSON Lines, or TXT "
            "with one claim to a line. For an article, use climcheck review."
        )
    wanted = Synonyms([choice.column]) if choice.column else CLAIM_COLUMNS
    try:
        table, *others = _tables(path, wanted, choice)
        size, columns = _measure(path, table)
    except NoHeader as error:
        raise InputError(f"{error} {_ADVICE}") from None
    return ClaimTable(
        path,
        size,
        columns,
        _claim_column(path, table, columns, choice.column),
        table.header_line,
        table.sheet,
        table.rows,
        tuple(str(each.sheet) for each in others),
        _dates(path, table, columns, choice.date_column),
    )


def _tables(path: File, wanted: Synonyms, choice: TableChoice) -> list[Table]:
    suffix, is_guessed = path.suffix.lower(), not choice.column and choice.header is None
    if suffix in _LIST_SUFFIXES and choice.sheet is None:
        if JSON_START.match("".join(islice(text_lines(path), HEADER_SEARCH_ROWS))):
            return [Table(partial(json_rows, path, wanted))]
        if is_guessed and not is_tabular(path, wanted):
            lines = text_list(path, "claim")
            return [replace(lines, rows=partial(_without_heading, lines))]
    try:
        return open_tables(path, wanted, choice.sheet, choice.header)
    except NoHeader:
        lists = column_lists(path, "claim", choice.sheet) if is_guessed else []
        # Beside a table with unknown names, a sheet of one column is likelier to hold notes.
        if suffix == ".xlsx" and len(lists) < len(open_tables(path, wanted, choice.sheet, 0)):
            raise
        if lists and len((next(lists[0].rows()).get("claim") or "").split()) >= FEWEST_CLAIM_WORDS:
            return lists
        raise


def _measure(path: File, table: Table) -> tuple[int, tuple[str, ...]]:
    size = 0
    columns: dict[str, None] = {}
    for row in table.rows():
        size += 1
        columns.update(dict.fromkeys(row.cells))
        if len(columns) > MAX_COLUMNS:
            raise InputError(f"{path}: has over {MAX_COLUMNS:,} columns. Delete some.")
    if not size:
        raise InputError(f"{path}: holds no claims.")
    if not columns:
        raise InputError(f"{path}: line {row.line} {row.problem}.")
    return size, tuple(columns)


def _claim_column(path: File, table: Table, columns: tuple[str, ...], asked: str | None) -> str:
    """A column headed "Claim" may only number them."""
    if asked:
        return _asked_column(path, columns, asked)
    top = list(islice(table.rows(), HEADER_SEARCH_ROWS))
    prose = [name for name in columns if is_prose(row.cells.get(name, "") for row in top)]
    named = _among(columns, CLAIM_COLUMNS) or (columns if len(columns) == 1 else ())
    for name in sorted(named, key=lambda name: name not in prose):
        if any(" " in (cell := row.get(name) or "") or not cell.isascii() for row in top):
            return name
    if named and not prose:
        return named[0]
    cause = f"the column {named[0]!r} holds no sentences" if named else "has no column of claims"
    raise InputError(f"{path}: {cause}. {_seen(columns)} {_ADVICE}")


def _dates(
    path: File, table: Table, columns: tuple[str, ...], asked: str | None
) -> DateColumn | None:
    if asked and asked.casefold() == NO_DATES:
        return None
    names = [_asked_column(path, columns, asked)] if asked else _among(columns, DATE_COLUMNS)
    if not names:
        return None
    dates = DateColumn(names[0])
    for row in table.rows():
        dates.learn(row)
    return dates


def _asked_column(path: File, columns: tuple[str, ...], asked: str) -> str:
    if names := _among(columns, [asked, f"column {asked}"]):
        return names[0]
    raise InputError(f"{path}: has no column named {asked!r}. {_seen(columns)}")


def _among(columns: Iterable[str], wanted: Iterable[str]) -> list[str]:
    spelt = {column_key(name): name for name in columns}
    return [spelt[key] for key in map(column_key, wanted) if key in spelt]


def _seen(columns: tuple[str, ...]) -> str:
    return f"Columns seen: {', '.join(repr(name[:40]) for name in columns[:30])}."


def _without_heading(lines: Table) -> Iterator[Row]:
    for row in lines.rows():
        if not count_wanted([(row.get("claim") or "").removesuffix(":")], CLAIM_COLUMNS):
            yield row
