"""Advocates played by a chat model. Each is made for one claim."""

from collections.abc import Sequence

from climcheck.chat.speaker import Speaker
from climcheck.claims.reader import Claim
from climcheck.debate.chatting.briefing import about
from climcheck.debate.chatting.citing import ShownPassage, cite
from climcheck.debate.chatting.replies import CitingSentence, Opinion, UnsourcedOpinion
from climcheck.debate.chatting.retrieving import Retriever
from climcheck.encoders.encoders import Encoders
from climcheck.library.corpus import Corpus
from climcheck.records import Assessment, FollowUp, Standing
from climcheck.verdicts import Verdict

GENERAL = "general model"  # No corpus can have this name.
_KINDS = {
    "quotation": "quotations",
    "summary": "model_written_summaries",
    "measurement": "measurements",
}


class CorpusAdvocate:
    def __init__(
        self, corpus: Corpus, retriever: Retriever, speaker: Speaker, encoders: Encoders
    ) -> None:
        self.name = corpus.name
        self.standing: Standing | None = corpus.standing
        self.speaker = speaker
        self.shown: Sequence[ShownPassage] = ()  # For its latest answer.
        self._retriever = retriever
        self._encoders = encoders
        self._cited: Sequence[ShownPassage] = ()

    def assess(self, claim: Claim) -> Assessment:
        return self._judge(claim, self._retriever.first(), {})

    def reassess(
        self, claim: Claim, follow_up: FollowUp, panel: Sequence[Assessment]
    ) -> Assessment:
        sources = self._retriever.again(follow_up, self._cited)
        return self._judge(claim, sources, _broadcast(self.name, follow_up, panel))

    def _judge(
        self, claim: Claim, sources: Sequence[ShownPassage], more: dict[str, object]
    ) -> Assessment:
        if not sources:
            return Assessment(
                advocate=self.name,
                standing=self.standing,
                verdict=Verdict.NOT_ENOUGH_INFORMATION,
                rationale="The search found no passage in this corpus.",
            )
        passages = [source.shown(key) for key, source in enumerate(sources, 1)]
        opinion = self.speaker.ask(Opinion, {**about(claim), "passages": passages, **more})
        reasoning = cite(opinion.reasoning, sources, self._encoders)
        self.shown, self._cited = sources, reasoning.cited
        return Assessment(
            advocate=self.name,
            standing=self.standing,
            verdict=opinion.verdict,
            rationale=reasoning.text,
            statements=reasoning.statements,
            evidence=reasoning.evidence,
        )


class GeneralAdvocate:
    name = GENERAL
    standing: Standing | None = None
    shown: Sequence[ShownPassage] = ()

    def __init__(self, speaker: Speaker, encoders: Encoders) -> None:
        self.speaker = speaker
        self._encoders = encoders

    def assess(self, claim: Claim) -> Assessment:
        return self._judge(about(claim))

    def reassess(
        self, claim: Claim, follow_up: FollowUp, panel: Sequence[Assessment]
    ) -> Assessment:
        return self._judge(about(claim) | _broadcast(self.name, follow_up, panel))

    def _judge(self, data: dict[str, object]) -> Assessment:
        opinion = self.speaker.ask(UnsourcedOpinion, data)
        reasoning = cite(
            [CitingSentence(text=text) for text in opinion.reasoning], (), self._encoders
        )
        return Assessment(
            advocate=self.name,
            verdict=opinion.verdict,
            rationale=f"Unsourced, from the model's own knowledge: {reasoning.text}",
            statements=tuple(
                each.model_copy(update={"basis": "own_knowledge"}) for each in reasoning.statements
            ),
        )


ChatAdvocate = CorpusAdvocate | GeneralAdvocate


def _broadcast(name: str, follow_up: FollowUp, panel: Sequence[Assessment]) -> dict[str, object]:
    """Others' evidence has no keys here, so it can be read but not cited."""
    answers = [
        {
            "advocate": f"{each.advocate} (you)" if each.advocate == name else each.advocate,
            "verdict": each.verdict,
            "reasoning": [{"text": s.text, "check": s.support} for s in each.statements],
            **{
                field: [e.text for e in each.evidence if e.kind == kind]
                for kind, field in _KINDS.items()
            },
        }
        for each in panel
        if each.statements or each.evidence
    ]
    filled = [{field: value for field, value in each.items() if value} for each in answers]
    return {"panel": filled, "question": follow_up.question}
