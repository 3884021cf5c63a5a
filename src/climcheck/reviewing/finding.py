"""Tells which statements are about climate, with the two small encoders and no entailment."""

import re
from collections.abc import Iterator, Sequence
from math import log

from climcheck.claims.statements import statements_of
from climcheck.claims.subjects import subject_chances
from climcheck.language.plain import plain_words
from climcheck.library.library import Library
from climcheck.progress import Progress
from climcheck.reviewing.anchoring import places_of
from climcheck.reviewing.sentences import ArticleSentence, FoundClaim
from climcheck.reviewing.speech import is_aside

# The subject classifier knows single statements, is too sure of an article's connecting sentences,
# and takes much about energy for local news. So its log odds are capped, and moved by how near the
# primer comes to the subject, by the words of the field, and by a measure or a comparison.
LEAST_CHANCE, MOST_CHANCE = 0.02, 0.95
EVEN_RELEVANCE = -3.5
RELEVANCE_WEIGHT = 0.6
FINDINGS_READ = 3
FIELD_WEIGHT, MEASURE_WEIGHT = 2.0, 1.5

_FIELD = re.compile(
    r"\b(?:carbon|CO2|emi(?:t|ssion)|warming|temperature|energy|electric|power\b|grid|fuel|coal\b"
    r"|nuclear|solar|turbine|renewable|batter(?:y|ies)|hydrogen|insulat|heat(?:ing| pump))",
    re.IGNORECASE,
)
_MEASURE = re.compile(
    r"%|\b(?:per ?cent|times|twice|half|third|quarter|fifth|tenth|degrees?|than"
    r"|(?:doubl|tripl|quadrupl|halv)ed)\b",
    re.IGNORECASE,
)
_SMALL_TALK = re.compile(
    r"(?:let's|let (?:me|us)|welcome|thanks?|please|today,? (?:we|I)|(?:we're|I'm) (?:talking|here)"
    r"|(?:part|clause|chapter|section|figure|photo) \d|(?:read|see) (?:more|also))\b",
    re.IGNORECASE,
)


def find_claims(
    text: str, sentences: Sequence[ArticleSentence], library: Library, progress: Progress
) -> list[FoundClaim]:
    candidates = list(_candidates(text, sentences))
    judged: dict[str, bool] = {}
    with progress("Finding claims", len(candidates)) as advance:
        for words, _ in candidates:
            if words not in judged:
                judged[words] = _is_checkable(plain_words(words), library)
            advance(1)
    return [found for words, found in candidates if judged[words]]


def _is_checkable(words: str, library: Library) -> bool:
    (chances,) = subject_chances([words], library.encoders)
    is_of_field = bool(_FIELD.search(words))
    if chances["checkable"] < LEAST_CHANCE and not is_of_field:
        return False
    chance = min(max(chances["checkable"], LEAST_CHANCE), MOST_CHANCE)
    hits = library.primer.search(words, FINDINGS_READ)
    relevance = max((hit.relevance for hit in hits), default=EVEN_RELEVANCE)
    signs = FIELD_WEIGHT * is_of_field + MEASURE_WEIGHT * bool(_MEASURE.search(words))
    return log(chance / (1 - chance)) + RELEVANCE_WEIGHT * (relevance - EVEN_RELEVANCE) + signs > 0


def _candidates(
    text: str, sentences: Sequence[ArticleSentence]
) -> Iterator[tuple[str, FoundClaim]]:
    """Each statement's own words, by which it is judged, and the claim that it would be."""
    for sentence, statements in zip(sentences, statements_of(sentences), strict=True):
        for each in statements:
            if _SMALL_TALK.match(each.words) or is_aside(sentence.words):
                continue
            voiced = each.voiced
            places = places_of(voiced.words, text, [sentence]) if statements[1:] else []
            start, end = places[0] if places else (sentence.start, sentence.end)
            words = each.claim if ": " in each.claim else each.words
            yield words, FoundClaim(start, end, each.claim, voiced.reported, voiced.rejected)
