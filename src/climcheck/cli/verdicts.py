"""A check in the terminal."""

from collections.abc import Sequence

from rich.padding import Padding
from rich.text import Text

from climcheck.cli.console import out, shown
from climcheck.cli.evidence import print_evidence, print_exhibit, print_primer_note
from climcheck.records import Call, Check, EditorVerdict, FactCheck, Round
from climcheck.reports import checks
from climcheck.reports.tables import counted
from climcheck.verdicts import Verdict

OUTLINE_CHARACTERS = 300
COLOURS = {"high": "green", "neutral": "yellow", "low": "red", None: "default"}


def print_check(result: Check, verbose: bool = False) -> None:
    out.print(Text.assemble(("Claim: ", "bold"), shown(result.claim)))
    out.print(Text.assemble(("Verdict: ", "bold"), _verdict(result.verdict, result.confidence)))
    for proviso in checks.provisos(result):
        out.print(proviso, style="yellow")
    if result.editor:
        _print_editor(result.editor, checks.signature(result))
    out.print(f"\n{shown(result.summary)}")
    for heading, exhibits in checks.evidence_by_heading(result).items():
        out.print(f"\n{heading}", style="bold")
        for exhibit in exhibits:
            print_exhibit(exhibit)
    print_primer_note(result.evidence)
    for hint in checks.missing_series(result):
        out.print(shown(hint), style="dim", soft_wrap=True)
    if result.earlier:
        _print_earlier("Earlier fact-checks", result.earlier)
    if result.related:
        _print_earlier("Fact-checks of related claims", result.related)
    if result.calls:
        out.print(f"\n{shown(_account(result.calls))}", style="dim")
    for number, held in enumerate(result.rounds if verbose else (), 1):
        _print_round(number, held)
    if result.key and result.checked_at:
        out.print(
            f"\nIn the history as {result.key}, from {result.checked_at.date()}.", style="dim"
        )


def print_outline(result: Check, label: str) -> None:
    """A check as one entry of a list."""
    claim = shown(" ".join(result.claim.split()))
    if len(claim) > OUTLINE_CHARACTERS:
        claim = f"{claim[:OUTLINE_CHARACTERS]}…"
    ruling = _verdict(result.final_verdict, None if result.editor else result.confidence)
    ruling.append(qualified(result, editor_leads=True))
    if result.earlier:
        ruling.append(f"; {counted(len(result.earlier), 'earlier fact-check')}")
    if result.error:
        ruling.append(f": {shown(result.error)}")
    out.print(Text.assemble((f"{label}  ", "dim"), claim, "\n  ", ruling), soft_wrap=True)


def qualified(result: Check, editor_leads: bool = False) -> str:
    """What follows the name of a verdict in a list."""
    return shown("".join(f", {each}" for each in checks.qualifiers(result, editor_leads)))


def _print_editor(editor: EditorVerdict, signature: str) -> None:
    by = shown(f", set by {signature}")
    out.print(Text.assemble(("Editor's verdict: ", "bold"), _verdict(editor.verdict, None), by))
    if editor.note:
        out.print(Text.assemble(("Editor's note: ", "bold"), shown(editor.note)))


def _print_earlier(heading: str, fact_checks: Sequence[FactCheck]) -> None:
    from climcheck.reports.publishing import describe_fact_check

    out.print(f"\n{heading}, which had no part in this verdict", style="bold")
    for each in fact_checks:
        out.print(f"- {shown(describe_fact_check(each))}")
        if each.url:
            out.print(f"  {shown(each.url)}", style="dim", soft_wrap=True)


def _account(calls: Sequence[Call]) -> str:
    models = ", ".join(dict.fromkeys(call.model for call in calls))
    counts = [count for call in calls for count in (call.input_tokens, call.output_tokens)]
    tokens = "tokens unknown" if None in counts else counted(sum(filter(None, counts)), "token")
    return (
        f"Written by {models} ({counted(len(calls), 'answer')}, {tokens}). "
        "A chat model's verdict has no calibrated confidence."
    )


def _verdict(verdict: Verdict | None, confidence: float | None) -> Text:
    if verdict is None:
        return Text("failed", "bold")
    text = Text.assemble((verdict.replace("_", " "), f"bold {COLOURS[verdict.at_level(3)]}"))
    if verdict.credibility:
        text.append(f" ({verdict.credibility.replace('_', ' ')} credibility)")
        if confidence is not None:
            text.append(f", confidence {checks.confidence(confidence)}")
    return text


def _print_round(number: int, held: Round) -> None:
    out.print(f"\nRound {number}", style="bold underline")
    for each in held.assessments:
        name = f"\n{each.advocate}{f' ({each.standing})' if each.standing else ''}: "
        out.print(Text.assemble((shown(name), "bold"), _verdict(each.verdict, each.confidence)))
        for paragraph in filter(None, (each.rationale, each.error and f"Error: {each.error}")):
            out.print(Padding(shown(paragraph), (0, 0, 0, 2), expand=False))
        print_evidence(each.evidence, indent=2)
    for follow_up in held.follow_ups:
        asked = shown(f"\nMediator to {follow_up.advocate}: ")
        out.print(Text.assemble((asked, "bold"), shown(follow_up.question)))
