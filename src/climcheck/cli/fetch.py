"""`climcheck corpus fetch`."""

import sys
from contextlib import closing
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from climcheck.cli import console
from climcheck.cli.console import err, out
from climcheck.cli.options import open_desk
from climcheck.errors import ClimcheckError, InputError
from climcheck.progress import log
from climcheck.reports.tables import counted

if TYPE_CHECKING:
    from climcheck.library.library import Library

DEFAULT_LIMIT = 2000
DEFAULT_YEARS = "2015-"
STORED_BYTES_AN_ABSTRACT = 8000  # With its vectors and its share of the word index.

app = typer.Typer(
    no_args_is_help=True,
    help="Download reports or abstracts into a corpus of that name.",
    context_settings={"token_normalize_func": str.lower},
)

Everything = Annotated[bool, typer.Option("--all", help="Fetch everything there is.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask before starting.")]
NoEmbed = Annotated[
    bool, typer.Option("--no-embed", help="Store the text now, and embed it later.")
]
Topics = Annotated[
    list[str] | None,
    typer.Option(
        "--topic",
        help="An OpenAlex topic or subfield id, or words. Repeatable. Default: climate science.",
    ),
]
Years = Annotated[str, typer.Option(help="Years of publication, as 2015-2022, 2020 or 2015-.")]
Limit = Annotated[
    int | None,
    typer.Option(min=1, help=f"Stop at this many, most cited first. Default: {DEFAULT_LIMIT:,}."),
]


@app.command("nipcc", help="Two contrarian NIPCC books, to test verdicts against an adversary.")
@app.command("wmo", help="Five WMO reports on the state of the climate.")
@app.command("ipcc", help="The IPCC's AR6 Summaries for Policymakers; with --all, every chapter.")
def reports(
    context: typer.Context,
    everything: Everything = False,
    yes: Yes = False,
    no_embed: NoEmbed = False,
) -> None:
    from climcheck.library.fetching.catalogue import publisher_of
    from climcheck.library.fetching.reports import ReportFetcher
    from climcheck.net.http import Http

    name = str(context.command.name)
    publisher = publisher_of(name)
    desk = open_desk()
    mirror = getattr(desk.settings, f"{name}_url")
    wanted = publisher.wanted(everything)
    library = desk.library
    with closing(Http()) as http, library.filling(name, publisher.standing) as store:
        fetcher = ReportFetcher(store, http, publisher, mirror, console.progress)
        if missing := fetcher.missing(wanted):
            _say(f"Terms: {publisher.terms}")
            _say(f"To fetch: {counted(len(missing), 'report')}, {_size(fetcher.sizes(missing))}.")
            _confirm(yes)
        addition = fetcher.fetch(missing)
    held = len(wanted) - len(missing)
    out.print(
        f"{name}: fetched {counted(addition.files_read, 'report')} ({held:,} already held) and "
        f"added {counted(addition.passages_added, 'passage')}."
    )
    if more := len(publisher.reports) - len(wanted):
        log.info("These are the summaries. With --all there are %d more documents.", more)
    if held or addition.files_read:
        _embed(library, name, no_embed)
    if addition.failures:
        raise ClimcheckError(
            f"{counted(len(addition.failures), 'report')} could not be fetched. Run this again "
            "later, or save the PDFs with a browser and use: "
            f"climcheck corpus add {name} FOLDER --standing {publisher.standing}"
        )


@app.command("scientists", help="Climate abstracts by chosen scientists, from OpenAlex.")
def scientists(
    authors: Annotated[
        Path | None,
        typer.Option(help="A file of ORCID or OpenAlex ids. Default: the 1,000 most cited."),
    ] = None,
    topics: Topics = None,
    years: Years = DEFAULT_YEARS,
    limit: Limit = None,
    everything: Everything = False,
    yes: Yes = False,
    no_embed: NoEmbed = False,
) -> None:
    from climcheck.library.fetching.authors import read_authors

    ids = read_authors(authors) if authors else None
    _harvest("scientists", ids, topics or [], years, _cap(limit, everything), yes, no_embed)


