"""Whether two texts make the same claim, or related ones.

In doubt they are not the same: a twin must not lend its rating.
"""

import re
from collections.abc import Collection, Mapping

from climcheck.encoders.encoders import Encoders, unit
from climcheck.language.periods import periods_named
from climcheck.language.places import places_named
from climcheck.language.plain import plain_words
from climcheck.language.quantities import find_quantities

MIN_SIMILARITY = 0.7
MIN_ENTAILMENT = 1.0  # Log odds, needed in both directions.
MOST_READ = 3
# Relatedness is the cosine, moved a little by the reranker's log odds. Both figures were chosen on
# the tuning half of benchmarks/fact_check_matching.py.
RELEVANCE_WEIGHT = 0.02
MIN_RELATEDNESS = 0.5

_TOKEN = re.compile(r"(?<!\w)-(?=\d)|\d+(?:[.,]\d+)*|[^\W\d_]+|[%$€£<>≤≥≠]")
_NEGATION = re.compile(
    r"\b(?:not|no|never|none|nothing|neither|cannot|without|hardly|barely|false|myth)\b|n't\b",
    re.IGNORECASE,
)


def wording(claim: str) -> str:
    """The claim without its letter case, punctuation and abbreviations."""
    return " ".join(_TOKEN.findall(plain_words(claim).casefold()))


def same_claims(claim: str, others: Collection[str], encoders: Encoders) -> set[str]:
    """Those in the claim's words, and those with its particulars that follow from it both ways."""
    words = wording(claim)
    same = {other for other in others if wording(other) == words}
    ours = plain_words(claim)
    reworded = {other: plain_words(other) for other in others if other not in same}
    particulars = _particulars(ours)
    alike = sorted({text for text in reworded.values() if _particulars(text) == particulars})
    if not alike:
        return same
    vectors = unit(encoders.embed([ours, *alike]))
    nearest = sorted(zip(vectors[1:] @ vectors[0], alike, strict=True), reverse=True)[:MOST_READ]
    equivalent = {
        text
        for similarity, text in nearest
        if similarity >= MIN_SIMILARITY and _follow_both_ways(ours, text, encoders)
    }
    return same | {other for other, text in reworded.items() if text in equivalent}


def related_claims(claim: str, cosines: Mapping[str, float], encoders: Encoders) -> list[str]:
    """Those about the same matter, nearest first, whichever side of it they take."""
    relevances = encoders.rerank([(plain_words(claim), plain_words(other)) for other in cosines])
    scored = [
        (cosine + RELEVANCE_WEIGHT * relevance, other)
        for (other, cosine), relevance in zip(cosines.items(), relevances, strict=True)
    ]
    return [other for score, other in sorted(scored, reverse=True) if score >= MIN_RELATEDNESS]


def _particulars(text: str) -> tuple[object, ...]:
    """What near twins differ in, and what encoders overlook."""
    figures = {
        (each.dimension, round(each.low, 9), round(each.high, 9)) for each in find_quantities(text)
    }
    return len(_NEGATION.findall(text)), figures, places_named(text), set(periods_named(text))


def _follow_both_ways(one: str, other: str, encoders: Encoders) -> bool:
    return all(
        reading.entails - max(reading.contradicts, 0) >= MIN_ENTAILMENT
        for reading in encoders.entail([(one, other), (other, one)])
    )
