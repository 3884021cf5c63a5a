"""The command line: parse, call the library, show. Nothing heavy is imported until it runs."""

import atexit
import gc
import logging
import sys
from io import TextIOWrapper
from typing import Annotated, Any

import typer

from climcheck.cli import (
    ask,
    audit,
    bench,
    check,
    console,
    corpus,
    evaluate,
    history,
    mcp,
    rank,
    review,
    series,
    serve,
    users,
)
from climcheck.errors import ClimcheckError, InputError
from climcheck.formats.saving import explain
from climcheck.progress import log

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(check.check)
for module in (review, audit, ask, history, bench, rank, serve, mcp, users):
    app.add_typer(module.app)
app.command()(evaluate.evaluate)
app.command()(evaluate.compare)
app.add_typer(corpus.app, name="corpus")
app.add_typer(series.app, name="series")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        console.out.print(f"climcheck {version('climcheck')}")
        raise typer.Exit


@app.callback()
def _program(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Check statements about climate against the science, with evidence you can look up."""


def _without_flag_values(command: Any) -> Any:
    """Typer's help shows <bool> beside each flag, as if it took a value."""
    for option in command.get_params(typer.Context(command)):
        if getattr(option, "is_flag", False):
            option.metavar = ""
    for each in getattr(command, "commands", {}).values():
        _without_flag_values(each)
    return command


def main() -> None:
    gc.set_threshold(50_000)  # Starting up makes many objects and little garbage.
    atexit.register(gc.freeze)  # And ending need not look through them.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    log.setLevel(logging.INFO)
    log.handlers = [console.NoticeHandler()]
    try:
        _without_flag_values(typer.main.get_command(app))(prog_name="climcheck")
    except (ClimcheckError, OSError) as error:
        message = explain(error) if isinstance(error, OSError) else str(error)
        console.err.print(f"Error: {console.shown(message)}", style="red", soft_wrap=True)
        sys.exit(2 if isinstance(error, InputError) else 1)
