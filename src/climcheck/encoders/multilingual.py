"""Sets a text in any language among English ones, with no second index of the library."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from climcheck.encoders.encoders import Encoders, unit
from climcheck.encoders.models import MULTILINGUAL_EMBEDDER
from climcheck.encoders.runtime import Floats

BRIDGE_FILE = Path(__file__).with_name("bridge.npy")  # benchmarks/languages.py writes it.


def meanings(encoders: Encoders, texts: Sequence[str]) -> Floats:
    """Unit vectors that are alike for a text and its translation."""
    return unit(encoders.embed(texts, MULTILINGUAL_EMBEDDER))


def as_english(encoders: Encoders, text: str, gloss: str) -> Floats:
    """The unit vector that the English embedder would be likely to give a translation."""
    bridged = meanings(encoders, [text])[0] @ _bridge()
    both = bridged / np.linalg.norm(bridged) + unit(encoders.embed([gloss]))[0]
    vector: Floats = both / np.linalg.norm(both)
    return vector


@cache
def _bridge() -> Floats:
    return np.asarray(np.load(BRIDGE_FILE), np.float32)
