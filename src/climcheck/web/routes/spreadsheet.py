"""Checking each claim in an uploaded table."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import Form, Request, Response, UploadFile

from climcheck.batch.checking import CheckedRow
from climcheck.batch.claims import (
    MAX_HEADER_LINE,
    NO_DATES,
    ClaimTable,
    TableChoice,
    TableLayout,
    open_claims,
)
from climcheck.desk.check import open_batch
from climcheck.desk.table import checked_rows
from climcheck.errors import InputError
from climcheck.formats.files import File
from climcheck.history.subjects import subject_of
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
from climcheck.web.site import CurrentSite, Site, site_of
from climcheck.web.uploads import chosen, file_name, named_bytes
from climcheck.web.visitors import CurrentVisitor, api_router, pages_router

api = api_router("Spreadsheet")
pages = pages_router()

ROWS_SHOWN = 100
_RESULTS = "results.jsonl"

TypedRow = Annotated[int | None, Form(ge=0, le=MAX_HEADER_LINE)]


class TableTask(Body):
    column: Text
    corpora: Corpora
    as_of: AsOf = None
    sheet: Text = ""
    header: int | None = None
    date_column: Text = ""

    def open(self, file: File) -> ClaimTable:
        if self.as_of and self.date_column:
            raise InputError("Give either one date for every row, or a column of dates.")
        dates = NO_DATES if self.as_of else self.date_column or None
        choice = TableChoice(self.column or None, self.sheet or None, self.header, dates)
        return open_claims(file, choice)


class CheckedTable(Record):
    """The rows themselves are downloads."""

    schema_version: int = SCHEMA_VERSION
    rows: int
    column: str
    asked_column: str | None
    tally: dict[str, int]  # Of the automated verdicts.
    sheet: str | None = None
    header_line: int | None = None
    taken: str = ""  # In words: which sheet, header and columns were read.


def _run(task: TableTask, work: RunningJob) -> CheckedTable:
    table = task.open(work.upload)
    for warning in table.warnings():
        work.warn(warning)
    batch = open_batch(work.desk, task.corpora)
    tally: Counter[str] = Counter()

    def rows() -> Iterator[CheckedRow]:
        with work.progress("Checking claims", table.size) as advance:
            for row in checked_rows(work.desk, batch, table, task.as_of, work.owner):
                tally[tally_name(row.verdict)] += 1
                yield row
                advance(1)

    write_rows(work.folder / _RESULTS, table, rows())
    return CheckedTable(
        rows=table.size,
        column=table.claim_column,
        asked_column=task.column or None,
        tally=tally,
        sheet=table.sheet,
        header_line=table.header_line,
        taken=table.describe(),
    )


def _saved_rows(folder: Path) -> Iterator[CheckedRow]:
    with (folder / _RESULTS).open(encoding="ascii") as lines:
        yield from map(CheckedRow.model_validate_json, lines)


def _current_rows(site: Site, job: Job) -> Iterator[CheckedRow]:
    """With what editors have ruled since the job ran."""
    history = site.desk.history
    for row in _saved_rows(site.jobs.folder(job.id)):
        # One that was deleted has no page to link to.
        key = row.key if row.key and history.has(row.key) else None
        yield history.with_ruling(row, _asked(job)).model_copy(update={"key": key})


def _current_tally(site: Site, job: Job) -> Counter[str]:
    """A query for each row would keep a long table's page waiting."""
    ruled = site.desk.history.ruled_verdicts()
    if not ruled:
        return Counter(CheckedTable.model_validate(job.result).tally)
    return Counter(
        tally_name(ruled.get(subject_of(row.claim, row.as_of, _asked(job)), row.verdict))
        for row in _saved_rows(site.jobs.folder(job.id))
    )


def _asked(job: Job) -> date:
    return (job.finished_at or job.created_at).date()


def _show(request: Request, job: Job) -> Response:
    site, table = site_of(request), CheckedTable.model_validate(job.result)
    return page(
        request,
        "checked_sheet.html",
        job=job,
        table=table,
        tally=describe_tally(_current_tally(site, job)),
        rows=list(islice(_current_rows(site, job), ROWS_SHOWN)),
    )


def _export(suffix: str, request: Request, job: Job) -> bytes:
    """The table is described as the job read it, which a later release might not."""
    site, done = site_of(request), CheckedTable.model_validate(job.result)
    folder = site.jobs.folder(job.id)
    columns = tuple(dict.fromkeys(name for row in _saved_rows(folder) for name in row.columns))
    layout = TableLayout(
        upload_in(folder), done.rows, columns, done.column, done.header_line, done.sheet
    )
    with TemporaryDirectory() as scratch:
        path = Path(scratch) / f"checks.{suffix}"
        write_rows(path, layout, _current_rows(site, job), f"{request.base_url}checks/")
        return path.read_bytes()


def _as_json(request: Request, job: Job) -> str:
    """The summary, with every row under `checks`."""
    rows = [row.model_dump(mode="json") for row in _current_rows(site_of(request), job)]
    summary = CheckedTable.model_validate(job.result).model_dump(mode="json")
    return json.dumps(summary | {"checks": rows})


_EXPORTS: dict[str, Callable[[Request, Job], str | bytes]] = {
    "json": _as_json,
    **{suffix: partial(_export, suffix) for suffix in ("xlsx", "csv", "jsonl", "html")},
}
KIND = JobKind("spreadsheet", "/spreadsheet", Lane.BULK, TableTask, _run, _show, _EXPORTS)


@api.post("/jobs/spreadsheet", status_code=202)
def start_spreadsheet(
    file: UploadFile,
    site: CurrentSite,
    visitor: CurrentVisitor,
    column: Typed = "",
    corpora: TickedCorpora = None,
    as_of: TypedAsOf = None,
    sheet: Typed = "",
    header: TypedRow = None,
    date_column: Typed = "",
) -> Job:
    """CSV, TSV, XLSX, JSON Lines or text. Download the result as xlsx, csv, json(l) or html."""
    task = TableTask(
        column=column.strip(),
        corpora=tuple(corpora or ()),
        as_of=as_of,
        sheet=sheet.strip(),
        header=header,
        date_column=date_column.strip(),
    )
    size = task.open(named_bytes(file)).size
    if size > MAX_SPREADSHEET_ROWS:
        raise TooLarge(f"The table has {size:,} rows, and the limit is {MAX_SPREADSHEET_ROWS:,}.")
    return site.jobs.submit(KIND, task, file_name(file), visitor.name, [file])


@pages.get("/spreadsheet")
def spreadsheet_start(request: Request, site: CurrentSite, visitor: CurrentVisitor) -> Response:
    return page(request, "sheet_form.html", jobs=recent(site, visitor, KIND))


@pages.post("/spreadsheet")
def spreadsheet_form(
    request: Request,
    site: CurrentSite,
    visitor: CurrentVisitor,
    file: Picked = None,
    column: Typed = "",
    sheet: Typed = "",
    header: TypedRow = None,
    date_column: Typed = "",
) -> Response:
    try:
        if not (files := chosen([file])):
            raise InputError("Choose a file of claims.")
        return follow(
            start_spreadsheet(
                files[0], site, visitor, column, None, None, sheet, header, date_column
            )
        )
    except InputError as error:  # This page opens the options, at which the advice may point.
        return page(request, "sheet_form.html", error, jobs=[])
