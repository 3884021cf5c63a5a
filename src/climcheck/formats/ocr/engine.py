"""Finds and reads the lines of text in a picture, with RapidOCR's two bundled models."""

import math
import os
import threading
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from PIL import Image, ImageOps

from climcheck.errors import needs_extra
from climcheck.formats.ocr.ink import Ink, ink_of
from climcheck.formats.ocr.slips import without_slips

MAX_LINES = 1000
MAX_SEARCHED_PIXELS = 8_000_000
THREADS = min(4, os.cpu_count() or 1)
_SEARCHED_PIXELS = 1_200_000  # Lines are found in a small copy, and read in the original.
_NARROWEST_SEARCH = 640
_LONGEST_LINE = 150  # times its height
_LEGIBLE, _SURE = 0.75, 0.93
_MARGIN = 16
_ENGINE = threading.Lock()  # One picture at a time bounds the memory.

_Corners = Any  # four points, clockwise from the top left


class TooMuchTextError(Exception):
    """Carries the cause, worded for the user."""


@dataclass(frozen=True)
class SeenLine:
    """In pixels, as if the picture were upright. `y` is the baseline, and grows down."""

    text: str
    left: float
    right: float
    y: float
    size: float
    stroke: float  # as a share of the size
    contrast: float  # from 0 to 255
    is_sure: bool = True


@dataclass(frozen=True)
class Sight:
    """`illegible` counts the long lines that were found and could not be read."""

    lines: list[SeenLine]
    illegible: int


def require_engine(purpose: str) -> None:
    with needs_extra("ocr", purpose):
        import rapidocr  # noqa: F401


def read_lines(image: Image.Image) -> Sight:
    """The picture is RGB. It may be askew, on its side or upside down."""
    with _ENGINE:
        boxes = _find(image)
        if sum(_height(box) - _width(box) for box in boxes) > 0:
            image = image.transpose(Image.Transpose.ROTATE_90)
            boxes = _find(image)
        if _is_upside_down(image, boxes):
            boxes = [np.roll(image.size - box, 2, axis=0) for box in boxes]
            image = image.transpose(Image.Transpose.ROTATE_180)
        boxes = [box for box in boxes if _width(box) < _LONGEST_LINE * _height(box)]
        strips = [_strip(image, box) for box in boxes]
        readings = [_read(strip) for strip in strips]
    slope = median([_slope(box) for box in boxes if _is_long(box)] or [0])
    lines, illegible = [], 0
    for box, strip, (text, score) in zip(boxes, strips, readings, strict=True):
        if score >= _LEGIBLE and text and (ink := ink_of(strip)):
            lines.append(_line(text, score, box, ink, slope))
        else:
            illegible += _is_long(box)
    return Sight([replace(x, text=without_slips(x.text)) for x in _in_rows(lines)], illegible)


@cache
def _engine() -> Any:
    import rapidocr

    # Given a path, it never downloads a model.
    models = Path(rapidocr.__file__).with_name("models")
    return rapidocr.RapidOCR(
        params={
            "Global.log_level": "critical",
            "Global.use_preprocess_img": False,
            "Global.use_vertical_padding": False,
            "Global.use_cls": False,
            "Det.model_path": str(models / "PP-OCRv6_det_small.onnx"),
            "Det.limit_side_len": 32,
            "Det.max_candidates": 5 * MAX_LINES,
            "Rec.model_path": str(models / "PP-OCRv6_rec_small.onnx"),
            "Rec.rec_img_shape": [3, 48, 96],  # The least width, to which short lines are padded.
            "EngineConfig.onnxruntime.intra_op_num_threads": THREADS,
        }
    )


