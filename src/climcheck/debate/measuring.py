"""An advocate that tests a claim on the measured series."""

from collections.abc import Sequence
from datetime import date

from climcheck.claims.reader import Claim
from climcheck.debate.weighing import SUREST, assessment_of
from climcheck.records import Assessment, Finding, FollowUp, Stance, Standing
from climcheck.series.measuring import measure
from climcheck.series.store import SeriesStore

_STANCES: dict[str | None, Stance] = {"credible": "supports", "not_credible": "refutes"}


class SeriesAdvocate:
    """Made for one claim. It takes a seat in the debate only if it has `findings`."""

    name = "measured series"  # No corpus can have this name.
    standing: Standing | None = "assessment"

    def __init__(self, claim: Claim, store: SeriesStore) -> None:
        as_of = claim.as_of or date.today()
        statements = [] if claim.set_aside else [target.in_full for target in claim.targets]
        self.findings = [
            Finding(
                statement=statement,
                stance=_STANCES.get(found.verdict.at_level(4), "context"),
                strength=SUREST if found.verdict.credibility else 0.0,
                basis="measurement",
                verdict=found.verdict if found.verdict.credibility else None,
                note=found.hint or found.summary,
                evidence=found.evidence,
            )
            for statement in statements
            if (found := measure(statement, store, as_of, claim.statement))
        ]

    def assess(self, claim: Claim) -> Assessment:
        return assessment_of(self, claim, self.findings)

    def reassess(
        self, claim: Claim, follow_up: FollowUp, panel: Sequence[Assessment]
    ) -> Assessment:
        """No text changes what the numbers are."""
        return self.assess(claim)
