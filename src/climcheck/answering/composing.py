"""Puts an answer together from the sources' own sentences, with no chat model."""

import re
from collections.abc import Callable, Sequence
from datetime import date

from climcheck.answering.answer import AnswerDraft, AnswerLine
from climcheck.answering.excerpts import Excerpt
from climcheck.answering.fitting import filled_with_figure, has_the_form
from climcheck.answering.questions import AskedQuestion, Wants
from climcheck.encoders.encoders import Encoders, unit
from climcheck.grounding.scope import Premise
from climcheck.grounding.witness import ground, pair_up
from climcheck.records import Check, Evidence
from climcheck.verdicts import Verdict

READ = 5
MOST_SHOWN = 3

# On the scale of an excerpt's score.
NEAR = 11.5
ANSWERS = {"summary": 14.0, "quotation": 12.0}  # The primer's findings start with a bonus.
SHARE_OF_THE_LEAD = 0.9

# Cosines between two excerpts.
SAME_SUBJECT = 0.55
SAME_POINT = 0.78
SAME_POINT_IN_LIKE_WORDS = 0.62
SHARED_WORDS = 0.6

FALSE_PREMISE = "The question assumes something that the evidence does not bear out."
_IN_A_WORD = {
    "very_high": "Yes.",
    "high": "Mostly, yes.",
    "neutral": "Only in part.",
    Verdict.UNSUPPORTED: "The research does not show that.",
    Verdict.MISLEADING: "Not as simply as that.",
}

Judge = Callable[[str], Check]


def compose(
    question: AskedQuestion,
    excerpts: Sequence[Excerpt],
    encoders: Encoders,
    judge: Judge,
    today: date,
) -> AnswerDraft:
    """The first sentence answers what was asked, or else there is no answer."""
    usable = [each for each in excerpts if each.stands_alone]
    is_argued = question.premise not in ("", question.statement)
    if is_argued and (correction := _correction(judge(question.premise))):
        return correction
    if question.wants is Wants.VERDICT:
        check = judge(question.statement)
        if check.verdict and check.verdict.credibility:
            word = _IN_A_WORD.get(check.verdict) or _IN_A_WORD.get(check.verdict.credibility, "No.")
            return _draft(True, _witnesses(check), word)
    elif answers := _answers(question, usable, encoders, today):
        return _draft(True, _distinct(answers, encoders))
    elif question.premise and (correction := _correction(judge(question.premise))):
        return correction
    related = [each for each in usable if each.score >= NEAR][:READ]
    return _draft(False, _distinct(related, encoders))


def _answers(
    question: AskedQuestion, excerpts: Sequence[Excerpt], encoders: Encoders, today: date
) -> list[Excerpt]:
    """The best sentences that have the form of an answer, and bear out what is being asked of."""
    if excerpts and excerpts[0].is_direct:
        return [excerpts[0]]
    fitting = [
        e
        for e in excerpts
        if e.score >= ANSWERS[e.evidence.kind] and has_the_form(question, e.plain)
    ]
    answers: list[Excerpt] = []
    for each in fitting[:READ]:
        if answers and each.score < SHARE_OF_THE_LEAD * answers[0].score:
            break
        # Sources hedge their forecasts, and the hedge is part of the answer.
        statement = filled_with_figure(question, each.plain).replace(" will ", " may ")
        passage = each.passage
        premise = Premise(each.plain, passage.until, passage.year, bool(passage.replaced_by))
        pair = pair_up(statement, premise, each.relevance, today)
        if not statement or (pair.may_support and ground(encoders, [pair])[0].stance == "supports"):
            answers.append(each)
    return answers


def _correction(check: Check) -> AnswerDraft | None:
    is_false = check.verdict and check.verdict.at_level(4) == "not_credible"
    return _draft(True, _witnesses(check), FALSE_PREMISE) if is_false else None


def _witnesses(check: Check) -> list[Evidence]:
    deciding = [each for each in check.evidence if each.stance != "context"][:MOST_SHOWN]
    return [each.model_copy(update={"stance": "context"}) for each in deciding]


def _draft(answered: bool, evidence: Sequence[Evidence], opening: str = "") -> AnswerDraft:
    lines = tuple(AnswerLine(each.text, (each,)) for each in evidence)
    return AnswerDraft(answered, lines, opening=opening)


def _distinct(excerpts: Sequence[Excerpt], encoders: Encoders) -> list[Evidence]:
    """The first, and those that keep to its subject and add something."""
    vectors = unit(encoders.embed([each.plain for each in excerpts]))
    cosines = vectors @ vectors.T
    chosen: list[int] = []
    for new, each in enumerate(excerpts):
        repeats = any(_repeats(each, excerpts[old], cosines[new, old]) for old in chosen)
        if cosines[0, new] >= SAME_SUBJECT and not repeats:
            chosen.append(new)
    return [excerpts[number].evidence for number in chosen[:MOST_SHOWN]]


def _repeats(one: Excerpt, other: Excerpt, cosine: float) -> bool:
    """Reports restate a finding in each summary, and the primer restates the reports."""
    same_figures = bool(_figures(one.plain) & _figures(other.plain))
    shorter, longer = sorted((one.plain, other.plain), key=len)
    stems = {word[:5] for word in re.findall(r"\w{4,}", shorter.lower())}
    shared = sum(stem in longer.lower() for stem in stems) / (len(stems) or 1)
    alike = same_figures or shared >= SHARED_WORDS or one.passage.is_summary_of(other.passage)
    return shared > 0.9 or cosine >= (SAME_POINT_IN_LIKE_WORDS if alike else SAME_POINT)


def _figures(text: str) -> set[str]:
    """To two digits, so that 1.09 and 1.1 are one. Years and the Paris limits are everywhere."""
    numbers = re.findall(r"(?<![\w.])(?!(?:1[789]|2[01])\d\d)\d+(?:\.\d+)?", text.replace(",", ""))
    return {f"{float(number):.2g}" for number in numbers} - {"1.5", "2"}
