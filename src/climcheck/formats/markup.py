"""The blocks of an HTML tree as passages."""

# ruff: noqa: SIM905
import re
from collections.abc import Iterator
from typing import Any

from lxml import html  # type: ignore[import-untyped, unused-ignore]

from climcheck.errors import InputError
from climcheck.formats import prose
from climcheck.formats.files import File
from climcheck.formats.outline import OutlineItem

_UNREAD = frozenset(
    "head title script style noscript template svg button select textarea iframe nav dialog".split()
)
_BLOCKS = frozenset(
    "address article aside blockquote body caption dd details div dl dt figcaption figure footer "
    "form h1 h2 h3 h4 h5 h6 header hr li main ol p pre section summary table tbody td tfoot th "
    "thead tr ul".split()
)
_CONTROL_CLASS = re.compile(
    r"(?:^|\s)(?:btn|button|sr-only|visually-hidden|headerlink|mw-editsection)\b"
)
_POP_UP_CLASS = re.compile(r"pop-?up|tooltip", re.IGNORECASE)
_NOTE = re.compile(r"(?:foot|end)note", re.IGNORECASE)
_NOTE_LINK = re.compile(r"#.*(?:note|fn|ftn|ref)", re.IGNORECASE)
_HEAD = frozenset("title meta link base script style noscript template".split())
_PAGE_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)  # Browsers read on after these.


def parse(source: str, path: File | str) -> Any:
    """As in a browser, the body starts at the first element that a head cannot hold.

    A full HTML5 parser is not used: it reopens unclosed tags in every later paragraph, so that a
    hostile page of 37 kB became 32 MB.
    """
    tree = _tree(_PAGE_END.sub("", source), path)
    head, body = tree.find("head"), tree.find("body")
    if head is not None and (strays := [each for each in head if each.tag not in _HEAD]):
        if body is None:
            tree.append(body := tree.makeelement("body"))
        strays[-1].tail, body.text = f"{strays[-1].tail or ''}{body.text or ''}", None
        body[:0] = strays
    return tree


def _tree(source: str, path: File | str) -> Any:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    # The parser refuses a page with no element, and cannot store control characters.
    data = re.sub("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", " ", f"{source}<p></p>").encode()
    tree = html.document_fromstring(data, parser)
    if parser.error_log.filter_from_fatals():  # the parser gives up without raising
        raise InputError(
            f"{path}: has elements nested over 255 deep, or one of over 10 MB. Save it as PDF."
        )
    return tree


def clean(tree: Any) -> None:
    """Remove controls and the marks of notes, and write exponents into the text."""
    for element in list(tree.iterdescendants()):
        if element.tag in _UNREAD or _is_control(element):
            _replace(element, "")
        elif element.tag == "span" and _POP_UP_CLASS.search(element.get("class", "")):
            _drop_pop_up(element)
    for element in list(tree.iter("a")):
        if _NOTE_LINK.search(element.get("href", "")) and re.fullmatch(
            r"\W*\d{0,3}\W*", element.text_content()[:20]
        ):
            _replace(element, "")
    for element in reversed(list(tree.iter("sup"))):
        previous = element.getprevious()
        before = element.getparent().text if previous is None else previous.tail or previous.text
        text = prose.superscript(before or "", element.text_content(), element.tail or "")
        _replace(element, text)


def _is_control(element: Any) -> bool:
    return element.tag not in _BLOCKS and bool(_CONTROL_CLASS.search(element.get("class", "")))


def _drop_pop_up(element: Any) -> None:
    """Drop what a label opens, with the label. A pop-up's term in a sentence stays."""
    label = element.getprevious()
    if label is None or (label.tail or "").strip() or label.tag != "span":
        return
    if (stem := label.get("class")) and element.get("class").startswith(stem):
        _replace(label, "")
        _replace(element, "")


def _replace(element: Any, text: str) -> None:
    """Leave an empty element behind, as joining the text around many would take quadratic time."""
    tail = element.tail or ""
    element.clear(keep_tail=True)
    element.tag = "span"
    element.text = prose.tidy(text) or (" " if tail[:1].isalpha() else "")


def passages_of(element: Any, kind: str = "text") -> Iterator[OutlineItem]:
    if re.fullmatch("h[1-6]", element.tag):
        yield from _heading(prose.tidy(_inline(element)), int(element.tag[1]))
        return
    if element.tag == "tr" and _is_data_row(element):
        cells = [prose.tidy(_inline(cell)) for cell in element.iterchildren("td", "th")]
        if any(cells):
            yield OutlineItem(" | ".join(cells), "table")
        return
    names = f"{element.get('class', '')} {element.get('id', '')} {element.get('role', '')}"
    if element.tag in ("caption", "figcaption") or re.search("(?i)caption", names):
        kind = "caption"
    elif element.tag != "body" and _NOTE.search(names):
        kind = "footnote"
    parts = [element.text or ""]
    for child in element.iterchildren():
        if child.tag in _BLOCKS or _holds_blocks(child):
            yield from _paragraphs(parts, element, kind)
            yield from passages_of(child, kind)
            parts = []
        else:
            parts.append(_inline(child))
        parts.append(child.tail or "")
    yield from _paragraphs(parts, element, kind)


def _heading(text: str, level: int) -> Iterator[OutlineItem]:
    """Headline statements are sometimes marked up as headings."""
    if prose.statement_number(text)[0] and text.endswith((".", "}")):
        yield OutlineItem(text)
    elif text:
        yield OutlineItem(text, "heading", level)


def _holds_blocks(element: Any) -> bool:
    return next(element.iterdescendants(*_BLOCKS), None) is not None


def _is_data_row(row: Any) -> bool:
    """Older pages use a table to lay out the whole article."""
    return len(row) > 1 and next(row.iterdescendants("table", "h1", "h2", "h3"), None) is None


def _inline(element: Any) -> str:
    if element.tag == "br":
        return "\u2028"
    text = (element.text or "") + "".join(_inline(child) + (child.tail or "") for child in element)
    return f" {text} " if element.tag in _BLOCKS else text


def _paragraphs(parts: list[str], element: Any, kind: str) -> Iterator[OutlineItem]:
    for piece in re.split("\u2028[ \t\n]*\u2028", "".join(parts)):
        if text := prose.tidy(piece):
            is_bare_item = element.tag == "li" and not prose.BULLET.match(text)
            yield OutlineItem(f"• {text}" if is_bare_item else text, kind)
