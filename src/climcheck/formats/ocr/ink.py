"""Measures the type in one line's pixels. The box that the model draws is too loose for that."""

from dataclasses import dataclass

import numpy as np
from PIL import Image


@dataclass(frozen=True)
class Ink:
    """In pixels from the strip's top left. `ascent` is the height of its tallest letters."""

    left: int
    right: int
    baseline: int
    ascent: int
    stroke: float
    contrast: float


def ink_of(strip: Image.Image) -> Ink | None:
    """Ink is whatever differs from the ground, so light on dark measures as dark on light."""
    grey = np.asarray(strip.convert("L"), dtype=np.float32)
    ground = np.median(np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]]))
    depth = np.abs(grey - ground)
    contrast = float(np.percentile(depth, 99))
    if contrast < 10:
        return None
    inked = depth > 0.45 * contrast
    # Rows are weighed by the strokes that cross them, which an underline has none of.
    crossings = (inked[:, 1:] != inked[:, :-1]).sum(axis=1)
    if not crossings.any():
        return None
    top = baseline = int(crossings.argmax())
    while baseline < len(crossings) and crossings[baseline] > 0.3 * crossings.max():
        baseline += 1
    while top > 0 and crossings[top - 1] > 0.015 * crossings.max():
        top -= 1
    columns = np.flatnonzero(inked[top:baseline].any(axis=0))
    cover = np.minimum(depth[top:baseline] / contrast, 1)
    stroke = float(2 * cover[cover > 0.2].sum() / crossings[top:baseline].sum())
    return Ink(int(columns[0]), int(columns[-1]) + 1, baseline, baseline - top, stroke, contrast)
