"""Checked rows as CSV, TSV, XLSX, JSON Lines or a page, written as they come."""

import csv
import json
import re
import shutil
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryFile

from climcheck.batch.checking import CheckedRow
from climcheck.batch.claims import TableLayout
from climcheck.errors import InputError
from climcheck.formats.decoding import mend
from climcheck.formats.files import NamedBytes
from climcheck.formats.rows import column_key
from climcheck.formats.saving import replacing, unfinished
from climcheck.formats.sheet_columns import Link, Value, add_columns
from climcheck.progress import log
from climcheck.records import SCHEMA_VERSION
from climcheck.reports.pages import render
from climcheck.reports.publishing import describe_evidence, describe_fact_check
from climcheck.reports.tables import words
from climcheck.verdicts import Credibility, Verdict

MAX_SHEET_ROWS = 1_048_575
MAX_CELL_CHARACTERS = 32_767

Results = dict[str, Callable[[CheckedRow], object]]
_RESULTS: Results = {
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
    "editor_note": lambda row: row.editor and row.editor.note,
    "checked_as_of": lambda row: row.as_of,
    "sourced": lambda row: row.verdict and ("yes" if row.sourced else "no"),
    "editor_name": lambda row: row.editor and row.editor.name,
    "editor_date": lambda row: row.editor and row.editor.decided_at.date(),
}
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_SIGNED_NUMBER = re.compile(r"[+-]\d[\d.,]*%?")
# Only what a spreadsheet shows again as it was written: no leading zeros, and not too long.
_EXACT_NUMBER = re.compile(r"0|-?[1-9]\d{0,9}(?:\.\d{0,4}[1-9])?|-?0\.\d{0,7}[1-9]")
_ROWS_GO_HERE = "<!-- rows -->"

_WIDE = ("summary", "evidence")

Writer = Callable[[Path, TableLayout, Iterable[CheckedRow], Results], None]


def check_destination(path: Path, table: TableLayout) -> None:
    suffix = path.suffix.lower()
    if any(each.exists() and each.samefile(str(table.path)) for each in (path, unfinished(path))):
        raise InputError(f"{path}: would overwrite the claims. Choose another name for --out.")
    if suffix not in _WRITERS:
        raise InputError(f"{path}: --out needs a name that ends in {', '.join(_WRITERS)}.")
    if (path.exists() and not path.is_file()) or not path.parent.is_dir():
        raise InputError(f"{path}: --out needs a file in a folder that exists.")
    if suffix == ".xlsx" and table.size > MAX_SHEET_ROWS:
        raise InputError(f"{path}: a sheet holds {MAX_SHEET_ROWS:,} rows. Write CSV instead.")


def write_rows(
    path: Path, table: TableLayout, rows: Iterable[CheckedRow], checks_url: str | None = None
) -> None:
    """A check's page is at `checks_url`, followed by its key."""
    links: Results = {"check_link": lambda row: row.key and Link(f"{checks_url}{row.key}")}
    with replacing(path) as part:
        _WRITERS[path.suffix.lower()](part, table, rows, _RESULTS | (links if checks_url else {}))


def tally_name(verdict: Verdict | None) -> str:
    if verdict and verdict.credibility:
        return f"{words(verdict.credibility)} credibility"
    return words(verdict or "failed")


def describe_tally(tally: Counter[str]) -> str:
    order = [f"{words(step)} credibility" for step in reversed(Credibility)]
    names = sorted(tally, key=lambda name: order.index(name) if name in order else len(order))
    return ", ".join(f"{tally[name]:,} {name}" for name in names)


def as_text(cell: str) -> str:
    """A CSV cell that no spreadsheet runs as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) and not _SIGNED_NUMBER.fullmatch(cell) else cell


def _result_names(own: Sequence[str], results: Results) -> list[str]:
    names = list(results)
    while set(names) & set(map(column_key, own)):
        names = [f"climcheck_{name}" for name in names]
    return names


def _result_cells(row: CheckedRow, results: Results) -> list[str]:
    values = (result(row) for result in results.values())
    return [
        each if isinstance(each, Link) else "" if each is None else str(each) for each in values
    ]


def _cells(table: TableLayout, rows: Iterable[CheckedRow], results: Results) -> Iterator[list[str]]:
    yield [*table.columns, *_result_names(table.columns, results)]
    for row in rows:
        yield [*(row.columns.get(name, "") for name in table.columns), *_result_cells(row, results)]


def _write_delimited(
    separator: str, path: Path, table: TableLayout, rows: Iterable[CheckedRow], results: Results
) -> None:
    # Excel needs the mark to read UTF-8. The quotes keep a cell whole under any separator.
    with path.open("w", encoding="utf_8_sig", newline="") as file:
        writer = csv.writer(file, delimiter=separator, quoting=csv.QUOTE_ALL)
        writer.writerows(map(as_text, cells) for cells in _cells(table, rows, results))


def _write_json_lines(
    path: Path, table: TableLayout, rows: Iterable[CheckedRow], results: Results
) -> None:
    with path.open("w", encoding="ascii") as file:
        file.writelines(f"{json.dumps(row.model_dump(mode='json'))}\n" for row in rows)


def _write_workbook(
    path: Path, table: TableLayout, rows: Iterable[CheckedRow], results: Results
) -> None:
    if not (table.sheet and table.header_line):
        if table.sheet:
            log.warning("The sheet has no header to add to, so the results are a new workbook.")
        _write_new_workbook(path, table, rows, results)
        return
    names = _result_names(table.columns, results)
    widths = {name: 60 if name.endswith(_WIDE) else 20 for name in names}
    lines = (
        (row.line, [_value(cell, row.line) for cell in _result_cells(row, results)]) for row in rows
    )
    add_columns(table.path, path, table.sheet, table.header_line, widths, lines, table.size)


def _write_new_workbook(
    path: Path, table: TableLayout, rows: Iterable[CheckedRow], results: Results
) -> None:
    import xlsxwriter  # type: ignore[import-untyped, unused-ignore]

    names = next(cells := _cells(table, rows, results))
    with xlsxwriter.Workbook(empty := BytesIO(), {"in_memory": True}) as book:
        sheet, bold = book.add_worksheet("Checks"), book.add_format({"bold": True})
        sheet.write_blank(0, 0, None, bold)
        sheet.write_blank(table.size, 0, None, bold)  # The sheet states how far it reaches.
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, table.size, len(names) - 1)
    widths = {name: 60 if name in (table.claim_column, *_WIDE) else 16 for name in names}
    lines = ((line, [_value(cell, line) for cell in row]) for line, row in enumerate(cells, 2))
    source = NamedBytes(empty.getvalue(), str(table.path))
    add_columns(source, path, "Checks", 1, widths, lines, table.size)


def _value(cell: str, line: int) -> Value:
    if len(cell) > MAX_CELL_CHARACTERS:
        log.warning("A cell in row %d was cut to the length that Excel can hold.", line)
        return cell[:MAX_CELL_CHARACTERS]
    return float(cell) if _EXACT_NUMBER.fullmatch(cell) else cell


def _write_page(
    path: Path, table: TableLayout, rows: Iterable[CheckedRow], results: Results
) -> None:
    """The rows wait in a file, since the page begins with their tally."""
    tally: Counter[str] = Counter()
    with TemporaryFile("w+", encoding="utf-8") as body:
        for row in rows:
            tally[tally_name(row.final_verdict)] += 1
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
