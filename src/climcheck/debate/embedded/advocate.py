"""An advocate that reads one corpus with the encoders."""

from collections.abc import Sequence

from climcheck.debate.embedded.case import Case
from climcheck.language.plain import plain_words
from climcheck.library.corpus import Corpus
from climcheck.records import Assessment, FollowUp, Standing


class EmbeddedAdvocate:
    def __init__(self, corpus: Corpus, case: Case) -> None:
        self.name = corpus.name
        self.standing: Standing | None = corpus.standing
        self._corpus = corpus
        self._case = case

    def assess(self, claim: str) -> Assessment:
        return self._study()

    def reassess(self, claim: str, follow_up: FollowUp, panel: Sequence[Assessment]) -> Assessment:
        """Look in its own corpus for the like of the other side's evidence."""
        return self._study([plain_words(evidence.text) for evidence in follow_up.evidence])

    def _study(self, leads: Sequence[str] = ()) -> Assessment:
        self._case.dossier.study(self._corpus, leads)
        judgement = self._case.judge({self.name: 0.0})
        return Assessment(
            advocate=self.name,
            standing=self.standing,
            verdict=judgement.verdict,
            confidence=judgement.confidence,
            rationale=judgement.reason,
            evidence=judgement.evidence,
        )
