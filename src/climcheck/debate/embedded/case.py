"""One claim before the embedded engine: what has been read, and what any corpora make of it."""

from collections.abc import Mapping
from dataclasses import replace

from climcheck.debate.embedded.combiner import Combiner
from climcheck.debate.embedded.judging import Judgement, judge
from climcheck.debate.embedded.readings import Dossier, Match
from climcheck.language.scope import observed_year
from climcheck.library.library import Library
from climcheck.library.primer.catalogue import PRIMER
from climcheck.records import Evidence
from climcheck.verdicts import Verdict

_UNCHECKABLE = {
    "opinion": "This reads as an opinion or a value judgement, which evidence cannot settle.",
    "local": "This seems to be about a place, organisation or event that the sources do not cover.",
    "off_topic": "This does not seem to be about climate, and the sources do not settle it.",
}


class Case:
    def __init__(self, claim: str, library: Library, combiner: Combiner, threshold: float) -> None:
        self.dossier = Dossier(claim, library)
        self._combiner = combiner
        self._threshold = threshold
        (vector,) = library.encoders.embed([self.dossier.claim.whole])
        self._subjects = combiner.subject_chances(vector)

    def quoted_evidence(self, judgement: Judgement) -> tuple[Evidence, ...]:
        """Where only summaries decided, add the report's own words behind the best of them."""
        evidence = judgement.evidence
        if all(each.kind == "summary" for each in evidence):
            for item in (each.item for each in judgement.deciding):
                finding = (
                    item.misconception.rebuttal if isinstance(item, Match) else item.hit.passage
                )
                if source := self.dossier.trace(finding):
                    quotation = source.evidence().model_copy(update={"stance": evidence[0].stance})
                    return (*evidence, quotation)
        return evidence

    def judge(self, discounts: Mapping[str, float]) -> Judgement:
        """Judge by the named corpora, each with its readings' log odds lowered by its discount."""
        notes = {name: each for name, each in self.dossier.notes.items() if name in discounts}
        weighed = [
            self._combiner.weigh(item, discounts[name])
            for name, each in notes.items()
            for item in each.items
        ]
        chances = self._combiner.chances(weighed, self._subjects["checkable"], PRIMER in notes)
        judgement = judge(self.dossier, weighed, chances, self._threshold)
        if judgement.verdict is not Verdict.NOT_ENOUGH_INFORMATION:
            return judgement
        if self._subjects["checkable"] < 0.5:
            subject = max(_UNCHECKABLE, key=self._subjects.__getitem__)
            return replace(judgement, reason=_UNCHECKABLE[subject], evidence=())
        if any(each.predates_claim for each in notes.values()):
            year = observed_year(self.dossier.claim.whole)
            reason = f"The claim is about {year}, and the sources on its subject end before then."
            return replace(judgement, reason=reason, evidence=())
        return judgement
