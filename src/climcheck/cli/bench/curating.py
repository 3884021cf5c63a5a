"""A run's records: listing, exchanging and curating them."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from climcheck.chat.errors import whole_run
from climcheck.cli import console
from climcheck.cli.bench.shared import JudgeModel, RunName, Study, open_runs
from climcheck.cli.options import BaseUrl, MaxCalls, open_desk
from climcheck.cli.outputs import check_output
from climcheck.errors import ClimcheckError, InputError
from climcheck.reports.tables import counted

app = typer.Typer()

Kind = Literal["questions", "answers", "rubrics", "audits", "scores", "judgements", "votes"]


@app.command("list")
def list_runs(study: Study = None) -> None:
    """List the runs."""
    console.out.print(console.shown("\n".join(open_runs(study).names()) or "There are no runs."))


@app.command()
def export(
    name: RunName,
    kind: Annotated[Literal[Kind, "battles"], typer.Argument(help="What to write.")],
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write this file.")] = None,
    study: Study = None,
) -> None:
    """Write one kind of a run's records as JSON Lines."""
    from climcheck.bench.exchange import KINDS
    from climcheck.bench.judging.panel import battles_of
    from climcheck.bench.plan import Plan
    from climcheck.bench.state import State

    if out:
        check_output(out)
    with open_runs(study).open(name) as run:
        state = State(run, run.get(Plan) or Plan())
        records = battles_of(state) if kind == "battles" else run.all(KINDS[kind])
    text = "".join(f"{json.dumps(each.model_dump(mode='json'))}\n" for each in records)
    if out:
        out.write_text(text, "ascii")
    else:
        print(text, end="")


@app.command("import")
def import_records(
    name: RunName,
    kind: Annotated[Kind, typer.Argument(help="What the file holds.")],
    file: Annotated[Path, typer.Argument(help="JSON Lines, or another table.")],
    system: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose answers they are.")
    ] = None,
    study: Study = None,
) -> None:
    """Bring records into a run. Importing questions starts a new one if need be."""
    from climcheck.bench.exchange import import_file
    from climcheck.bench.questions import read_questions

    if system is not None and (kind != "answers" or not 0 < len(system.strip()) <= 300):
        raise InputError("--system goes with answers, and needs a name of up to 300 characters.")
    runs = open_runs(study)
    if kind == "questions":
        read_questions(file)  # A bad file leaves no empty run behind.
    with (runs.open_or_create if kind == "questions" else runs.open)(name) as run, run.working():
        count = import_file(run, kind, file, system and system.strip())
    console.out.print(f"Imported {counted(count, kind.removesuffix('s'))}.")


@app.command()
def approve(
    name: RunName,
    questions: Annotated[list[str] | None, typer.Argument(help="Their ids. Default: all.")] = None,
    study: Study = None,
) -> None:
    """Approve the newest rubric of each question."""
    from climcheck.bench import rubrics

    with open_runs(study).open(name) as run, run.working():
        approved = rubrics.approve(run, questions or ())
    console.out.print(f"Approved {counted(len(approved), 'rubric')}.")


@app.command()
def extend(
    name: RunName,
    system: Annotated[str, typer.Argument(help="The system whose answers add to the rubrics.")],
    study: Study = None,
    model: JudgeModel = None,
    base_url: BaseUrl = None,
    max_calls: MaxCalls = None,
) -> None:
    """Draft the next version of each rubric, with the points that a new system's answers add."""
    from climcheck.bench.benchmark import Benchmark
    from climcheck.bench.plan import Plan
    from climcheck.desk.bench import open_tools

    desk = open_desk(model=model, base_url=base_url, max_calls=max_calls)
    with whole_run(), open_runs(study, desk).open(name) as run:
        plan = (run.get(Plan) or Plan()).model_copy(update={"drafter": None} if model else {})
        work = Benchmark(open_tools(desk, plan), run, console.progress).extend_rubrics(system)
    console.out.print(f"Read {counted(work.tasks - work.failed, 'answer')} against the rubrics.")
    if work.failed:
        raise ClimcheckError(f"{counted(work.failed, 'rubric')} failed. Run again to retry.")


@app.command()
def remove(name: RunName, study: Study = None) -> None:
    """Delete a run, with its answers, rubrics and judgements."""
    open_runs(study).remove(name)
    console.out.print(console.shown(f"Removed {name}."))
