"""Checked rows as CSV, TSV, XLSX, JSON Lines or a page, written as they come."""

import csv
import json
import re
import shutil
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

from climcheck.batch.checking import CheckedRow
from climcheck.batch.claims import ClaimTable
from climcheck.errors import ClimcheckError, InputError
from climcheck.formats.decoding import mend
from climcheck.formats.rows import column_key
from climcheck.progress import log
from climcheck.records import SCHEMA_VERSION
from climcheck.reports.pages import render
from climcheck.reports.publishing import describe_evidence, describe_fact_check
from climcheck.reports.tables import words
from climcheck.verdicts import Credibility

MAX_SHEET_ROWS = 1_048_575
MAX_CELL_CHARACTERS = 32_767

_RESULTS: dict[str, Callable[[CheckedRow], object]] = {
    "verdict": lambda row: row.verdict,
    "credibility": lambda row: row.credibility,
    "confidence": lambda row: row.confidence,
    "summary": lambda row: row.summary,
    "evidence": lambda row: "\n".join(
        f"[{number}] {describe_evidence(each)}" for number, each in enumerate(row.evidence, 1)
    ),
    "earlier_fact_checks": lambda row: "\n".join(
        f"{describe_fact_check(each)} {each.url or ''}".strip() for each in row.earlier
    ),
    "editor_verdict": lambda row: row.editor and row.editor.verdict,
    "error": lambda row: row.error,
    "key": lambda row: row.key,
    "schema_version": lambda row: row.schema_version,
}
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_SIGNED_NUMBER = re.compile(r"[+-]\d[\d.,]*%?")
# Only what a spreadsheet shows again as it was written: no leading zeros, and not too long.
_EXACT_NUMBER = re.compile(r"0|-?[1-9]\d{0,9}(?:\.\d{0,4}[1-9])?|-?0\.\d{0,7}[1-9]")
_ROWS_GO_HERE = "<!-- rows -->"

Writer = Callable[[Path, ClaimTable, Iterable[CheckedRow]], None]


def check_destination(path: Path, table: ClaimTable) -> None:
    suffix = path.suffix.lower()
    if any(each.exists() and each.samefile(str(table.path)) for each in (path, _unfinished(path))):
        raise InputError(f"{path}: would overwrite the claims. Choose another name for --out.")
    if suffix not in _WRITERS:
        raise InputError(f"{path}: --out needs a name that ends in {', '.join(_WRITERS)}.")
    if (path.exists() and not path.is_file()) or not path.parent.is_dir():
        raise InputError(f"{path}: --out needs a file in a folder that exists.")
    if suffix == ".xlsx" and table.size > MAX_SHEET_ROWS:
        raise InputError(f"{path}: a sheet holds {MAX_SHEET_ROWS:,} rows. Write CSV instead.")


def write_rows(path: Path, table: ClaimTable, rows: Iterable[CheckedRow]) -> None:
    """The file gets its name when it is whole, so a killed run leaves any older one as it was."""
    unfinished = _unfinished(path)
    unfinished.touch()  # Fail now if the folder cannot be written.
    try:
        _WRITERS[path.suffix.lower()](unfinished, table, rows)
        unfinished.replace(path.resolve())
    finally:
        unfinished.unlink(missing_ok=True)


def tally_name(row: CheckedRow) -> str:
    return (
        f"{words(row.credibility)} credibility"
        if row.credibility
        else words(row.verdict or "failed")
    )


def describe_tally(tally: Counter[str]) -> str:
    order = [f"{words(step)} credibility" for step in reversed(Credibility)]
    names = sorted(tally, key=lambda name: order.index(name) if name in order else len(order))
    return ", ".join(f"{tally[name]:,} {name}" for name in names)


