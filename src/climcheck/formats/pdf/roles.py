"""Tell text, headings, captions, footnotes and tables from the labels inside figures."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from math import inf

from climcheck.formats import prose
from climcheck.formats.pdf.blocks import PageBlock, overlap, reading_order, same_size
from climcheck.formats.pdf.cells import with_table
from climcheck.formats.pdf.lines import Line

NOTE_MARK = re.compile(r"(?:\d{1,3}|[*†‡§]{1,3})\s+(?=\S)")
_CROWD = 10


def body_size(pages: Iterable[list[Line]]) -> float:
    """The size of running text. Notes and references may outweigh it, but are smaller."""
    sizes: Counter[float] = Counter()
    for lines in pages:
        for line in lines:
            sizes[line.style.size] += len(line.text) if len(line.text) > 30 else 1
    most = max(sizes.values())
    return max(size for size, count in sizes.items() if count >= most / 2)


def assign_roles(blocks: list[PageBlock], body: float) -> list[PageBlock]:
    """A page's blocks in reading order, each with its role. Debris is left out."""
    for block in blocks:
        block.role = _own_role(block, body)
    _mark_footnotes(blocks, body)
    for caption in [block for block in blocks if block.role == "caption"]:
        _extend_caption(caption, blocks, body)
        if caption.text.lower().startswith("table"):
            blocks = with_table(caption, blocks, body)
    _keep_loose_ends(blocks, body)
    _clear_figures(blocks, body)
    for block in sorted(blocks, key=lambda block: -block.top):
        if block.role == "heading" and not _leads_text(block, blocks, body):
            block.role = ""
    kept = [block for block in blocks if block.role]
    notes = [block for block in kept if block.role == "footnote"]
    return reading_order([b for b in kept if b.role != "footnote"]) + reading_order(notes)


def _own_role(block: PageBlock, body: float) -> str:
    text = block.text
    if prose.CAPTION.match(text):
        return "caption"
    if prose.REFERENCES.fullmatch(text) or _looks_like_heading(block, body):
        return "heading"
    words = len(re.findall(r"\b[^\W\d_]{2,}", text))
    wide = block.right - block.left > 12 * block.size
    ended = prose.ends_sentence(text)
    if block.size >= 0.9 * body:
        is_item = prose.BULLET.match(text) or prose.statement_number(text)[0]
        is_text = (words >= 3 and (ended or is_item or text.endswith(":"))) or (wide and words > 11)
    else:
        has_sentence = ended or re.search(r"[a-z)]\. [A-Z]", text)
        is_text = wide and ((words >= 7 and has_sentence) or words >= 30)
    return "text" if is_text else ""


def _looks_like_heading(block: PageBlock, body: float) -> bool:
    text = block.text
    number, title = prose.heading_number(text)
    if len(text) > 200 or len(block.lines) > 4 or not re.search(r"[^\W\d_]{3}", title):
        return False
    if title[0].islower() or title[0] in "({" or prose.BULLET.match(text) or text[-1] in ",;":
        return False
    if prose.ends_sentence(title) and not title.endswith("?"):
        return False
    if block.size > 1.12 * body:
        return not prose.is_name_list(text)
    is_set_off = (
        block.style.bold or block.style.italic or title.isupper() or block.size > 1.04 * body
    )
    is_numbered = bool(number) and "." in text[:8] and len(text) < 90 and len(block.lines) == 1
    smallest = 0.8 if block.style.bold else 0.92
    return block.size >= smallest * body and (is_set_off or is_numbered) and not _runs_on(block)


def _runs_on(block: PageBlock) -> bool:
    """The first lines of a statement in bold, which the next page finishes."""
    number, text = prose.statement_number(block.text)
    return number is not None and number[0].isalpha() and len(text) > 80


def _below(block: PageBlock, blocks: list[PageBlock]) -> list[PageBlock]:
    lower = (other for other in blocks if other.top > block.top and overlap(block, other))
    return sorted(lower, key=lambda other: other.top)


