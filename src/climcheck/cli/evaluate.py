"""`climcheck evaluate` and `climcheck compare`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from climcheck.chat.errors import whole_run
from climcheck.cli import console
from climcheck.cli.options import (
    Advocates,
    AsJson,
    BaseUrl,
    Corpora,
    Escalate,
    MaxCalls,
    Model,
    Neutral,
    Threshold,
    open_desk,
)
from climcheck.cli.outputs import Outputs, check_outputs, save_outputs
from climcheck.desk.check import open_batch
from climcheck.errors import ClimcheckError, InputError

if TYPE_CHECKING:
    from climcheck.evaluation.scorecards import Evaluation


def evaluate(
    labelled: Annotated[
        Path, typer.Argument(help="A table with a verdict or label column, and claims to check.")
    ],
    label: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The column that holds the labels.")
    ] = None,
    predicted: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="Score this column, and check nothing.")
    ] = None,
    outputs: Outputs = None,
    as_json: AsJson = False,
    corpora: Corpora = None,
    neutral: Neutral = False,
    threshold: Threshold = None,
    model: Model = None,
    base_url: BaseUrl = None,
    advocates: Advocates = None,
    escalate: Escalate = None,
    max_calls: MaxCalls = None,
) -> None:
    """Measure verdicts against labelled claims."""
    from climcheck.evaluation.evaluating import evaluate_checker, evaluate_predictions
    from climcheck.evaluation.labelled import read_labelled
    from climcheck.reports.evaluation import evaluation_page

    table = read_labelled(labelled, label, predicted)
    check_outputs(outputs, labelled)
    options = {
        "threshold": threshold,
        "model": model,
        "base_url": base_url,
        "advocates": advocates,
        "escalate": escalate,
        "max_calls": max_calls,
    }
    if table.predicted_column is None:
        batch = open_batch(open_desk(**options), corpora or (), neutral)
        with whole_run():
            run = evaluate_checker(table, batch, console.progress)
    elif corpora or neutral or any(value is not None for value in options.values()):
        raise InputError(
            f"{labelled}: has predictions under {table.predicted_column!r}, so no claim is checked "
            "and options such as --corpus and --model do not apply. Rename that column to check."
        )
    else:
        run = evaluate_predictions(table)

    save_outputs(outputs, run, lambda: evaluation_page(run))
    if as_json:
        console.print_json(run)
    else:
        _show(run)
    if first := next((result for result in run.results if result.predicted is None), None):
        raise ClimcheckError(
            f"{run.failed:,} of {len(run.results):,} rows failed"
            f"{'; run again to retry them' if run.fingerprint else ''}. "
            f"Line {first.line}: {first.error}"
        )


def compare(
    run_a: Annotated[Path, typer.Argument(help="A run saved by evaluate --out RUN.json.")],
    run_b: Annotated[Path, typer.Argument(help="Another run on the same claims.")],
    as_json: AsJson = False,
) -> None:
    """Compare two saved evaluations, claim by claim."""
    from climcheck.cli.tables import print_table
    from climcheck.evaluation.comparing import compare_runs, read_run
    from climcheck.reports.comparison import comparison_headline, describe_change, difference_table

    comparison = compare_runs(read_run(run_a), read_run(run_b))
    if as_json:
        console.print_json(comparison)
        return
    for claim in comparison.changed:
        console.out.print(console.shown(describe_change(claim)), soft_wrap=True)
    print_table(difference_table(comparison))
    console.out.print(console.shown(f"A is {run_a}, and B is {run_b}."))
    console.out.print(*comparison_headline(comparison))


def _show(run: "Evaluation") -> None:
    """The details come first, so that the main figures are the ones left on the screen."""
    from climcheck.cli.tables import print_table
    from climcheck.reports import scores

    tables = []
    for level in run.levels:
        tables += [scores.class_table(level), scores.confusion_table(level)]
    tables += scores.average_tables(run)
    if calibration := run.calibration:
        tables += [scores.calibration_table(calibration), scores.coverage_table(calibration)]
    for table in [*tables, *scores.debate_tables(run), scores.accuracy_table(run)]:
        print_table(table)
    console.out.print(*scores.headline(run), sep="\n", soft_wrap=True)
