"""A mediator that pools what the advocates read, by the standing of their corpora."""

import re
from collections.abc import Sequence

from climcheck.debate.embedded.case import Case
from climcheck.debate.roles import Decision
from climcheck.records import Assessment, Evidence, FollowUp, Round, Standing
from climcheck.verdicts import Verdict

# In log odds. A contrarian corpus is heard and answered, but decides nothing.
DISCOUNTS: dict[Standing | None, float] = {"assessment": 0.0, "literature": 1.0}
EVIDENCE_PUT = 2
_IPCC_TITLE = re.compile(r"\bIPCC|Summary for Policymakers|^Climate Change 20\d\d")


class EmbeddedMediator:
    def __init__(self, case: Case, neutral: bool) -> None:
        self._case = case
        self._neutral = neutral

    def question(self, claim: str, rounds: Sequence[Round]) -> list[FollowUp]:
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
                question = (
                    f"The evidence of {_names(opponents)} points the other way. "
                    "Search your sources for it: does your verdict stand?"
                )
                follow_ups.append(
                    FollowUp(advocate=speaker.advocate, question=question, evidence=unanswered)
                )
        return follow_ups

    def decide(self, claim: str, rounds: Sequence[Round]) -> Decision:
        panel = rounds[-1].assessments
        discounts = {
            each.advocate: 0.0 if self._neutral else DISCOUNTS[each.standing]
            for each in panel
            if self._neutral or each.standing in DISCOUNTS
        }
        if not discounts:
            summary = "Only contrarian sources were consulted, and they cannot settle a claim."
            return Decision(Verdict.NOT_ENOUGH_INFORMATION, summary)
        judgement = self._case.judge(discounts)
        side = judgement.verdict.at_level(4)
        if side is None:
            return Decision(judgement.verdict, judgement.reason, evidence=judgement.evidence)
        agreeing = [each for each in panel if _side(each) == side]
        dissenting = [each for each in panel if _side(each) not in (side, None)]
        outcome = self._outcome(agreeing, dissenting)
        return Decision(
            verdict=judgement.verdict,
            summary=f"{judgement.reason} {_key_fact(judgement.evidence)} {outcome}",
            confidence=judgement.confidence,
            resolution="consensus" if agreeing and not dissenting else "best_supported",
            evidence=self._case.quoted_evidence(judgement),
        )

    def _outcome(self, agreeing: Sequence[Assessment], dissenting: Sequence[Assessment]) -> str:
        if dissenting:
            contrarian = all(each.standing == "contrarian" for each in dissenting)
            why = ", as contrarian sources carry no weight" * (contrarian and not self._neutral)
            dissent = f"No consensus: {_names(dissenting)} disagreed."
            return f"{dissent} This verdict is the best supported{why}."
        if not agreeing:
            return "No corpus settles it alone; this verdict is the best supported by all together."
        if len(agreeing) == 1:
            return f"Consensus: {_names(agreeing)} takes this view, and no corpus disagrees."
        cited = [evidence for each in agreeing for evidence in each.evidence]
        kinds = {each.kind for each in cited if _IPCC_TITLE.search(each.title or "")}
        one_witness = " (the primer and the reports it summarises count as one witness)"
        return f"Consensus: {_names(agreeing)} agree{one_witness * (len(kinds) > 1)}."


def _key_fact(evidence: Sequence[Evidence]) -> str:
    number, best = next(
        ((number, each) for number, each in enumerate(evidence, 1) if each.written),
        (1, evidence[0]),
    )
    if best.written:
        return f"Key finding, as a model-written summary of {best.written}: {best.text} [{number}]"
    return f"The deciding passage is from {best.title} [{number}]."


def _side(assessment: Assessment) -> str | None:
    return assessment.verdict and assessment.verdict.at_level(4)


def _names(assessments: Sequence[Assessment]) -> str:
    *others, last = (each.advocate for each in assessments)
    return f"{', '.join(others)} and {last}" if others else last
