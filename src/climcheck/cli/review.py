"""`climcheck review`."""

import sys
from bisect import bisect_right
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.padding import Padding
from rich.text import Text

from climcheck.chat.errors import whole_run
from climcheck.cli import console
from climcheck.cli.console import out, shown
from climcheck.cli.evidence import print_evidence, print_primer_note
from climcheck.cli.options import (
    Advocates,
    AsJson,
    AsOf,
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
from climcheck.cli.verdicts import COLOURS, qualified
from climcheck.desk.review import open_reviewer
from climcheck.errors import ClimcheckError, InputError
from climcheck.reports.tables import counted

if TYPE_CHECKING:
    from climcheck.reports.review import ListedClaim
    from climcheck.reviewing.articles import Article
    from climcheck.reviewing.review import Review

app = typer.Typer()


@app.command()
def review(
    source: Annotated[
        str | None,
        typer.Argument(
            metavar="FILE_OR_URL",
            help="HTML, PDF, DOCX, Markdown, text, SRT, VTT or a screenshot. "
            "With - or nothing, standard input.",
        ),
    ] = None,
    as_json: AsJson = False,
    as_of: AsOf = None,
    outputs: Outputs = None,
    corpora: Corpora = None,
    neutral: Neutral = False,
    threshold: Threshold = None,
    model: Model = None,
    base_url: BaseUrl = None,
    advocates: Advocates = None,
    escalate: Escalate = None,
    max_calls: MaxCalls = None,
) -> None:
    """Check every claim about climate in an article, transcript or screenshot."""
    from climcheck.reports.review import review_page

    desk = open_desk(
        threshold=threshold,
        model=model,
        base_url=base_url,
        advocates=advocates,
        escalate=escalate,
        max_calls=max_calls,
    )
    check_outputs(outputs, Path("/dev/stdin" if source in (None, "-") else str(source)))
    article = _read(source)
    with whole_run():
        result = open_reviewer(desk, corpora or (), neutral).review(
            article, console.progress, as_of
        )
    save_outputs(outputs, result, lambda: review_page(result))
    if as_json:
        console.print_json(result)
    else:
        _show(result, is_saved=bool(outputs))
    if failed := [claim for claim in result.claims if claim.verdict is None]:
        raise ClimcheckError(
            f"{len(failed):,} of {len(result.claims):,} claims could not be checked; run again to "
            f"retry them. Claim {failed[0].id}: {failed[0].error}"
        )


def _read(source: str | None) -> "Article":
    from climcheck.reviewing import inputs

    if source is not None and source != "-":
        return inputs.from_file_or_url(source, console.progress)
    if source is None and sys.stdin.isatty():
        raise InputError("Give a file or a web address to review, or pipe the text in.")
    return inputs.from_bytes(
        sys.stdin.buffer.read(inputs.MAX_BYTES + 1), "standard input", console.progress
    )


def _show(result: "Review", is_saved: bool) -> None:
    from climcheck.reports.review import date_note, headline, language_note, least_credible_first

    if result.ocr and result.ocr.of == "picture":
        _print_text_read(result.text, result.ocr.left_out)
    paragraphs = [block.start for block in result.blocks]
    sections = {
        False: "Its claims, least credible first",
        True: "Reported, not the author's claims",
    }
    for reported, title in sections.items():
        if entries := least_credible_first(result, reported):
            out.print(title, style="bold underline", end="\n\n")
            for entry in entries:
                _print_entry(entry, paragraphs)
    out.print(headline(result), style="bold")
    if result.ocr:
        out.print(result.ocr.note)
    if note := date_note(result):
        out.print(note + " To change that, add --as-of." * (result.as_of_from == "text"))
    if note := language_note(result):
        out.print(note)
    if result.skipped:
        passed_over = counted(len(result.skipped), "sentence")
        out.print(f"Not taken for claims, and so not checked: {passed_over}.")
    if not is_saved:
        out.print("For the whole text with its evidence, add --out review.html", style="dim")
    print_primer_note([each for claim in result.claims for each in claim.evidence])


def _print_text_read(text: str, left_out: Sequence[str]) -> None:
    out.print("The text that was read", style="bold underline", end="\n\n")
    out.print(Padding(Text(shown(text)), (0, 0, 1, 2), expand=False))
    if left_out:
        note = Text(shown(f"Left out: {' | '.join(left_out)}"), "dim")
        out.print(Padding(note, (0, 0, 1, 2), expand=False))
    out.print("To correct it, copy it to a file, and review that.", style="dim", end="\n\n")


def _print_entry(entry: "ListedClaim", paragraphs: Sequence[int]) -> None:
    from climcheck.reports.review import whereabouts

    claim = entry.claim
    verdict = claim.final_verdict
    colour = COLOURS[verdict.at_level(3) if verdict else None]
    heading = Text.assemble(((verdict or "failed").replace("_", " "), f"bold {colour}"))
    if verdict and verdict.credibility:
        heading.append(f" ({verdict.credibility.replace('_', ' ')} credibility)")
    heading.append(qualified(claim, editor_leads=True))
    places = (
        whereabouts(each) or f"paragraph {bisect_right(paragraphs, each.start)}"
        for each in (claim, *entry.repeats)
    )
    out.print(heading.append(shown(f"  {'; '.join(places)}"), "dim"))
    lines = [Text(shown(claim.claim))]
    if claim.is_reworded:
        lines.append(Text(shown(f"In the text: {' '.join(claim.original.split())}"), "dim"))
    if claim.editor and claim.editor.note:
        lines.append(Text(shown(f"Editor's note: {claim.editor.note}")))
    if not (claim.credibility and claim.evidence):
        lines.append(Text(shown(claim.error or claim.summary), "dim"))
    for line in lines:
        out.print(Padding(line, (0, 0, 0, 2), expand=False))
    if claim.credibility:
        print_evidence(claim.evidence[:1], indent=2)
    out.print()
