"""The lines of an answer that was saved as PDF, with its links and the marks of its notes."""

import ctypes
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import pypdfium2 as pdfium

from climcheck.auditing.parsing.lines import MarkdownLine, linked, raised, unreserved
from climcheck.auditing.parsing.locators import ENDS_IN_ADDRESS, is_cut_address
from climcheck.errors import InputError
from climcheck.formats import prose
from climcheck.formats.files import File
from climcheck.formats.pdf.glyphs import Word, words_of
from climcheck.formats.pdf.reader import _PDFIUM, _open

MAX_PAGES = 300
_PARAGRAPH_GAP = 1.25  # Times the usual distance between lines.
_PAGE_NUMBER = re.compile(r"(?:page )?\d{1,3}(?: ?(?:/|of) ?\d{1,3})?", re.IGNORECASE)


@dataclass(frozen=True)
class _Row:
    text: str
    right: float
    y: float
    size: float


def pdf_lines(path: File) -> list[MarkdownLine]:
    with _PDFIUM, closing(_open(path)) as pdf:
        if len(pdf) > MAX_PAGES:
            raise InputError(f"{path}: has over {MAX_PAGES} pages. Audit one answer at a time.")
        try:
            pages = [_rows(pdf, index) for index in range(len(pdf))]
        except pdfium.PdfiumError as error:
            raise InputError(f"{path}: has a damaged page. Save it again.") from error
    if not any(pages):
        raise InputError(f"{path}: holds no text. A scan needs OCR first.")
    return _lines(_without_running_heads(pages))


def _rows(pdf: Any, index: int) -> list[_Row]:
    with closing(pdf[index]) as page, closing(page.get_textpage()) as text_page:
        rows: list[list[Word]] = []
        for word in words_of(text_page.raw):
            last = rows[-1][-1] if rows else None
            if last and abs(word.y - last.y) < 0.7 * max(word.style.size, last.style.size):
                rows[-1].append(word)
            else:
                rows.append([word])
        return [_row(words, pdf, page) for words in rows]


def _row(words: list[Word], pdf: Any, page: Any) -> _Row:
    main = max(words, key=lambda word: word.style.size)
    text, right = "", words[0].left
    for (target, is_raised), group in groupby(
        words, lambda word: (_target(pdf, page, word), word.y < main.y - 0.2 * main.style.size)
    ):
        piece = ""
        for word in group:
            apart = word.after_space or word.left - right > 0.2 * main.style.size
            piece += " " * apart + unreserved(word.text)
            right = word.right
        if target:
            piece = " " * piece.startswith(" ") + linked(piece.strip(), target)
        text += raised(text, piece, "") if is_raised and not target else piece
    return _Row(prose.tidy(text), right, main.y, main.style.size)


def _target(pdf: Any, page: Any, word: Word) -> str:
    """The address that a click on the word would open."""
    middle = ((word.left + word.right) / 2, 0.3 * word.style.size - word.y)
    link = pdfium.raw.FPDFLink_GetLinkAtPoint(page.raw, *middle)
    if not (link and (action := pdfium.raw.FPDFLink_GetAction(link))):
        return ""
    address = ctypes.create_string_buffer(8192)
    pdfium.raw.FPDFAction_GetURIPath(pdf.raw, action, address, len(address))
    return address.value.decode(errors="replace")


def _without_running_heads(pages: list[list[_Row]]) -> list[_Row]:
    def shape(row: _Row) -> tuple[str, int]:
        return re.sub(r"\d+(?:/\d+)?$", "", row.text), round(row.y)

    edges = Counter(shape(row) for rows in pages for row in {*rows[:2], *rows[-2:]})
    return [
        row
        for rows in pages
        for row in rows
        if edges[shape(row)] < max(2, len(pages))
        and not (row in (rows[0], rows[-1]) and _PAGE_NUMBER.fullmatch(row.text))
    ]


def _lines(rows: list[_Row]) -> list[MarkdownLine]:
    margin = max((row.right for row in rows), default=0)
    lines: list[MarkdownLine] = []
    for above, row, opens in _with_openings(rows):
        last = lines[-1].text if lines else ""
        if not opens and (joined := _rejoined(last, row.text, margin - above.right < 3 * row.size)):
            lines[-1] = MarkdownLine(joined, opens=lines[-1].opens)
        else:
            lines.append(MarkdownLine(row.text, opens=opens))
    return lines


def _with_openings(rows: list[_Row]) -> Iterator[tuple[_Row, _Row, bool]]:
    """Each row, after the row above it, and whether it opens a paragraph."""
    pairs = list(zip(rows[:1] + rows, rows, strict=False))
    gaps = ((row.y - above.y) / row.size for above, row in pairs)
    usual = min((gap for gap in gaps if gap > 0.9), default=1.2)
    for above, row in pairs:
        is_apart = row.y - above.y > _PARAGRAPH_GAP * usual * row.size
        yield above, row, row is above or is_apart or abs(row.size - above.size) > 0.5


def _rejoined(above: str, below: str, is_full: bool) -> str | None:
    """Mend an address, a link or a word that the end of a line has cut."""
    if above.endswith("\ufdd3") and below.startswith("\ufdd0"):
        start, _, target = above.rpartition("\ufdd2")
        if below[: below.index("\ufdd3") + 1].endswith(f"\ufdd2{target}"):
            return start + ("" if ENDS_IN_ADDRESS.search(start[-2000:]) else " ") + below[1:]
    if ENDS_IN_ADDRESS.search(above[-2000:]) and not above.endswith("\ufdd3"):
        return above + below if is_cut_address(above, below, is_full) else None
    return above + below if re.search(r"\w[-–]$", above[-2:]) else None
