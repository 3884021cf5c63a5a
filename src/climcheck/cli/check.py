"""`climcheck check`."""

from collections.abc import Sequence
from typing import Annotated

import typer
from rich.padding import Padding
from rich.text import Text

from climcheck.chat.errors import whole_run
from climcheck.cli import console
from climcheck.cli.console import counted, out, shown
from climcheck.cli.evidence import print_evidence, print_primer_note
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
)
from climcheck.records import Call, Check, Round
from climcheck.verdicts import Verdict

_COLOURS = {"high": "green", "neutral": "yellow", "low": "red", None: "default"}


def check(
    claim: Annotated[str, typer.Argument(help="A statement about climate, in quotes.")],
    as_json: AsJson = False,
    corpora: Corpora = None,
    neutral: Neutral = False,
    threshold: Threshold = None,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Show the debate.")] = False,
    model: Model = None,
    base_url: BaseUrl = None,
    advocates: Advocates = None,
    escalate: Escalate = None,
    max_calls: MaxCalls = None,
) -> None:
    """Give a verdict on a claim, with its evidence."""
    from climcheck.debate.checker import Checker, valid_claim
    from climcheck.settings import load_settings

    claim = valid_claim(claim)
    settings = load_settings(
        threshold=threshold,
        model=model,
        base_url=base_url,
        advocates=advocates,
        escalate=escalate,
        max_calls=max_calls,
    )
    checker = Checker(settings, corpora or (), neutral, console.progress)
    with whole_run(), console.progress("Debating", None):
        result = checker.check(claim)
    if as_json:
        console.print_json(result)
        return
    print_check(result)
    if verbose:
        for number, held in enumerate(result.rounds, 1):
            _print_round(number, held)


def print_check(result: Check) -> None:
    out.print(Text.assemble(("Claim: ", "bold"), shown(result.claim)))
    out.print(Text.assemble(("Verdict: ", "bold"), _verdict(result.verdict, result.confidence)))
    out.print(f"\n{shown(result.summary)}")
    if result.evidence:
        out.print(f"\n{'Evidence' if result.credibility else 'Nearest passages'}", style="bold")
        print_evidence(result.evidence)
        print_primer_note(result.evidence)
    if result.calls:
        out.print(f"\n{shown(_account(result.calls))}", style="dim")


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
    text = Text.assemble((verdict.replace("_", " "), f"bold {_COLOURS[verdict.at_level(3)]}"))
    if verdict.credibility:
        text.append(f" ({verdict.credibility.replace('_', ' ')} credibility)")
        if confidence is not None:
            text.append(f", confidence {min(confidence, 0.99):.0%}")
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
