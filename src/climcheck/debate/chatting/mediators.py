"""A mediator played by a chat model, and the stand-in for a panel of one."""

import re
from collections.abc import Sequence
from typing import Literal

from climcheck.chat.speaker import Speaker
from climcheck.claims.reader import Claim
from climcheck.debate.chatting.citing import ShownPassage, cite
from climcheck.debate.chatting.replies import Opinion, ruling_among
from climcheck.debate.roles import Decision
from climcheck.encoders.encoders import Encoders
from climcheck.records import Assessment, FollowUp, Round, Statement
from climcheck.verdicts import Verdict

_ALIAS = re.compile(r"\badvocate[_ ](\d{1,3})\b", re.IGNORECASE)
_IPCC = re.compile(r"\bipcc\b|summary for policymakers", re.IGNORECASE)


class ChatMediator:
    """Made for one claim. One call both asks and rules, so closing a debate costs no more."""

    def __init__(self, speaker: Speaker, encoders: Encoders, neutral: bool) -> None:
        self._speaker = speaker
        self._encoders = encoders
        self._neutral = neutral
        self._asked: list[dict[str, str]] = []
        self._closing: Opinion | None = None

    def question(self, claim: Claim, rounds: Sequence[Round]) -> list[FollowUp]:
        panel = rounds[-1].assessments
        heard = {name: each for name, each in self._named(panel).items() if each.verdict}
        ruling = self._speaker.ask(ruling_among(list(heard)), self._brief(claim.text, rounds))
        self._closing = None if ruling.follow_ups else ruling
        self._asked += [each.model_dump() for each in ruling.follow_ups]
        follow_ups = []
        for name, asked in heard.items():
            questions = dict.fromkeys(q.question for q in ruling.follow_ups if q.advocate == name)
            if questions:
                others = (each for each in panel if each is not asked)
                follow_ups.append(
                    FollowUp(
                        advocate=asked.advocate,
                        question=self._unmasked(" ".join(questions), panel),
                        evidence=tuple(best for each in others for best in each.evidence[:1]),
                    )
                )
        return follow_ups

    def decide(self, claim: Claim, rounds: Sequence[Round]) -> Decision:
        panel = rounds[-1].assessments
        ruling = self._closing or self._speaker.ask(Opinion, self._brief(claim.text, rounds))
        sentences = [
            each.model_copy(update={"text": self._unmasked(each.text, panel)})
            for each in ruling.reasoning
        ]
        reasoning = cite(sentences, _sources(panel), self._encoders)
        notes = [f"(An answer from {each.advocate} failed.)" for each in panel if each.error]
        resolution: Literal["consensus", "best_supported"] | None = None
        if side := ruling.verdict.at_level(4):
            sides = {each.verdict.at_level(4) for each in panel if each.verdict} - {None}
            resolution = "consensus" if sides == {side} else "best_supported"
        return Decision(
            verdict=ruling.verdict,
            summary=_caution(ruling.verdict, reasoning.statements)
            + " ".join([reasoning.text, *notes]),
            resolution=resolution,
            evidence=reasoning.evidence,
            statements=reasoning.statements,
        )

    def _named(self, panel: Sequence[Assessment]) -> dict[str, Assessment]:
        """A corpus's name would give its standing away, so a neutral mediator gets numbers."""
        return {
            f"advocate_{number}" if self._neutral else each.advocate: each
            for number, each in enumerate(panel, 1)
        }

    def _unmasked(self, text: str, panel: Sequence[Assessment]) -> str:
        if not self._neutral:
            return text
        names = {str(number): each.advocate for number, each in enumerate(panel, 1)}
        return _ALIAS.sub(lambda alias: names.get(alias[1], alias[0]), text)

    def _brief(self, claim: str, rounds: Sequence[Round]) -> dict[str, object]:
        named = self._named(rounds[-1].assessments)
        summarised = [name for name, each in named.items() if _quotes_the_ipcc(each)]
        advocates, keys_used = [], 0
        for place, (name, each) in enumerate(named.items()):
            entry: dict[str, object] = {"advocate": name}
            if each.standing is None:
                entry["sources"] = "none"
            elif not self._neutral:
                entry["standing"] = each.standing
            if summarised and any(evidence.kind == "summary" for evidence in each.evidence):
                entry["note"] = (
                    f"It cites model-written summaries of what {' and '.join(summarised)} "
                    "quotes. Together they are one witness, not two."
                )
            if earlier := [held.assessments[place].verdict for held in rounds[:-1]]:
                entry["earlier_verdicts"] = earlier
            advocates.append(entry | _answer(each, keys_used))
            keys_used += len(each.evidence)
        passages = [
            source.shown(key, titled=not self._neutral)
            for key, source in enumerate(_sources(rounds[-1].assessments), 1)
        ]
        asked = {"already_asked": self._asked} if self._asked else {}
        return {"claim": claim, "passages": passages, "advocates": advocates, **asked}


class NoMediator:
    """One advocate's word stands as it is, as when the paper scores each alone."""

    def question(self, claim: Claim, rounds: Sequence[Round]) -> list[FollowUp]:
        return []

    def decide(self, claim: Claim, rounds: Sequence[Round]) -> Decision:
        (only,) = rounds[-1].assessments
        assert only.verdict is not None  # The debate ends in an error if nobody answers.
        caution = _caution(only.verdict, only.statements) if only.standing else ""
        if only.standing == "contrarian":
            caution = f"Only a contrarian corpus was heard. {caution}"
        return Decision(
            only.verdict,
            caution + only.rationale,
            evidence=only.evidence,
            statements=only.statements,
        )


def _caution(verdict: Verdict, statements: Sequence[Statement]) -> str:
    if verdict.credibility and not any(each.support == "supported" for each in statements):
        return "Caution: no passage was confirmed to back this reasoning. "
    return ""


def _sources(panel: Sequence[Assessment]) -> list[ShownPassage]:
    """All that the advocates quote, in order, without their view of its stance."""
    return [
        ShownPassage(evidence.text, evidence.model_copy(update={"stance": "context"}))
        for each in panel
        for evidence in each.evidence
    ]


def _answer(assessment: Assessment, keys_used: int) -> dict[str, object]:
    failed = {"failed_to_answer": True} if assessment.error else {}
    reasoning = [
        {
            "text": each.text,
            "passages": [keys_used + number for number in each.references],
            "check": each.support,
            **({"cites_what_it_was_not_given": True} if each.not_given else {}),
        }
        for each in assessment.statements
    ]
    return {"verdict": assessment.verdict, "reasoning": reasoning, **failed}


def _quotes_the_ipcc(assessment: Assessment) -> bool:
    return assessment.standing == "assessment" and any(
        _IPCC.search(f"{each.corpus} {each.title} {each.authors} {each.url}")
        for each in assessment.evidence
        if each.kind == "quotation"
    )
