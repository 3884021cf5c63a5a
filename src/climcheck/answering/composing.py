"""Puts an answer together from the sources' own sentences, with no chat model."""

from collections.abc import Sequence

from climcheck.answering.excerpts import Excerpt
from climcheck.answering.records import Draft, Line
from climcheck.encoders.encoders import Encoders, unit


def compose(question: str, excerpts: Sequence[Excerpt], encoders: Encoders) -> Draft:
    relevant = [each for each in excerpts if each.relevance > 0][:20]
    vectors = unit(encoders.embed([each.plain for each in relevant]))
    chosen: list[int] = []
    for number, vector in enumerate(vectors):
        if all(vector @ vectors[other] < 0.8 for other in chosen):
            chosen.append(number)
    evidence = [relevant[number].evidence for number in chosen[:5]]
    return Draft(bool(evidence), tuple(Line(each.text, (each,)) for each in evidence))
