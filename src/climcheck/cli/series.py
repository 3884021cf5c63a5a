"""`climcheck series`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Table

from climcheck.cli import console
from climcheck.cli.console import err, out, shown
from climcheck.cli.options import AsJson, open_desk
from climcheck.cli.outputs import check_output
from climcheck.errors import ClimcheckError, InputError
from climcheck.formats.citation import cite
from climcheck.formats.saving import replacing
from climcheck.progress import log

if TYPE_CHECKING:
    from climcheck.series.store import Outcome

app = typer.Typer(
    no_args_is_help=True, help="Manage the measurements on which claims about numbers are tested."
)

SHOWN_ROWS = 12
Name = Annotated[
    str, typer.Argument(help="A dataset, such as gistemp, or a quantity, such as co2.")
]
_OWN = "Your own table of dates and values"


def _own(metavar: str, text: str) -> object:
    return typer.Option(metavar=metavar, help=text, rich_help_panel=_OWN)


@app.command()
def fetch(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME]...", help="Datasets or quantities. Default: all."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Download the publishers' files, or refresh them. What fails keeps its last good copy."""
    desk = open_desk()
    outcomes = desk.series.fetch(names or (), desk.progress)
    if not _report(outcomes, as_json):
        raise ClimcheckError("Some series were not fetched. Any earlier copy of them is kept.")


@app.command()
def add(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="PATH...", help="Publishers' files, folders of them, or one table."),
    ],
    name: Annotated[
        str | None, _own("TEXT", "What it measures, in the words that a claim would use.")
    ] = None,
    unit: Annotated[str | None, _own("TEXT", "The unit of its values.")] = None,
    source: Annotated[str | None, _own("TEXT", "Who measured it.")] = None,
    url: Annotated[str | None, _own("ADDRESS", "Where it is published.")] = None,
    place: Annotated[str | None, _own("NAME", "Where it was measured. Default: the world.")] = None,
    column: Annotated[str | None, _own("NAME", "The column of values, if it has several.")] = None,
    as_json: AsJson = False,
) -> None:
    """Add publishers' files, which are known by their content, or a table of your own."""
    desk = open_desk()
    if all(each is None for each in (name, unit, source, url, place, column)):
        if not _report(desk.series.add(paths, desk.progress), as_json):
            raise InputError(
                "A file was not added. For a table of your own, give --name, --unit and --source."
            )
        return
    if not (name and unit and source):
        needed = {"--name": name, "--unit": unit, "--source": source}
        missing = " and ".join(flag for flag, value in needed.items() if not value)
        raise InputError(f"A table of your own also needs {missing}.")
    if paths[1:] or paths[0].is_dir():
        raise InputError("A name, unit and source describe one table. Give one file.")
    outcome = desk.series.add_table(
        paths[0], name=name, unit=unit, source=source, url=url, place=place, column=column
    )
    _report([outcome], as_json)


@app.command("list")
def list_series(as_json: AsJson = False) -> None:
    """List the datasets: those that are stored, and those that can be had."""
    from climcheck.reports.series import stored_span

    listings = open_desk().series.list()
    if as_json:
        console.print_json(listings)
        return
    table = Table(box=None, pad_edge=False)
    table.add_column("Name", overflow="fold", min_width=20)
    table.add_column("Dataset", overflow="fold")
    table.add_column("Stored", no_wrap=True)
    table.add_column("Copied", no_wrap=True)
    for each in sorted(listings, key=lambda each: not each.stored):
        absent = "no" if each.fetchable else "add by hand"
        span = stored_span(each) if each.stored else absent
        cells = (each.name, each.title, span, str(each.copied or ""))
        table.add_row(*map(shown, cells), style="" if each.stored else "dim")
    out.print(table)
    if any(each.fetchable and not each.stored for each in listings):
        out.print("To download what is missing: climcheck series fetch", style="dim")


@app.command()
def show(
    name: Name,
    place: Annotated[
        str | None, typer.Option(metavar="P", help="A country or region. Default: the world.")
    ] = None,
    as_json: AsJson = False,
    path: Annotated[
        Path | None,
        typer.Option(
            "--out",
            metavar="FILE",
            help="Save the plot (.svg, .png, .html) or the points (.csv, .json).",
        ),
    ] = None,
) -> None:
    """Show a series: its latest value, its trend and a plot."""
    from climcheck.cli.plot import print_plot

    if as_json and path:
        raise InputError("Give either --json or --out.")
    evidence = open_desk().series.show(name, place)
    if path:
        from climcheck.reports.series_files import FORMATS

        if (suffix := path.suffix.lower()[1:]) not in FORMATS:
            raise InputError(f"{path}: --out needs a name that ends in .{', .'.join(FORMATS)}.")
        check_output(path)
        with replacing(path) as part:
            part.write_bytes(FORMATS[suffix](evidence))
        log.info("Saved %s.", path)
    elif as_json:
        console.print_json(evidence)
    else:
        out.print(f"{shown(evidence.text)}\n")
        if evidence.measurement:
            print_plot(evidence.measurement, rows=SHOWN_ROWS)
        source = cite(evidence)
        out.print(f"\n{shown(str(source))}", style="dim")
        if source.address:
            out.print(shown(source.address), style="dim", soft_wrap=True)


@app.command()
def remove(name: Name) -> None:
    """Remove a dataset, or all those of a quantity. Your own files are left alone."""
    out.print(shown(f"Removed {', '.join(open_desk().series.remove(name))}."))


def _report(outcomes: Sequence["Outcome"], as_json: bool) -> bool:
    """Whether something was taken, and nothing failed. A folder may hold other files too."""
    from climcheck.reports.series import is_taken, tally, troubles

    for trouble in troubles(outcomes):
        err.print(shown(trouble), style="yellow", soft_wrap=True)
    names = dict.fromkeys(each.name or "" for each in outcomes if is_taken(each))
    if as_json:
        console.print_json(outcomes)
    else:
        out.print(shown(tally(outcomes) + f" Stored: {', '.join(names)}." * bool(names)))
    return bool(names) and all(each.status != "failed" for each in outcomes)
