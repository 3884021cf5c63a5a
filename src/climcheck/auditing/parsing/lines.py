"""The lines of an answer, with its links and images kept in place in their text."""

# ruff: noqa: SIM905
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from climcheck.formats import prose

Kind = Literal["heading", "text", "item", "row"]

# Unicode keeps these code points for a program's own use, and they are removed from its input.
LINK = re.compile("\ufdd0(?P<anchor>[^\ufdd0-\ufdd3]*)\ufdd2(?P<target>[^\ufdd0-\ufdd3]*)\ufdd3")
IMAGE = re.compile("\ufdd1(?P<alt>[^\ufdd0-\ufdd3]*)\ufdd2(?P<source>[^\ufdd0-\ufdd3]*)\ufdd3")
_RESERVED = re.compile("[\ufdd0-\ufdef\u2028\U000f0000-\U000fffff]")
_BREAK = "\u2028"
_UNREAD = frozenset(
    "head script style noscript template svg select textarea iframe nav pre think thead".split()
)
_BLOCKS = frozenset(
    "address article aside blockquote body caption dd details div dl dt figcaption figure footer "
    "form h1 h2 h3 h4 h5 h6 header hr html li main ol p section summary table tbody tfoot tr "
    "ul".split()
)
_RAISED_NUMBERS = re.compile(r"[\[(]?(\d{1,3}(?:\s*[,;–-]\s*\d{1,3}){0,30}),?[\])]?")
_BACK_LINK = re.compile(r"[↩↑^\ufe0e\ufe0f\s]*|back(?: to \w+)?", re.IGNORECASE)


@dataclass(frozen=True)
class MarkdownLine:
    text: str
    kind: Kind = "text"
    opens: bool = True  # It is the first line of its paragraph, item or row.
    number: str | None = None  # Of an item in a numbered list.
    depth: int = 0  # In nested lists, or a heading's level.
    ids: frozenset[str] = frozenset()  # By which a link inside the answer can point to it.


def linked(anchor: str, target: str) -> str:
    return f"\ufdd0{anchor}\ufdd2{_address(target)}\ufdd3"


def visible(text: str) -> str:
    """What a reader sees of a line."""
    return " ".join(LINK.sub(r"\g<anchor>", IMAGE.sub("", text)).split())


def unreserved(text: str | None) -> str:
    return _RESERVED.sub(" ", text or "")


def raised(before: str, text: str, after: str) -> str:
    """Raised numbers become a note's mark, unless they are an exponent."""
    numbers = _RAISED_NUMBERS.fullmatch(text.strip())
    written = prose.superscript(before, text, after)
    return f"[^{numbers[1]}]" if numbers and not written else written


def lines_of(tree: Any) -> list[MarkdownLine]:
    """The lines of a parsed page."""
    return list(_walk(tree, _Opening(), 0))


@dataclass
class _Opening:
    """What the next line takes from the elements that have opened since the last."""

    kind: Kind = "text"
    number: str | None = None
    ids: frozenset[str] = frozenset()


def _walk(element: Any, opening: _Opening, depth: int) -> Iterator[MarkdownLine]:
    if name := element.get("id"):
        opening.ids |= {name}
    if re.fullmatch("h[1-6]", element.tag):
        opening.kind = "heading"
        yield from _lines(_inline(element).replace(_BREAK, " "), opening, int(element.tag[1]))
    elif element.tag == "tr":
        if element.find("td") is not None:
            cells = [_inline(cell).replace(_BREAK, " ").strip() for cell in element]
            opening.kind = "row"
            yield from _lines(" | ".join(filter(None, cells)), opening, depth)
    else:
        yield from _children(element, opening, depth + (element.tag in ("ol", "ul")))


def _children(element: Any, opening: _Opening, depth: int) -> Iterator[MarkdownLine]:
    parts = [unreserved(element.text)]
    number = _whole_number(element.get("start"), 1) - 1
    for child in element:
        holds_blocks = child.tag != "a" and next(child.iter(*_BLOCKS), None) is not None
        if holds_blocks and child.tag not in _UNREAD:
            yield from _lines("".join(parts), opening, depth)
            parts = []
            if child.tag == "li":
                number = _whole_number(child.get("value"), number + 1)
                opening.kind = "item"
                opening.number = str(number) if element.tag == "ol" else None
            yield from _walk(child, opening, depth)
        else:
            opening.ids |= {name for name in (child.get("id"), child.get("name")) if name}
            parts.append(_piece(child, "".join(parts[-2:])))
        parts.append(unreserved(child.tail))
    yield from _lines("".join(parts), opening, depth)


def _lines(text: str, opening: _Opening, depth: int) -> Iterator[MarkdownLine]:
    opens = True
    for piece in map(prose.tidy, text.split(_BREAK)):
        if piece:
            yield MarkdownLine(piece, opening.kind, opens, opening.number, depth, opening.ids)
            opening.kind, opening.number, opening.ids = "text", None, frozenset()
        opens = not piece


def _inline(element: Any) -> str:
    parts = [unreserved(element.text)]
    for child in element:
        parts += [_piece(child, "".join(parts[-2:])), unreserved(child.tail)]
    return "".join(parts)


def _piece(element: Any, before: str) -> str:
    if element.tag in _UNREAD:
        return ""
    if element.tag == "br":
        return _BREAK
    if element.tag == "img":
        source = element.get("src") or element.get("data-src") or ""
        return f"\ufdd1{unreserved(element.get('alt'))}\ufdd2{_address(source)}\ufdd3"
    text = _inline(element)
    if element.tag == "a" and (target := element.get("href")):
        return _link(text.replace(_BREAK, " "), target)
    if element.tag == "sup" and not LINK.search(text):
        return raised(before, text, element.tail or "")
    return f" {text} " if element.tag in _BLOCKS else text


def _link(text: str, target: str) -> str:
    images = "".join(image[0] for image in IMAGE.finditer(text))
    anchor = visible(text).replace("[^", "[")
    if (target.startswith("#") and _BACK_LINK.fullmatch(anchor)) or (images and not anchor):
        return images
    before, after = " " * text[:1].isspace(), " " * text[-1:].isspace()
    return f"{images}{before}{linked(anchor, target)}{after}"


def _address(target: str) -> str:
    return re.sub(r"[\t\n\r]", "", unreserved(target).strip()).replace(" ", "%20")


def _whole_number(text: str | None, default: int) -> int:
    return int(text) if text and re.fullmatch("[0-9]{1,6}", text) else default
