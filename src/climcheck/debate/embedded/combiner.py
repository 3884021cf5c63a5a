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
        return dict(
            zip(SUBJECTS, _softmax(self._subjects @ np.append(unit(vector), 1)), strict=True)
        )

    def weigh(self, item: Reading | Match, discount: float = 0.0) -> Weighed:
        is_match = isinstance(item, Match)
        features = match_features(item) if isinstance(item, Match) else reading_features(item)
        names = ("denies", "asserts") if is_match else ("supports", "refutes")
        support, refutation = (
            _dot(self._weights[name], features) + float(self._heads[name] @ item.entailment.state)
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
    by_item = {id(each.item): each for each in weighed}
    points, parts = points_at_issue([each.item for each in weighed])
    values = {
        name: max((getattr(by_item[id(item)], side) for item in items), default=0.0)
        for name, (side, items) in points.items()
    }
    values["support_of_weakest_part"] = min(
        max((by_item[id(item)].support for item in part), default=0.0) for part in parts
    )
    return values | {f"{name}_chance": 1 - np.exp(-value) for name, value in values.items()}


def points_at_issue(
    items: Sequence[Reading | Match],
) -> tuple[dict[str, tuple[str, Sequence[Reading | Match]]], list[list[Reading]]]:
    """For each point, the side that matters and the items that speak to it; then those by part."""
    readings = [item for item in items if isinstance(item, Reading)]
    matches = [item for item in items if isinstance(item, Match)]
    whole = [each for each in readings if each.target == WHOLE]
    by_part: dict[int, list[Reading]] = {}
    for each in readings:
        if each.target != WHOLE:
            by_part.setdefault(each.target, []).append(each)
    parts = list(by_part.values()) or [whole]
    of_parts = [each for part in parts for each in part]
    conclusions = [each for each in readings if each.is_conclusion]
    premises = [each for each in of_parts if conclusions and not each.is_conclusion]
    points: dict[str, tuple[str, Sequence[Reading | Match]]] = {
        "support_of_whole": ("support", whole),
        "support_of_any_part": ("support", of_parts),
        "support_of_premise": ("support", premises),
        "support_of_conclusion": ("support", conclusions),
        "support_of_figure": ("support", [each for each in readings if each.figures.agreeing]),
        "refutation_of_whole": ("refutation", whole),
        "refutation_of_any_part": ("refutation", of_parts),
        "refutation_of_anything": ("refutation", items),
        "asserts_misconception": ("refutation", matches),
        "denies_misconception": ("support", matches),
    }
    return points, parts


@cache
def shipped_combiner() -> Combiner:
    return Combiner(json.loads(WEIGHTS_FILE.read_text("utf-8")))


def _dot(weights: Mapping[str, float], features: Mapping[str, float]) -> float:
    return sum(weight * features[name] for name, weight in weights.items())


def _softplus(value: float) -> float:
    return float(np.logaddexp(0, value))


def _softmax(logits: Floats) -> list[float]:
    return [float(chance) for chance in np.exp(logits - np.logaddexp.reduce(logits))]
