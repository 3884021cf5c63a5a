"""An answer's lines, from a text or from a file of any kind."""

import re

from climcheck.auditing.parsing.lines import MarkdownLine, lines_of
from climcheck.auditing.parsing.markdown import markdown_html
from climcheck.errors import InputError
from climcheck.formats import markup
from climcheck.formats.decoding import MEGABYTE, mend, opening, read_text
from climcheck.formats.files import File

MAX_SOURCE_CHARACTERS = 10 * MEGABYTE  # With markup and embedded images.
MAX_CHARACTERS = 1_000_000
_EMBEDDED_IMAGE = re.compile(r"data:image/[^\s\"')>]+")
_PAGE = re.compile(
    r"\s*<(?:!doctype|\?xml|html|head|body|meta|article|main|section|div|p|h[1-6]|[ou]l)\b",
    re.IGNORECASE,
)
_NAME = "The answer"


def text_lines(text: str, name: File | str = _NAME, is_page: bool = False) -> list[MarkdownLine]:
    _check_length(len(text), MAX_SOURCE_CHARACTERS, name)
    text = mend(text).lstrip("\ufeff")
    if not (is_page or (_PAGE.match(text) and text.rstrip().endswith(">") and "](" not in text)):
        _check_length(len(_EMBEDDED_IMAGE.sub("", text)), MAX_CHARACTERS, name)
        text = markdown_html(text)
    return _checked(lines_of(markup.parse(text, name)), name)


def file_lines(path: File) -> list[MarkdownLine]:
    """PDF and DOCX are known by their first bytes, so that they can come through a pipe."""
    with opening(path), path.open("rb") as file:
        start = file.read(5)
    suffix = path.suffix.lower()
    if suffix == ".pdf" or start == b"%PDF-":
        from climcheck.auditing.parsing.pdf import pdf_lines

        return _checked(pdf_lines(path), path)
    if suffix == ".docx" or start.startswith(b"PK\3\4"):
        from climcheck.formats.word import word_html

        return text_lines(word_html(path), path, is_page=True)
    return text_lines(read_text(path), path, suffix in (".html", ".htm", ".xhtml"))


def _checked(lines: list[MarkdownLine], name: File | str) -> list[MarkdownLine]:
    if not lines:
        raise InputError(f"{name}: holds no text to audit.")
    length = sum(len(_EMBEDDED_IMAGE.sub("", line.text)) for line in lines)
    _check_length(length, MAX_CHARACTERS, name)
    return lines


def _check_length(length: int, limit: int, name: File | str) -> None:
    if length > limit:
        raise InputError(f"{name}: has over {limit:,} characters. Audit one answer at a time.")
