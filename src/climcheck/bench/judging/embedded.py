"""The coarse judge that needs no chat model. It measures each answer alone, then compares."""

import math
from dataclasses import dataclass
from functools import lru_cache

from climcheck.auditing.audit import Audit, SentenceSupport
from climcheck.bench.briefs import parsed, sentences_of
from climcheck.bench.entries import CriterionMark, Dimension, Rubric, Variant
from climcheck.bench.judging.coverage import METHOD, Coverage
from climcheck.bench.judging.judge import JudgeOpinion, JudgeRuling
from climcheck.bench.penalties import FALSE_STATEMENT, false_sentences
from climcheck.bench.rubrics import rubric_score
from climcheck.bench.state import Contest, Side
from climcheck.bench.store import Run
from climcheck.encoders.encoders import Encoders
from climcheck.records import Call

WEIGHTS: dict[Dimension, float] = {"knowledge": 0.6, "citations": 0.3, "images": 0.1}
MARGIN = 0.02  # A smaller lead is a tie.
ENOUGH_CITED = 1 / 3  # Of an answer's sentences.
READ_FOR_RELEVANCE = 1200  # characters
RELEVANCE_SPREAD = 4  # The reranker's log odds run from about -11 to 11.
_CREDIT: dict[SentenceSupport, float] = {
    "supported": 1,
    "source_unread": 0.5,
    "not_in_source": -0.25,
    "contradicted": -1,
}
UNCONFIRMED_LINK = 0.25  # Of what an invented reference costs.
_FAULTY = ("not_found", "miscited", "retracted")


@dataclass(frozen=True)
class Measure:
    """`words` completes a sentence that begins with the answer's letter."""

    value: float
    words: str


class EmbeddedJudge:
    model = None

    def __init__(self, encoders: Encoders, run: Run | None = None) -> None:
        self._encoders = encoders
        self._coverage = Coverage(encoders, run)
        self._relevance = lru_cache(maxsize=1000)(self._rerank)

    def edition(self, job: Variant | None) -> str | None:
        return None if job == "unstructured" else f"2 {METHOD}"

    def compare(self, contest: Contest, left: Side, right: Side, variant: Variant) -> JudgeOpinion:
        first, second = (self._measures(contest, side, variant) for side in (left, right))
        return JudgeOpinion({name: _ruling(first[name], second[name]) for name in first})

    def mark(
        self, rubric: Rubric, side: Side
    ) -> tuple[tuple[CriterionMark, ...], tuple[Call, ...]]:
        return tuple(self._coverage.mark(side.answer.answer, each) for each in rubric.criteria), ()

    def _measures(self, contest: Contest, side: Side, variant: Variant) -> dict[Dimension, Measure]:
        text = side.answer.answer
        audit = None if variant == "no_evidence" else side.audit
        if contest.rubric and variant != "no_rubric":
            knowledge = _knowledge(self.mark(contest.rubric, side)[0])
        else:
            knowledge = self._relevance(contest.question.question, text)
        if false := len(false_sentences(audit)):
            words = f"{knowledge.words}, but {false} of its sentences are not credible"
            knowledge = Measure(knowledge.value - FALSE_STATEMENT * false, words)
        measures: dict[Dimension, Measure] = {
            "knowledge": knowledge,
            "citations": _citations(audit) if audit else _citations_on_trust(text),
            "images": _images(audit) if audit else _images_on_trust(text),
        }
        total = sum(WEIGHTS[name] * measure.value for name, measure in measures.items())
        return {"overall": Measure(total, f"scores {total:z.2f}"), **measures}

    def _rerank(self, question: str, answer: str) -> Measure:
        text = " ".join(sentences_of(answer))[:READ_FOR_RELEVANCE]
        (odds,) = self._encoders.rerank([(question[:READ_FOR_RELEVANCE], text or answer[:100])])
        value = 1 / (1 + math.exp(-odds / RELEVANCE_SPREAD))
        return Measure(value, f"has a relevance to the question of {value:.2f}")


def _ruling(left: Measure, right: Measure) -> JudgeRuling:
    lead = left.value - right.value
    reason = f"A {left.words}. B {right.words}."
    return JudgeRuling("tie" if abs(lead) < MARGIN else "left" if lead > 0 else "right", reason)


def _knowledge(marks: tuple[CriterionMark, ...]) -> Measure:
    points = [mark.met for mark in marks if mark.criterion.weight > 0]
    errors = sum(mark.met for mark in marks if mark.criterion.weight < 0)
    score = rubric_score(marks)
    also = f" and {errors} of its errors" if errors else ""
    words = f"makes {sum(points)} of the rubric's {len(points)} points{also}, for {score:.0%}"
    return Measure(score, words)


def _citations(audit: Audit) -> Measure:
    """Below zero where the faults outweigh the support, since no source beats an invented one."""
    if not audit.references:
        return Measure(0, "cites nothing")
    faulty = {each.id for each in audit.references if each.status in _FAULTY}
    cited = [each for each in audit.sentences if each.references]
    real = [each for each in cited if not faulty.issuperset(each.references)]
    # No source earns credit for a falsehood, least of all one that could not be read.
    credit = sum(min(_CREDIT[s.support], s.truth != "not_credible") for s in real)
    backed = credit / max(len(cited), ENOUGH_CITED * len(audit.sentences), 1)
    counts = audit.counts.sentences
    words = f"has {counts['supported']} of {len(cited)} cited sentences borne out"
    if counts["source_unread"]:
        words += f", {counts['source_unread']} with no source to read"
    if faulty:
        words += f", and {len(faulty)} of {len(audit.references)} references at fault"
    if unconfirmed := sum(r.link_unchecked and r.id not in faulty for r in audit.references):
        words += f", and {unconfirmed} links that were not confirmed"
    lost = len(faulty) + UNCONFIRMED_LINK * unconfirmed
    return Measure(backed - lost / len(audit.references), words)


def _images(audit: Audit) -> Measure:
    valid = audit.counts.images["valid"]
    faulty = sum(each.status in _FAULTY for each in audit.images)
    value = (valid - faulty) / len(audit.images) if audit.images else 0
    return Measure(value, f"has {valid} of {len(audit.images)} images valid")


def _citations_on_trust(answer: str) -> Measure:
    claims = parsed(answer).claims
    cited = sum(bool(claim.references) for claim in claims)
    value = min(cited / max(ENOUGH_CITED * len(claims), 1), 1)
    return Measure(value, f"cites a source in {cited} of {len(claims)} sentences")


def _images_on_trust(answer: str) -> Measure:
    return Measure(1, "has an image") if parsed(answer).images else Measure(0, "has no image")
