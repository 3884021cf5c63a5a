"""`climcheck bench`."""

import typer

from climcheck.cli.bench import judging, records, running

app = typer.Typer(
    name="bench", no_args_is_help=True, help="Find which system answers climate questions best."
)
for part in (running, records, judging):
    app.add_typer(part.app)
