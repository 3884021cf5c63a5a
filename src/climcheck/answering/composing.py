"""Puts an answer together from the sources' own sentences, with no chat model."""

import re
from collections.abc import Sequence

from climcheck.answering.answer import AnswerDraft, AnswerLine
from climcheck.answering.excerpts import Excerpt
from climcheck.encoders.encoders import Encoders, unit
from climcheck.language.periods import Tense, tense

CANDIDATES = 30
MOST_EXCERPTS = 5
MOST_WORDS = 190
NEAREST_SHOWN = 2

# On the scale of an excerpt's score.
NEAR = 7.0
WORTH_SAYING = 9.0
ANSWERS = 10.5
SHARE_OF_THE_LEAD = 0.76
DRIFT_COST = 10.0

# Cosines between two excerpts.
SAME_SUBJECT = 0.55
SAME_POINT = 0.78
SAME_POINT_FROM_ONE_SOURCE = 0.62
SHARED_WORDS = 0.6
RELATED = 0.58  # Between a question and a source's own.


def compose(excerpts: Sequence[Excerpt], encoders: Encoders) -> AnswerDraft:
    """The best excerpt leads. What has been seen and what is expected are then kept apart."""
    usable = [each for each in excerpts if each.stands_alone and each.score >= NEAR][:CANDIDATES]
    chosen = _choose(usable, encoders) if usable else []
    answered = bool(chosen) and chosen[0].score >= ANSWERS
    if answered:
        lead, *details = chosen
        chosen = [lead, *sorted(details, key=lambda each: _looks_ahead(each) != _looks_ahead(lead))]
    else:
        chosen = chosen[:NEAREST_SHOWN]
    related = _related(excerpts, chosen)
    shown = [*chosen, related[1]] if related else chosen
    lines = tuple(AnswerLine(each.evidence.text, (each.evidence,)) for each in shown)
    return AnswerDraft(answered, lines, related=related[0] if related else None)


def _related(excerpts: Sequence[Excerpt], chosen: Sequence[Excerpt]) -> tuple[str, Excerpt] | None:
    """The nearest question that a source answers at length, and its best sentence, if unquoted."""
    replies = [(each.reply, each) for each in excerpts if each.reply]
    if not replies:
        return None
    reply, best = max(replies, key=lambda pair: (pair[0].section_similarity, pair[1].score))
    is_quoted = any(
        each.passage.heading == best.passage.heading or each.plain == best.plain for each in chosen
    )
    return None if is_quoted or reply.section_similarity < RELATED else (reply.heading, best)


def _choose(excerpts: Sequence[Excerpt], encoders: Encoders) -> list[Excerpt]:
    """The lead, and those that keep to its subject and add something, best first."""
    vectors = unit(encoders.embed([each.plain for each in excerpts]))
    cosines = vectors @ vectors.T
    worth = [
        each.score - DRIFT_COST * max(0, SAME_SUBJECT - cosine)
        for each, cosine in zip(excerpts, cosines[0], strict=True)
    ]
    least = max(WORTH_SAYING, SHARE_OF_THE_LEAD * excerpts[0].score)
    chosen = [0]
    for new in sorted(range(1, len(excerpts)), key=lambda number: -worth[number]):
        words = sum(len(excerpts[number].evidence.text.split()) for number in (*chosen, new))
        repeats = any(_repeats(excerpts[new], excerpts[old], cosines[new, old]) for old in chosen)
        if worth[new] >= least and words <= MOST_WORDS and not repeats:
            chosen.append(new)
    return [excerpts[number] for number in chosen[:MOST_EXCERPTS]]


def _repeats(one: Excerpt, other: Excerpt, cosine: float) -> bool:
    """Reports restate a finding in each summary, and the primer restates the reports."""
    one_source = _source(one) == _source(other) and "summary" in {
        one.evidence.kind,
        other.evidence.kind,
    }
    same_figures = bool(_figures(one.plain) & _figures(other.plain))
    shorter, longer = sorted((one.plain, other.plain), key=len)
    stems = {word[:5] for word in re.findall(r"\w{4,}", shorter.lower())}
    shared = sum(stem in longer.lower() for stem in stems) / (len(stems) or 1)
    alike = one_source or same_figures or shared >= SHARED_WORDS
    return shared > 0.9 or cosine >= (SAME_POINT_FROM_ONE_SOURCE if alike else SAME_POINT)


def _source(excerpt: Excerpt) -> str:
    passage = excerpt.passage
    return passage.summarises or passage.source_id or passage.text


def _figures(text: str) -> set[str]:
    """To two digits, so that 1.09 and 1.1 are one. Years and the Paris limits are everywhere."""
    numbers = re.findall(r"(?<![\w.])(?!(?:1[789]|2[01])\d\d)\d+(?:\.\d+)?", text.replace(",", ""))
    return {f"{float(number):.2g}" for number in numbers} - {"1.5", "2"}


def _looks_ahead(excerpt: Excerpt) -> bool:
    return tense(excerpt.plain) is Tense.PROJECTION
