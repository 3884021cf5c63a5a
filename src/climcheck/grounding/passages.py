"""Finds the sentences of a long passage that decide a statement which cites it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from climcheck.claims.reader import parse_claim
from climcheck.encoders.encoders import Encoders
from climcheck.grounding.scope import Premise
from climcheck.grounding.witness import FIRM_REFUTATION, Grounding, ground, pair_up
from climcheck.language.mood import reports_a_view
from climcheck.language.plain import plain_words
from climcheck.language.sentences import Span, sentence_spans

SENTENCES_READ = 3  # One by one, and then together.
REACH = 5  # Sentences that are read together lie this near to the best one.
_LABELLED_FALSE = re.compile(r"(?:myth|false|fiction|misconception)[ #\d]*:", re.IGNORECASE)


@dataclass(frozen=True)
class Support:
    holds: bool
    contradicted: bool
    chance: float
    quote: str  # The deciding slice of the passage.


@dataclass(frozen=True)
class _Sentence:
    passage: int
    number: int
    span: Span
    plain: str
    relevance: float = 0.0


def bear_out(encoders: Encoders, pairs: Sequence[tuple[str, str]]) -> list[Support]:
    """Read each pair of a passage, of any length, and a sentence that cites it."""
    return [best_support(encoders, [passage], sentence)[1] for passage, sentence in pairs]


def best_support(encoders: Encoders, passages: Sequence[str], sentence: str) -> tuple[int, Support]:
    """Read a sentence against the passages of one source, and tell which of them decides."""
    sentences = [
        _Sentence(index, number, span, plain_words(passage[slice(*span)]))
        for index, passage in enumerate(passages)
        for number, span in enumerate(sentence_spans(passage))
    ]

    def quote(chosen: Sequence[_Sentence]) -> str:
        return passages[chosen[0].passage][chosen[0].span[0] : chosen[-1].span[1]]

    words = _words(plain_words(sentence))
    if same := [each for each in sentences if words and _words(each.plain) == words][:1]:
        return same[0].passage, Support(True, False, 1.0, quote(same))
    parsed = parse_claim(sentence)
    is_plain = parsed.parts and not parsed.quotes_someone
    claim = parsed.statement if is_plain else plain_words(sentence)
    if not (ranked := _ranked(encoders, claim, sentences)):
        return 0, Support(holds=False, contradicted=False, chance=0.0, quote="")
    best = ranked[0]
    near = [s for s in ranked if s.passage == best.passage and abs(s.number - best.number) <= REACH]
    together = sorted(near[:SENTENCES_READ], key=lambda each: each.number)
    windows = [(each,) for each in ranked[:SENTENCES_READ]] + [tuple(together)]
    read: dict[tuple[_Sentence, ...], Grounding] = {}
    for window in dict.fromkeys(windows):
        found = read[window] = _read(encoders, claim, window)
        if found.stance == "supports":
            return window[0].passage, Support(True, False, found.strength, quote(window))
    # One sentence can seem to contradict what its neighbours show to be another matter.
    for window, found in read.items() if read[windows[-1]].stance == "refutes" else ():
        is_firm = found.stance == "refutes" and found.strength >= FIRM_REFUTATION
        if is_firm and window[0].passage == best.passage:
            return best.passage, Support(False, True, 0.0, quote(window))
    nearest = read[windows[0]]
    chance = nearest.strength if nearest.stance == "context" else 0.0
    return best.passage, Support(False, False, chance, quote(windows[0]))


def _ranked(encoders: Encoders, claim: str, sentences: list[_Sentence]) -> list[_Sentence]:
    """The most relevant first. A view that the source only describes is not its own."""
    if not reports_a_view(claim):
        sentences = [
            each
            for each in sentences
            if not (reports_a_view(each.plain) or _LABELLED_FALSE.match(each.plain))
        ]
    relevances = encoders.rerank([(claim, each.plain) for each in sentences])
    scored = (replace(s, relevance=score) for s, score in zip(sentences, relevances, strict=True))
    return sorted(scored, key=lambda each: -each.relevance)


def _read(encoders: Encoders, claim: str, window: Sequence[_Sentence]) -> Grounding:
    premise = Premise(" ".join(each.plain for each in window))
    relevance = max(each.relevance for each in window)
    pair = pair_up(claim, premise, relevance)
    (found,) = ground(encoders, [pair])
    if found.stance == "context" and pair.corrects_figure:  # More than its figure may be wrong.
        as_written = replace(pair.figures, corrected_claim=pair.figures.aligned_claim)
        (found,) = ground(encoders, [replace(pair, figures=as_written)])
    return found


def _words(text: str) -> list[str]:
    """Signs and decimal points count, and other punctuation does not."""
    return re.findall(r"[-+<>]?\d+(?:[.,]\d+)*|\w+|[%?]", text.casefold())
