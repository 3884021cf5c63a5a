"""Runs a built model on ONNX Runtime."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from climcheck.encoders.models import (
    GRAPH_FILE,
    PROBE_WIDTH,
    TOKENIZER_FILE,
    Model,
    built_folder,
    built_probe,
)
from climcheck.encoders.tokens import Tokens
from climcheck.progress import log
from climcheck.settings import Settings

MAX_THREADS = 16
CPU = "CPUExecutionProvider"
GPUS = ("CUDAExecutionProvider", "MIGraphXExecutionProvider", "ROCMExecutionProvider")

Floats = NDArray[np.float32]
Text = str | tuple[str, str]


def choose_providers(installed: Sequence[str]) -> list[str]:
    return [*(provider for provider in GPUS if provider in installed), CPU]


class Runner:
    """Runs each text by itself, one to a core.

    With no padding and no shared 8-bit scales, a result never depends on its neighbours.
    """

    def __init__(self, model: Model, settings: Settings) -> None:
        # The 8-bit products run only on the CPU.
        providers = [CPU] if settings.precision == "int8" else _working_providers(settings.cache)
        quantised = providers == [CPU] and settings.precision != "float"
        bits = _safe_bits(settings.cache) if quantised else None
        folder = built_folder(model, settings.cache, bits)

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(folder / GRAPH_FILE, options, providers)
        self._inputs = [graph_input.name for graph_input in self._session.get_inputs()]
        self._pool = _pool(settings.threads or min(os.cpu_count() or 1, MAX_THREADS))
        self._tokens = Tokens(folder / TOKENIZER_FILE)

    def run(self, texts: Sequence[Text]) -> list[list[Floats]]:
        """The graph's outputs for each text or pair of texts."""
        return list(self._pool.map(self._run_one, texts))

    def _run_one(self, text: Text) -> list[Floats]:
        tokens, segments = self._tokens.encode(*((text,) if isinstance(text, str) else text))
        known = {"tokens": tokens, "segments": segments, "positions": range(len(tokens))}
        feed = {name: np.array(known[name], np.int64) for name in self._inputs}
        return [output[0] for output in self._session.run(None, feed)]


@cache
def _working_providers(cache_folder: Path) -> list[str]:
    """A GPU build lists its provider even where the driver or its libraries are missing."""
    wanted = choose_providers(onnxruntime.get_available_providers())
    if wanted == [CPU]:
        return wanted
    probe = onnxruntime.InferenceSession(built_probe(cache_folder), providers=wanted)
    if (working := choose_providers(probe.get_providers())) == [CPU]:
        log.warning("%s did not start, so the CPU is used. Check the GPU's libraries.", wanted[0])
    return working


@cache
def _safe_bits(cache_folder: Path) -> int:
    """Processors that lack VNNI clip the sums of 8-bit products, and never those of 7-bit ones."""
    session = onnxruntime.InferenceSession(built_probe(cache_folder), providers=[CPU])
    (mean,) = session.run(None, {"ones": np.ones((1, PROBE_WIDTH), np.int64)})
    return 8 if np.allclose(mean, 1, atol=0.01) else 7


@cache
def _pool(threads: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(threads, thread_name_prefix="encoder")
