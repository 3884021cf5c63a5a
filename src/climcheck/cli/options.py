"""Options that several commands share."""

from typing import Annotated

import typer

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
