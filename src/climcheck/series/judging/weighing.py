"""Puts together what each dataset makes of a claim."""

from collections.abc import Sequence
from dataclasses import dataclass

from climcheck.records import Evidence, Stance
from climcheck.series import wording
from climcheck.series.judging.findings import FALSE, KINDNESS, NEARLY, TRUE, UNCLEAR, SeriesFinding
from climcheck.series.tracks import evidence_of
from climcheck.verdicts import Verdict

_REMARKS = {
    TRUE: "The measurements bear this out",
    NEARLY: "The measurements mostly bear this out",
    FALSE: "The measurements contradict this",
    UNCLEAR: "The measurements are too close to call",
}
_SIDES = {"supports": "It holds in", "refutes": "It fails in", "context": "It is unsettled in"}


@dataclass(frozen=True, slots=True)
class Measured:
    """`summary` says what is right or wrong in the claim. The deciding evidence comes first.

    Where the series is not stored, there is no evidence, and `hint` says how to get it.
    """

    verdict: Verdict
    summary: str
    evidence: tuple[Evidence, ...] = ()
    hint: str | None = None


def stance_of(verdict: Verdict) -> Stance:
    if verdict in (TRUE, NEARLY):
        return "supports"
    return "refutes" if verdict in (FALSE, Verdict.MISLEADING) else "context"


def weighed(findings: Sequence[SeriesFinding]) -> Measured:
    """Where datasets take opposite sides, or most cannot tell, none is picked."""
    verdicts = [finding.verdict for finding in findings]
    decided = [verdict for verdict in verdicts if verdict is not UNCLEAR]
    is_split = {"supports", "refutes"} <= set(map(stance_of, verdicts))
    if is_split or 0 < len(decided) < len(verdicts) / 2:
        return Measured(UNCLEAR, _disagreement(findings), _evidence(findings))
    verdict = max(KINDNESS, key=decided.count) if decided else UNCLEAR
    main = findings[verdicts.index(verdict)]
    summary = f"{main.remark or _REMARKS[verdict]}: {main.fact}, according to {main.track.label}."
    if decided and UNCLEAR in verdicts:
        verdict = NEARLY if verdict is TRUE else verdict
        summary += f" It is unsettled in {findings[verdicts.index(UNCLEAR)].track.label}."
    ordered = [main, *(finding for finding in findings if finding is not main)]
    return Measured(verdict, wording.capital(summary), _evidence(ordered))


def _disagreement(findings: Sequence[SeriesFinding]) -> str:
    summary = "The datasets disagree about this."
    for side, lead in _SIDES.items():
        if labels := [each.track.label for each in findings if stance_of(each.verdict) == side]:
            summary += f" {lead} {wording.listed(labels)}."
    return summary


def _evidence(findings: Sequence[SeriesFinding]) -> tuple[Evidence, ...]:
    """The first one's plot has the other datasets in it too."""
    evidence = []
    for each in findings:
        beside = each.others or [other.track for other in findings[1:] if each is findings[0]]
        record = evidence_of(each.track, each.fact, each.used, each.method, each.marks, beside)
        evidence.append(record.model_copy(update={"stance": stance_of(each.verdict)}))
    return tuple(evidence)
