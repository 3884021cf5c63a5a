"""Finds the points that a question's best answers share, with no chat model."""

import math
from collections.abc import Sequence

import numpy as np

from climcheck.bench.briefs import sentences_of
from climcheck.bench.entries import Criterion
from climcheck.bench.state import Contest, Side
from climcheck.encoders.encoders import Encoders, unit
from climcheck.language.plain import plain_words

MOST_POINTS = 8
FEWEST_POINTS = 4  # Below this, points that only one answer makes are taken too.
MOST_SENTENCES = 200  # Of each answer.
WORDS = range(5, 45)
SAME_POINT = 0.7  # cosine
ON_TOPIC = 0.3
HEAVIEST = 3


def shared_points(
    encoders: Encoders, contest: Contest, weights: Sequence[float], known: Sequence[Criterion]
) -> list[Criterion]:
    """`weights` says how much each answer counts. No point repeats one that is `known`."""
    said = [(n, text) for n, side in enumerate(contest.sides) for text in _statements(side)]
    if not said:
        return []
    owners = np.array([owner for owner, _ in said])
    vectors = unit(encoders.embed([text for _, text in said]))
    relevance = vectors @ unit(encoders.embed([contest.question.question]))[0]
    alike = vectors @ vectors.T >= SAME_POINT
    made_by = np.column_stack([alike[:, owners == n].any(1) for n in range(len(weights))])
    backing = made_by @ np.array(weights) / sum(weights)

    taken = list(unit(encoders.embed([each.text for each in known])))
    points: list[Criterion] = []
    for at in np.lexsort((-relevance, -backing.round(6))):
        room = MOST_POINTS if made_by[at].sum() > 1 else FEWEST_POINTS
        is_new = all(vectors[at] @ other < SAME_POINT for other in taken)
        if len(points) < room and relevance[at] >= ON_TOPIC and is_new:
            taken.append(vectors[at])
            weight = 1 if known else math.ceil(round(backing[at] * HEAVIEST, 6))
            points.append(Criterion(text=said[at][1], weight=weight))
    return points


def _statements(side: Side) -> list[str]:
    audited = side.audit.sentences if side.audit else ()
    refuted = {each.text for each in audited if each.support == "contradicted"}
    kept = (text for text in sentences_of(side.answer.answer) if text not in refuted)
    plain = (plain_words(text).strip('"') for text in kept if not text.endswith(("?", ":")))
    return [text for text in plain if len(text.split()) in WORDS][:MOST_SENTENCES]
