"""Options that several commands share, and the desk that they open."""

from datetime import date
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from climcheck.cli import console
from climcheck.formats.as_of import valid_as_of

if TYPE_CHECKING:
    from climcheck.desk.desk import Desk

AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Corpora = Annotated[
    list[str] | None,
    typer.Option("--corpus", metavar="NAME", help="Use this corpus. Repeatable. Default: all."),
]
Neutral = Annotated[
    bool, typer.Option("--neutral", help="Tell the mediator nothing of the corpora's standing.")
]
Threshold = Annotated[
    float | None,
    typer.Option(min=0, max=1, help="Give no verdict below this confidence.", show_default=False),
]
AsOf = Annotated[
    date | None,
    typer.Option(
        metavar="DATE",
        parser=str,
        callback=valid_as_of,
        help="When it was said, as YYYY-MM-DD. Default: today.",
    ),
]
Online = Annotated[
    bool | None,
    typer.Option(
        "--online/--offline",
        help="Also search scholarly abstracts. This sends the main words to OpenAlex.",
        show_default=False,
    ),
]
KeepHistory = Annotated[
    bool | None,
    typer.Option(
        "--history/--no-history",
        help="Keep checks in the history. Default: keep.",
        show_default=False,
    ),
]
Dask = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Spread the work over this Dask scheduler's workers."),
]

_CHAT = "Chat models"
Model = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="Debate with this chat model: openai/..., gemini/..., anthropic/..., ollama/..., "
        "or a plain name with --base-url.",
        rich_help_panel=_CHAT,
    ),
]
BaseUrl = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        help="An OpenAI-compatible server, such as http://localhost:8080/v1.",
        rich_help_panel=_CHAT,
    ),
]
Advocates = Annotated[
    Literal["all", "corpora", "general"] | None,
    typer.Option(
        metavar="WHO",
        help="Who is heard: corpora, general (the model with no sources) or all. Default: all.",
        rich_help_panel=_CHAT,
    ),
]
Escalate = Annotated[
    bool | None,
    typer.Option(
        "--escalate",
        help="Ask the chat model only where the embedded engine is unsure.",
        rich_help_panel=_CHAT,
    ),
]
MaxCalls = Annotated[
    int | None,
    typer.Option(
        min=0,
        metavar="N",
        help="Stop after this many calls. Run again to go on.",
        rich_help_panel=_CHAT,
    ),
]


def open_desk(**options: object) -> "Desk":
    """An option that is None leaves its setting alone."""
    from climcheck.desk.desk import Desk
    from climcheck.settings import load_settings

    return Desk(load_settings(**options), console.progress)
