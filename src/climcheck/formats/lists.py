"""Files with one entry to a line or row, and no header."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial
from itertools import islice

from climcheck.formats.decoding import mend
from climcheck.formats.delimited import NEVER_CLOSED, SEPARATORS, split_cells
from climcheck.formats.files import File
from climcheck.formats.headers import are_labels
from climcheck.formats.lines import NOT_UTF8, UNDECODED, text_lines
from climcheck.formats.rows import HEADER_SEARCH_ROWS, Row, Table, count_wanted
from climcheck.formats.workbooks import Sheet, sheets


def text_list(path: File, name: str) -> Table:
    """Each line that is not blank, as a row with the one column `name`."""
    return Table(lambda: _rows(enumerate(text_lines(path), 1), name))


def column_lists(path: File, name: str, sheet: str | None) -> list[Table]:
    """The tables of one column in a CSV, TSV or XLSX file. A few unquoted commas are allowed."""
    if path.suffix.lower() == ".xlsx":
        return [
            Table(partial(_sheet_rows, each, name), sheet=each.name)
            for each in sheets(path, sheet)
            if not any(any(row[each.margin + 1 :]) for row in islice(each, HEADER_SEARCH_ROWS))
        ]
    if any(2 * sum(len(row) > 1 for row in rows) >= len(rows) for _, rows in _top(path)):
        return []
    return [Table(partial(_delimited_rows, path, name))]


def is_tabular(path: File, wanted: Collection[str]) -> bool:
    """Spreadsheets save tables as text files too. In a list, only a tab is no punctuation."""
    for separator, rows in _top(path):
        for place, cells in enumerate(rows):
            is_named = bool(cells[1:] and count_wanted(cells, wanted))
            if is_named and (separator == "\t" or not place):
                return True
            # In a sentence, a space follows a comma or a semicolon.
            is_unspaced = not any(cell.startswith(" ") for cell in cells[1:])
            is_wide = len(cells) > 2 and separator != ","
            is_row = (is_named and are_labels(cells)) or (
                is_unspaced and (is_wide or are_labels(cells))
            )
            alike = sum(len(row) == len(cells) for row in rows[place + 1 :])
            needed = max(1 if is_named else 2, 0.8 * (len(rows) - place - 1), place / 2)
            if is_row and alike >= needed:
                return True
    return False


def _top(path: File) -> Iterator[tuple[str, list[list[str]]]]:
    lines = list(islice(filter(str.strip, text_lines(path)), HEADER_SEARCH_ROWS))
    for separator in SEPARATORS:
        yield separator, [cells or [] for _, _, cells in split_cells(lines, separator)]


def _sheet_rows(sheet: Sheet, name: str) -> Iterator[Row]:
    return _rows(enumerate((" ".join(filter(None, cells)) for cells in sheet), 1), name)


def _delimited_rows(path: File, name: str) -> Iterator[Row]:
    rows = split_cells(text_lines(path), ",")
    return _rows(((n, None if cells is None else ",".join(cells)) for n, _, cells in rows), name)


def _rows(entries: Iterable[tuple[int, str | None]], name: str) -> Iterator[Row]:
    for number, text in entries:
        if text is None:
            yield Row(number, problem=NEVER_CLOSED)
        elif UNDECODED.search(text):
            yield Row(number, problem=NOT_UTF8)
        elif text.strip():
            yield Row(number, {name: mend(text).rstrip("\r\n")})
