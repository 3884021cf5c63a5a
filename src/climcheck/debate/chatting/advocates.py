"""Advocates played by a chat model. Each is made for one claim."""

from collections.abc import Sequence
from itertools import chain, zip_longest

from climcheck.chat.speaker import Speaker
from climcheck.claims.reader import Claim
from climcheck.debate.chatting.citing import ShownPassage, cite
from climcheck.debate.chatting.replies import CitingSentence, Opinion, UnsourcedOpinion
from climcheck.encoders.encoders import Encoders
from climcheck.language.plain import plain_words
from climcheck.library.corpus import Corpus, Hit, best_of_each_passage
from climcheck.records import Assessment, FollowUp, Standing
from climcheck.verdicts import Verdict

GENERAL = "general model"  # No corpus can have this name.
RERANKED = 24
PASSAGES = 6
NEW_PASSAGES = 4  # For a follow-up, beside those already cited.
PASSAGE_CHARACTERS = 1200


class CorpusAdvocate:
    def __init__(
        self, corpus: Corpus, guides: Sequence[Hit], speaker: Speaker, encoders: Encoders
    ) -> None:
        self.name = corpus.name
        self.standing: Standing | None = corpus.standing
        self.speaker = speaker
        self._corpus = corpus
        self._guides = guides
        self._encoders = encoders
        self._cited: Sequence[ShownPassage] = ()

    def assess(self, claim: Claim) -> Assessment:
        # Searched as a whole, a compound claim finds passages on only one of its subjects.
        queries = [*(target.in_full for target in claim.targets), claim.text][:PASSAGES]
        in_turn = chain.from_iterable(zip_longest(*(self._search(query) for query in queries)))
        distinct: dict[str, ShownPassage] = {}
        for source in filter(None, in_turn):
            distinct.setdefault(source.text, source)
        return self._judge(claim.text, list(distinct.values())[:PASSAGES], {})

    def reassess(
        self, claim: Claim, follow_up: FollowUp, panel: Sequence[Assessment]
    ) -> Assessment:
        leads = [follow_up.question, *(evidence.text for evidence in follow_up.evidence)]
        found = self._search(f"{follow_up.question} {claim.text}", leads)
        kept = {source.text for source in self._cited}
        new = [source for source in found if source.text not in kept][:NEW_PASSAGES]
        return self._judge(
            claim.text, [*self._cited, *new], _broadcast(self.name, follow_up, panel)
        )

    def _search(self, query: str, leads: Sequence[str] = ()) -> list[ShownPassage]:
        leads = [plain_words(lead) for lead in leads]
        hits = self._corpus.search(plain_words(query), RERANKED, guides=self._guides, leads=leads)
        return [ShownPassage(_excerpt(hit), hit.evidence()) for hit in best_of_each_passage(hits)]

    def _judge(
        self, claim: str, sources: Sequence[ShownPassage], more: dict[str, object]
    ) -> Assessment:
        if not sources:
            return Assessment(
                advocate=self.name,
                standing=self.standing,
                verdict=Verdict.NOT_ENOUGH_INFORMATION,
                rationale="The search found no passage in this corpus.",
            )
        passages = [source.shown(key) for key, source in enumerate(sources, 1)]
        opinion = self.speaker.ask(Opinion, {"claim": claim, "passages": passages, **more})
        reasoning = cite(opinion.reasoning, sources, self._encoders)
        self._cited = reasoning.cited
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

    def __init__(self, speaker: Speaker, encoders: Encoders) -> None:
        self.speaker = speaker
        self._encoders = encoders

    def assess(self, claim: Claim) -> Assessment:
        return self._judge({"claim": claim.text})

    def reassess(
        self, claim: Claim, follow_up: FollowUp, panel: Sequence[Assessment]
    ) -> Assessment:
        return self._judge({"claim": claim.text, **_broadcast(self.name, follow_up, panel)})

    def _judge(self, data: dict[str, object]) -> Assessment:
        opinion = self.speaker.ask(UnsourcedOpinion, data)
        reasoning = cite(
            [CitingSentence(text=text) for text in opinion.reasoning], (), self._encoders
        )
        return Assessment(
            advocate=self.name,
            verdict=opinion.verdict,
            rationale=f"Unsourced, from the model's own knowledge: {reasoning.text}",
            statements=reasoning.statements,
        )


def _excerpt(hit: Hit) -> str:
    """The paragraph, or as many sentences around the hit as fit."""
    spans = hit.passage.spans
    first, last = max(hit.key[1] - 1, 0), hit.key[1]
    while last + 1 < len(spans) and spans[last + 1][1] - spans[first][0] <= PASSAGE_CHARACTERS:
        last += 1
    while first and spans[last][1] - spans[first - 1][0] <= PASSAGE_CHARACTERS:
        first -= 1
    return hit.passage.text[spans[first][0] : spans[last][1]]


def _broadcast(name: str, follow_up: FollowUp, panel: Sequence[Assessment]) -> dict[str, object]:
    """Others' evidence has no keys here, so it can be read but not cited."""
    answers = [
        {
            "advocate": f"{each.advocate} (you)" if each.advocate == name else each.advocate,
            "verdict": each.verdict,
            "reasoning": [{"text": s.text, "check": s.support} for s in each.statements],
            "quotations": [e.text for e in each.evidence if e.kind == "quotation"],
            "model_written_summaries": [e.text for e in each.evidence if e.kind == "summary"],
        }
        for each in panel
        if each.verdict
    ]
    filled = [{field: value for field, value in each.items() if value} for each in answers]
    return {"panel": filled, "question": follow_up.question}
