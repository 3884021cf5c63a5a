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
from climcheck.progress import Progress

MAX_PAGES = 10_000
MAX_SCANNED_PAGES = 500
MAX_PAGE_CHARACTERS = 200_000
MAX_PAGE_LINES = 5000
_PDFIUM = threading.Lock()  # PDFium is not thread-safe, even across documents
_COMMON_WORD = re.compile(r"\b(?:the|of|and|in|to|is|for)\b", re.IGNORECASE)

_DAMAGED = "the content is damaged"
_SCANNED = "there is only a picture, as in a scan"
_GARBLED = "the text is garbled (its fonts do not say which letters they draw)"
_WORDLESS = "its pages are blank or hold only pictures"
_FOR_OCR = (_SCANNED, _GARBLED, _WORDLESS)
_CROWDED = f"there are over {MAX_PAGE_CHARACTERS:,} characters or {MAX_PAGE_LINES:,} lines a page"


class _UnreadablePageError(Exception):
    """Carries the cause, worded for the user."""


def read_pdf(path: File, warn: Callable[[str], None], progress: Progress, ocr: bool) -> Document:
    pages: list[list[Line]] = []
    scanned: set[int] = set()
    skipped: defaultdict[str, list[int]] = defaultdict(list)
    with _PDFIUM, closing(_open(path)) as pdf:
        if len(pdf) > MAX_PAGES:
            raise InputError(f"{path}: has over {MAX_PAGES:,} pages. Split it into volumes.")
        metadata = _metadata(pdf)
        for index in range(len(pdf)):
            try:
                lines, is_scan = _page_lines(pdf, index)
                pages.append(lines)
                if is_scan:
                    scanned.add(index + 1)
            except _UnreadablePageError as error:
                pages.append([])
                skipped[str(error)].append(index + 1)
    if pages and not any(pages) and not skipped:  # A screenshot that was printed, or outlines.
        skipped[_WORDLESS] += range(1, len(pages) + 1)
    if ocr and skipped.keys() & _FOR_OCR:
        body = body_size(pages) if sum(map(len, pages)) > 20 else 10
        for number, lines in _recognised(path, skipped, body, progress).items():
            pages[number - 1] = lines
            scanned.add(number)
    document = _lay_out(pages, metadata, scanned) if any(pages) else Document(None, ())
    if skipped and not document.paragraphs:
        cause = max(skipped, key=lambda cause: len(skipped[cause]))
        raise InputError(f"{path}: no text can be read, as {_ended(cause)}")
    for cause, numbers in skipped.items():
        listed = ", ".join(map(str, numbers[:20]))
        more = f" and {len(numbers) - 20} more" if numbers[20:] else ""
        warn(f"{path}: skipped page{'s' if numbers[1:] else ''} {listed}{more}, as {_ended(cause)}")
    return document


def _ended(cause: str) -> str:
    """A full stop after a command would be copied with it."""
    return cause if cause.endswith('"') else f"{cause}."


def _recognised(
    path: File, skipped: defaultdict[str, list[int]], body: float, progress: Progress
) -> dict[int, list[Line]]:
    """Take the pages that need OCR out of `skipped`, and put back those that it cannot read."""
    from climcheck.formats.ocr.engine import TooMuchTextError, read_lines, require_engine
    from climcheck.formats.pdf.scans import as_typeset, picture_of

    causes = {number: cause for cause in _FOR_OCR for number in skipped.pop(cause, ())}
    try:
        if len(causes) > MAX_SCANNED_PAGES:
            raise InputError(f"OCR reads at most {MAX_SCANNED_PAGES} pages of a file, so split it")
        require_engine("OCR")
    except InputError as error:
        for number, cause in causes.items():
            skipped[f"{cause}. {error}"].append(number)
        return {}
    seen = {}
    with progress("Reading scanned pages", len(causes)) as advance:
        for number, cause in sorted(causes.items()):
            try:
                with _PDFIUM, closing(_open(path)) as pdf:  # Others may use it during the OCR.
                    picture = picture_of(pdf, number - 1)
                sight = read_lines(picture)
                text = " ".join(line.text for line in sight.lines)
                if len(sight.lines) <= sight.illegible or _is_garbled(text):
                    skipped[f"{cause}, and OCR could read nothing there"].append(number)
                else:
                    seen[number] = sight.lines
            except TooMuchTextError as error:
                skipped[str(error)].append(number)
            except pdfium.PdfiumError:
                skipped[_DAMAGED].append(number)
            advance(1)
    return as_typeset(seen, body)


