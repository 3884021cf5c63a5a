"""Rows from CSV, TSV, XLSX, JSON Lines and JSON arrays."""

import csv
import json
import re
from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from io import TextIOWrapper
from itertools import chain, islice
from typing import TextIO

from climcheck.errors import InputError
from climcheck.formats.decoding import MEGABYTE, check_size, encoding_of, mend, opening
from climcheck.formats.files import File
from climcheck.formats.rows import (
    HEADER_SEARCH_ROWS,
    Row,
    cell_text,
    column_names,
    count_wanted,
    header_rank,
    no_header,
    row_under,
)
from climcheck.formats.workbooks import sheets

__all__ = ["TABLE_SUFFIXES", "Row", "read_rows"]

_JSON_SUFFIXES = frozenset({".json", ".jsonl", ".ndjson"})
TABLE_SUFFIXES = _JSON_SUFFIXES | {".csv", ".tsv", ".xlsx"}

MAX_LINE_CHARACTERS = 10_000_000
MAX_ROW_LINES = 2000
MAX_UNSTREAMED_BYTES = 500 * MEGABYTE

UNDECODED = re.compile("[\udc80-\udcff]")
NOT_UTF8 = "is not valid UTF-8; save the file as UTF-8"
_BETWEEN_VALUES = re.compile(r"[\s,]*")


def read_rows(path: File, wanted: Collection[str]) -> Iterator[Row]:
    """Yield a table's rows. A bad one comes in its place, with a `problem`.

    The header is the row near the top that has the most names from `wanted`.
    """
    suffix = path.suffix.lower()
    with opening(path):
        if suffix == ".xlsx":
            yield from _workbook_rows(path, wanted)
        elif suffix in _JSON_SUFFIXES:
            yield from _json_rows(path, wanted)
        else:
            yield from _delimited_rows(path, wanted)


def _lines(file: TextIO, path: File) -> Iterator[str]:
    try:
        while line := file.readline(MAX_LINE_CHARACTERS + 1):
            if len(line) > MAX_LINE_CHARACTERS:
                raise InputError(f"{path}: has a line of over {MAX_LINE_CHARACTERS:,} characters.")
            yield line
    except UnicodeError as error:
        raise InputError(f"{path}: is cut short or damaged ({error}).") from error


def _sample(path: File) -> bytes:
    """The start of a file, cut between characters."""
    with path.open("rb") as file:
        data = file.read(MEGABYTE)
    if len(data) < MEGABYTE:
        return data
    return data[: next((end for end in range(MEGABYTE, 0, -4) if data[end - 1] < 128), 0)]


def text_lines(path: File) -> Iterator[str]:
    """A file's lines with their ends. A byte that cannot be decoded matches `UNDECODED`."""
    encoding = encoding_of(_sample(path), path)
    with TextIOWrapper(path.open("rb"), encoding, "surrogateescape", newline="") as file:
        yield from _lines(file, path)


def _delimited_rows(path: File, wanted: Collection[str]) -> Iterator[Row]:
    lines = text_lines(path)
    top = list(islice(lines, HEADER_SEARCH_ROWS))
    readings = [
        (cells, separator, number, last)
        for separator in ("\t,;|" if path.suffix.lower() == ".tsv" else ",;\t|")
        for number, last, cells in split_cells(top, separator, 1)
        if cells
    ]
    best = max(
        readings, key=lambda reading: (header_rank(reading[0], wanted), -reading[2]), default=None
    )
    if best is None or not count_wanted(best[0], wanted):
        raise no_header(path, wanted, _likeliest_rows(readings))
    header, separator, _, last = best
    names = column_names(path, header, wanted)
    for number, _, values in split_cells(chain(top[last:], lines), separator, last + 1):
        if values is None:
            yield Row(number, problem="has a quotation mark that is never closed")
        elif any(map(UNDECODED.search, values)):
            yield Row(number, problem=NOT_UTF8)
        elif len(values) == 1 and values[0].strip() == "```":  # Copied from a chatbot's reply.
            continue
        # In a list of one column, a comma is part of the text.
        elif row := row_under(names, number, values if names[1:] else [separator.join(values)]):
            yield row


