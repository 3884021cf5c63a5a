"""`climcheck history`."""

import re
from itertools import islice
from pathlib import Path
from typing import Annotated, Literal

import typer

from climcheck.cli import console
from climcheck.cli.console import shown
from climcheck.cli.options import AsJson, open_desk
from climcheck.cli.verdicts import print_check, print_outline
from climcheck.errors import ClimcheckError, InputError
from climcheck.progress import log
from climcheck.reports.tables import counted
from climcheck.verdicts import Verdict

app = typer.Typer(
    name="history", no_args_is_help=True, help="Find, overrule, publish and delete earlier checks."
)

Key = Annotated[str, typer.Argument(help="The check's key, as `history list` shows it.")]
Limit = Annotated[int, typer.Option(metavar="N", help="How many checks to show.")]
Offset = Annotated[int, typer.Option(metavar="N", help="How many of the newest to pass over.")]
Format = Literal["markdown", "claimreview", "html"]

SAVED_AT_ONCE = 200
_FORMATS: dict[str, Format] = {
    ".md": "markdown",
    ".json": "claimreview",
    ".jsonld": "claimreview",
    ".html": "html",
}


@app.command("list")
def list_checks(limit: Limit = 20, offset: Offset = 0, as_json: AsJson = False) -> None:
    """List checks, newest first."""
    search("", limit, offset, as_json)


@app.command()
def search(
    query: Annotated[str, typer.Argument(help="Words of the claim, explanation or note.")],
    limit: Limit = 20,
    offset: Offset = 0,
    as_json: AsJson = False,
) -> None:
    """Find the checks that have all of these words, newest first."""
    found = open_desk().history.search(query, limit=limit, offset=offset)
    if as_json:
        console.print_json(found)
        return
    for check in found:
        print_outline(check, f"{check.key}  {check.checked_at:%Y-%m-%d}")
    if not found:
        console.out.print("No check fits." if query or offset else "The history is empty.")
    elif len(found) == limit:
        log.info("For older checks, add --offset %d.", offset + limit)


@app.command()
def show(
    key: Key,
    as_json: AsJson = False,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Show the debate.")] = False,
) -> None:
    """Reopen a check, with its evidence as it was."""
    check = open_desk().history.get(key)
    if as_json:
        console.print_json(check)
    else:
        print_check(check, verbose)


@app.command()
def verdict(
    key: Key,
    ruling: Annotated[
        str,
        typer.Argument(
            metavar="VERDICT", help="A verdict such as 'mostly accurate', or none to withdraw it."
        ),
    ],
    note: Annotated[str, typer.Option(metavar="TEXT", help="Why. It is published too.")] = "",
    editor: Annotated[str | None, typer.Option(metavar="NAME", help="Who decided.")] = None,
) -> None:
    """Set an editor's verdict beside the machine's. The same verdict approves it."""
    name = re.sub(r"[\s,_-]+", "_", ruling.strip().casefold())
    if name != "none" and name not in list(Verdict):
        raise InputError(f"{ruling[:60]!r} is no verdict. They are: {', '.join(Verdict)}.")
    check = open_desk().history.set_verdict(
        key, None if name == "none" else Verdict(name), note, editor
    )
    print_outline(check, f"{check.key}")


@app.command()
def export(
    key: Key,
    form: Annotated[
        Format | None,
        typer.Option("--format", help="Default: by the ending of --out, or else markdown."),
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write this file.")] = None,
    publisher: Annotated[
        str | None, typer.Option(metavar="NAME", help="ClaimReview: your organisation.")
    ] = None,
    url: Annotated[
        str | None,
        typer.Option("--url", metavar="URL", help="ClaimReview: your article's address."),
    ] = None,
) -> None:
    """Write a check as Markdown, schema.org ClaimReview JSON-LD, or a page."""
    from climcheck.reports import publishing

    if form is None and out and out.suffix.lower() not in _FORMATS:
        raise InputError(f"{out}: give --format, or a name that ends in {', '.join(_FORMATS)}.")
    if out and (out.is_dir() or not out.parent.is_dir()):
        raise InputError(f"{out}: --out needs a file in a folder that exists.")
    form = form or (_FORMATS[out.suffix.lower()] if out else "markdown")
    if (publisher or url) and form != "claimreview":
        raise InputError("--publisher and --url go with --format claimreview.")
    check = open_desk().history.get(key)
    if form == "claimreview":
        text = publishing.claim_review_json(check, publisher, url)
    else:
        text = publishing.check_page(check) if form == "html" else publishing.markdown(check)
    if out:
        out.write_text(shown(text), encoding="utf-8")
    else:
        print(shown(text), end="")


@app.command("import")
def import_fact_checks(
    files: Annotated[list[Path], typer.Argument(help="ClaimReview JSON-LD, feeds or saved pages.")],
) -> None:
    """Import published fact-checks, so that a check of the same claim points to them."""
    from climcheck.history.claimreview import read_fact_checks

    history = open_desk().history
    failures = []
    for path in files:
        try:
            found = read_fact_checks(path)
        except InputError as error:
            failures.append(str(error))
            continue
        added = history.add_fact_checks(found)
        report = f"{path}: read {counted(len(found), 'fact-check')}, {added:,} new."
        console.out.print(shown(report), soft_wrap=True)
    history.embed_fact_checks(console.progress)
    if failures:
        raise (InputError if len(failures) == len(files) else ClimcheckError)("\n".join(failures))


@app.command()
def fetch() -> None:
    """Import the climate entries of the public ClaimReview feed. Run it again to refresh."""
    from climcheck.history.feed import climate_entries

    desk = open_desk()
    entries = climate_entries(desk.settings, console.progress)
    read = added = 0
    while batch := list(islice(entries, SAVED_AT_ONCE)):
        read, added = read + len(batch), added + desk.history.add_fact_checks(batch)
    console.out.print(f"Read {counted(read, 'fact-check')} on climate, {added:,} new.")
    desk.history.embed_fact_checks(console.progress)


@app.command()
def delete(
    keys: Annotated[list[str] | None, typer.Argument(help="The checks' keys.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Delete every check.")] = False,
    imported: Annotated[
        bool, typer.Option("--imported", help="Delete every imported fact-check.")
    ] = False,
) -> None:
    """Delete checks for good."""
    if (keys and everything) or not (keys or everything or imported):
        raise InputError("Give the keys of the checks to delete, or --all, or --imported.")
    history = open_desk().history
    if keys or everything:
        console.out.print(f"Deleted {counted(history.delete(keys or None), 'check')}.")
    if imported:
        console.out.print(
            f"Deleted {counted(history.delete_fact_checks(), 'imported fact-check')}."
        )
