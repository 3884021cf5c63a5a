"""Reads a sentence against the sources that it cites."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from climcheck.auditing.audit import CitedEvidence, SentenceSupport
from climcheck.auditing.checking.findings import SourceText
from climcheck.auditing.names import content_words
from climcheck.auditing.parsing.locators import without_locators
from climcheck.claims.clauses import ClauseRole
from climcheck.claims.reader import parse_claim
from climcheck.claims.statements import WrittenStatement
from climcheck.encoders.encoders import Encoders
from climcheck.grounding.passages import best_support
from climcheck.language.english import is_english
from climcheck.language.plain import confidence_term, plain_words
from climcheck.language.sentences import sentence_spans
from climcheck.language.vocabulary import with_report_terms
from climcheck.records import Evidence

SENTENCES_RANKED = 80  # Of a longer source, those that share most words with the sentence.
PIECE_SENTENCES = 6
SHORTEST_CLAIM = 3  # words
_LABEL = re.compile(r"^[A-Z][\w’' &-]{1,40}: (?=[A-Z]\S* (?:\S+ ){3})")


class Text:
    """A source in pieces of a few sentences, with an index of their words."""

    def __init__(self, source: SourceText) -> None:
        self.is_whole = source.is_whole
        self._pieces: list[tuple[Evidence, str, int]] = []
        for passage in source.passages:
            spans = sentence_spans(passage.text)
            for first in range(0, len(spans), PIECE_SENTENCES - 1):
                held = spans[first : first + PIECE_SENTENCES]
                if held[1:] or not first:
                    self._pieces.append(
                        (passage, passage.text[held[0][0] : held[-1][1]], len(held))
                    )

    @cached_property
    def is_readable(self) -> bool:
        """The models read English only."""
        middle = len(self._pieces) // 2
        sample = " ".join(text for _, text, _ in self._pieces[max(middle - 10, 0) : middle + 10])
        return bool(sample) and is_english(sample)

    @cached_property
    def _holders(self) -> dict[str, list[int]]:
        holders = defaultdict(list)
        for number, (_, text, _) in enumerate(self._pieces):
            for term in _terms(plain_words(text)):
                holders[term].append(number)
        return holders

    def nearest(self, claim: str) -> list[tuple[Evidence, str]]:
        scores = dict.fromkeys(range(len(self._pieces)), 0.0)
        for term in sorted(_terms(with_report_terms(plain_words(claim)))):
            holders = self._holders.get(term, [])
            for number in holders:
                scores[number] += math.log(1 + len(self._pieces) / len(holders))
        chosen, room = [], SENTENCES_RANKED
        for number in sorted(scores, key=lambda n: -scores[n] / self._pieces[n][2] ** 0.2):
            passage, text, sentences = self._pieces[number]
            if (room := room - sentences) < 0:
                break
            chosen.append((passage, text))
        return chosen


def read_sentence(
    encoders: Encoders,
    sentence: str,
    cited: Mapping[str, Text | None],
    statements: Sequence[WrittenStatement] = (),
) -> tuple[SentenceSupport, tuple[CitedEvidence, ...]]:
    """One source that bears it out is enough. `cited` is by the ids of the references."""
    claim = _claim(sentence, statements)
    texts = {name: text for name, text in cited.items() if text and text.is_readable}
    if not texts or len(claim.split()) < SHORTEST_CLAIM or not is_english(claim):
        return "source_unread", ()
    found = _read(encoders, claim, texts)
    if not any(each.stance == "supports" for each in found):
        found = _read_in_parts(encoders, claim, texts) or found
    if any(each.stance == "supports" for each in found):
        return "supported", tuple(sorted(found, key=lambda each: each.stance != "supports"))
    if found:
        return "contradicted", tuple(found)
    is_all_read = len(texts) == len(cited) and all(text.is_whole for text in texts.values())
    return "not_in_source" if is_all_read else "source_unread", ()


def _read(encoders: Encoders, claim: str, texts: Mapping[str, Text]) -> list[CitedEvidence]:
    """A quote from each source that is not silent."""
    found = []
    for name, text in texts.items():
        pieces = text.nearest(claim)
        index, support = best_support(encoders, [piece for _, piece in pieces], claim)
        if support.holds or support.contradicted:
            passage = pieces[index][0]
            stance = "supports" if support.holds else "refutes"
            terms = passage.source_confidence if passage.written else confidence_term(support.quote)
            decided = {"text": support.quote, "stance": stance, "source_confidence": terms}
            found.append(
                CitedEvidence.model_validate(vars(passage) | decided | {"reference": name})
            )
    return found


def _read_in_parts(
    encoders: Encoders, claim: str, texts: Mapping[str, Text]
) -> list[CitedEvidence]:
    """A sentence may join what stands in two places. A conclusion from them is not in either."""
    parts = parse_claim(claim).parts
    if len(parts) < 2 or any(
        part.role is not ClauseRole.STATEMENT or part.denied for part in parts
    ):
        return []
    found: list[CitedEvidence] = []
    for part in parts:
        quotes = [
            each for each in _read(encoders, part.in_full, texts) if each.stance == "supports"
        ]
        if not quotes:
            return []
        found += quotes
    return list(dict.fromkeys(found))


def _claim(sentence: str, statements: Sequence[WrittenStatement]) -> str:
    """What the sentence says of the world, without who is said to have found it."""
    claim = without_locators(sentence)
    if claim.startswith("“") or any(each.voiced.reported for each in statements):
        return claim
    return _LABEL.sub("", statements[0].under_heading if statements else claim)


def _terms(text: str) -> set[str]:
    return {word.removesuffix("s")[:6] for word in content_words(text)}
