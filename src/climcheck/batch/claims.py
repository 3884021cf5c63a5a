"""Finds the claims in a table or a list, without holding its rows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from climcheck.errors import InputError
from climcheck.formats.files import File
from climcheck.formats.lists import has_one_column, read_list
from climcheck.formats.rows import (
    HEADER_SEARCH_ROWS,
    NoHeader,
    Row,
    Synonyms,
    column_key,
    count_wanted,
)
from climcheck.formats.tables import TABLE_SUFFIXES, read_rows
from climcheck.progress import log

MAX_COLUMNS = 2000
FEWEST_CLAIM_WORDS = 4  # A shorter first cell may be a header.

# The likeliest first.
CLAIM_COLUMNS = Synonyms(
    [
        *("claim", "statement", "text", "claim_text", "claimreviewed", "claim_reviewed"),
        *("claims", "statements", "assertion", "sentence", "quote"),
    ]
)
_LIST_SUFFIXES = frozenset({"", ".txt", ".text"})

Rows = Callable[[], Iterator[Row]]


@dataclass(frozen=True)
class ClaimTable:
    """Each call of `rows` reads the file afresh."""

    path: File
    rows: Rows
    size: int
    columns: tuple[str, ...]
    claim_column: str

    def claim(self, row: Row) -> str:
        return row.get(self.claim_column) or ""


def open_claims(path: File, column: str | None = None) -> ClaimTable:
    """Read the file through once, so that it is refused, if at all, before anything is checked."""
    if isinstance(path, Path) and not path.is_file():
        raise InputError(f"{path}: {'is not a file' if path.exists() else 'does not exist'}.")
    if path.suffix.lower() not in TABLE_SUFFIXES | _LIST_SUFFIXES:
        raise InputError(
            f"{path}: is not a table of claims. Save it as CSV, TSV, XLSX, JSON Lines, or TXT "
            "with one claim to a line. For an article, use climcheck review."
        )
    wanted = Synonyms([column]) if column else CLAIM_COLUMNS
    rows = partial(read_rows, path, wanted) if column else _reader(path)
    size = 0
    columns: dict[str, None] = {}
    for row in rows():
        size += 1
        columns.update(dict.fromkeys(row.cells))
        if len(columns) > MAX_COLUMNS:
            raise InputError(f"{path}: has over {MAX_COLUMNS:,} columns. Delete some.")
    if not size:
        raise InputError(f"{path}: holds no claims.")
    spelt = {column_key(name): name for name in columns}
    found = [spelt[key] for key in map(column_key, wanted) if key in spelt] or [wanted[0]]
    if found[1:]:
        log.info("Checking the column %r. Choose another with --column.", found[0])
    return ClaimTable(path, rows, size, tuple(columns), found[0])


def _reader(path: File) -> Rows:
    as_table = partial(read_rows, path, CLAIM_COLUMNS)
    as_list = partial(read_list, path, "claim")
    if path.suffix.lower() in _LIST_SUFFIXES:
        return as_table if _is_table(as_list) else partial(_without_heading, as_list)
    try:
        next(as_table(), None)
    except NoHeader as error:
        if path.suffix.lower() in (".csv", ".tsv", ".xlsx") and has_one_column(path):
            first = next(as_list()).get("claim") or ""
            if len(first.split()) >= FEWEST_CLAIM_WORDS:
                log.info("%s has no header, so its first row is read as a claim.", path)
                return as_list
        raise InputError(
            f"{error} Name the column of claims with --column, or add a header row."
        ) from None
    return as_table


def _is_table(lines: Rows) -> bool:
    """Spreadsheets save tables as text files too. Among claims, only a tab is no punctuation."""
    top = [row.get("claim") or "" for row in islice(lines(), HEADER_SEARCH_ROWS)]
    headers = [line.split("\t") for line in top]
    headers += [line.split(separator) for line in top[:1] for separator in ",;"]
    return any(
        cells[1:] and count_wanted([cell.strip('"') for cell in cells], CLAIM_COLUMNS)
        for cells in headers
    )


def _without_heading(lines: Rows) -> Iterator[Row]:
    for row in lines():
        if not count_wanted([(row.get("claim") or "").removesuffix(":")], CLAIM_COLUMNS):
            yield row
