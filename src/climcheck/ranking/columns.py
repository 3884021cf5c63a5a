"""Reads a few columns of a long table, holding each distinct cell only once."""

import csv
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count, islice
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np
from pydantic_core import from_json

from climcheck.errors import InputError
from climcheck.formats.decoding import mend
from climcheck.formats.rows import column_key
from climcheck.formats.tables import Row, only_table, open_tables
from climcheck.stats.bootstrap import Counts

MAX_ROWS = 20_000_000
# Small batches are freed before the garbage collector looks at them.
_BATCH_ROWS = 256

# The names that each column may have, best first.
Names = Mapping[str, Sequence[str]]
_Batch = Mapping[str, Iterable[object]]


@dataclass(frozen=True)
class Column:
    """Distinct cells without their outer spaces, and each row's place among them."""

    cells: Sequence[str]
    codes: Counts


@dataclass(frozen=True)
class Columns:
    """The columns that were found. `place` says where a row is, given its index, for errors."""

    found: Mapping[str, Column]
    place: Callable[[int], str]


def file_columns(path: Path, names: Names, required: Sequence[str]) -> Columns:
    wanted = [name for column in required for name in names[column]]
    table = only_table(path, open_tables(path, wanted))

    def rows() -> Iterator[Row]:
        for row in table.rows():
            if row.problem:
                raise InputError(f"{path}: line {row.line} {row.problem}.")
            yield row

    def place(index: int) -> str:
        return f"{path}: line {next(islice(rows(), index, None)).line}"

    first = next(rows(), None)
    if first is None:
        raise InputError(f"{path}: holds no rows.")
    _require(str(path), first.cells, names, required)
    # The general reader takes ten times as long, so it is kept for files that need it.
    try:
        found = _collect(_plain_batches(path, first, names))
        if _tidy(found, required[0], names):
            return Columns(found, place)
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, csv.Error):
        pass
    return Columns(_collect(_batches((row.cells for row in rows()), names)), place)


def row_columns(
    rows: Iterable[Mapping[str, object]], names: Names, required: Sequence[str]
) -> Columns:
    def checked() -> Iterator[Mapping[str, object]]:
        for index, row in enumerate(rows):
            if not isinstance(row, Mapping):
                raise InputError(f"Row {index + 1} is a {type(row).__name__}, and must be a dict.")
            if not index:
                _require("Row 1", row, names, required)
            yield row

    return Columns(_collect(_batches(checked(), names)), lambda index: f"Row {index + 1}")


def _headings(present: Iterable[str], names: Names) -> dict[str, str]:
    """Each column's name as the table spells it."""
    spelt = {column_key(str(name)): name for name in present}
    return {
        column: spelt[name]
        for column, choices in names.items()
        for name in reversed(choices)
        if name in spelt
    }


def _require(source: str, row: Mapping[str, object], names: Names, required: Sequence[str]) -> None:
    headings = _headings(row, names)
    if missing := [" or ".join(names[column][:2]) for column in required if column not in headings]:
        raise InputError(
            f"{source}: needs a column named {', and one named '.join(missing)}. "
            f"Columns seen: {', '.join(repr(str(name)[:40]) for name in islice(row, 30))}."
        )


def _batches(rows: Iterator[Mapping[str, object]], names: Names) -> Iterator[_Batch]:
    """From rows that need not all have the same keys."""
    keys: tuple[str, ...] = ()
    headings: dict[str, str] = {}
    while batch := list(islice(rows, _BATCH_ROWS)):
        columns: dict[str, list[object]] = {column: [None] * len(batch) for column in names}
        for index, row in enumerate(batch):
            if tuple(row) != keys:
                keys, headings = tuple(row), _headings(row, names)
            for column, heading in headings.items():
                columns[column][index] = _text(row[heading])
        yield columns


def _plain_batches(path: Path, first: Row, names: Names) -> Iterator[_Batch]:
    """From UTF-8 CSV or JSON Lines as programs write them. Anything irregular raises an error."""
    headings: Mapping[str, str | int] = _headings(first.cells, names)
    with path.open(encoding="utf_8_sig", newline="") as file:
        top = file.readline()
        lines = chain([top], file)
        rows: Iterator[Any]
        if top.startswith("{"):
            rows = map(from_json, filter(str.strip, lines))
        else:
            separator = max(",;\t", key=top.count)
            rows = filter(None, csv.reader(lines, delimiter=separator, strict=True))
            header = next(rows)
            headings = {column: header.index(name) for column, name in headings.items()}
        while batch := list(islice(rows, _BATCH_ROWS)):
            if set(map(len, batch)) != {len(first.cells)}:
                raise ValueError("The rows differ in length.")
            yield {column: map(itemgetter(key), batch) for column, key in headings.items()}


def _tidy(found: Mapping[str, Column], filled: str, names: Names) -> bool:
    """False at a sign of an empty row, a repeated header, or a space before a quotation mark."""
    if {"", *names[filled]} & set(map(column_key, found[filled].cells)):
        return False
    return not any(cell.startswith('"') for column in found.values() for cell in column.cells)


def _collect(batches: Iterable[_Batch]) -> dict[str, Column]:
    places: defaultdict[str, defaultdict[object, int]] = defaultdict(
        lambda: defaultdict(count().__next__)
    )
    codes: defaultdict[str, list[int]] = defaultdict(list)
    for batch in batches:
        for column, cells in batch.items():
            codes[column] += map(places[column].__getitem__, cells)
            if len(codes[column]) > MAX_ROWS:
                raise InputError(f"There are more than {MAX_ROWS:,} rows, which is the limit.")
    return {
        column: Column(list(map(_text, cells)), np.array(codes.pop(column), np.int64))
        for column, cells in places.items()
    }


def _text(cell: object) -> str:
    # pandas holds a missing value as NaN, and then the whole numbers beside it as floats.
    if isinstance(cell, float):
        cell = None if np.isnan(cell) else int(cell) if cell.is_integer() else cell
    text = "" if cell is None else str(cell)
    return (text if text.isprintable() else mend(text)).strip()
