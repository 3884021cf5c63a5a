"""`climcheck corpus`."""

import textwrap
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Table

from climcheck.cli import console, fetch
from climcheck.cli.console import out, shown
from climcheck.cli.evidence import print_evidence, print_primer_note
from climcheck.cli.options import AsJson, Corpora, Dask, open_desk
from climcheck.errors import ClimcheckError, InputError
from climcheck.progress import log
from climcheck.records import Standing
from climcheck.reports.tables import counted

if TYPE_CHECKING:
    from climcheck.desk.desk import Desk

app = typer.Typer(no_args_is_help=True, help="Add, search and remove sources.")
app.add_typer(fetch.app, name="fetch")

Name = Annotated[str, typer.Argument(help="The corpus's name.")]


@app.command()
def add(
    name: Name,
    paths: Annotated[list[Path], typer.Argument(help="Files, or folders of them.")],
    standing: Annotated[
        Standing | None,
        typer.Option(help="How much weight it gets. A new corpus is literature by default."),
    ] = None,
    no_embed: Annotated[
        bool, typer.Option("--no-embed", help="Store the text now, and embed it later.")
    ] = False,
    dask: Dask = None,
) -> None:
    """Add PDF, HTML, Word, Markdown, text, tables of records, or captioned images to a corpus."""
    desk = open_desk()
    addition = desk.library.add(name, paths, standing)
    failures = addition.failures
    if not (addition.files_read or addition.files_unchanged):
        raise InputError("\n".join(failures))
    for failure in failures:
        log.warning("Skipped %s", failure)
    out.print(
        f"{name}: read {counted(addition.files_read, 'file')} ({addition.files_unchanged:,} "
        f"unchanged), added {counted(addition.passages_added, 'passage')} and removed "
        f"{addition.passages_removed:,}."
    )
    if no_embed:
        log.info("It can be searched by words now. To finish: climcheck corpus embed %s", name)
    else:
        _embed(desk, name, dask, quickly=True)
    if failures:
        raise ClimcheckError(f"{counted(len(failures), 'file')} could not be read.")


@app.command()
def embed(name: Name, dask: Dask = None) -> None:
    """Embed every passage of a corpus exactly, for the best search by meaning."""
    _embed(open_desk(), name, dask, quickly=False)


def _embed(desk: "Desk", name: str, dask: str | None, quickly: bool) -> None:
    from climcheck.desk.cluster import connect

    if dask is None:
        count = desk.library.embed(name, quickly=quickly)
    else:
        with connect(dask) as cluster:
            count = desk.library.embed(name, partial(cluster.embed_each, desk.settings))
    out.print(f"{name}: embedded {counted(count, 'passage')}.")


@app.command("list")
def list_corpora(as_json: AsJson = False) -> None:
    """List the corpora."""
    corpora = open_desk().library.describe()
    if as_json:
        console.print_json(corpora)
        return
    table = Table("Name", "Standing", "Files", "Passages", "Figures", "Years", "Note", box=None)
    for corpus in corpora:
        years = dict.fromkeys(filter(None, (corpus.first_year, corpus.last_year)))
        waiting = f"{corpus.unembedded:,} not embedded" if corpus.unembedded else ""
        waiting = waiting or (f"{corpus.estimated:,} estimated" if corpus.estimated else "")
        table.add_row(
            corpus.name,
            corpus.standing,
            f"{corpus.files:,}",
            f"{corpus.passages:,}",
            f"{corpus.figures:,}",
            "–".join(map(str, years)),
            "built in, model-written" if corpus.built_in else waiting,
        )
    out.print(table)


@app.command()
def files(name: Name, as_json: AsJson = False) -> None:
    """List a corpus's files, the newest first."""
    found = open_desk().library.files(name)
    if as_json:
        console.print_json(found)
        return
    for file in found:
        line = f"{file.id}  {file.path or file.name} ({counted(file.passages, 'passage')})"
        out.print(shown(line), soft_wrap=True)


@app.command()
def search(
    query: Annotated[str, typer.Argument(help="Plain words; nothing in them is an operator.")],
    corpora: Corpora = None,
    limit: Annotated[int, typer.Option(help="How many passages to show.")] = 10,
    as_json: AsJson = False,
) -> None:
    """Find the passages that best fit a query."""
    found = open_desk().library.search(query, corpora or (), limit)
    if as_json:
        console.print_json(found)
    elif found:
        print_evidence(found)
        print_primer_note(found)
    else:
        out.print("No passage fits.")


@app.command()
def figures(
    query: Annotated[str | None, typer.Argument(help="What it shows. Default: list all.")] = None,
    corpora: Corpora = None,
    limit: Annotated[int, typer.Option(help="How many figures to show for a query.")] = 10,
    as_json: AsJson = False,
) -> None:
    """List the figures, or find them by their captions."""
    library = open_desk().library
    found = library.figures(query, corpora or (), limit)
    if as_json:
        console.print_json(found)
        return
    for figure in found:
        out.print(shown(textwrap.shorten(figure.caption, 200, placeholder=" …")))
        place = f"{figure.credit}{f', p. {figure.page}' if figure.page else ''}"
        out.print(
            shown(f"{place}\n{library.gallery.file_of(figure)}\n"), style="dim", soft_wrap=True
        )
    if not found:
        out.print("There are no figures. Add PDFs, or images with a table of captions.")


@app.command()
def remove(name: Name) -> None:
    """Remove a corpus from the library. Its original files are left alone."""
    open_desk().library.remove(name)
    out.print(f"Removed {name}.")


@app.command("remove-file")
def remove_file(
    name: Name, file: Annotated[str, typer.Argument(help="Its id, name, path or address.")]
) -> None:
    """Remove one file's passages from a corpus. A file of your own is left alone."""
    library = open_desk().library
    library.remove_file(name, file)
    emptied = (
        "" if name.casefold() in library.stored() else " It was the last, so the corpus is gone."
    )
    out.print(shown(f"Removed {file} from {name}.{emptied}"))
