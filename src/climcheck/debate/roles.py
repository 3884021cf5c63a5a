"""What the debate needs from an advocate and from a mediator, whichever engine plays them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from climcheck.claims.reader import Claim
from climcheck.records import Assessment, Evidence, FollowUp, Round, Standing, Statement
from climcheck.verdicts import Verdict


@dataclass(frozen=True)
class Decision:
    verdict: Verdict
    summary: str
    confidence: float | None = None
    resolution: Literal["consensus", "best_supported"] | None = None
    evidence: tuple[Evidence, ...] = ()
    statements: tuple[Statement, ...] = ()


class Advocate(Protocol):
    name: str
    standing: Standing | None

    def assess(self, claim: Claim) -> Assessment: ...

    def reassess(
        self, claim: Claim, follow_up: FollowUp, panel: Sequence[Assessment]
    ) -> Assessment:
        """Answer the mediator, having seen everyone's latest assessment."""


class Mediator(Protocol):
    def question(self, claim: Claim, rounds: Sequence[Round]) -> Sequence[FollowUp]:
        """Follow-ups for some of the advocates, or none to close the debate."""

    def decide(self, claim: Claim, rounds: Sequence[Round]) -> Decision: ...
