"""Trained heads on the entailment model: the chance that a pair of texts really decides.

The stock model calls most fair paraphrases neutral, and much unrelated text a contradiction.
benchmarks/fit.py writes the weights.
"""

import json
import math
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

import numpy as np

from climcheck.encoders.encoders import Entailment

WEIGHTS_FILE = Path(__file__).with_name("heads.json")
Head = Literal["entails", "contradicts", "asserts"]

_NEGATION = re.compile(r"\b(?:no|not|never|nothing|none|cannot|without|zero)\b|n't", re.IGNORECASE)
_STEM = re.compile(r"\b(?!(?:that|this|than|have|been|with|from|were|they|will)\b)(\w{4,5})")


@dataclass(frozen=True)
class ModelReading:
    """A premise and a hypothesis, as the two cross-encoders read them."""

    premise: str
    hypothesis: str
    entailment: Entailment
    relevance: float
    corrected: bool = False  # The hypothesis has the premise's figures in place of its own.

    @property
    def features(self) -> dict[str, float]:
        read = self.entailment
        entails = float(read.entails - np.logaddexp(0, read.contradicts))
        contradicts = float(read.contradicts - np.logaddexp(0, read.entails))
        wanted, held = (set(_STEM.findall(t.lower())) for t in (self.hypothesis, self.premise))
        return {
            "entails": entails / 4,
            "contradicts": contradicts / 4,
            "entails_chance": logistic(entails),
            "contradicts_chance": logistic(contradicts),
            "relevance": self.relevance / 5,
            "words_shared": 2 * len(wanted & held) / max(len(wanted), 1),
            "words_missing": math.log1p(len(wanted - held)),
            "one_negated": is_negated(self.hypothesis) != is_negated(self.premise),
            "corrected": self.corrected,
        }

    def chance(self, head: Head) -> float:
        weights, features = shipped_heads()[head], self.features
        odds = sum(weights["features"][name] * value for name, value in features.items())
        return logistic(weights["bias"] + odds + float(self.entailment.state @ weights["state"]))


def is_negated(text: str) -> bool:
    return bool(_NEGATION.search(text))


def logistic(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))


def log_odds(chance: float) -> float:
    chance = min(max(chance, 0.001), 0.999)
    return math.log(chance / (1 - chance))


@cache
def shipped_heads(file: Path = WEIGHTS_FILE) -> dict[str, Any]:
    heads: dict[str, Any] = json.loads(file.read_text("utf-8"))
    return heads
