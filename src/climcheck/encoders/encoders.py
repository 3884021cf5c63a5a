"""The small models that search and read. Each loads when it is first used."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from climcheck.encoders.models import EMBEDDER, ENTAILMENT, RERANKER, Model, was_built
from climcheck.encoders.runtime import Floats, Runner
from climcheck.settings import Settings

DIMENSIONS = 384
Vectors = NDArray[np.int8]

_runners: dict[tuple[object, ...], Runner] = {}
_loading: dict[Model, Lock] = {}


@dataclass(frozen=True)
class Entailment:
    """Log odds, against "neither", that a premise entails or contradicts a hypothesis."""

    entails: float
    contradicts: float
    state: Floats  # The model's last hidden state for the pair.


class Encoders:
    embedder_name = EMBEDDER.name

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def embed(self, texts: Sequence[str], model: Model = EMBEDDER) -> Vectors:
        """An 8-bit vector for each text. Only its direction has meaning."""
        outputs = self.load(model).run(texts) if texts else []
        return in_eight_bits([vector for (vector,) in outputs])

    def rerank(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """Log odds that the second text of each pair is relevant to the first."""
        return [float(logits[0]) for logits, _ in self.load(RERANKER).run(pairs)]

    def entail(
        self, pairs: Sequence[tuple[str, str]], model: Model = ENTAILMENT
    ) -> list[Entailment]:
        """Read pairs of premise and hypothesis."""
        return [
            Entailment(float(entails - neither), float(contradicts - neither), state)
            for (entails, neither, contradicts), state in self.load(model).run(pairs)
        ]

    def preload(self) -> None:
        """Start loading on another core, but never a download. Errors wait for the first use."""
        if was_built(ENTAILMENT, self._settings.cache):
            ThreadPoolExecutor().submit(self.load, ENTAILMENT)

    def load(self, model: Model) -> Runner:
        settings = self._settings
        key = (model, settings.cache, settings.precision, settings.threads)
        with _loading.setdefault(model, Lock()):
            if key not in _runners:
                _runners[key] = Runner(model, settings)
            return _runners[key]


def in_eight_bits(directions: Sequence[Floats]) -> Vectors:
    vectors = np.reshape(directions, (-1, DIMENSIONS))
    scaled: Floats = np.rint(vectors / np.abs(vectors).max(axis=1, keepdims=True) * 127)
    return scaled.astype(np.int8)


def unit(vectors: Vectors) -> Floats:
    """The same directions at length one, so that a dot product is a cosine."""
    floats = vectors.astype(np.float32)
    scaled: Floats = floats / np.linalg.norm(floats, axis=-1, keepdims=True)
    return scaled
