"""`climcheck audit`."""

import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.padding import Padding
from rich.text import Text

from climcheck.chat.errors import whole_run
from climcheck.cli import console
from climcheck.cli.console import out, shown
from climcheck.cli.evidence import print_evidence
from climcheck.cli.options import AsJson, AsOf, BaseUrl, Model, open_desk
from climcheck.cli.outputs import Outputs, check_outputs, save_outputs
from climcheck.cli.verdicts import qualified
from climcheck.desk.audit import open_auditor
from climcheck.errors import ClimcheckError, InputError
from climcheck.formats.citation import cite, wording
from climcheck.formats.files import File, NamedBytes
from climcheck.reports.tables import counted, words

if TYPE_CHECKING:
    from climcheck.auditing.audit import Audit, Cited, Sentence

app = typer.Typer()

MAX_PIPED_BYTES = 100_000_000
_COLOURS = {"good": "green", "doubt": "yellow", "bad": "red", "unknown": "cyan", "plain": "dim"}


@app.command()
def audit(
    file: Annotated[
        Path | None,
        typer.Argument(
            help="Markdown, HTML, text, DOCX, PDF, a chat API's JSON, BibTeX, RIS or CSL-JSON. "
            "With - or nothing, standard input."
        ),
    ] = None,
    as_json: AsJson = False,
    outputs: Outputs = None,
    offline: Annotated[
        bool, typer.Option("--offline", help="Ask nobody, and use only the library.")
    ] = False,
    no_registries: Annotated[
        bool, typer.Option("--no-registries", help="Ask only the cited sites.")
    ] = False,
    allow_private: Annotated[
        bool, typer.Option("--allow-private", help="Follow links to private addresses too.")
    ] = False,
    check: Annotated[
        bool, typer.Option("--check", help="Give a verdict on each factual sentence, cited or not.")
    ] = False,
    fail_on: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAMES",
            help="Exit with status 1 if any of these is found, such as not_found,not_credible.",
        ),
    ] = None,
    as_of: AsOf = None,
    model: Model = None,
    base_url: BaseUrl = None,
) -> None:
    """Check an answer's references and images, and whether they say what it claims."""
    from climcheck.auditing.gate import TRUTH_FAULTS, fault_names, faults_in
    from climcheck.reports.audit import audit_page

    faults = fault_names(fail_on or ())
    check = check or any(name in TRUTH_FAULTS for name in faults)
    if (model or base_url) and not check:
        raise InputError("A chat model is used only for --check. Add it, or leave the model out.")
    check_outputs(outputs, file)
    auditor = open_auditor(
        open_desk(model=model, base_url=base_url),
        offline=offline,
        registries=not no_registries,
        allow_private=allow_private,
        check=check,
    )
    with closing(auditor), whole_run():
        result = auditor.audit_file(_as_file(file), console.progress, as_of)
    save_outputs(outputs, result, lambda: audit_page(result))
    if as_json:
        console.print_json(result)
    else:
        _show(result)
    if errors := [s.check.error for s in result.sentences if s.check and s.check.error]:
        failed = counted(len(errors), "sentence")
        raise ClimcheckError(f"{failed} could not be checked. The first: {errors[0]}")
    if faults and result.warnings:
        raise ClimcheckError(f"Not all of it was audited. {result.warnings[0]}")
    if found := faults_in(result, faults):
        listed = ", ".join(f"{count:,} {name}" for name, count in found.items())
        raise ClimcheckError(f"The answer fails the audit: {listed}.")


def _as_file(file: Path | None) -> File:
    """A pipe can be read only once, so what it holds is kept."""
    is_piped = file is None or str(file) == "-"
    if file and not (is_piped or file.is_fifo()):
        return file
    if file is None and sys.stdin.isatty():
        raise InputError("Give the file of an answer to audit, or pipe its text in.")
    with sys.stdin.buffer if is_piped else Path(str(file)).open("rb") as stream:
        data = stream.read(MAX_PIPED_BYTES + 1)
    if len(data) > MAX_PIPED_BYTES:
        raise InputError(f"The input is larger than {MAX_PIPED_BYTES:,} bytes.")
    return NamedBytes(data, "The input", "")


def _show(result: "Audit") -> None:
    """The counts come last, so that they are left on the screen."""
    from climcheck.reports.audit import headline

    if sentences := [each for each in result.sentences if each.references or each.check]:
        out.print("Sentences", style="bold underline")
        for sentence in sentences:
            _print_sentence(sentence)
    for title, items in (("References", result.references), ("Images", result.images)):
        if items:
            out.print(title, style="bold underline")
        for item in items:
            _print_cited(item)
    out.print(*map(shown, headline(result)), sep="\n", style="bold")


def _print_sentence(sentence: "Sentence") -> None:
    """Its truth leads, if that was checked. What its sources say then has a line of its own."""
    from climcheck.reports.audit import MEANINGS

    marks = "".join(f"[{name}]" for name in sentence.references)
    tag = _tag(sentence.final_truth or sentence.support)
    out.print(Text.assemble(tag, shown(f"{sentence.text} {marks}".strip())))
    if sentence.truth:
        _print_detail(f"Support: {words(sentence.support)}. {MEANINGS[sentence.support]}")
    for each in sentence.evidence:
        _print_detail(f"[{each.reference}] {wording(each)} {cite(each)}")
    if check := sentence.check:
        verdict = words(check.final_verdict or "failed")
        if check.claim != sentence.text:
            _print_detail(f"Checked as: {check.claim}")
        why = check.error or check.summary
        if check.editor:
            why = f"{check.editor.note} The automated explanation: {why}"
        _print_detail(f"Verdict: {verdict}{qualified(check, editor_leads=True)}. {why}")
        print_evidence(check.evidence[:1] if check.credibility else (), indent=4)
    out.print()


def _print_cited(item: "Cited") -> None:
    out.print(Text.assemble(shown(f"[{item.id}] "), _tag(item.status), shown(item.text)))
    _print_detail(item.reason)
    for name, value in (
        ("", item.url if item.url and item.url not in item.text else None),
        ("Correction: ", item.correction),
        ("Copy: ", item.archived_url),
    ):
        if value:  # Never wrapped, so that an address can be clicked or copied.
            out.print(shown(f"    {name}{' '.join(value.split())}"), style="dim", soft_wrap=True)
    out.print()


def _print_detail(text: str) -> None:
    out.print(Padding(Text(shown(" ".join(text.split())), "dim"), (0, 0, 0, 4), expand=False))


def _tag(name: str) -> tuple[str, str]:
    from climcheck.reports.audit import TONES

    return f"{name.replace('_', ' ')}: ", f"bold {_COLOURS[TONES[name]]}"
