"""The words of a page and their places, from PDFium."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import pypdfium2.raw as pdfium

from climcheck.formats.decoding import mend

_BOLD_NAME = re.compile(rb"bold|black|heavy|demi|-Bd|-Medi(?:Ital)?$|CMBX|SFBX|\.B$", re.IGNORECASE)
_ITALIC_NAME = re.compile(rb"ital|obli|It$|CMTI|\.I$", re.IGNORECASE)
# PDFium gives a hyphen at the end of a line as U+0002.
_SPELLED_OUT = str.maketrans(
    {"\x02": "-", "\ufffe": "-", "‐": "-", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)
_UNMAPPED = re.compile("[\0\x01\x03-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_WORD = re.compile(r"[^\s\x02\ufffe]+[\x02\ufffe]?|[\x02\ufffe]")


@dataclass(frozen=True, slots=True)
class Style:
    size: float
    bold: bool
    italic: bool


@dataclass(frozen=True, slots=True)
class Word:
    """Characters of one style with no space between them. `y` is the baseline, and grows down."""

    text: str
    left: float
    right: float
    y: float
    style: Style
    after_space: bool


def words_of(text_page: Any) -> list[Word]:
    """Words in drawing order. Text across the page's main direction (axes, stamps) is left out."""
    count = pdfium.FPDFText_CountChars(text_page)
    codes = (pdfium.FPDFText_GetUnicode(text_page, index) for index in range(count))
    text = "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)
    text = _UNMAPPED.sub("\ufffd", text)
    styles: dict[int, tuple[Style, int]] = {}
    words: list[tuple[int, Word]] = []
    weight: Counter[int] = Counter()
    for owner, start, end in _runs(text_page, text):
        if owner not in styles:
            styles[owner] = _style(text_page, start)
        style, angle = styles[owner]
        if angle % 90 == 0 and style.size >= 1:
            left, right, y = _place(text_page, start, end - 1, angle)
            spelled = mend(text[start:end]).translate(_SPELLED_OUT)
            spaced = text[start - 1 : start] in (" ", "\xa0", "\t", "\u2009", "\u202f")
            # PDFium guesses at spaces, and often wrongly around sub- and superscripts.
            if spaced and words and abs(words[-1][1].y - y) > 0.5:
                spaced = not pdfium.FPDFText_IsGenerated(text_page, start - 1)
            words.append((angle, Word(spelled, left, right, y, style, spaced)))
            weight[angle] += end - start
    upright = max(weight, key=weight.__getitem__, default=0)
    return [word for angle, word in words if angle == upright]


def _runs(text_page: Any, text: str) -> Iterator[tuple[int, int, int]]:
    """Spans of a word that one text object draws, and so have one style."""

    def owner(index: int) -> int:
        drawn_by = pdfium.FPDFText_GetTextObject(text_page, index)
        return ctypes.addressof(drawn_by.contents) if drawn_by else 0

    for word in _WORD.finditer(text):
        start, end = word.span()
        if (first := owner(start)) == owner(end - 1):
            yield first, start, end
            continue
        for address, group in groupby(range(start, end), owner):
            indexes = list(group)
            yield address, indexes[0], indexes[-1] + 1


def _style(text_page: Any, index: int) -> tuple[Style, int]:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFText_GetMatrix(text_page, index, matrix)
    name = ctypes.create_string_buffer(256)
    pdfium.FPDFText_GetFontInfo(text_page, index, name, len(name), None)
    width = math.hypot(matrix.a, matrix.b)
    scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / width if width else 0
    size = round(abs(pdfium.FPDFText_GetFontSize(text_page, index)) * scale, 1)
    angle = round(math.degrees(math.atan2(matrix.b, matrix.a)) / 10) * 10 % 360
    style = Style(size, bool(_BOLD_NAME.search(name.value)), bool(_ITALIC_NAME.search(name.value)))
    return style, angle


def _place(text_page: Any, first: int, last: int, angle: int) -> tuple[float, float, float]:
    """Left, right and baseline, as if the page were turned so that the text is upright."""
    x, y, box = ctypes.c_double(), ctypes.c_double(), pdfium.FS_RECTF()
    pdfium.FPDFText_GetCharOrigin(text_page, first, x, y)
    pdfium.FPDFText_GetLooseCharBox(text_page, last, box)
    return {
        0: (x.value, box.right, -y.value),
        90: (y.value, box.top, x.value),
        180: (-x.value, -box.left, y.value),
        270: (-y.value, -box.bottom, -x.value),
    }[angle]
