"""What the bench commands share."""

from typing import TYPE_CHECKING, Annotated

import typer

from climcheck.cli.options import open_desk

if TYPE_CHECKING:
    from climcheck.bench.store import Runs
    from climcheck.desk.desk import Desk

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


def open_runs(study: str | None, desk: "Desk | None" = None) -> "Runs":
    from climcheck.bench.store import Runs

    desk = desk or open_desk()
    return desk.studies.runs(study) if study else Runs.at_home(desk.settings.home)
