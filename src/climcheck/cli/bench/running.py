"""Starting a benchmark, and seeing its results."""

import shutil
from collections.abc import Sequence
from contextlib import ExitStack
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from climcheck.chat.errors import whole_run
from climcheck.cli import console
from climcheck.cli.bench.shared import JudgeModel, RunName, Study, open_runs
from climcheck.cli.options import AsJson, BaseUrl, MaxCalls, open_desk
from climcheck.cli.outputs import Outputs, check_outputs, save_outputs
from climcheck.cli.tables import print_table
from climcheck.errors import ClimcheckError, InputError
from climcheck.progress import log
from climcheck.reports.tables import ReportTable, counted

if TYPE_CHECKING:
    from climcheck.bench.benchmark import Workload
    from climcheck.bench.plan import Plan
    from climcheck.bench.results import Results
    from climcheck.bench.state import State
    from climcheck.bench.store import Runs

app = typer.Typer()

Limit = Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the first questions.")]
_LEAVE_OUT = "Ablations: also judge every battle this way"


class Stage(StrEnum):
    QUESTIONS = "questions"
    ANSWERS = "answers"
    AUDITS = "audits"
    RUBRICS = "rubrics"
    SCORES = "scores"
    JUDGEMENTS = "judgements"
    PROFILES = "profiles"