def _find(image: Image.Image) -> list[_Corners]:
    area = image.width * image.height
    scale = max(math.sqrt(_SEARCHED_PIXELS / area), min(1, _NARROWEST_SEARCH / min(image.size)))
    scale = min(scale, 1.5)
    size = [math.ceil(side * scale) for side in image.size]
    if math.prod(side + 2 * _MARGIN for side in size) > MAX_SEARCHED_PIXELS:
        raise TooMuchTextError("it is too long for its width")
    small = image.resize((size[0], size[1]), Image.Resampling.LANCZOS)
    # Text that touches the edge of a tight crop is otherwise missed.
    ground: Any = small.getpixel((0, 0))
    small = ImageOps.expand(small, _MARGIN, ground)
    found = _engine()(small, use_det=True, use_rec=False)
    boxes = getattr(found, "boxes", None)
    if boxes is None:
        return []
    if len(boxes) > MAX_LINES:
        raise TooMuchTextError(f"it has over {MAX_LINES:,} lines of text")
    return [(box.astype(float) - _MARGIN) / scale for box in boxes]


def _read(strip: Image.Image) -> tuple[str, float]:
    reading = _engine()(strip, use_det=False, use_rec=True)
    return (reading.txts[0].strip(), reading.scores[0]) if reading.txts else ("", 0.0)


def _is_upside_down(image: Image.Image, boxes: list[_Corners]) -> bool:
    upright = turned = 0.0
    for box in sorted(boxes, key=_width, reverse=True)[:3]:
        strip = _strip(image, box)
        strip = strip.crop((0, 0, min(strip.width, 8 * strip.height), strip.height))
        if (score := _read(strip)[1]) > 0.98:
            return False
        upright += score
        turned += _read(strip.transpose(Image.Transpose.ROTATE_180))[1]
    return turned > 1.05 * upright


def _strip(image: Image.Image, box: _Corners) -> Image.Image:
    size = max(1, round(_width(box))), max(1, round(_height(box)))
    corners = box[[0, 3, 2, 1]].ravel().tolist()
    return image.transform(
        size,
        Image.Transform.QUAD,
        corners,
        Image.Resampling.BICUBIC,
        fillcolor=image.getpixel((0, 0)),
    )


def _line(text: str, score: float, box: _Corners, ink: Ink, slope: float) -> SeenLine:
    x, y = box[0]
    left = x * math.cos(slope) + y * math.sin(slope)
    top = y * math.cos(slope) - x * math.sin(slope)
    has_tall_letters = any(each.isupper() or each in "bdfhikl0123456789" for each in text)
    size = ink.ascent / (0.74 if has_tall_letters else 0.54)
    return SeenLine(
        text,
        left + ink.left,
        left + ink.right,
        top + ink.baseline,
        size,
        ink.stroke / size,
        ink.contrast,
        score >= _SURE,
    )


def _in_rows(pieces: list[SeenLine]) -> list[SeenLine]:
    """A line may be found in pieces, where it has an emoji or a wide space."""
    rows: list[SeenLine] = []
    for piece in sorted(pieces, key=lambda piece: piece.left):
        for number, row in enumerate(rows):
            em = min(row.size, piece.size)
            is_alike = max(row.size, piece.size) < 1.4 * em and abs(row.y - piece.y) < 0.35 * em
            if is_alike and -em < piece.left - row.right < 0.9 * em:
                rows[number] = replace(
                    max(row, piece, key=lambda each: len(each.text)),
                    text=f"{row.text} {piece.text}",
                    left=row.left,
                    right=piece.right,
                    is_sure=row.is_sure and piece.is_sure,
                )
                break
        else:
            rows.append(piece)
    return sorted(rows, key=lambda row: row.y)


def _width(box: _Corners) -> float:
    return math.dist(box[0], box[1])


def _height(box: _Corners) -> float:
    return math.dist(box[0], box[3])


def _is_long(box: _Corners) -> bool:
    return _width(box) > 5 * _height(box)


def _slope(box: _Corners) -> float:
    return math.atan2(box[1][1] - box[0][1], box[1][0] - box[0][0])
