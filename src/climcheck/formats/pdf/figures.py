"""Finds the drawing that each figure's caption belongs to, and renders it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path
from typing import Any

import pypdfium2 as pdfium

from climcheck.formats.documents import Document, Picture
from climcheck.formats.pdf.areas import Area, PageAreas, drawn_areas
from climcheck.formats.pdf.blocks import PageBlock, blocks_of, usual_leading
from climcheck.formats.pdf.glyphs import words_of
from climcheck.formats.pdf.lines import Line, lines_of
from climcheck.formats.pdf.reader import _PDFIUM, MAX_PAGE_CHARACTERS, MAX_PAGE_LINES
from climcheck.formats.pdf.roles import assign_roles, body_size

DOTS_A_POINT = 2.0
LONGEST_SIDE = 2000  # pixels
PAGES_SAMPLED = 8  # to learn the size of running text, which pages of figures do not show
_LABEL = re.compile(
    r"(?:[\w .-]{0,30}\d[,|] )?Fig(?:ure|\.)? ?(?:[A-Z]{1,4}[. ]?)*\d+(?:\.\d+)*", re.IGNORECASE
)
_Place = tuple[int, Area]  # on the page of that number


@dataclass(frozen=True)
class _Drawings:
    """The drawings next to a caption."""

    before: _Place | None
    after: _Place | None


def with_pictures(path: Path, document: Document) -> Document:
    """The document that was read from this PDF, with a picture on each caption that has one."""
    paragraphs = list(document.paragraphs)
    captions = {
        number: (each.page, label[0])
        for number, each in enumerate(paragraphs)
        if each.kind == "caption" and each.page and (label := _LABEL.match(each.text[:80]))
    }
    if not captions:
        return document
    with _PDFIUM, closing(pdfium.PdfDocument(path)) as pdf:
        sheets = _Sheets(pdf)
        choices = {number: _choice(sheets, *caption) for number, caption in captions.items()}
        for number, (page, area) in _settled(choices):
            picture = Picture(_render(pdf, page, area), "image/png")
            paragraphs[number] = replace(paragraphs[number], picture=picture)
    return replace(document, paragraphs=tuple(paragraphs))


class _Sheets:
    """Pages, laid out when they are first asked for."""

    def __init__(self, pdf: Any) -> None:
        self._pdf = pdf
        self._sheets: dict[int, PageAreas | None] = {}
        step = max(1, len(pdf) // PAGES_SAMPLED)
        sample = [self._read(number) for number in range(1, len(pdf) + 1, step)]
        self._body = body_size(sample) if any(sample) else 10.0
        self._leading = usual_leading(sample)

    def get(self, number: int) -> PageAreas | None:
        if number not in self._sheets:
            self._sheets[number] = self._lay_out(number) if 0 < number <= len(self._pdf) else None
        return self._sheets[number]

    def _read(self, number: int) -> list[Line]:
        try:
            with closing(self._pdf[number - 1]) as page, closing(page.get_textpage()) as text:
                return (
                    lines_of(words_of(text.raw))
                    if text.count_chars() <= MAX_PAGE_CHARACTERS
                    else []
                )
        except pdfium.PdfiumError:  # The reader of the text has named this page.
            return []

    def _lay_out(self, number: int) -> PageAreas | None:
        lines = self._read(number)
        # Text that is set sideways has its places turned, unlike the drawings.
        if not 0 < len(lines) <= MAX_PAGE_LINES or lines[0].y > 0 or lines[0].left < 0:
            return None
        blocks = blocks_of(lines, self._leading)
        assign_roles(blocks, self._body)
        with closing(self._pdf[number - 1]) as page:
            left, bottom, right, top = page.get_bbox()
            whole = Area(left, -top, right, -bottom)
            return PageAreas(whole, blocks, drawn_areas(page, whole), self._body)


def _choice(sheets: _Sheets, page: int, label: str) -> _Drawings:
    sheet = sheets.get(page)
    caption = sheet and _caption_block(sheet.blocks, label)
    if not sheet or not caption:
        return _Drawings(None, None)
    before, after, overleaf = sheet.drawing_above(caption), sheet.drawing_below(caption), None
    if not before and sheet.is_first(caption) and (previous := sheets.get(page - 1)):
        overleaf = previous.drawing_at_foot()
    return _Drawings(_on(page, before) or _on(page - 1, overleaf), _on(page, after))


def _on(page: int, area: Area | None) -> _Place | None:
    return (page, area) if area else None


def _caption_block(blocks: Sequence[PageBlock], label: str) -> PageBlock | None:
    labelled = (block for block in blocks if block.role == "caption")
    return next(
        (b for b in labelled if (own := _LABEL.match(b.text[:80])) and own[0] == label), None
    )


def _settled(choices: dict[int, _Drawings]) -> Iterator[tuple[int, _Place]]:
    """A work sets all its captions on one side of their figures, which the clear cases show."""
    under = sum(bool(each.before) for each in choices.values())
    over = sum(bool(each.after) for each in choices.values())
    taken = set()
    for number, each in choices.items():
        place = each.before if under >= over else each.after
        if place and place not in taken:
            taken.add(place)
            yield number, place


def _render(pdf: Any, number: int, area: Area) -> bytes:
    with closing(pdf[number - 1]) as page:
        page.set_rotation(0)
        left, bottom, right, top = page.get_bbox()
        margins = (area.left - left, -area.bottom - bottom, right - area.right, top + area.top)
        scale = min(DOTS_A_POINT, LONGEST_SIDE / max(area.width, area.height))
        with closing(page.render(scale, crop=[max(0, each) for each in margins])) as bitmap:
            file = BytesIO()
            bitmap.to_pil().save(file, "PNG")
    return file.getvalue()
