"""The audit's report. The web app includes `audit_body.html`, with the values of `audit_view`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from climcheck.auditing.audit import STATUSES, Audit, Cited
from climcheck.reports.pages import render
from climcheck.reports.tables import ReportTable, counted, words

REASONS_SHOWN = 3
MEANINGS = {
    "supported": "A cited source says so.",
    "contradicted": "A cited source seems to say otherwise.",
    "not_in_source": "We read what it cites, and did not find this there.",
    "source_unread": "We could not read all that it cites.",
    "uncited": "It cites nothing.",
}
TONES = {
    **dict.fromkeys(("valid", "paywalled", "supported", "credible"), "good"),
    **dict.fromkeys(("miscited", "dead", "not_in_source", "neutral"), "doubt"),
    **dict.fromkeys(("retracted", "not_found", "contradicted", "not_credible"), "bad"),
    **dict.fromkeys(("unverifiable", "source_unread", "unsettled", "failed"), "unknown"),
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
    """What was found, and then what could not be checked and why."""
    counts = audit.counts
    cited = {name: count for name, count in counts.sentences.items() if name != "uncited"}
    truths = Counter(each.final_truth for each in audit.sentences if each.check)
    ruled = sum(bool(each.check and each.check.editor) for each in audit.sentences)
    lines = [
        _found(truths, "checked sentence", "Truth of "),
        _found(cited, "cited sentence", "Support for "),
        _found(counts.references, "reference"),
        _found(counts.images, "image"),
        _unverified(audit.references, "reference"),
        _unverified(audit.images, "image"),
    ]
    for count, noun, gap in (
        (ruled, "sentence", "The verdict on {} is an editor’s."),
        (cited["source_unread"], "cited sentence", "Sources could not be read for {}."),
        (truths["unsettled"], "checked sentence", "Our own sources do not settle {}."),
        (truths["failed"], "sentence", "The check failed on {}."),
        (counts.sentences["uncited"], "sentence", "Nothing is cited for {}."),
    ):
        lines.append(gap.format(counted(count, noun)) if count else "")
    if audit.sentences and not (audit.checked or truths):
        lines.append("Whether the sentences are true was not checked.")
    return [*filter(None, lines), *audit.warnings] or ["There is nothing to audit."]


def status_table(audit: Audit) -> ReportTable:
    counts = audit.counts
    return ReportTable(
        "References and images by status",
        ("Status", "References", "Images"),
        [(words(s), str(counts.references[s]), str(counts.images[s])) for s in STATUSES],
        "Unverifiable means that we could not check, and is no fault.",
    )


def _found(counts: Mapping[Any, int], noun: str, lead: str = "") -> str:
    """The worst first."""
    names = (name for tone in ("bad", "doubt", "good") for name in counts if TONES[name] == tone)
    parts = ", ".join(f"{counts[name]:,} {words(name)}" for name in names if counts[name])
    return parts and f"{lead}{counted(sum(counts.values()), noun)}: {parts}."


def _unverified(cited: Sequence[Cited], noun: str) -> str:
    reasons = Counter(each.reason for each in cited if each.status == "unverifiable")
    if not reasons:
        return ""
    commonest = reasons.most_common(REASONS_SHOWN)
    why = " ".join(f"{reason.rstrip('.')} ({count:,})." for reason, count in commonest)
    return f"{counted(reasons.total(), noun)} could not be checked. {why}"
