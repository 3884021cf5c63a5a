"""`climcheck bench score-judge`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from climcheck.chat.errors import whole_run
from climcheck.cli import console
from climcheck.cli.bench.shared import JudgeModel
from climcheck.cli.options import AsJson, BaseUrl, MaxCalls, open_desk
from climcheck.cli.tables import print_table
from climcheck.errors import ClimcheckError, InputError
from climcheck.reports.tables import NO_FIGURE, ReportTable, counted

if TYPE_CHECKING:
    from climcheck.bench.labelled import JudgeScore

app = typer.Typer()


@app.command("score-judge")
def score_judge(
    file: Annotated[Path, typer.Argument(help="A table with input, output_1, output_2 and label.")],
    plan_file: Annotated[
        Path | None,
        typer.Option("--settings", metavar="FILE", help="Score the judges of this benchmark."),
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Only the first pairs.")
    ] = None,
    unstructured: Annotated[
        bool, typer.Option("--unstructured", help="Judge by a bare prompt.")
    ] = False,
    as_json: AsJson = False,
    model: JudgeModel = None,
    base_url: BaseUrl = None,
    max_calls: MaxCalls = None,
) -> None:
    """Score a judge against pairs of answers that people have labelled."""
    from climcheck.bench import labelled
    from climcheck.bench.plan import Plan, read_plan
    from climcheck.desk.bench import open_tools

    desk = open_desk(model=model, base_url=base_url, max_calls=max_calls)
    tools = open_tools(desk, read_plan(plan_file) if plan_file else Plan())
    if unstructured and not any(judge.chat_model for judge in tools.plan.judges.values()):
        raise InputError("--unstructured needs a chat model: the embedded judge has no prompt.")
    pairs = labelled.read_pairs(file)[:limit]
    with whole_run():
        score = labelled.score_judge(
            tools, pairs, "unstructured" if unstructured else "full", console.progress
        )
    if as_json:
        console.print_json(score)
    else:
        _show(score)
    if score.unscored:
        raise ClimcheckError(
            f"{counted(score.unscored, 'pair')} went unscored. Run again to retry."
        )


def _show(score: "JudgeScore") -> None:
    from climcheck.reports.ranking import bias_table, shared

    shares = {
        "Majority of both orders": score.accuracy,
        "The same, ties left out": score.accuracy_without_ties,
        "Each order alone": score.single_order,
        "Right in both orders": score.both_orders,
    }
    kappa = NO_FIGURE if score.kappa is None else f"{score.kappa:.2f}"
    print_table(
        ReportTable(
            f"{', '.join(score.judges)} against {counted(score.pairs, 'labelled pair')}",
            ["Measure", "Agrees with people", "Of"],
            [[name, shared(each), f"{each.total:,}"] for name, each in shares.items() if each],
            f"Ties: {score.ties:,}. Cohen's kappa: {kappa}.",
        )
    )
    print_table(bias_table(score.biases))
