"""`climcheck mcp`."""

from typing import Annotated

import typer

from climcheck.cli.options import BaseUrl, KeepHistory, Model, Threshold, open_desk
from climcheck.errors import InputError, needs_extra

app = typer.Typer()


@app.command()
def mcp(
    offline: Annotated[
        bool, typer.Option("--offline", help="Audit references against the library alone.")
    ] = False,
    online: Annotated[
        bool, typer.Option("--online", help="Send each claim's main words to OpenAlex too.")
    ] = False,
    history: KeepHistory = None,
    threshold: Threshold = None,
    model: Model = None,
    base_url: BaseUrl = None,
) -> None:
    """Serve an AI assistant, over the Model Context Protocol on standard input and output.

    An audit asks the cited sites and the registries about references. No claim leaves this
    computer without --online or --model, whatever the settings say.
    """
    from climcheck.mcp.setup import Setup
    from climcheck.settings import EMBEDDED

    if offline and online:
        raise InputError("Give --offline or --online, not both.")
    if base_url and not model:
        raise InputError("--base-url needs a chat model. Give --model.")
    desk = open_desk(
        online=online,
        history=history,
        threshold=threshold,
        model=model or EMBEDDED,
        base_url=base_url,
    )
    if desk.settings.model != EMBEDDED:
        desk.chat.seat("advocate")  # A missing key is better told now than at the first claim.
    with needs_extra("mcp", "climcheck mcp"):
        from climcheck.mcp.server import run_server
    run_server(Setup(desk.settings, offline))