@app.command()
def init(folder: Annotated[Path, typer.Argument(help="Where to put them.")] = Path()) -> None:
    """Write a settings file and quality guidelines to start from."""
    from climcheck.bench.tools import GUIDELINES

    copies = {
        folder / "benchmark.toml": GUIDELINES.with_name("example.toml"),
        folder / GUIDELINES.name: GUIDELINES,
    }
    if taken := [path for path in copies if path.exists()]:
        raise InputError(f"{taken[0]}: is there already. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for path, shipped in copies.items():
        shutil.copyfile(shipped, path)
        console.out.print(console.shown(f"Wrote {path}."), soft_wrap=True)


@app.command()
def demo(limit: Limit = None, outputs: Outputs = None, as_json: AsJson = False) -> None:
    """Benchmark ask against three damaged copies of its answers, with no key and no network."""
    from climcheck.bench.benchmark import Benchmark
    from climcheck.bench.plan import demo_plan
    from climcheck.desk.bench import open_tools
    from climcheck.settings import EMBEDDED

    check_outputs(outputs)
    desk = open_desk(model=EMBEDDED)
    plan = demo_plan().model_copy(update={"limit": limit})
    with open_runs(None, desk).open_or_create("demo") as kept:
        benchmark = Benchmark(open_tools(desk, plan), kept, console.progress)
        workloads = benchmark.work()
        _report(benchmark.state, outputs, as_json)
    _raise_failures(workloads)


@app.command()
def run(
    source: Annotated[
        str, typer.Argument(metavar="SETTINGS", help="A settings file, or the name of a run.")
    ],
    stages: Annotated[
        list[Stage] | None, typer.Option("--stage", help="Only this stage. Repeatable.")
    ] = None,
    dry: Annotated[bool, typer.Option("--dry-run", help="Only count the work and calls.")] = False,
    limit: Limit = None,
    audit_again: Annotated[
        bool, typer.Option("--audit-again", help="Check the references and images afresh.")
    ] = False,
    no_rubric: Annotated[
        bool, typer.Option("--no-rubric", help="With no rubric.", rich_help_panel=_LEAVE_OUT)
    ] = False,
    no_evidence: Annotated[
        bool, typer.Option("--no-evidence", help="With no audit.", rich_help_panel=_LEAVE_OUT)
    ] = False,
    unstructured: Annotated[
        bool, typer.Option("--unstructured", help="By a bare prompt.", rich_help_panel=_LEAVE_OUT)
    ] = False,
    study: Study = None,
    outputs: Outputs = None,
    as_json: AsJson = False,
    model: JudgeModel = None,
    base_url: BaseUrl = None,
    max_calls: MaxCalls = None,
) -> None:
    """Run a benchmark, doing only the work that is missing."""
    from climcheck.bench.benchmark import STAGES, Benchmark, dry_run
    from climcheck.desk.bench import open_tools
    from climcheck.studies.benchmarking import supply_of, take_results

    check_outputs(outputs, Path(source))
    desk = open_desk(model=model, base_url=base_url, max_calls=max_calls)
    runs = open_runs(study, desk)
    plan = _plan(source, runs, new_judge=bool(model))
    flags = {"no_rubric": no_rubric, "no_evidence": no_evidence, "unstructured": unstructured}
    ablations = tuple(dict.fromkeys([*plan.ablations, *filter(flags.get, flags)]))
    plan = plan.model_copy(update={"ablations": ablations, "limit": limit or plan.limit})
    chosen = [stage for stage in STAGES if not stages or stage in stages]
    supply = supply_of(desk.studies, study) if study else None
    name = plan.name or source
    with whole_run(), ExitStack() as stack:
        if dry:
            earlier = stack.enter_context(runs.open(name)) if name in runs.names() else None
            _show_work(
                dry_run(open_tools(desk, plan), earlier, chosen, audit_again, supply), as_json
            )
            return
        kept = stack.enter_context(runs.open_or_create(name))
        benchmark = Benchmark(open_tools(desk, plan), kept, console.progress, supply=supply)
        workloads = benchmark.work(chosen, audit_again)
        if "judgements" in chosen or outputs:
            results = _report(benchmark.state, outputs, as_json)
            if study:
                take_results(desk.studies, study, results)
        else:
            _show_work(workloads, as_json)
    _raise_failures(workloads)


@app.command()
def report(
    name: RunName, study: Study = None, outputs: Outputs = None, as_json: AsJson = False
) -> None:
    """Work out a run's results from what it holds, calling no model."""
    from climcheck.bench.plan import Plan
    from climcheck.bench.state import State

    check_outputs(outputs)
    with open_runs(study).open(name) as kept:
        _report(State(kept, kept.get(Plan) or Plan()), outputs, as_json)


def _plan(source: str, runs: "Runs", new_judge: bool) -> "Plan":
    from climcheck.bench.plan import Plan, read_plan

    if source not in runs.names() or Path(source).is_file():
        return read_plan(Path(source))
    with runs.open(source) as kept:
        plan = kept.get(Plan) or Plan(name=source)
    return plan.model_copy(update={"judges": {}, "drafter": None}) if new_judge else plan


def _report(state: "State", outputs: list[Path] | None, as_json: bool) -> "Results":
    from climcheck.reports.bench import BenchView, save_report

    results = save_report(state)
    page = state.run.report_page
    save_outputs(outputs, results, lambda: page.read_text("utf-8"))
    if as_json:
        console.print_json(results)
    else:
        view = BenchView(results)
        for table in filter(None, (view.ratings, view.by_dimension, view.systems, *view.ablations)):
            print_table(table)
        console.out.print(console.shown(view.headline), soft_wrap=True)
    for note in results.notes:
        log.warning("%s", note)
    log.info("The report is %s, with its JSON beside it.", page)
    return results


def _show_work(workloads: Sequence["Workload"], as_json: bool) -> None:
    if as_json:
        console.print_json(workloads)
        return
    rows = [
        [
            each.stage,
            ", ".join(f"{calls:,} to {model}" for model, calls in each.calls.items()) or "none",
            f"{each.tasks:,}",
        ]
        for each in workloads
    ]
    total = counted(sum(sum(each.calls.values()) for each in workloads), "call")
    note = f"{total} in all. Second attempts add to that, and saved replies take from it."
    print_table(ReportTable("Work", ["Stage", "Calls", "Tasks"], rows, note, text_columns=2))


def _raise_failures(workloads: Sequence["Workload"]) -> None:
    if failed := [f"{each.failed:,} in {each.stage}" for each in workloads if each.failed]:
        raise ClimcheckError(f"Tasks failed: {', '.join(failed)}. Run again to retry them.")