def _lay_out(pages: list[list[Line]], metadata: dict[str, str], scanned: set[int]) -> Document:
    body, leading = body_size(pages), usual_leading(pages)
    blocks = [blocks_of(lines, leading) for lines in pages]
    texts = [line.text for page in blocks for block in page for line in block.lines]
    years = {int(year) for text in texts for year in re.findall(YEAR, text)}
    work = describe([page for page in blocks if page][:FRONT_PAGES], metadata, body, years)
    ordered = [assign_roles(page, body) for page in without_running_heads(blocks)]
    passages = passages_of(ordered, body, Speller(texts))
    return replace(work, paragraphs=paragraphs_of(passages, scanned))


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


def _page_lines(pdf: Any, index: int) -> tuple[list[Line], bool]:
    """Also whether they are the text that a scanner's own OCR hid behind its picture."""
    try:
        with closing(pdf[index]) as page, closing(page.get_textpage()) as text_page:
            if text_page.count_chars() > MAX_PAGE_CHARACTERS:
                raise _UnreadablePageError(_CROWDED)
            words = words_of(text_page.raw)
            # A scan may carry a page number or a library's stamp as text.
            if len(words) < 20 and _is_picture(page):
                raise _UnreadablePageError(_SCANNED)
            is_scan = bool(words) and _is_invisible(text_page)
    except pdfium.PdfiumError as error:
        raise _UnreadablePageError(_DAMAGED) from error
    lines = lines_of(words)
    if len(lines) > MAX_PAGE_LINES:
        raise _UnreadablePageError(_CROWDED)
    if _is_garbled(" ".join(line.text for line in lines)):
        raise _UnreadablePageError(_GARBLED)
    return lines, is_scan


def _is_invisible(text_page: Any) -> bool:
    raw, count = pdfium.raw, text_page.count_chars()
    drawn = (raw.FPDFText_GetTextObject(text_page, count * n // 8) for n in range(8))
    modes = [raw.FPDFTextObj_GetTextRenderMode(each) for each in drawn if each]
    return 2 * modes.count(raw.FPDF_TEXTRENDERMODE_INVISIBLE) > len(modes)


def _is_picture(page: Any) -> bool:
    """Images cover most of the page, with no large type over it as on a cover."""
    width, height = page.get_size()
    covered = 0.0
    for item in page.get_objects():
        left, bottom, right, top = item.get_bounds()
        if item.type == pdfium.raw.FPDF_PAGEOBJ_TEXT and min(top - bottom, right - left) > 14:
            return False
        if item.type == pdfium.raw.FPDF_PAGEOBJ_IMAGE:
            covered += (right - left) * (top - bottom)
    return bool(covered > width * height / 2)


def _is_garbled(text: str) -> bool:
    """No common words, and either unprintable characters or words with no vowels."""
    if len(text) < 60 or len(_COMMON_WORD.findall(text)) > len(text) / 300:
        return False
    odd = len(re.findall("[\ufffd\ue000-\uf8ff¡-¯!#$&@\\\\^~]", text))
    words = re.findall(r"[A-Za-z]{4,}", text)
    unspeakable = sum(not re.search("[aeiouy]", word, re.IGNORECASE) for word in words)
    return odd > len(text) / 6 or (len(set(words)) >= 8 and unspeakable > len(words) / 5)