def _is_body(block: PageBlock, body: float) -> bool:
    return block.role == "text" and block.size >= 0.95 * body


def _mark_footnotes(blocks: list[PageBlock], body: float) -> None:
    """Small numbered text with no running text under it."""
    for block in sorted(blocks, key=lambda block: block.top):
        if block.size > 0.95 * body or block.role == "footnote" or not NOTE_MARK.match(block.text):
            continue
        is_note = block.role == "text" or (block.lines[0].hang and prose.ends_sentence(block.text))
        is_cut_off = block.lines[0].hang and len(block.text) > 80
        below = _below(block, blocks)
        if (is_note or is_cut_off) and not any(
            other.role == "caption" or (_is_body(other, body) and len(other.lines) > 1)
            for other in below
        ):
            for note in [block, *below]:
                is_worded = note.role == "text" or NOTE_MARK.match(note.text)
                if is_worded and same_size(note.size, block.size):
                    note.role = "footnote"


def _extend_caption(caption: PageBlock, blocks: list[PageBlock], body: float) -> None:
    """A caption may go on for several paragraphs, in its own small type."""
    for above, block in pairwise([caption, *_below(caption, blocks)]):
        is_small = block.size < 0.95 * body and abs(block.size - caption.size) <= 1
        if block.role != "text" or not is_small or block.top - above.bottom > 2 * block.size:
            return
        block.role = "caption"


def _clear_figures(blocks: list[PageBlock], body: float) -> None:
    """Among a crowd of labels, a whole sentence belongs with the caption and the rest is debris."""
    labels = [block for block in blocks if not block.role]
    running = [block for block in blocks if _is_running_text(block, body)]
    running_ids = set(map(id, running))
    for block in blocks:
        if block.role not in ("text", "heading") or id(block) in running_ids:
            continue
        column = [other for other in running if overlap(block, other)]
        top = max((other.bottom for other in column if other.top < block.top), default=-inf)
        bottom = min((other.top for other in column if other.top > block.top), default=inf)
        if bottom - block.bottom < 5 * body or block.top - top < body:
            continue
        if sum(top < label.top < bottom for label in labels) < _CROWD:
            continue
        if block.role == "text":
            is_prose = (
                prose.ends_sentence(block.text) or len(re.findall(r"\. [A-Z]", block.text)) > 1
            )
            block.role = "caption" if is_prose else ""
        elif not (prose.heading_number(block.text)[0] or prose.REFERENCES.fullmatch(block.text)):
            block.role = ""


def _is_running_text(block: PageBlock, body: float) -> bool:
    if block.role != "text":
        return False
    has_stop = prose.ends_sentence(block.text) or ". " in block.text
    is_plain = has_stop or not block.style.bold
    return bool(prose.statement_number(block.text)[0]) or (
        abs(block.size - body) < 0.2 and is_plain
    )


def _leads_text(heading: PageBlock, blocks: list[PageBlock], body: float) -> bool:
    """A heading stands over text; a title inside a figure stands over labels."""
    if prose.REFERENCES.fullmatch(heading.text):
        return True
    is_numbered = prose.heading_number(heading.text)[0] is not None
    if is_numbered and heading.size >= body and (heading.style.bold or heading.size > 1.12 * body):
        return True
    below = next(iter(_below(heading, blocks)), None)
    if below is None or below.top - heading.bottom > 4 * heading.size:
        return False
    is_text = below.role == "text" and below.size >= 0.88 * body
    return is_text or (below.role == "heading" and below.size <= heading.size)


def _keep_loose_ends(blocks: list[PageBlock], body: float) -> None:
    """Keep a short line in the body's type if it lines up with running text or finishes some."""
    text = [block for block in blocks if _is_body(block, body)]
    for block in blocks:
        if block.role or not same_size(block.size, body):
            continue
        is_full = block.right - block.left > 15 * body and len(block.text.split()) > 4
        is_aligned = any(abs(block.left - other.left) < 3 * body for other in text)
        if prose.ends_sentence(block.text) or (is_full and is_aligned):
            block.role = "text"
