"""An answer, from a text or from a file of any kind."""

import json
import re

from climcheck.auditing.parsing.answer import ParsedAnswer, parse_answer
from climcheck.auditing.parsing.exports import is_csl, read_bibtex, read_csl, read_ris
from climcheck.auditing.parsing.lines import MarkdownLine, lines_of
from climcheck.auditing.parsing.markdown import markdown_html
from climcheck.auditing.parsing.replies import reply_as_markdown
from climcheck.errors import InputError
from climcheck.formats import markup
from climcheck.formats.decoding import MEGABYTE, mend, opening, read_text
from climcheck.formats.files import HTML_SUFFIXES, File

MAX_SOURCE_CHARACTERS = 10 * MEGABYTE  # With markup and embedded images.
MAX_CHARACTERS = 1_000_000
_EMBEDDED_IMAGE = re.compile(r"data:image/[^\s\"')>]+")
_PAGE = re.compile(
    r"\s*<(?:!doctype|\?xml|html|head|body|meta|article|main|section|div|p|h[1-6]|[ou]l)\b",
    re.IGNORECASE,
)
_BIBTEX = re.compile(r"(?:\s*(?:%|```)[^\n]*\n)*\s*@[A-Za-z]+ ?[{(]")
_RIS = re.compile(r"^TY {1,2}- .*\n[A-Z][A-Z\d] {1,2}- ", re.MULTILINE)
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_NAME = "The answer"


def answer_in_text(text: str, name: File | str = _NAME, suffix: str = "") -> ParsedAnswer:
    """Markdown, HTML or plain text; a chat API's JSON reply; or BibTeX, RIS or CSL-JSON."""
    _check_length(len(text), MAX_SOURCE_CHARACTERS, name)
    text = mend(text).lstrip("\ufeff")
    if suffix == ".bib" or _BIBTEX.match(text[:5000]):
        return read_bibtex(text, name)
    if suffix == ".ris" or _RIS.search(text[:1000]):
        return read_ris(text, name)
    if suffix == ".json" or _JSON.match(text):
        try:
            record = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{name}: is not one valid JSON value: {error}.") from None
        if is_csl(record):
            return read_csl(record, name)
        text = reply_as_markdown(record, name)
    return parse_answer(text_lines(text, name, suffix in HTML_SUFFIXES))


def text_lines(text: str, name: File | str = _NAME, is_page: bool = False) -> list[MarkdownLine]:
    _check_length(len(text), MAX_SOURCE_CHARACTERS, name)
    text = mend(text).lstrip("\ufeff")
    if not (is_page or (_PAGE.match(text) and text.rstrip().endswith(">") and "](" not in text)):
        _check_length(len(_EMBEDDED_IMAGE.sub("", text)), MAX_CHARACTERS, name)
        text = markdown_html(text)
    return _checked(lines_of(markup.parse(text, name)), name)


def answer_in_file(path: File) -> ParsedAnswer:
    """PDF and DOCX are known by their first bytes, so that they can come through a pipe."""
    with opening(path), path.open("rb") as file:
        start = file.read(5)
    suffix = path.suffix.lower()
    if suffix == ".pdf" or start == b"%PDF-":
        from climcheck.auditing.parsing.pdf import pdf_lines

        return parse_answer(_checked(pdf_lines(path), path))
    if suffix == ".docx" or start.startswith(b"PK\3\4"):
        from climcheck.formats.word import word_html

        return parse_answer(text_lines(word_html(path), path, is_page=True))
    return answer_in_text(read_text(path), path, suffix)


def _checked(lines: list[MarkdownLine], name: File | str) -> list[MarkdownLine]:
    if not lines:
        raise InputError(f"{name}: holds no text to audit.")
    length = sum(len(_EMBEDDED_IMAGE.sub("", line.text)) for line in lines)
    _check_length(length, MAX_CHARACTERS, name)
    return lines


def _check_length(length: int, limit: int, name: File | str) -> None:
    if length > limit:
        raise InputError(f"{name}: has over {limit:,} characters. Audit one answer at a time.")