@app.command("abstracts", help="Climate abstracts from OpenAlex, by topic and years.")
def abstracts(
    topics: Topics = None,
    years: Years = DEFAULT_YEARS,
    limit: Limit = None,
    everything: Everything = False,
    yes: Yes = False,
    no_embed: NoEmbed = False,
) -> None:
    _harvest("abstracts", None, topics or [], years, _cap(limit, everything), yes, no_embed)


def _harvest(
    name: str,
    authors: set[str] | None,
    topics: list[str],
    years: str,
    limit: int | None,
    yes: bool,
    no_embed: bool,
) -> None:
    from climcheck.library.fetching.authors import most_cited_authors
    from climcheck.library.fetching.harvest import STANDING, TERMS, Harvest
    from climcheck.library.fetching.selection import topic_filters, years_filter
    from climcheck.net.http import Http
    from climcheck.net.openalex import OpenAlex

    period, desk = years_filter(years), open_desk()
    library = desk.library
    with closing(Http()) as http, library.filling(name, STANDING) as store:
        openalex = OpenAlex(http, desk.settings)
        scopes = [f"{topic},{period}" for topic in topic_filters(openalex, topics)]
        _say(f"Terms: {TERMS}")
        if name == "scientists" and authors is None:
            folder = store.fetched_folder(name)
            authors = most_cited_authors(openalex, scopes, folder, console.progress)
        harvest = Harvest(store, openalex, name, scopes, authors)
        room = None if limit is None else max(limit - harvest.held, 0)
        unread = 0 if room == 0 else harvest.count_unread()
        if expected := min(unread, room or unread):
            by = f" by {counted(len(authors), 'author')}" if authors else ""
            _say(f"To fetch: {_harvest_size(expected, unread, by)}")
            _confirm(yes)
        result = harvest.run(room, expected, console.progress)
        exists = name in store.corpora()
    dropped = f" and removed {counted(result.retracted, 'retracted work')}"
    out.print(
        f"{name}: added {counted(result.added, 'abstract')} ({harvest.held:,} fetched before)"
        f"{dropped if result.retracted else ''}."
    )
    if result.added == room:
        log.info("The limit of %s is reached. For more, use --limit or --all.", f"{limit:,}")
    elif not (result.added or harvest.held or result.stopped_by):
        log.warning("OpenAlex lists no new abstract for these topics, years and authors.")
    if exists:
        _embed(library, name, no_embed)
    if stop := result.stopped_by:
        raise type(stop)(
            f"{stop} What was fetched is kept, and the same command goes on from there."
        )


def _cap(limit: int | None, everything: bool) -> int | None:
    if everything and limit:
        raise InputError("Give --limit or --all, not both.")
    return None if everything else limit or DEFAULT_LIMIT


def _size(sizes: list[int | None]) -> str:
    known = [size for size in sizes if size is not None]
    if not known:
        return "of a size that the server does not state"
    unknown = f" and {len(sizes) - len(known)} of unknown size" if len(known) < len(sizes) else ""
    return f"{sum(known) / 1e6:,.1f} MB{unknown}"


def _harvest_size(expected: int, unread: int, by: str) -> str:
    from climcheck.net.openalex import PAGE_SIZE

    return (
        f"up to {expected:,} of {counted(unread, 'abstract')}{by}, taking about "
        f"{ceil(expected * STORED_BYTES_AN_ABSTRACT / 1e6):,} MB of disk and "
        f"{counted(ceil(expected / PAGE_SIZE), 'request')}. "
        "OpenAlex allows 1,000 requests a day, or 10,000 with a free key."
    )


def _say(notice: str) -> None:
    err.print(notice, soft_wrap=not err.is_terminal)


def _confirm(yes: bool) -> None:
    """With nobody there to see the question and answer it, the command itself is the consent."""
    if not yes and sys.stdin and sys.stdin.isatty() and sys.stderr.isatty():
        typer.confirm("Go on?", default=True, abort=True, err=True)


def _embed(library: "Library", name: str, later: bool) -> None:
    if later:
        log.info("It can be searched by words now. To finish: climcheck corpus embed %s", name)
    else:
        out.print(f"{name}: embedded {counted(library.embed(name, quickly=True), 'passage')}.")
