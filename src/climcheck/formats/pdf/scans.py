"""Pages that are pictures, read by OCR into the lines that a typeset page would give."""

import math
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from statistics import median
from typing import Any

from PIL import Image

from climcheck.formats.ocr.engine import SeenLine
from climcheck.formats.pdf.glyphs import Style
from climcheck.formats.pdf.lines import Line

PAGE_PIXELS = 4_000_000  # about 200 dots an inch on A4, whatever size the page claims to be
_SAME_SIZE = 1.15
_BOLD = 1.25


def picture_of(pdf: Any, index: int) -> Image.Image:
    with closing(pdf[index]) as page:
        width, height = page.get_size()
        scale = min(math.sqrt(PAGE_PIXELS / (width * height)), 20_000 / max(width, height))
        with closing(page.render(scale=scale)) as bitmap:
            picture: Image.Image = bitmap.to_pil().convert("RGB")
    return picture


def as_typeset(pages: dict[int, list[SeenLine]], body: float) -> dict[int, list[Line]]:
    """Scaled so that their running text has the size `body`, like that of the other pages.

    Measured sizes waver, and the layout rules need one size for one style.
    """
    seen = [line for lines in pages.values() for line in lines]
    if not seen:
        return {}
    sizes = _usual_sizes(seen)
    scale = body / next(iter(sizes.values()))
    typeset = {}
    for number, lines in pages.items():
        stroke = median([line.stroke for line in lines if len(line.text) > 30] or [math.inf])
        typeset[number] = [
            Line(
                line.text,
                line.left * scale,
                line.right * scale,
                line.y * scale,
                Style(round(sizes[line.size] * scale, 1), line.stroke > _BOLD * stroke, False),
                None,
            )
            for line in lines
        ]
    return typeset


def _usual_sizes(lines: Iterable[SeenLine]) -> dict[float, float]:
    """For each measured size, the commoner one that is near it. The commonest comes first."""
    letters: Counter[float] = Counter()
    for line in lines:
        letters[line.size] += len(line.text)
    usual: dict[float, float] = {}
    for size, _ in letters.most_common():
        near = (each for each in usual.values() if max(size, each) < _SAME_SIZE * min(size, each))
        usual[size] = next(near, size)
    return usual
