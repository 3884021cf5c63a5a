"""`climcheck serve`."""

from typing import Annotated

import typer

from climcheck.cli.options import BaseUrl, Model

app = typer.Typer()


@app.command()
def serve(
    host: Annotated[
        str, typer.Option("--host", metavar="ADDRESS", help="Any but loopback needs accounts.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The address of the proxy in front. It needs accounts."),
    ] = None,
    model: Model = None,
    base_url: BaseUrl = None,
) -> None:
    """Run the web app and the HTTP API."""
    from climcheck.settings import load_settings
    from climcheck.web.exposure import Exposure
    from climcheck.web.server import run_server

    settings = load_settings(model=model, base_url=base_url)
    run_server(settings, Exposure.parse(host, public_url), port)
