"""Rows from text with commas, semicolons, tabs or bars between its cells."""

import csv
import re
from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

from climcheck.errors import InputError
from climcheck.formats.files import File
from climcheck.formats.headers import chosen_header, find_header
from climcheck.formats.lines import MAX_LINE_CHARACTERS, NOT_UTF8, UNDECODED, text_lines
from climcheck.formats.rows import (
    HEADER_SEARCH_ROWS,
    Row,
    Table,
    column_names,
    no_header,
    row_under,
)

MAX_ROW_LINES = 2000
SEPARATORS = ",;\t|"
NEVER_CLOSED = f"has a quotation mark that is not closed within {MAX_ROW_LINES:,} lines"
_TOO_LONG = f"is over {MAX_ROW_LINES:,} lines or {MAX_LINE_CHARACTERS:,} characters long"
_MARKDOWN = re.compile(r"\s*```\w*\s*|[\s:]*---[\s:-]*")  # Copied from a chatbot's reply.

_Split = tuple[int, int, list[str] | None]


def delimited_table(path: File, wanted: Collection[str], header_line: int | None) -> Table:
    top = list(islice(text_lines(path), (header_line or 0) + HEADER_SEARCH_ROWS))
    if len(top) < (header_line or 0):
        raise InputError(f"{path}: has no line {header_line} to take for its header.")
    separators = "\t,;|" if path.suffix.lower() == ".tsv" else SEPARATORS
    splits = {each: list(split_cells(top, each)) for each in separators}
    grids = {each: [cells or [] for _, _, cells in rows] for each, rows in splits.items()}
    usual = _usual_separator(grids)
    if header_line is None:
        headers = {each: find_header(grid, wanted) for each, grid in grids.items()}
    else:
        headers = {
            each: chosen_header(grids[each], sum(r[0] <= header_line for r in rows) - 1, wanted)
            for each, rows in splits.items()
        }
    separator, header = max(
        ((each, header) for each, header in headers.items() if header),
        key=lambda pair: (pair[1].rank, -pair[1].place, pair[0] == usual),
        default=("", None),
    )
    # A lone name is a title, if any separator shows it to be one.
    if header is None or (len(header.cells) == 1 and not all(headers.values())):
        raise no_header(path, wanted, grids[usual] if usual else grids[separators[0]][:1])
    first, last, _ = splits[separator][header.place] if header.place >= 0 else (0, 0, None)
    names = column_names(path, header.cells, wanted)
    return Table(partial(_rows, path, separator, names, last), first or None)


def _usual_separator(grids: dict[str, list[list[str]]]) -> str | None:
    """The one that splits most rows alike."""
    shapes = Counter((each, len(row)) for each, grid in grids.items() for row in grid if row[1:])
    for (separator, _), count in shapes.most_common(1):
        if 2 * count >= sum(map(bool, grids[separator])):
            return separator
    return None


def _rows(path: File, separator: str, names: list[str], above: int) -> Iterator[Row]:
    lines = islice(text_lines(path), above, None)
    for number, last, values in split_cells(lines, separator, above + 1, len(names)):
        if values is None:
            yield Row(number, problem=_TOO_LONG if last > number else NEVER_CLOSED)
        elif UNDECODED.search(joined := "".join(values)):
            yield Row(number, problem=NOT_UTF8)
        elif _MARKDOWN.fullmatch(joined):
            continue
        # In a list of one column, a comma is part of the text.
        elif row := row_under(names, number, values if names[1:] else [separator.join(values)]):
            yield row


def split_cells(
    lines: Iterable[str], separator: str, number: int = 1, width: int = 0
) -> Iterator[_Split]:
    """Each row's first line, last line and cells. A stray quote spoils only its own line."""
    csv.field_size_limit(MAX_LINE_CHARACTERS)
    source = iter(lines)
    returned: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while len(taken) < MAX_ROW_LINES and (
            line := returned.popleft() if returned else next(source, "")
        ):
            taken.append(line)
            yield line

    while True:
        taken.clear()
        cells: list[str] | None
        try:
            cells = next(csv.reader(feed(), delimiter=separator, strict=True))
            if any(cell.startswith(' "') for cell in cells):
                cells = next(csv.reader(taken, delimiter=separator, skipinitialspace=True))
            if taken[1:] and _are_rows(taken, separator, width):
                raise csv.Error
        except StopIteration:
            return
        except csv.Error:
            if _is_one_long_cell(taken, separator, width):
                count = len(taken)
                while line := returned.popleft() if returned else next(source, ""):
                    count += 1
                    if line.count('"') % 2:
                        break
                yield number, number + count - 1, None
                number += count
                continue
            returned.extendleft(reversed(taken[1:]))
            del taken[1:]
            cells = taken[0].rstrip("\r\n").split(separator)
            # Many programs write tab-separated text with no quoting at all.
            if taken[0].count('"') % 2 and not (separator == "\t" and len(cells) == width):
                cells = None
        yield number, number + len(taken) - 1, cells
        number += len(taken)


def _is_one_long_cell(lines: Sequence[str], separator: str, width: int) -> bool:
    """Whether a quoted cell has outrun the limits. After a stray quote, the lines are rows."""
    if len(lines) < MAX_ROW_LINES and sum(map(len, lines)) <= MAX_LINE_CHARACTERS:
        return False
    is_open = sum(line.count('"') for line in lines) % 2
    rows = sum(line.count(separator) >= width - 1 for line in lines)
    return bool(is_open) and 2 * rows < len(lines)


def _are_rows(lines: Sequence[str], separator: str, width: int) -> bool:
    """Whether two stray quotation marks have joined lines that are each a whole row."""
    rows = [line.split(separator) for line in lines if line.strip()]
    if width < 2 or len(rows) < 2 or any(len(cells) != width for cells in rows):
        return False
    return separator == "\t" or all(cells[0].isdecimal() for cells in rows)
