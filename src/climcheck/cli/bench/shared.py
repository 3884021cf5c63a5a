"""What the bench commands share."""

from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from climcheck.bench.store import Runs
    from climcheck.settings import Settings

RunName = Annotated[str, typer.Argument(metavar="RUN", help="The run's name.")]
Study = Annotated[
    str | None,
    typer.Option(metavar="ID", help="Work among the runs of this study, which its owner sees."),
]
JudgeModel = Annotated[
    str | None,
    typer.Option(
        "--model",
        metavar="NAME",
        help="The chat model that judges and drafts, where the settings file names none.",
        rich_help_panel="Chat models",
    ),
]


def open_runs(study: str | None, settings: "Settings | None" = None) -> "Runs":
    from climcheck.bench.store import Runs
    from climcheck.settings import load_settings
    from climcheck.studies.store import Studies

    home = (settings or load_settings()).home
    return Studies(home).runs(study) if study else Runs.at_home(home)
