"""Checking each claim in an uploaded table."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import Request, Response, UploadFile

from climcheck.batch.checking import CheckedRow
from climcheck.batch.claims import open_claims
from climcheck.desk.check import open_batch
from climcheck.desk.table import checked_rows
from climcheck.errors import InputError
from climcheck.records import SCHEMA_VERSION, Record
from climcheck.reports.spreadsheets import describe_tally, tally_name, write_rows
from climcheck.web.jobs.job import Job
from climcheck.web.jobs.work import JobKind, Lane, RunningJob, upload_in
from climcheck.web.limits import MAX_SPREADSHEET_ROWS
from climcheck.web.refusals import TooLarge
from climcheck.web.rendering import page
from climcheck.web.routes.fields import (
    AsOf,
    Body,
    Corpora,
    Picked,
    Text,
    TickedCorpora,
    Typed,
    TypedAsOf,
)
from climcheck.web.routes.jobs import follow, recent
from climcheck.web.site import CurrentSite, site_of
from climcheck.web.uploads import chosen, file_name, named_bytes
from climcheck.web.visitors import CurrentVisitor, api_router, pages_router

api = api_router("Spreadsheet")
pages = pages_router()

ROWS_SHOWN = 100
_RESULTS = "results.jsonl"


class TableTask(Body):
    column: Text
    corpora: Corpora
    as_of: AsOf = None


class CheckedTable(Record):
    """The rows themselves are downloads."""

    schema_version: int = SCHEMA_VERSION
    rows: int
    column: str
    asked_column: str | None
    tally: dict[str, int]


def _run(task: TableTask, work: RunningJob) -> CheckedTable:
    table = open_claims(work.upload, task.column or None)
    batch = open_batch(work.desk, task.corpora)
    tally: Counter[str] = Counter()

    def rows() -> Iterator[CheckedRow]:
        with work.progress("Checking claims", table.size) as advance:
            for row in checked_rows(work.desk, batch, table, task.as_of, work.owner):
                tally[tally_name(row)] += 1
                yield row
                advance(1)

    write_rows(work.folder / _RESULTS, table, rows())
    return CheckedTable(
        rows=table.size, column=table.claim_column, asked_column=task.column or None, tally=tally
    )


def _saved_rows(folder: Path) -> Iterator[CheckedRow]:
    with (folder / _RESULTS).open(encoding="ascii") as lines:
        yield from map(CheckedRow.model_validate_json, lines)


def _show(request: Request, job: Job) -> Response:
    table = CheckedTable.model_validate(job.result)
    return page(
        request,
        "checked_sheet.html",
        job=job,
        table=table,
        tally=describe_tally(Counter(table.tally)),
        rows=list(islice(_saved_rows(site_of(request).jobs.folder(job.id)), ROWS_SHOWN)),
    )


def _export(suffix: str, job: Job, folder: Path) -> bytes:
    column = CheckedTable.model_validate(job.result).asked_column
    with TemporaryDirectory() as scratch:
        path = Path(scratch) / f"checks.{suffix}"
        write_rows(path, open_claims(upload_in(folder), column), _saved_rows(folder))
        return path.read_bytes()


_EXPORTS = {suffix: partial(_export, suffix) for suffix in ("xlsx", "csv", "jsonl", "html")}
KIND = JobKind("spreadsheet", "/spreadsheet", Lane.BULK, TableTask, _run, _show, _EXPORTS)


@api.post("/jobs/spreadsheet", status_code=202)
def start_spreadsheet(
    file: UploadFile,
    site: CurrentSite,
    visitor: CurrentVisitor,
    column: Typed = "",
    corpora: TickedCorpora = None,
    as_of: TypedAsOf = None,
) -> Job:
    """CSV, TSV, XLSX, JSON Lines or text. Download the result as xlsx, csv, jsonl or html."""
    task = TableTask(column=column.strip(), corpora=tuple(corpora or ()), as_of=as_of)
    try:
        size = open_claims(named_bytes(file), task.column or None).size
    except InputError as error:
        raise InputError(str(error).replace("with --column", "in the form")) from error
    if size > MAX_SPREADSHEET_ROWS:
        raise TooLarge(f"The table has {size:,} rows, and the limit is {MAX_SPREADSHEET_ROWS:,}.")
    return site.jobs.submit(KIND, task, file_name(file), visitor.name, [file])


@pages.get("/spreadsheet")
def spreadsheet_start(request: Request, site: CurrentSite, visitor: CurrentVisitor) -> Response:
    return page(request, "sheet_form.html", column="", jobs=recent(site, visitor, KIND))


@pages.post("/spreadsheet")
def spreadsheet_form(
    request: Request,
    site: CurrentSite,
    visitor: CurrentVisitor,
    file: Picked = None,
    column: Typed = "",
) -> Response:
    try:
        if not (files := chosen([file])):
            raise InputError("Choose a file of claims.")
        return follow(start_spreadsheet(files[0], site, visitor, column))
    except InputError as error:
        return page(request, "sheet_form.html", error=error, column=column, jobs=[])
