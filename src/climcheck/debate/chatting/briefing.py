"""What every role is told of the claim, and of the advocates that are no chat model."""

from datetime import date

from climcheck.claims.clauses import ClauseRole
from climcheck.claims.reader import Claim, Part
from climcheck.records import Assessment, Evidence


def about(claim: Claim) -> dict[str, object]:
    """A claim with its date and, unless it is one plain statement, its parts."""
    told: dict[str, object] = {"claim": claim.text, "date": str(claim.as_of or date.today())}
    if claim.parts[1:] or any(part.denied for part in claim.parts):
        told["parts"] = [{_verb(part): part.in_full} for part in claim.parts]
    return told


def evidence_of(assessment: Assessment) -> list[Evidence]:
    """Its own evidence, in its own order, and then any more that its findings hold."""
    listed = {each.text for each in assessment.evidence}
    more = {e.text: e for found in assessment.findings for e in found.evidence}
    return [*assessment.evidence, *(each for text, each in more.items() if text not in listed)]


def _verb(part: Part) -> str:
    if part.denied:
        return "denies"
    return "concludes" if part.role is ClauseRole.CONCLUSION else "asserts"
