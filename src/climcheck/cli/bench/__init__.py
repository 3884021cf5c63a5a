"""`climcheck bench`."""

import typer

from climcheck.cli.bench import curating, judging, running

app = typer.Typer(
    name="bench", no_args_is_help=True, help="Find which system answers climate questions best."
)
for part in (running, curating, judging):
    app.add_typer(part.app)
