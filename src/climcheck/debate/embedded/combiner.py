"""Weighs readings into the chances that a claim is credible, not credible, or uncheckable.

The weights are fitted by benchmarks/fit_combiner.py.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from climcheck.debate.embedded.features import match_features, reading_features
from climcheck.debate.embedded.readings import WHOLE, Match, Reading
from climcheck.encoders.encoders import Vectors, unit
from climcheck.encoders.runtime import Floats

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
SUBJECTS = ("checkable", "opinion", "local", "off_topic")


@dataclass(frozen=True)
class Weighed:
    """How strongly a reading or a match speaks for the claim and against it. Zero is not at all."""

    item: Reading | Match
    support: float
    refutation: float


@dataclass(frozen=True)
class Chances:
    credible: float
    not_credible: float


class Combiner:
    def __init__(self, weights: Mapping[str, Any]) -> None:
        self._weights = weights
        self._heads = {name: np.array(head, np.float32) for name, head in weights["heads"].items()}
        self._subjects = np.array(weights["subjects"], np.float32)

    def subject_chances(self, vector: Vectors) -> dict[str, float]:
        """What sort of statement this is, from its embedding. It has no say in which side wins."""
        return dict(zip(SUBJECTS, _softmax(self._subjects @ np.append(unit(vector), 1)), strict=True))

    def weigh(self, item: Reading | Match, discount: float = 0.0) -> Weighed:
        is_match = isinstance(item, Match)
        features = match_features(item) if isinstance(item, Match) else reading_features(item)
        names = ("denies", "asserts") if is_match else ("supports", "refutes")
        support, refutation = (
            _dot(self._weights[name], features) + self._heads[name] @ item.entailment.state
            for name in names
        )
        return Weighed(item, _softplus(support - discount), _softplus(refutation - discount))

    def chances(self, weighed: Sequence[Weighed], checkable: float, has_catalogue: bool) -> Chances:
        summary = {"bias": 1.0, "has_catalogue": has_catalogue, **strongest(weighed)}
        uncheckable = np.log((1 - checkable + 1e-6) / (checkable + 1e-6))
        logits = [
            _dot(self._weights["credible"], summary),
            _dot(self._weights["not_credible"], summary),
            self._weights["uncheckable"] * uncheckable,
        ]
        return Chances(*_softmax(np.array(logits))[:2])


def strongest(weighed: Sequence[Weighed]) -> dict[str, float]:
    """Only the strongest voice on each point counts, so saying a thing twice adds nothing."""
    support: dict[int, float] = {}
    refutation: dict[int, float] = {}
    for each in weighed:
        if isinstance(each.item, Reading):
            target = each.item.target
            support[target] = max(support.get(target, 0), each.support)
            refutation[target] = max(refutation.get(target, 0), each.refutation)
    parts = [target for target in support if target != WHOLE] or [WHOLE]
    of_parts = [support.get(part, 0) for part in parts]
    matches = [each for each in weighed if isinstance(each.item, Match)]
    return {
        "support_of_whole": support.get(WHOLE, 0),
        "least_support_of_parts": min(of_parts),
        "most_support_of_parts": max(of_parts),
        "refutation_of_whole": refutation.get(WHOLE, 0),
        "most_refutation_of_parts": max(refutation.get(part, 0) for part in parts),
        "asserts_misconception": max((match.refutation for match in matches), default=0),
        "denies_misconception": max((match.support for match in matches), default=0),
    }


@cache
def shipped_combiner() -> Combiner:
    return Combiner(json.loads(WEIGHTS_FILE.read_text("utf-8")))


def _dot(weights: Mapping[str, float], features: Mapping[str, float]) -> float:
    return sum(weight * features[name] for name, weight in weights.items())


def _softplus(value: float) -> float:
    return float(np.logaddexp(0, value))


def _softmax(logits: Floats) -> list[float]:
    return [float(chance) for chance in np.exp(logits - np.logaddexp.reduce(logits))]
