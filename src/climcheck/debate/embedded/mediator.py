"""A mediator that pools the advocates' findings by their standing, and knows nothing else."""

from collections.abc import Sequence

from climcheck.claims.reader import Claim
from climcheck.debate.explaining import explain
from climcheck.debate.roles import Decision
from climcheck.debate.weighing import weigh
from climcheck.grounding.heads import log_odds, logistic
from climcheck.grounding.witness import DECIDES
from climcheck.records import Assessment, Finding, FollowUp, Round
from climcheck.verdicts import Verdict

LITERATURE_DISCOUNT = 1.0  # In log odds.
EVIDENCE_PUT = 2


class EmbeddedMediator:
    def __init__(self, threshold: float, neutral: bool) -> None:
        self._threshold = threshold
        self._neutral = neutral

    def question(self, claim: Claim, rounds: Sequence[Round]) -> list[FollowUp]:
        """Put to each side the other's best evidence, unless it has answered that already."""
        speakers = [each for each in rounds[-1].assessments if _side(each)]
        answered = {
            (follow_up.advocate, evidence)
            for held in rounds
            for follow_up in held.follow_ups
            for evidence in follow_up.evidence
        }
        follow_ups = []
        for speaker in speakers:
            opponents = [each for each in speakers if _side(each) != _side(speaker)]
            put = [evidence for each in opponents for evidence in each.evidence[:EVIDENCE_PUT]]
            if unanswered := [each for each in put if (speaker.advocate, each) not in answered]:
                names = " and ".join(each.advocate for each in opponents)
                question = (
                    f"The evidence of {names} points the other way. "
                    "Search your sources for it: does your verdict stand?"
                )
                follow_ups.append(
                    FollowUp(advocate=speaker.advocate, question=question, evidence=unanswered)
                )
        return follow_ups

    def decide(self, claim: Claim, rounds: Sequence[Round]) -> Decision:
        panel = rounds[-1].assessments
        heard = [each for each in panel if self._neutral or each.standing != "contrarian"]
        if not any(each.findings for each in heard) and len(heard) < len(panel):
            summary = "Only contrarian sources speak to this, and they cannot settle a claim."
            return Decision(Verdict.NOT_ENOUGH_INFORMATION, summary)
        outcome = weigh(claim, self._pooled(heard), self._threshold)
        summary, evidence = explain(claim, outcome)
        side = outcome.verdict.at_level(4)
        if side is None:
            return Decision(outcome.verdict, summary, evidence=evidence)
        sides = {_side(each) for each in panel} - {None}
        return Decision(
            outcome.verdict,
            summary,
            outcome.confidence,
            "consensus" if sides == {side} else "best_supported",
            evidence,
        )

    def _pooled(self, panel: Sequence[Assessment]) -> list[Finding]:
        """Single studies count for less, and not at all where an assessment has decided."""
        studies = [each for each in panel if each.standing == "literature" and not self._neutral]
        findings = [found for each in panel if each not in studies for found in each.findings]
        assessed = {
            found.statement: found.stance for found in findings if found.stance != "context"
        }
        for found in (found for each in studies for found in each.findings):
            strength = logistic(log_odds(found.strength) - LITERATURE_DISCOUNT)
            counts = (
                strength >= DECIDES and assessed.get(found.statement, found.stance) == found.stance
            )
            stance = found.stance if counts else "context"
            findings.append(found.model_copy(update={"strength": strength, "stance": stance}))
        return findings


def _side(assessment: Assessment) -> str | None:
    return assessment.verdict and assessment.verdict.at_level(4)
