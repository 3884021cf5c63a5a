"""Tells from its embedding what sort of statement a text is. It has no say in which side wins.

benchmarks/fit.py writes the weights.
"""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from climcheck.claims.cleaning import as_model_reads
from climcheck.encoders.encoders import Encoders, unit
from climcheck.encoders.runtime import Floats

WEIGHTS_FILE = Path(__file__).with_name("subjects.json")
SUBJECTS = ("checkable", "opinion", "local", "off_topic", "remark")


def subject_chances(texts: Sequence[str], encoders: Encoders) -> list[dict[str, float]]:
    return chances_of_vectors(unit(encoders.embed([as_model_reads(text) for text in texts])))


def chances_of_vectors(vectors: Floats) -> list[dict[str, float]]:
    odds = np.exp(vectors @ _weights()[:, :-1].T + _weights()[:, -1])
    return [dict(zip(SUBJECTS, map(float, row / row.sum()), strict=True)) for row in odds]


@cache
def _weights() -> Floats:
    return np.array(json.loads(WEIGHTS_FILE.read_text("utf-8")), np.float32)
