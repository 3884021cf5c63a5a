"""The ways in: text, a file, a file's bytes, or a web address. Only OCR loads a model."""

import os
import re
from dataclasses import replace
from datetime import date
from pathlib import Path
from urllib.parse import urlsplit

from climcheck.errors import ClimcheckError, InputError
from climcheck.formats.decoding import MAX_TEXT_BYTES, MEGABYTE, mend, read_text
from climcheck.formats.documents import Document
from climcheck.formats.files import (
    HTML_SUFFIXES,
    MARKDOWN_SUFFIXES,
    File,
    NamedBytes,
    suffix_by_content,
)
from climcheck.formats.pictures import SCREENSHOT_SUFFIXES
from climcheck.formats.readers import SUFFIXES, read_documents
from climcheck.formats.subtitles import CLOCK, has_cues, spoken_lines
from climcheck.formats.tables import TABLE_SUFFIXES
from climcheck.net.addresses import is_allowed
from climcheck.net.fetcher import Fetcher, RefusedAddressError, addresses_of
from climcheck.net.http import FetchError
from climcheck.progress import Progress, no_progress
from climcheck.reviewing.articles import Article, of_document, of_plain_text, of_subtitles
from climcheck.reviewing.dating import dateline_in, declared_date
from climcheck.reviewing.review import OcrReading

MAX_CHARACTERS = 1_000_000
MAX_BYTES = MAX_TEXT_BYTES
MAX_SUBTITLE_CHARACTERS = 10 * MAX_CHARACTERS  # Most of such a file is times and tags.
PICTURE = OcrReading(
    of="picture",
    note="The text was read from a picture by OCR. Only its words are checked: "
    "the picture itself is not judged, nor whether it is genuine.",
)

_SUBTITLES = frozenset({".srt", ".vtt"})
_PLAIN = frozenset({"", ".txt", ".text"})
_DOCUMENTS = SUFFIXES - TABLE_SUFFIXES - _PLAIN
_PASTED_TIME = re.compile(rf"^[ \t]*[\[(]?({CLOCK})[\])]?(?:[ \t]*\r?\n\s*|[ \t]+)", re.MULTILINE)
_MEDIA_TYPES = {"text/html": ".html", "application/xhtml+xml": ".html", "text/markdown": ".md"}


def from_file_or_url(source: str, progress: Progress = no_progress) -> Article:
    """For what a user types on their own machine. A server must not pass its visitors' text."""
    if _is_web_address(source):
        return from_url(source, progress, trusted=True)
    if not os.path.exists(source):  # noqa: PTH110  # Path.exists raises if the name is too long.
        name = source if len(source) < 300 else f"{source[:60]}…"
        raise InputError(
            f"{name}: is no file, and no address that starts with https://. "
            "To review the words themselves, pipe them in, or give them as text= in Python."
        )
    return from_file(Path(source), progress)


def from_text(text: str, source: str | None = None) -> Article:
    """Plain text or subtitles. It is never taken for a path or an address."""
    name = source or "The text"
    text = mend(text)
    _check_length(text, MAX_SUBTITLE_CHARACTERS, name)
    if has_cues((text := _as_cues(text))[:5000]):
        article = of_subtitles(list(spoken_lines(re.sub("\r\n?", "\n", text))))
    else:
        _check_length(text, MAX_CHARACTERS, name)
        article = of_plain_text(text)
    return _checked(replace(article, source=source), name)


def from_file(path: File, progress: Progress = no_progress) -> Article:
    if isinstance(path, NamedBytes) and len(path.data) > MAX_BYTES:
        raise InputError(f"{path}: is larger than {MAX_BYTES // MEGABYTE} MB. Review it in parts.")
    suffix = path.suffix.lower()
    if suffix in TABLE_SUFFIXES:
        raise InputError(f"{path}: is a table. To check its rows, use climcheck check --file.")
    if suffix in SCREENSHOT_SUFFIXES:
        return from_picture(path)
    if suffix in _DOCUMENTS:
        warnings: list[str] = []
        (document,) = read_documents(path, warnings.append, progress)
        article = replace(_of_pages(document), source=path.name, warnings=tuple(warnings))
        return _checked(replace(article, published=_own_date(path, suffix)), str(path))
    if suffix not in _PLAIN | _SUBTITLES:
        kinds = ", ".join(sorted(_DOCUMENTS | _SUBTITLES | {".txt", ".png", ".jpg", ".webp"}))
        raise InputError(f"{path}: is not a kind of file that is reviewed ({kinds}).")
    text = read_text(path)
    if suffix in _SUBTITLES and not has_cues(text[:5000]):
        raise InputError(f"{path}: has no times such as 00:01:02,500 --> 00:01:04,000.")
    return from_text(text, path.name)


