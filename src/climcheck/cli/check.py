"""`climcheck check`."""

from pathlib import Path
from typing import Annotated

import typer

from climcheck.chat.errors import whole_run
from climcheck.cli import console
from climcheck.cli.options import (
    Advocates,
    AsJson,
    AsOf,
    BaseUrl,
    Corpora,
    Dask,
    Escalate,
    KeepHistory,
    MaxCalls,
    Model,
    Neutral,
    Online,
    Threshold,
    open_desk,
)
from climcheck.cli.verdicts import print_check
from climcheck.desk.check import open_checker, recorder
from climcheck.errors import InputError


def check(
    claim: Annotated[
        str | None, typer.Argument(help="A statement about climate, in quotes.")
    ] = None,
    file: Annotated[
        Path | None,
        typer.Option(
            metavar="TABLE", help="Check each claim in a CSV, TSV, XLSX, JSON Lines or text file."
        ),
    ] = None,
    column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The table's column of claims.")
    ] = None,
    sheet: Annotated[
        str | None, typer.Option(metavar="NAME", help="The workbook's sheet of claims.")
    ] = None,
    header: Annotated[
        int | None,
        typer.Option(
            metavar="ROW", min=0, max=10_000, help="The row of column names, or 0 for none."
        ),
    ] = None,
    date_column: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The column that dates each claim, or none."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Write the table's results as .csv, .tsv, .xlsx, .jsonl or .html."
        ),
    ] = None,
    dask: Dask = None,
    as_of: AsOf = None,
    as_json: AsJson = False,
    corpora: Corpora = None,
    online: Online = None,
    neutral: Neutral = False,
    threshold: Threshold = None,
    history: KeepHistory = None,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Show the debate.")] = False,
    model: Model = None,
    base_url: BaseUrl = None,
    advocates: Advocates = None,
    escalate: Escalate = None,
    max_calls: MaxCalls = None,
) -> None:
    """Give a verdict on a claim, or on each claim in a table, with the evidence."""
    if (claim is None) == (file is None):
        raise InputError("Give either a claim in quotes, or --file with a table of claims.")
    choices = {
        "--column": column,
        "--sheet": sheet,
        "--header": header,
        "--date-column": date_column,
    }
    for name, value in {**choices, "--out": out, "--dask": dask}.items():
        if value is not None and file is None:
            raise InputError(f"{name} goes with --file.")
    if verbose and file:
        raise InputError("--verbose goes with one claim. For a table's debates, use --out X.html.")

    desk = open_desk(
        threshold=threshold,
        model=model,
        base_url=base_url,
        advocates=advocates,
        escalate=escalate,
        max_calls=max_calls,
        history=history,
        online=online,
    )
    if file:
        from climcheck.batch.claims import TableChoice
        from climcheck.cli.batch import TableRun

        choice = TableChoice(column, sheet, header, date_column)
        TableRun(desk, corpora or (), neutral, as_of, as_json, out, dask).check(file, choice)
        return
    from climcheck.language.foreign.identifying import ENGLISH, language_of

    if claim and language_of(claim[:200]) == ENGLISH:
        desk.encoders.preload()  # While the rest is imported.
    from climcheck.debate.checker import valid_claim

    claim = valid_claim(claim or "")
    checker = open_checker(desk, corpora or (), neutral)
    with whole_run(), console.progress("Debating", None):
        result = recorder(desk)(checker.check(claim, as_of=as_of))
    if as_json:
        console.print_json(result)
    else:
        print_check(result, verbose)
