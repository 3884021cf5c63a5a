"""A data file as numbered rows of cells, whatever its separator."""

import csv
import math
import re
from dataclasses import dataclass

from climcheck.errors import InputError

_MISSING = re.compile(r"\**|-+|nan|n/?a|null|none", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_SAMPLE_LINES = 9
_COMMENTS = ("#", "%", "HDR")


class DamagedFileError(InputError):
    """The message names the line, and the caller names the file."""


@dataclass(frozen=True, slots=True)
class DataLine:
    number: int
    cells: list[str]
    decimal_comma: bool = False

    def damaged(self, fault: str) -> DamagedFileError:
        return DamagedFileError(f"line {self.number} {fault}")

    def figure(self, position: int) -> float | None:
        """The number in a cell, or None where the cell says that there is none."""
        if position >= len(self.cells):
            raise self.damaged("is cut short")
        cell = self.cells[position].replace("−", "-")
        if self.decimal_comma and "." not in cell:
            cell = cell.replace(",", ".")
        elif "," in cell and _THOUSANDS.fullmatch(cell):
            cell = cell.replace(",", "")
        if _NUMBER.fullmatch(cell) and math.isfinite(value := float(cell)):
            return value
        if _MISSING.fullmatch(cell):
            return None
        raise self.damaged(f"has {cell[:40]!r} where a number should be")


def split_lines(text: str) -> list[DataLine]:
    """The lines that are not empty. Those in the middle of the data set the separator."""
    lines = [
        (number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip(" ,;\t")
    ]
    data = [line for _, line in lines if not line.startswith(_COMMENTS)]
    sample = data[len(data) // 2 :][:_SAMPLE_LINES]
    separator = next(
        (mark for mark in "\t;|," if 2 * sum(mark in line for line in sample) > len(sample)), None
    )
    if separator is None:
        return [DataLine(number, line.split()) for number, line in lines]
    return [DataLine(number, _cells(line, separator), separator == ";") for number, line in lines]


def _cells(line: str, separator: str) -> list[str]:
    cells = line.split(separator)
    if '"' in line and len(line) < csv.field_size_limit():
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [cell.strip() for cell in cells]
