"""What every view of a check shows in the same words and the same order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from climcheck.formats.citation import SourceLine, cite, work_of
from climcheck.records import Check, Evidence
from climcheck.reports.tables import words

MOST_CONFIDENCE = 0.99


@dataclass(frozen=True)
class Exhibit:
    """A piece of evidence under the number by which the explanation knows it."""

    number: int
    evidence: Evidence
    source: SourceLine
    is_plotted: bool


def exhibits(evidence: Sequence[Evidence], order: Iterable[int] | None = None) -> list[Exhibit]:
    """A work is named once, and a quantity is plotted once. `order` holds indexes."""
    named: dict[object, int] = {}
    plotted: set[str] = set()
    found = []
    for index in range(len(evidence)) if order is None else order:
        each, number = evidence[index], index + 1
        first = named.setdefault(work_of(each), number)
        # The same series is drawn again where another part of the claim marks something else.
        shows = each.measurement and repr((each.measurement.title, _marked(each)))
        is_plotted = bool(shows) and shows not in plotted
        plotted.add(shows or "")
        found.append(
            Exhibit(number, each, cite(each, None if first == number else first), is_plotted)
        )
    return found


def evidence_by_heading(check: Check) -> dict[str, list[Exhibit]]:
    """What decides the claim comes first. What decides nothing is set apart."""

    def heading(evidence: Evidence) -> str:
        if not check.credibility:
            return "What comes nearest"
        return "Background" if evidence.stance == "context" else "Evidence"

    order = sorted(
        range(len(check.evidence)), key=lambda at: heading(check.evidence[at]) == "Background"
    )
    groups: dict[str, list[Exhibit]] = {}
    for each in exhibits(check.evidence, order):
        groups.setdefault(heading(each.evidence), []).append(each)
    return groups


def confidence(value: float) -> str:
    return f"{min(value, MOST_CONFIDENCE):.0%}"


def qualifiers(check: Check, editor_leads: bool = False) -> list[str]:
    """The few words that go with the verdict in a list: the automated one, or else the editor's."""
    found = ["unsourced"] * _is_unsourced(check) + [f"as of {check.as_of}"] * bool(check.as_of)
    if check.editor and editor_leads:
        automated = words(check.verdict or "failed")
        return [f"editor’s verdict, by {signature(check)}", f"automated: {automated}", *found]
    if check.editor:
        found.append(f"editor’s verdict: {words(check.editor.verdict)}, by {signature(check)}")
    return found


def signature(check: Check) -> str:
    """Who ruled and when, and for which date if not for this check's."""
    if (editor := check.editor) is None:
        return ""
    dated = f" (for the claim as of {editor.as_of or 'that day'})" * (editor.as_of != check.as_of)
    return f"{editor.name or 'an editor'} on {editor.decided_at.date()}{dated}"


def provisos(check: Check) -> list[str]:
    """The qualifiers as sentences."""
    whose = "the automated" if check.editor else "this"
    unsourced = f"Unsourced: {whose} verdict rests on a chat model's knowledge, not on evidence."
    dated = [f"Judged as of {check.as_of}."] * bool(check.as_of)
    return [unsourced] * _is_unsourced(check) + dated


def missing_series(check: Check) -> list[str]:
    """How to get a series that the claim is about, unless the summary says so already."""
    answers = (each for held in check.rounds[-1:] for each in held.assessments)
    unmeasured = (f for each in answers for f in each.findings if f.basis == "measurement")
    return [f.note for f in unmeasured if not f.evidence and f.note not in check.summary][:1]


def _is_unsourced(check: Check) -> bool:
    return not check.sourced and check.verdict is not None


def _marked(evidence: Evidence) -> list[str]:
    return [mark.label for mark in evidence.measurement.marks] if evidence.measurement else []