def as_text(cell: str) -> str:
    """A CSV cell that no spreadsheet runs as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) and not _SIGNED_NUMBER.fullmatch(cell) else cell


def _unfinished(path: Path) -> Path:
    return Path(f"{path.resolve()}.part")


def _result_names(own: Sequence[str]) -> list[str]:
    names = list(_RESULTS)
    while set(names) & set(map(column_key, own)):
        names = [f"climcheck_{name}" for name in names]
    return names


def _cells(table: ClaimTable, rows: Iterable[CheckedRow]) -> Iterator[list[str]]:
    yield [*table.columns, *_result_names(table.columns)]
    for row in rows:
        results = (result(row) for result in _RESULTS.values())
        own = (row.columns.get(name, "") for name in table.columns)
        yield [*own, *("" if value is None else str(value) for value in results)]


def _write_delimited(
    separator: str, path: Path, table: ClaimTable, rows: Iterable[CheckedRow]
) -> None:
    # Excel needs the mark to read UTF-8. The quotes keep a cell whole under any separator.
    with path.open("w", encoding="utf_8_sig", newline="") as file:
        writer = csv.writer(file, delimiter=separator, quoting=csv.QUOTE_ALL)
        writer.writerows(map(as_text, cells) for cells in _cells(table, rows))


def _write_json_lines(path: Path, table: ClaimTable, rows: Iterable[CheckedRow]) -> None:
    with path.open("w", encoding="ascii") as file:
        file.writelines(f"{json.dumps(row.model_dump(mode='json'))}\n" for row in rows)


def _write_workbook(path: Path, table: ClaimTable, rows: Iterable[CheckedRow]) -> None:
    import xlsxwriter  # type: ignore[import-untyped, unused-ignore]

    with TemporaryDirectory() as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        book = xlsxwriter.Workbook(path, options)
        sheet = book.add_worksheet("Checks")
        sheet.set_row(0, None, book.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        names = [*table.columns, *_RESULTS]
        for place, name in enumerate(names):
            is_prose = name in (table.claim_column, "summary", "evidence")
            sheet.set_column(place, place, 60 if is_prose else 16)
        sheet.autofilter(0, 0, table.size, len(names) - 1)
        for number, cells in enumerate(_cells(table, rows)):
            for place, cell in enumerate(cells):
                _write_cell(sheet, number, place, cell)
        try:
            book.close()
        except xlsxwriter.exceptions.XlsxWriterException as error:
            raise ClimcheckError(f"{path}: cannot be written ({error}).") from error


def _write_cell(sheet: Any, row: int, column: int, cell: str) -> None:
    if len(cell) > MAX_CELL_CHARACTERS:
        log.warning("A cell in row %d was cut to the length that Excel can hold.", row + 1)
        cell = cell[:MAX_CELL_CHARACTERS]
    if _EXACT_NUMBER.fullmatch(cell):
        sheet.write_number(row, column, float(cell))
    elif cell.startswith("<r>"):  # The library would take it for its own XML.
        sheet.write_rich_string(row, column, "<", "r", cell[2:])
    elif cell:
        sheet.write_string(row, column, cell)


def _write_page(path: Path, table: ClaimTable, rows: Iterable[CheckedRow]) -> None:
    """The rows wait in a file, since the page begins with their tally."""
    tally: Counter[str] = Counter()
    with TemporaryFile("w+", encoding="utf-8") as body:
        for row in rows:
            tally[tally_name(row)] += 1
            body.write(render("checked_row.html", row=row, claim_column=table.claim_column))
        top, bottom = render(
            "checked_table.html",
            name=mend(table.path.name),
            size=table.size,
            tally=describe_tally(tally),
            schema_version=SCHEMA_VERSION,
        ).split(_ROWS_GO_HERE)
        body.seek(0)
        with path.open("w", encoding="utf-8") as file:
            file.write(top)
            shutil.copyfileobj(body, file)
            file.write(bottom)


_WRITERS: dict[str, Writer] = {
    ".csv": partial(_write_delimited, ","),
    ".tsv": partial(_write_delimited, "\t"),
    ".xlsx": _write_workbook,
    ".jsonl": _write_json_lines,
    ".html": _write_page,
}
