"""Evidence in the terminal."""

from collections.abc import Sequence

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from climcheck.cli.console import out, shown
from climcheck.formats.citation import wording
from climcheck.records import Evidence
from climcheck.reports.checks import Exhibit, exhibits

_STANCES = {
    "supports": ("Supports: ", "bold green"),
    "refutes": ("Refutes: ", "bold red"),
    "context": ("", ""),
}


def print_evidence(evidence: Sequence[Evidence], indent: int = 0) -> None:
    for each in exhibits(evidence):
        print_exhibit(each, indent)


def print_exhibit(exhibit: Exhibit, indent: int = 0) -> None:
    evidence = exhibit.evidence
    body = Text.assemble(_STANCES[evidence.stance], shown(wording(evidence)))
    corpus = f" Corpus: {evidence.corpus}." * (evidence.kind == "quotation")
    body.append(shown(f"\n{exhibit.source}{corpus}"), "dim")
    row = Table.grid(padding=(0, 1))
    row.add_column(no_wrap=True)
    row.add_column(overflow="fold")
    row.add_row(f"[{exhibit.number}]", body)
    out.print(Padding(row, (0, 0, 0, indent), expand=False))
    if address := exhibit.source.address:  # Never wrapped, so that it can be clicked or copied.
        out.print(f"{' ' * (indent + 4)}{shown(address)}", style="dim", soft_wrap=True)
    if evidence.measurement and exhibit.is_plotted and not indent:  # Lists stay short.
        from climcheck.cli.plot import print_plot

        print_plot(evidence.measurement, indent=4)


def print_primer_note(evidence: Sequence[Evidence]) -> None:
    if not evidence or any(each.kind != "summary" for each in evidence):
        return
    note = "\nA model wrote these summaries. Quote the sources themselves."
    if any("IPCC" in f"{each.authors} {each.title}" for each in evidence):
        note += "\nTo add the IPCC's own words: climcheck corpus fetch ipcc"
    out.print(note, style="dim")
