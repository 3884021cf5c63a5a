"""The audit's report. The web app includes `audit_body.html`, with the values of `audit_view`."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from climcheck.auditing.audit import STATUSES, Audit, Rate
from climcheck.reports.pages import render
from climcheck.reports.tables import Table, counted, words

MEANINGS = {
    "supported": "A cited source says so.",
    "contradicted": "A cited source seems to say otherwise.",
    "not_in_source": "We read what it cites, and did not find this there.",
    "source_unread": "We could not read all that it cites.",
    "uncited": "It cites nothing.",
}
TONES = {
    **dict.fromkeys(("valid", "paywalled", "supported"), "good"),
    **dict.fromkeys(("miscited", "dead", "not_in_source"), "doubt"),
    **dict.fromkeys(("retracted", "not_found", "contradicted"), "bad"),
    **dict.fromkeys(("unverifiable", "source_unread"), "unknown"),
    "uncited": "plain",
}


def audit_page(audit: Audit) -> str:
    """One HTML file that loads nothing, not even the answer's images."""
    return render("audit.html", **audit_view(audit))


def audit_view(audit: Audit) -> dict[str, Any]:
    grouped = groupby(audit.sentences, lambda sentence: sentence.paragraph)
    return {
        "audit": audit,
        "headline": headline(audit),
        "statuses": status_table(audit),
        "paragraphs": [list(sentences) for _, sentences in grouped],
        "places": {each.id: number for number, each in enumerate(audit.references, 1)},
        "meanings": MEANINGS,
        "tones": TONES,
    }


def headline(audit: Audit) -> list[str]:
    counts = audit.counts
    lines = [_tally(counts.references, "reference") + _invented(audit.invented_rate)]
    if audit.images:
        lines.append(_tally(counts.images, "image") + _invented(audit.invented_image_rate))
    return [*lines, _tally(counts.sentences, "sentence")]


def status_table(audit: Audit) -> Table:
    counts = audit.counts
    return Table(
        "References and images by status",
        ("Status", "References", "Images"),
        [(words(s), str(counts.references[s]), str(counts.images[s])) for s in STATUSES],
        "The share that may be invented runs from those not found, up to those plus the "
        "unverifiable ones. Unverifiable means that we could not check, and is no fault.",
    )


def _tally(counts: Mapping[Any, int], noun: str) -> str:
    if not (total := sum(counts.values())):
        return f"No {noun}s."
    parts = ", ".join(f"{count:,} {words(name)}" for name, count in counts.items() if count)
    return f"{counted(total, noun)}: {parts}."


def _invented(rate: Rate | None) -> str:
    if rate is None or not rate.high:
        return ""
    span = f"{rate.low:.0%}" + (f" to {rate.high:.0%}" if rate.high > rate.low else "")
    return f" {span} may be invented."
