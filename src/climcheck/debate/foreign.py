"""The debate on a claim in another language, held on the English sources with no chat model."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from climcheck.claims.foreign import names_in, read_foreign
from climcheck.claims.reader import Claim
from climcheck.debate.embedded.advocate import finding_of, premise_of
from climcheck.debate.embedded.mediator import EmbeddedMediator
from climcheck.debate.loop import Listener, debate
from climcheck.debate.roles import Advocate
from climcheck.debate.weighing import assessment_of
from climcheck.encoders.encoders import Encoders
from climcheck.encoders.multilingual import as_english, meanings
from climcheck.grounding.foreign import (
    DECIDES,
    ForeignStatement,
    asserted_across,
    ground_across,
    is_relevant,
    may_assert_across,
    pair_across,
    unmet_word,
)
from climcheck.grounding.witness import EvidencePair, Grounding
from climcheck.language.foreign.glossing import gloss
from climcheck.language.foreign.identifying import language_name
from climcheck.language.mood import reports_a_view
from climcheck.library.corpus import Corpus, Hit
from climcheck.library.primer.catalogue import PRIMER, Primer, rebuttal_of
from climcheck.records import Assessment, Check, Finding, FollowUp, Standing
from climcheck.verdicts import Verdict

SEARCHED, READ = 40, 4
MISCONCEPTIONS_SEARCHED, MISCONCEPTIONS_READ = 15, 2
LEAST_SIMILARITY = 0.45
SAME_STATEMENT = 0.85
OUTNUMBERS, SUREST_IF_OPPOSED = 3, 0.9
FIGURE_BONUS = 0.15  # On the similarity, for a sentence with a figure of the kind claimed.


class ForeignEngine:
    edition = ""

    def __init__(
        self, encoders: Encoders, corpora: Sequence[Corpus], threshold: float, neutral: bool
    ) -> None:
        self._encoders = encoders
        self._corpora = corpora
        self._mediator = EmbeddedMediator(threshold, neutral)

    def check(self, claim: Claim, others: Sequence[Advocate], listener: Listener | None) -> Check:
        """The series and the online search read only English, so `others` are not heard."""
        claim = read_foreign(claim, self._encoders)
        if claim.set_aside:
            verdict = Verdict.NOT_ENOUGH_INFORMATION
            return Check(claim=claim.text, verdict=verdict, summary=claim.set_aside)
        advocates = [ForeignAdvocate(corpus, self._encoders) for corpus in self._corpora]
        check = debate(claim, advocates, self._mediator, listener=listener)
        notice = (
            f"The claim was read in {language_name(claim.language)}. The evidence is in English."
        )
        return check.model_copy(update={"summary": f"{check.summary} {notice}"})


class ForeignAdvocate:
    def __init__(self, corpus: Corpus, encoders: Encoders) -> None:
        self.name = corpus.name
        self.standing: Standing | None = corpus.standing
        self._corpus = corpus
        self._encoders = encoders

    def assess(self, claim: Claim) -> Assessment:
        findings = []
        for part in claim.parts:
            glossed = gloss(part.text, claim.language)
            names = tuple(names_in(glossed, self._encoders))
            statement = ForeignStatement(glossed, names, claim.as_of)
            found = self._read(statement)
            if isinstance(self._corpus, Primer):
                found += self._match(statement, self._corpus)
            met = [self._if_met(statement, each) for each in found]
            findings += _wary(met, statement.gist.is_negated)
        return assessment_of(self, claim, findings)

    def reassess(
        self, claim: Claim, follow_up: FollowUp, panel: Sequence[Assessment]
    ) -> Assessment:
        """It has already read all that it can find."""
        return next(each for each in panel if each.advocate == self.name)

    def _read(self, statement: ForeignStatement) -> list[Finding]:
        sentence = statement.gloss.sentence
        hits = self._near(statement, self._corpus, SEARCHED, _is_evidence)
        pairs = sorted(((h, pair_across(statement, premise_of(h))) for h in hits), key=_promise)
        chosen = [(hit, pair) for hit, pair in pairs if pair.is_worth_reading][:READ]
        read = ground_across(self._encoders, statement, [(p, h.similarity) for h, p in chosen])
        found = [(hit, each) for (hit, _), each in zip(chosen, read, strict=True)]
        unread = [(hit, Grounding(mismatch=pair.mismatch)) for hit, pair in pairs[:1]]
        return [finding_of(sentence, each, [hit]) for hit, each in found or unread]

    def _match(self, statement: ForeignStatement, primer: Primer) -> list[Finding]:
        hits = self._near(statement, primer.statements, MISCONCEPTIONS_SEARCHED, may_assert_across)
        near = hits[:MISCONCEPTIONS_READ]
        chances = asserted_across(
            self._encoders, statement, [(h.plain, h.similarity) for h in near]
        )
        findings = []
        for hit, chance in zip(near, chances, strict=True):
            rebuttal = rebuttal_of(hit.passage)
            is_true = rebuttal.verdict is Verdict.LACKS_CONTEXT
            if chance >= DECIDES and not (is_true and hit.similarity < SAME_STATEMENT):
                findings.append(
                    Finding(
                        statement=statement.gloss.sentence,
                        stance="supports" if is_true else "refutes",
                        strength=round(chance, 3),
                        basis="misconception",
                        verdict=rebuttal.verdict,
                        note=hit.plain,
                        evidence=(rebuttal.evidence(PRIMER, 0),),
                    )
                )
        return findings

    def _if_met(self, statement: ForeignStatement, finding: Finding) -> Finding:
        if finding.stance == "context":
            return finding
        english = finding.note if finding.basis == "misconception" else finding.evidence[0].text
        if not (word := unmet_word(self._encoders, statement, english)):
            return finding
        note = f"it could not be seen to speak of “{word}”"
        evidence = finding.evidence
        return Finding(statement=finding.statement, stance="context", note=note, evidence=evidence)

    def _near(
        self,
        statement: ForeignStatement,
        corpus: Corpus,
        depth: int,
        fits: Callable[[ForeignStatement, str], bool],
    ) -> list[Hit]:
        """The nearest first. `similarity` is the multilingual embedder's, and `relevance` adds
        that of the English one."""
        glossed = statement.gloss
        vector = as_english(self._encoders, glossed.sentence, glossed.text)
        hits = corpus.near(" ".join([glossed.text, *statement.names]), vector, depth)
        hits = [hit for hit in hits if fits(statement, hit.plain)]
        ours, *theirs = meanings(self._encoders, [glossed.sentence, *(hit.plain for hit in hits)])
        scored = [
            replace(
                hit, similarity=(cosine := float(ours @ each)), relevance=cosine + hit.similarity
            )
            for hit, each in zip(hits, theirs, strict=True)
        ]
        near = [hit for hit in scored if hit.similarity >= LEAST_SIMILARITY]
        return sorted(near, key=lambda hit: -hit.relevance)


def _wary(findings: list[Finding], is_negated: bool) -> list[Finding]:
    """The model is too sure of itself for its certainty alone to settle a conflict. A side needs
    far more witnesses too, or a misconception that the claim plainly repeats."""
    counts = Counter[str](each.stance for each in findings if each.stance != "context")

    def surest(finding: Finding) -> float:
        ours = counts[finding.stance]
        is_repeated = finding.basis == "misconception" and not is_negated
        return (
            1 if is_repeated or ours >= OUTNUMBERS * (counts.total() - ours) else SUREST_IF_OPPOSED
        )

    return [f.model_copy(update={"strength": min(f.strength, surest(f))}) for f in findings]


def _is_evidence(statement: ForeignStatement, sentence: str) -> bool:
    return is_relevant(statement, sentence) and not reports_a_view(sentence)


def _promise(candidate: tuple[Hit, EvidencePair]) -> float:
    hit, pair = candidate
    return -hit.relevance - FIGURE_BONUS * bool(pair.figures.agreeing or pair.figures.conflicting)
