"""`climcheck history`."""

import re
import sys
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
WithVerdict = Annotated[
    str | None,
    typer.Option("--verdict", metavar="VERDICT", help="The editor's, or else the machine's."),
]
Ruled = Annotated[
    bool | None, typer.Option("--ruled/--unruled", help="With an editor's verdict, or without.")
]
RuledBy = Annotated[str | None, typer.Option(metavar="NAME", help="Claims this editor ruled on.")]
Format = Literal["markdown", "claimreview", "html"]

SAVED_AT_ONCE = 200
_FORMATS: dict[str, Format] = {
    ".md": "markdown",
    ".json": "claimreview",
    ".jsonld": "claimreview",
    ".html": "html",
}


@app.command("list")
def list_checks(
    limit: Limit = 20,
    offset: Offset = 0,
    as_json: AsJson = False,
    verdict: WithVerdict = None,
    ruled: Ruled = None,
    ruled_by: RuledBy = None,
) -> None:
    """List checks, newest first."""
    search("", limit, offset, as_json, verdict, ruled, ruled_by)


@app.command()
def search(
    query: Annotated[str, typer.Argument(help="Words of the claim, explanation or note.")],
    limit: Limit = 20,
    offset: Offset = 0,
    as_json: AsJson = False,
    verdict: WithVerdict = None,
    ruled: Ruled = None,
    ruled_by: RuledBy = None,
) -> None:
    """Find the checks that have all of these words, newest first."""
    history, wanted = open_desk().history, _verdict_named(verdict) if verdict else None
    found = history.search(
        query, limit=limit, offset=offset, verdict=wanted, ruled=ruled, ruled_by=ruled_by
    )
    if as_json:
        console.print_json(found)
        return
    for check in found:
        print_outline(check, f"{check.key}  {check.checked_at:%Y-%m-%d}")
    if not found:
        console.out.print("No check fits." if history.count() else "The history is empty.")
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
    replaces: Annotated[
        int | None,
        typer.Option(metavar="N", help="Fail unless this version stands. 0 stands for none."),
    ] = None,
) -> None:
    """Rule on a check's claim, for every check of it. The machine's own verdict approves it."""
    given = None if ruling.strip().casefold() == "none" else _verdict_named(ruling)
    history = open_desk().history
    before = history.rulings(key)[0] if history.get(key).editor else None
    if before and not given and sys.stdin.isatty():
        typer.confirm(shown(f"It is now {before}\nWithdraw it?"), abort=True, err=True)
    seen = before.version if before else 0
    check = history.set_verdict(key, given, note, editor, seen if replaces is None else replaces)
    print_outline(check, f"{check.key}")
    if before and not (check.editor and check.editor.version == seen):
        console.out.print(shown(f"Before, it was {before}"), soft_wrap=True)


@app.command()
def rulings(key: Key, as_json: AsJson = False) -> None:
    """List every version of the editor's verdict on a check's claim, newest first."""
    versions = open_desk().history.rulings(key)
    if as_json:
        console.print_json(versions)
        return
    lines = "\n".join(f"Version {each.version}: {each}" for each in versions)
    console.out.print(shown(lines or "No editor has ruled on this claim."), soft_wrap=True)


def _verdict_named(typed: str) -> Verdict:
    name = re.sub(r"[\s,_-]+", "_", typed.strip().casefold())
    if name not in list(Verdict):
        raise InputError(f"{typed[:60]!r} is no verdict. They are: {', '.join(Verdict)}.")
    return Verdict(name)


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
    desk = open_desk()
    check, publisher = desk.history.get(key), publisher or desk.settings.publisher
    if form == "claimreview":
        if not (publisher and url):
            log.warning("Search engines need both --publisher and --url.")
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
        added = history.fact_checks.add(found)
        report = f"{path}: read {counted(len(found), 'fact-check')}, {added:,} new."
        console.out.print(shown(report), soft_wrap=True)
    history.fact_checks.embed(console.progress)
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
        read, added = read + len(batch), added + desk.history.fact_checks.add(batch)
    console.out.print(f"Read {counted(read, 'fact-check')} on climate, {added:,} new.")
    desk.history.fact_checks.embed(console.progress)


@app.command()
def delete(
    keys: Annotated[list[str] | None, typer.Argument(help="The checks' keys.")] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Delete every check and ruling.")
    ] = False,
    imported: Annotated[
        bool, typer.Option("--imported", help="Delete every imported fact-check.")
    ] = False,
) -> None:
    """Delete checks for good. An editor's verdict stays with its claim, except with --all."""
    if (keys and everything) or not (keys or everything or imported):
        raise InputError("Give the keys of the checks to delete, or --all, or --imported.")
    history = open_desk().history
    if keys or everything:
        console.out.print(f"Deleted {counted(history.delete(keys or None), 'check')}.")
    if imported:
        console.out.print(
            f"Deleted {counted(history.fact_checks.delete(), 'imported fact-check')}."
        )
