"""A mediator played by a chat model. It is not called where only one advocate has a voice."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from climcheck.chat.speaker import Speaker
from climcheck.claims.reader import Claim
from climcheck.debate.chatting.advocates import ChatAdvocate
from climcheck.debate.chatting.briefing import about, evidence_of
from climcheck.debate.chatting.citing import ShownPassage, cite
from climcheck.debate.chatting.replies import Opinion, ruling_among
from climcheck.debate.chatting.witnessing import source_of
from climcheck.debate.roles import Decision
from climcheck.encoders.encoders import Encoders
from climcheck.errors import ClimcheckError
from climcheck.records import Assessment, FollowUp, Round, Statement
from climcheck.verdicts import Verdict

_ALIAS = re.compile(r"\badvocate[_ ](\d{1,3})\b", re.IGNORECASE)
_IPCC = re.compile(r"\bipcc\b|summary for policymakers", re.IGNORECASE)


class ChatMediator:
    """Made for one claim. One call both asks and rules, so closing a debate costs no more."""

    def __init__(
        self, speaker: Speaker, advocates: Sequence[ChatAdvocate], encoders: Encoders, neutral: bool
    ) -> None:
        self._speaker = speaker
        self._chatting = {each.name: each for each in advocates}
        self._encoders = encoders
        self._neutral = neutral
        self._asked: list[dict[str, str]] = []
        self._closing: Opinion | None = None

    def question(self, claim: Claim, rounds: Sequence[Round]) -> list[FollowUp]:
        """Only chat models are questioned. Code would give the same answer again."""
        panel = self._voices(rounds[-1])
        heard = {
            name: each
            for name, each in self._named(panel).items()
            if each.verdict and each.advocate in self._chatting
        }
        if len(panel) == 1 or not heard:
            return []
        ruling = self._speaker.ask(ruling_among(list(heard)), self._brief(claim, rounds))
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
        panel = self._voices(rounds[-1])
        if not any(each.verdict for each in panel):
            raise ClimcheckError(panel[0].error)
        if len(panel) == 1:
            return _unmediated(panel[0])
        ruling = self._closing or self._speaker.ask(Opinion, self._brief(claim, rounds))
        sentences = [
            each.model_copy(update={"text": self._unmasked(each.text, panel)})
            for each in ruling.reasoning
        ]
        reasoning = cite(sentences, self._sources(panel), self._encoders)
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

    def _voices(self, held: Round) -> list[Assessment]:
        """An advocate that is code has a voice only where it has evidence."""
        return [
            each
            for each in held.assessments
            if each.advocate in self._chatting or evidence_of(each)
        ]

    def _passages(self, assessment: Assessment) -> list[ShownPassage]:
        """What it quotes, and then the best sentence of each passage that it passed over."""
        advocate = self._chatting.get(assessment.advocate)
        shown = advocate.shown if advocate else ()
        quoted = [(source_of(each, shown), each) for each in evidence_of(assessment)]
        used = [source for source, _ in quoted]
        quoted += [(source, source.evidence) for source in shown if source not in used]
        return [
            replace(source, text=each.text, evidence=each.model_copy(update={"stance": "context"}))
            for source, each in quoted
        ]

    def _sources(self, panel: Sequence[Assessment]) -> list[ShownPassage]:
        return [source for each in panel for source in self._passages(each)]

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

    def _brief(self, claim: Claim, rounds: Sequence[Round]) -> dict[str, object]:
        panel = self._voices(rounds[-1])
        named = self._named(panel)
        summarised = [name for name, each in named.items() if _quotes_the_ipcc(each)]
        advocates, keys_used = [], 0
        for name, each in named.items():
            entry: dict[str, object] = {"advocate": name}
            sources = self._passages(each)
            if each.standing is None and not sources:
                entry["sources"] = "none"
            elif each.standing and not self._neutral:
                entry["standing"] = each.standing
            if summarised and any(evidence.kind == "summary" for evidence in each.evidence):
                entry["note"] = (
                    f"It cites model-written summaries of what {' and '.join(summarised)} "
                    "quotes. Together they are one witness, not two."
                )
            if each.advocate not in self._chatting:
                entry |= _findings(each, keys_used)
            else:
                before = (a for held in rounds[:-1] for a in held.assessments)
                if earlier := [a.verdict for a in before if a.advocate == each.advocate]:
                    entry["earlier_verdicts"] = earlier
                entry |= _answer(each, keys_used)
                if uncited := range(len(each.evidence) + 1, len(sources) + 1):
                    entry["found_but_not_cited"] = [keys_used + number for number in uncited]
            advocates.append(entry)
            keys_used += len(sources)
        passages = [
            source.shown(key, titled=not self._neutral)
            for key, source in enumerate(self._sources(panel), 1)
        ]
        asked = {"already_asked": self._asked} if self._asked else {}
        return {**about(claim), "passages": passages, "advocates": advocates, **asked}


def _unmediated(only: Assessment) -> Decision:
    """One advocate's word stands as it is, as when the paper scores each alone."""
    assert only.verdict is not None
    caution = _caution(only.verdict, only.statements) if only.standing else ""
    if only.standing == "contrarian":
        caution = f"Only contrarian sources were heard. {caution}"
    return Decision(
        only.verdict, caution + only.rationale, evidence=only.evidence, statements=only.statements
    )


def _caution(verdict: Verdict, statements: Sequence[Statement]) -> str:
    if verdict.credibility and not any(each.support == "supported" for each in statements):
        return "Caution: no passage was confirmed to back this reasoning. "
    return ""


def _findings(assessment: Assessment, keys_used: int) -> dict[str, object]:
    keys = {each.text: key for key, each in enumerate(evidence_of(assessment), keys_used + 1)}
    findings = [
        {
            "statement": each.statement,
            "stance": each.stance,
            "passages": [keys[evidence.text] for evidence in each.evidence],
            **({"note": each.note} if each.note else {}),
        }
        for each in assessment.findings
    ]
    return {"verdict": assessment.verdict, "found_by_code": findings}


def _answer(assessment: Assessment, keys_used: int) -> dict[str, object]:
    failed = {"failed_to_answer": True} if assessment.error else {}
    reasoning = [
        {
            "text": each.text,
            "passages": [keys_used + number for number in each.references],
            "basis": each.basis,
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
