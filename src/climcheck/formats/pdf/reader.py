"""Open a PDF and read its pages, saying which could not be read and why."""

import re
import threading
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from typing import Any

import pypdfium2 as pdfium

from climcheck.errors import InputError
from climcheck.formats.documents import Document
from climcheck.formats.files import File, NamedBytes
from climcheck.formats.metadata import YEAR
from climcheck.formats.outline import paragraphs_of
from climcheck.formats.pdf.blocks import blocks_of, usual_leading, without_running_heads
from climcheck.formats.pdf.cover import FRONT_PAGES, describe
from climcheck.formats.pdf.flow import passages_of
from climcheck.formats.pdf.glyphs import words_of
from climcheck.formats.pdf.lines import Line, lines_of
from climcheck.formats.pdf.roles import assign_roles, body_size
from climcheck.formats.pdf.spelling import Speller

MAX_PAGES = 10_000
MAX_PAGE_CHARACTERS = 200_000
MAX_PAGE_LINES = 5000
_PDFIUM = threading.Lock()  # PDFium is not thread-safe, even across documents
_COMMON_WORD = re.compile(r"\b(?:the|of|and|in|to|is|for)\b", re.IGNORECASE)

_DAMAGED = "the content is damaged"
_SCANNED = "there is only a picture, as in a scan, which needs OCR"
_GARBLED = "the text is garbled (its fonts do not say which letters they draw), which needs OCR"
_CROWDED = f"there are over {MAX_PAGE_CHARACTERS:,} characters or {MAX_PAGE_LINES:,} lines a page"


class _UnreadablePageError(Exception):
    """Carries the cause, worded for the user."""


def read_pdf(path: File, warn: Callable[[str], None]) -> Document:
    pages: list[list[Line]] = []
    skipped: defaultdict[str, list[int]] = defaultdict(list)
    with _PDFIUM, closing(_open(path)) as pdf:
        if len(pdf) > MAX_PAGES:
            raise InputError(f"{path}: has over {MAX_PAGES:,} pages. Split it into volumes.")
        metadata = _metadata(pdf)
        for index in range(len(pdf)):
            try:
                pages.append(_page_lines(pdf, index))
            except _UnreadablePageError as error:
                pages.append([])
                skipped[str(error)].append(index + 1)
    document = _lay_out(pages, metadata) if any(pages) else Document(None, ())
    if skipped and not document.paragraphs:
        cause = max(skipped, key=lambda cause: len(skipped[cause]))
        raise InputError(f"{path}: no text can be read, as {cause}.")
    for cause, numbers in skipped.items():
        listed = ", ".join(map(str, numbers[:20]))
        more = f" and {len(numbers) - 20} more" if numbers[20:] else ""
        warn(f"{path}: skipped page{'s' if numbers[1:] else ''} {listed}{more}, as {cause}.")
    return document


def _lay_out(pages: list[list[Line]], metadata: dict[str, str]) -> Document:
    body, leading = body_size(pages), usual_leading(pages)
    blocks = [blocks_of(lines, leading) for lines in pages]
    texts = [line.text for page in blocks for block in page for line in block.lines]
    years = {int(year) for text in texts for year in re.findall(YEAR, text)}
    work = describe([page for page in blocks if page][:FRONT_PAGES], metadata, body, years)
    ordered = [assign_roles(page, body) for page in without_running_heads(blocks)]
    return replace(work, paragraphs=paragraphs_of(passages_of(ordered, body, Speller(texts))))


def _open(path: File) -> Any:
    with path.open("rb") as file:
        start = file.read(1024).lower()
    try:
        return pdfium.PdfDocument(path.data if isinstance(path, NamedBytes) else path)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            cause = "is password-protected. Save a copy without the password"
        elif b"%pdf" in start:
            cause = "is a damaged or incomplete PDF. Download it again"
        elif re.search(rb"<(?:!doctype html|html|head|body)", start):
            cause = "is a web page (HTML), not a PDF. Download it again, or rename it to .html"
        else:
            cause = "is not a PDF" if start else "is empty"
        raise InputError(f"{path}: {cause}.") from error


def _metadata(pdf: Any) -> dict[str, str]:
    try:
        return {key: pdf.get_metadata_value(key) for key in ("Title", "Subject", "CreationDate")}
    except UnicodeError:
        return {}


def _page_lines(pdf: Any, index: int) -> list[Line]:
    try:
        with closing(pdf[index]) as page, closing(page.get_textpage()) as text_page:
            if text_page.count_chars() > MAX_PAGE_CHARACTERS:
                raise _UnreadablePageError(_CROWDED)
            words = words_of(text_page.raw)
            # A scan may carry a page number or a library's stamp as text.
            if len(words) < 20 and _is_picture(page):
                raise _UnreadablePageError(_SCANNED)
    except pdfium.PdfiumError as error:
        raise _UnreadablePageError(_DAMAGED) from error
    lines = lines_of(words)
    if len(lines) > MAX_PAGE_LINES:
        raise _UnreadablePageError(_CROWDED)
    if _is_garbled(" ".join(line.text for line in lines)):
        raise _UnreadablePageError(_GARBLED)
    return lines


def _is_picture(page: Any) -> bool:
    """One image covers most of the page, with no large type over it as on a cover."""
    width, height = page.get_size()
    covered = False
    for item in page.get_objects():
        left, bottom, right, top = item.get_bounds()
        if item.type == pdfium.raw.FPDF_PAGEOBJ_TEXT and min(top - bottom, right - left) > 14:
            return False
        if item.type == pdfium.raw.FPDF_PAGEOBJ_IMAGE:
            covered |= (right - left) * (top - bottom) > width * height / 2
    return covered


def _is_garbled(text: str) -> bool:
    """No common words, and either unprintable characters or words with no vowels."""
    if len(text) < 60 or len(_COMMON_WORD.findall(text)) > len(text) / 300:
        return False
    odd = len(re.findall("[\ufffd\ue000-\uf8ff¡-¯!#$&@\\\\^~]", text))
    words = re.findall(r"[A-Za-z]{4,}", text)
    unspeakable = sum(not re.search("[aeiouy]", word, re.IGNORECASE) for word in words)
    return odd > len(text) / 6 or (len(set(words)) >= 8 and unspeakable > len(words) / 5)