def _likeliest_rows(readings: Sequence[tuple[list[str], str, int, int]]) -> list[list[str]]:
    """The rows of the separator and width that most lines agree on."""
    shapes = Counter((separator, len(cells)) for cells, separator, _, _ in readings if cells[1:])
    lines = len({number for _, _, number, _ in readings})
    common = [shape for shape, count in shapes.most_common(1) if 2 * count >= lines]
    rows = [cells for cells, separator, _, _ in readings if (separator, len(cells)) in common]
    return rows or [cells for cells, _, _, _ in readings[:1]]


def split_cells(
    lines: Iterable[str], separator: str, number: int
) -> Iterator[tuple[int, int, list[str] | None]]:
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
        except StopIteration:
            return
        except csv.Error:
            returned.extendleft(reversed(taken[1:]))
            del taken[1:]
            balanced = taken[0].count('"') % 2 == 0
            cells = taken[0].rstrip("\r\n").split(separator) if balanced else None
        yield number, number + len(taken) - 1, cells
        number += len(taken)


def _json_rows(path: File, wanted: Collection[str]) -> Iterator[Row]:
    encoding = json.detect_encoding(_sample(path))
    with TextIOWrapper(path.open("rb"), encoding, "surrogateescape") as file:
        spread_out = re.match(r"\s*(\[|\{[ \t]*\n)", _start(file, path))
        rows = _json_values(file, path) if spread_out else _json_lines(file, path)
        top = list(islice(rows, HEADER_SEARCH_ROWS))
        if not any(count_wanted(row.cells, wanted) for row in top):
            if top and all(row.problem for row in top):
                raise InputError(f"{path}: line {top[0].line} {top[0].problem}.")
            raise no_header(path, wanted, (row.cells for row in top))
        yield from chain(top, rows)


def _start(file: TextIO, path: File) -> str:
    try:
        start = file.read(4096)
    except UnicodeError as error:
        raise InputError(f"{path}: is not JSON ({error}).") from error
    file.seek(0)
    return start


def _json_lines(file: TextIO, path: File) -> Iterator[Row]:
    for number, line in enumerate(_lines(file, path), 1):
        source = line.lstrip("\ufeff").strip().removesuffix(",")
        if not source:
            continue
        try:
            yield _json_row(number, json.loads(source, strict=False), source)
        except (ValueError, RecursionError) as error:
            yield Row(number, problem=_bad_json(error))


def _json_values(file: TextIO, path: File) -> Iterator[Row]:
    """The items of an array, or objects that each take several lines."""
    check_size(path, MAX_UNSTREAMED_BYTES, "Save it as JSON Lines, which has no limit.")
    try:
        text = file.read().rstrip()
    except UnicodeError as error:
        raise InputError(f"{path}: is cut short or damaged ({error}).") from error
    decoder = json.JSONDecoder(strict=False)
    line, start = 1, 0
    end = text.index("[") + 1 if text.lstrip().startswith("[") else 0
    while gap := _BETWEEN_VALUES.match(text, end):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        if text[start : start + 2] in ("", "]"):
            return
        try:
            value, end = decoder.raw_decode(text, start)
            yield _json_row(line, value, text[start:end])
        except (ValueError, RecursionError) as error:
            yield Row(line, problem=f"{_bad_json(error)}, so nothing after it was read")
            return


def _bad_json(error: Exception) -> str:
    cause = error.msg if isinstance(error, json.JSONDecodeError) else "too deep or too long"
    return f"is not valid JSON ({cause})"


def _json_row(line: int, value: object, source: str) -> Row:
    if UNDECODED.search(source):
        return Row(line, problem=NOT_UTF8)
    if not isinstance(value, dict):
        return Row(line, problem="is not a JSON object")
    return Row(line, {mend(name): mend(cell_text(cell)) for name, cell in value.items()})


def _workbook_rows(path: File, wanted: Collection[str]) -> Iterator[Row]:
    seen: list[list[str]] = []
    for rows in sheets(path):
        top = list(islice(rows, HEADER_SEARCH_ROWS))
        header = max(top, key=lambda cells: header_rank(cells, wanted))
        if count_wanted(header, wanted):
            names = column_names(path, header, wanted)
            above = top.index(header) + 1
            for number, values in enumerate(chain(top[above:], rows), above + 1):
                if row := row_under(names, number, values):
                    yield row
            return
        seen += top
    raise no_header(path, wanted, seen)
