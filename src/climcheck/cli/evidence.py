"""Evidence in the terminal."""

from collections.abc import Sequence

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from climcheck.cli.console import out, shown
from climcheck.records import Evidence

_STANCES = {
    "supports": ("Supports: ", "bold green"),
    "refutes": ("Refutes: ", "bold red"),
    "context": ("", ""),
}


def print_evidence(evidence: Sequence[Evidence], indent: int = 0) -> None:
    for number, each in enumerate(evidence, 1):
        words = shown(" ".join(each.text.split()))
        body = Text.assemble(_STANCES[each.stance], words if each.written else f"“{words}”")
        body.append(f"\n{shown(citation(each))}", "dim")
        row = Table.grid(padding=(0, 1))
        row.add_column(no_wrap=True)
        row.add_column(overflow="fold")
        row.add_row(f"[{number}]", body)
        out.print(Padding(row, (0, 0, 0, indent), expand=False))
        if each.url:  # Never wrapped, so that it can be clicked or copied.
            address = shown("".join(each.url.split()))
            out.print(f"{' ' * (indent + 4)}{address}", style="dim", soft_wrap=True)


def citation(evidence: Evidence) -> str:
    year = f"({evidence.year})" if evidence.year else "(undated)"
    page = f"p. {evidence.page}" if evidence.page else None
    place = [f"{evidence.title} {year}", evidence.section, page]
    source = " ".join(", ".join(filter(None, place)).split())
    terms = f" Source's terms: {evidence.source_confidence}." if evidence.source_confidence else ""
    if evidence.written:
        return f"Model-written summary ({evidence.written}) of {source}.{terms}"
    return f"Quotation from {source}. Corpus: {evidence.corpus}.{terms}"


def print_primer_note(evidence: Sequence[Evidence]) -> None:
    if evidence and all(each.kind == "summary" for each in evidence):
        out.print(
            "\nThese summaries are not the IPCC's words. For exact quotes, add the full reports:\n"
            "  climcheck corpus fetch ipcc",
            style="dim",
        )
