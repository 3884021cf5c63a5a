"""Finds claims with the two small encoders and rules. The entailment model is not loaded."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from math import log

from climcheck.claims.rejections import only_rejects
from climcheck.claims.subjects import subject_chances
from climcheck.language.mood import is_question
from climcheck.language.plain import plain_words
from climcheck.library.library import Library
from climcheck.progress import Progress
from climcheck.reviewing.anchoring import places_of
from climcheck.reviewing.attribution import voices
from climcheck.reviewing.sentences import ArticleSentence, FoundClaim
from climcheck.reviewing.standalone import standing_alone

SHORTEST_CLAIM = 3  # words
REMEMBERED = 2  # Sentences in which a pronoun's subject is looked for.

# The subject classifier knows single statements, and is too sure of an article's connecting
# sentences. So its log odds are capped, and moved by how near the primer comes to the subject.
LEAST_CHANCE, MOST_CHANCE = 0.1, 0.95
EVEN_RELEVANCE = -3.5
RELEVANCE_WEIGHT = 0.6
FINDINGS_READ = 3

_FILLER = re.compile(r"\b(?:u[hm]+|erm?|you know|I mean), |, (?:u[hm]+|erm?)\b(?=,)", re.IGNORECASE)
_STUTTER = re.compile(r"\b([A-Za-z]+),? (?=\1 )")
_LINK = re.compile(
    r"^(?:(?:and|but|yet|meanwhile|however|in fact|in reality|actually)\b,? "
    r"|(?:so|well|yes|no|now|look|still|also|first|second|third|finally|honestly), )+",
    re.IGNORECASE,
)
_POINTS_BACK = re.compile(r"(?:This|That)(?:'s| (?:is|was|has|will|would|could|can|\w+[^s]s)\b)")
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
    chance = min(chances["checkable"], MOST_CHANCE)
    if chance < LEAST_CHANCE:
        return False
    hits = library.primer.search(words, FINDINGS_READ)
    relevance = max((hit.relevance for hit in hits), default=EVEN_RELEVANCE)
    return log(chance / (1 - chance)) + RELEVANCE_WEIGHT * (relevance - EVEN_RELEVANCE) > 0


def _candidates(
    text: str, sentences: Sequence[ArticleSentence]
) -> Iterator[tuple[str, FoundClaim]]:
    """Each statement's own words, by which it is judged, and the claim that it would be."""
    before: deque[str] = deque(maxlen=REMEMBERED)
    follows_report = False
    for sentence, parts in voices(sentences):
        if sentence.is_heading:
            before.clear()
        for part in parts:
            bare = _bare(part.words)
            claim = words = _as_sentence(standing_alone(bare, before, sentence))
            points_back = bool(before and _POINTS_BACK.match(words))
            if points_back:
                claim = f"{before[0]} {words}"
            is_comment = points_back and follows_report and not part.reported
            if _is_statement(_as_sentence(bare)) and not is_comment:
                places = places_of(part.words, text, [sentence]) if len(parts) > 1 else []
                start, end = places[0] if places else (sentence.start, sentence.end)
                yield words, FoundClaim(start, end, claim, part.reported)
            before.appendleft(words)
            follows_report = part.reported


def _bare(words: str) -> str:
    """Without quotation marks, hesitations, or the link to the sentence before."""
    words = _STUTTER.sub("", _FILLER.sub("", words.replace('"', "")))
    return _LINK.sub("", words.strip(" ,;:"))


def _as_sentence(words: str) -> str:
    stop = "" if words.endswith((".", "!", "?")) else "."
    return f"{words[:1].upper()}{words[1:]}{stop}"


def _is_statement(words: str) -> bool:
    return len(words.split()) >= SHORTEST_CLAIM and not (
        is_question(words) or only_rejects(words) or _SMALL_TALK.match(words)
    )
