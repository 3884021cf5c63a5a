"""`climcheck rank`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from climcheck.cli import console
from climcheck.cli.options import AsJson
from climcheck.cli.outputs import Outputs, check_outputs, save_outputs
from climcheck.progress import log

if TYPE_CHECKING:
    from climcheck.ranking.ranking import Ranking

app = typer.Typer()


@app.command()
def rank(
    votes: Annotated[
        Path,
        typer.Argument(help="A table with model_a, model_b and winner, or left, right and winner."),
    ],
    rounds: Annotated[int, typer.Option(metavar="N", help="Bootstrap rounds.")] = 1000,
    seed: Annotated[int, typer.Option(metavar="N", help="Seed of the bootstrap.")] = 0,
    resample: Annotated[
        Literal["questions", "battles"] | None,
        typer.Option(help="What the bootstrap draws. Default: questions, if the votes name them."),
    ] = None,
    control_length: Annotated[
        bool,
        typer.Option(
            "--control-length", help="Take out the effect of length. Needs length_a and length_b."
        ),
    ] = False,
    by_question: Annotated[
        bool,
        typer.Option(
            "--by-question", help="Also rank each question's answers by PageRank, and their kinds."
        ),
    ] = False,
    against: Annotated[
        Path | None,
        typer.Option(metavar="VOTES", help="Measure agreement with these votes, such as people's."),
    ] = None,
    outputs: Outputs = None,
    as_json: AsJson = False,
) -> None:
    """Rate systems from votes between pairs of answers."""
    from climcheck.formats.decoding import mend
    from climcheck.ranking.analysis import with_diagnostics, with_questions
    from climcheck.ranking.rating import rank_votes
    from climcheck.ranking.votes import read_votes
    from climcheck.reports.ranking import ranking_page

    battles = read_votes(votes)
    others = read_votes(against) if against else None
    check_outputs(outputs, votes, against)
    ranking = rank_votes(
        battles,
        rounds=rounds,
        seed=seed,
        resample=resample,
        control_length=control_length,
        progress=console.progress,
    )
    ranking = with_diagnostics(ranking, battles, others)
    if by_question:
        ranking = with_questions(ranking, battles)

    save_outputs(outputs, ranking, lambda: ranking_page(ranking, mend(votes.name)))
    if as_json:
        console.print_json(ranking)
    else:
        _show(ranking)
    for note in ranking.notes:
        log.warning(note)


def _show(ranking: "Ranking") -> None:
    from climcheck.cli.tables import print_table
    from climcheck.reports import ranking as report

    print_table(report.ratings_table(ranking))
    print_table(report.gaps_table(ranking))
    for table in [*report.answer_tables(ranking), *report.rater_tables(ranking)]:
        print_table(table)
    for text in (report.method(ranking), report.headline(ranking)):
        console.out.print(console.shown(text), soft_wrap=True)
