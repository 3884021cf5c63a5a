"""Reads a user's own table of dates and values."""

import calendar
import re
from collections import Counter
from datetime import date
from pathlib import Path

from climcheck.errors import InputError
from climcheck.formats.decoding import read_text
from climcheck.formats.workbooks import sheets
from climcheck.series.cells import DamagedFileError, DataLine, split_lines
from climcheck.series.values import Series, means_by_key, month_key

_CODES = (-99.9, -99.99, -999, -999.9, -999.99, -9999)
_MONTHS = [name.lower() for name in calendar.month_abbr]
_YEAR = re.compile(r"([12]\d{3})(?:[.,]0+|[.,]5)?")
_YEAR_FIRST = re.compile(r"([12]\d{3})[-/.](\d\d?)(?:[-/.]\d\d?(?:[T ][\d:.+Z-]+)?)?")
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](?:(\d\d?)[-/.])?([12]\d{3})(?: [\d:]+)?")
_IN_WORDS = re.compile(
    r"(?:\d\d?[ -])?([a-z]{3})[a-z]*\.?[ -](?:\d\d?,? )?([12]\d{3})", re.IGNORECASE
)
_FEWEST_VALUES = 3


def read_table(path: Path, quantity: str, place: str, column: str | None, today: date) -> Series:
    """The first column holds the dates. Several values in a month are averaged."""
    lines = _lines(path)
    first = next((index for index, line in enumerate(lines) if _is_dated(line)), None)
    if first is None:
        raise DamagedFileError("has no dates, such as 2024 or 2024-05, in its first column")
    data = [line for line in lines[first:] if not line.cells[0].startswith("#")]
    while not _is_dated(data[-1]):  # Notes, or a total, under the table
        data.pop()
    position = _position(lines[first - 1].cells if first else [], data, column)
    day_first = _is_day_first(data)
    seen: dict[str, float] = {}
    samples = []
    for line in data:
        year, month = _date(line, day_first)
        value = line.figure(position) if line.cells[position:] else None
        if value is not None and value not in _CODES:
            if seen.setdefault(line.cells[0], value) != value:
                raise line.damaged("gives a second value for its date")
            samples.append((year, month, value))
    # A table with one date in each year is yearly, whatever day it gives.
    months = Counter(year for year, _ in {sample[:2] for sample in samples})
    monthly = max(months.values(), default=0) > 1
    running = month_key(today.year, today.month) if monthly else today.year
    keyed = ((month_key(year, month) if monthly else year, value) for year, month, value in samples)
    values = means_by_key(sample for sample in keyed if sample[0] < running)
    if len(values) < _FEWEST_VALUES:
        raise DamagedFileError(f"has values for fewer than {_FEWEST_VALUES} whole years or months")
    return Series(quantity, place, "", monthly, values)


def _lines(path: Path) -> list[DataLine]:
    if path.suffix.lower() != ".xlsx":
        return split_lines(read_text(path))
    rows = enumerate(next(iter(sheets(path)), ()), 1)
    return [DataLine(number, [cell.strip() for cell in row]) for number, row in rows if any(row)]


def _is_dated(line: DataLine) -> bool:
    forms = (_YEAR, _YEAR_FIRST, _YEAR_LAST, _IN_WORDS)
    return bool(line.cells[1:]) and any(form.fullmatch(line.cells[0]) for form in forms)


def _position(headings: list[str], data: list[DataLine], column: str | None) -> int:
    names = [heading.casefold() for heading in headings]
    if column and column.casefold() in names[1:]:
        return names.index(column.casefold(), 1)
    filled = {at for line in data for at, cell in enumerate(line.cells) if at and cell}
    if len(filled) == 1 and not column:
        return filled.pop()
    choices = ", ".join(filter(None, headings[1:])) or "they need headings"
    raise InputError(f"Name the column that holds the values: {choices}.")


def _is_day_first(data: list[DataLine]) -> bool:
    matches = [(line, _YEAR_LAST.fullmatch(line.cells[0])) for line in data]
    pairs = [(line, int(match[1]), int(match[2])) for line, match in matches if match and match[2]]
    if any(second > 12 for _, _, second in pairs):
        return False
    unclear = [line for line, first, second in pairs if first != second]
    if unclear and all(first <= 12 for _, first, _ in pairs):
        cell = unclear[0].cells[0]
        raise unclear[0].damaged(f"has {cell}, which could be day or month first. Write YYYY-MM-DD")
    return True


def _date(line: DataLine, day_first: bool) -> tuple[int, int]:
    cell, year, month = line.cells[0], 0, 0
    if match := _YEAR.fullmatch(cell):
        year, month = int(match[1]), 1
    elif match := _YEAR_FIRST.fullmatch(cell):
        year, month = int(match[1]), int(match[2])
    elif match := _YEAR_LAST.fullmatch(cell):
        year, month = int(match[3]), int(match[2] if match[2] and day_first else match[1])
    elif (match := _IN_WORDS.fullmatch(cell)) and match[1].lower() in _MONTHS:
        year, month = int(match[2]), _MONTHS.index(match[1].lower())
    if not 1 <= month <= 12:
        raise line.damaged(f"has {cell[:40]!r} where a date should be")
    return year, month