def from_picture(path: File) -> Article:
    """As if it were typed, so that a corrected copy of the text is reviewed in the same way."""
    from climcheck.formats.ocr.screenshots import read_screenshot

    warnings: list[str] = []
    post = read_screenshot(path, warnings.append)
    return replace(
        from_text("\n\n".join(post.paragraphs), path.name),
        warnings=tuple(warnings),
        ocr=PICTURE.model_copy(update={"left_out": post.left_out}),
    )


def from_bytes(data: bytes, name: str, progress: Progress = no_progress) -> Article:
    """An upload or a pipe. Its kind is that of the name's suffix, or else of its first bytes."""
    return from_file(NamedBytes(data, name), progress)


def from_url(url: str, progress: Progress = no_progress, *, trusted: bool = False) -> Article:
    """A `trusted` address is the user's own choice, and may be on their machine or network.

    Even then, a public site cannot redirect to a private address.
    """
    if not _is_web_address(url):
        raise InputError("A web address starts with http:// or https://.")
    try:
        reply = Fetcher(trusted and _is_private(url)).get(url, MAX_BYTES)
    except RefusedAddressError as error:
        raise InputError(f"{url}: was not fetched, since {error}.") from error
    except FetchError as error:
        raise ClimcheckError(f"{url}: could not be fetched: {error}.") from error
    if reply.status != 200:
        raise ClimcheckError(
            f"{url}: answered with status {reply.status}. "
            "If it opens in your browser, save the page and review the file."
        )
    media_type = reply.headers.get("content-type", "").partition(";")[0].strip().lower()
    suffix = suffix_by_content(reply.body) or _MEDIA_TYPES.get(media_type, "")
    if not suffix and media_type.startswith(("image/", "audio/", "video/")):
        raise InputError(f"{url}: is {media_type}. Give an article or a transcript.")
    return from_file(NamedBytes(reply.body, url, suffix), progress)


def _of_pages(document: Document) -> Article:
    article = of_document(document)
    pages = sorted({each.page for each in document.paragraphs if each.ocr and each.page})
    if not pages:
        return article
    which = f"page {pages[0]}" if len(pages) == 1 else f"{len(pages)} scanned pages"
    note = f"The text of {which} was read by OCR, and may have slips. Pictures are not judged."
    return replace(article, ocr=OcrReading(of="scan", note=note, pages=tuple(pages)))


def _as_cues(text: str) -> str:
    """A transcript copied from a video's page has times in the middle of its sentences."""
    title, *pieces = _PASTED_TIME.split(text)
    if has_cues(text[:5000]) or sum(words[:1].islower() for words in pieces[1::2]) < 2:
        return text
    cues = [(pieces[0], title), (pieces[0], f">> {pieces[1]}")]
    cues += zip(pieces[2::2], pieces[3::2], strict=True)
    return "".join(f"0\n{time} --> {time}\n{words.strip()}\n\n" for time, words in cues)


def _own_date(path: File, suffix: str) -> date | None:
    """From what the document's reader leaves out of the text."""
    if suffix in HTML_SUFFIXES:
        return declared_date(read_text(path), path)
    return dateline_in(read_text(path)) if suffix in MARKDOWN_SUFFIXES else None


def _is_web_address(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def _is_private(url: str) -> bool:
    try:
        addresses = addresses_of(urlsplit(url).hostname or "")
    except ValueError:
        raise InputError(f"{url}: is not a valid web address.") from None
    return not any(is_allowed(address, allow_private=False) for address in addresses)


def _checked(article: Article, name: str) -> Article:
    _check_length(article.text, MAX_CHARACTERS, name)
    if not article.blocks or not any(map(str.isalpha, article.text)):
        raise InputError(f"{name}: has no words to review.")
    return replace(article, published=article.published or dateline_in(article.text))


def _check_length(text: str, limit: int, name: str) -> None:
    if len(text) > limit:
        raise InputError(
            f"{name}: has {len(text):,} characters, and the limit is {limit:,}. Review it in parts."
        )
