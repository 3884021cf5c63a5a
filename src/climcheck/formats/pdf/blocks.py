"""Lines into blocks of one paragraph each, and blocks into reading order."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from climcheck.formats import prose
from climcheck.formats.pdf.glyphs import Style
from climcheck.formats.pdf.lines import Line

_MAX_NESTING = 12


@dataclass(slots=True)
class PageBlock:
    lines: list[Line]
    margin: float  # the right edge of the column that it stands in
    left: float
    right: float
    top: float
    bottom: float
    style: Style
    text: str
    role: str = ""

    @property
    def size(self) -> float:
        return self.style.size


def block_of(lines: list[Line], margin: float) -> PageBlock:
    size = max(lines, key=lambda line: len(line.text)).style.size
    bold = sum(line.style.bold for line in lines) > len(lines) / 2
    return PageBlock(
        lines,
        margin,
        min(line.left for line in lines),
        max(line.right for line in lines),
        lines[0].y - 0.7 * size,
        lines[-1].y + 0.1 * size,
        Style(size, bold, all(line.style.italic for line in lines)),
        " ".join(line.text for line in lines),
    )


def overlap(first: Line | PageBlock, second: Line | PageBlock) -> bool:
    return first.left < second.right and second.left < first.right


def same_size(first: float, second: float) -> bool:
    return abs(first - second) <= 0.045 * max(first, second)


def has_room(line: Line, margin: float, following: Line) -> bool:
    """Whether the next line's first word would have fitted, so that the break was meant."""
    letters = len(following.text.split()[0]) + 3
    return margin - line.right > letters * (following.right - following.left) / len(following.text)


def usual_leading(pages: Iterable[list[Line]]) -> dict[float, float]:
    """The usual distance between the lines of a paragraph, for each size of type."""
    distances: defaultdict[float, Counter[float]] = defaultdict(Counter)
    for lines in pages:
        for above, below in pairwise(lines):
            size, distance = above.style.size, below.y - above.y
            runs_on = len(above.text) > 30 and below.text[0].islower()
            if runs_on and size == below.style.size and 0.9 * size < distance < 2.6 * size:
                distances[size][round(distance * 2) / 2] += 1
    return {size: seen.most_common(1)[0][0] for size, seen in distances.items() if seen.total() > 1}


def blocks_of(lines: list[Line], leading: dict[float, float]) -> list[PageBlock]:
    stacks: list[list[Line]] = []
    reachable: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: (line.y, line.left)):
        size = line.style.size
        reach = max(1.2 * leading.get(size, 1.25 * size), 1.35 * size)
        reachable = [s for s in reachable if line.y - s[-1].y < 3.2 * s[-1].style.size]
        above = [s for s in reachable if overlap(s[-1], line) and line.y - s[-1].y <= reach]
        if len(above) == 1 and same_size(above[0][-1].style.size, size):
            above[0].append(line)
        else:
            reachable = [s for s in reachable if not overlap(s[-1], line)]
            stacks.append([line])
            reachable.append(stacks[-1])
    return [block for stack in stacks for block in _paragraphs(stack)]


def _paragraphs(stack: list[Line]) -> Iterator[PageBlock]:
    margin = max(line.right for line in stack)
    steps = [below.y - above.y for above, below in pairwise(stack)]
    usual = median_low(steps or [0])
    start = 0
    for number, step in enumerate(steps, 1):
        above, line = stack[number - 1], stack[number]
        below = stack[number + 1] if number + 1 < len(stack) else None
        is_spaced = step > usual + line.style.size / 7 and prose.ends_sentence(above.text)
        if is_spaced or _breaks(stack[start], above, line, below, margin):
            yield block_of(stack[start:number], margin)
            start = number
    yield block_of(stack[start:], margin)


def _breaks(first: Line, above: Line, line: Line, below: Line | None, margin: float) -> bool:
    """Whether `line` starts a paragraph, with no extra space to say so."""
    em = line.style.size
    if line.hang is not None and (first.hang is not None or not line.text[0].isdigit()):
        return line.left < (first.hang or margin) - em / 2 or bool(prose.BULLET.match(line.text))
    if line.text[0] == "{" or prose.BULLET.match(line.text[0]):
        return line.text[0] != "{"
    short = has_room(above, margin, line)
    ended = prose.ends_sentence(above.text) or above.text.endswith(":")
    if line.text[0].islower() and not (short and prose.ITEM.match(line.text)):
        return False
    if first.hang is not None and abs(line.left - first.hang) < 1:
        return short and ended and line.text[0] != "(" and margin - above.right > 12 * em
    if ended and (line.hang or prose.statement_number(line.text)[0]):
        return True
    if (above.style.bold, above.style.italic) != (line.style.bold, line.style.italic):
        apart = above.style.bold or above.style.italic or ended
        is_title = first.style == above.style and prose.heading_number(first.text)[0] and not ended
        if apart and (short or is_title or (ended and line.style.bold)):
            return True
    indent = line.left - above.left
    if above is not first and indent < -em / 2:  # the next entry of a hanging list
        return ended or short
    is_first_line = below is None or below.left < line.left - em / 2
    if em / 2 < indent < 5 * em and (ended or short) and (is_first_line or above is not first):
        return True
    is_item = prose.ITEM.match(line.text) or prose.BULLET.match(line.text)
    return bool((short or ended) and is_item) or (short and ended and line.text[0] != "(")


def without_running_heads(pages: list[list[PageBlock]]) -> list[list[PageBlock]]:
    """Drop what recurs at the same height, near the top or foot of neighbouring pages."""
    marks = [
        {id(block): (re.sub(r"[\d\W]+", "", block.text), block.top) for block in _outer(blocks)}
        for blocks in pages
    ]
    kept = []
    for number, blocks in enumerate(pages):
        nearby = marks[max(0, number - 2) : number] + marks[number + 1 : number + 3]
        others = [mark for page in nearby for mark in page.values()]
        running = {
            key
            for key, (text, top) in marks[number].items()
            if any(text == other and abs(top - height) < 3 for other, height in others)
        }
        kept.append([block for block in blocks if id(block) not in running])
    return kept


def _outer(blocks: list[PageBlock]) -> list[PageBlock]:
    top = min((block.top for block in blocks), default=0)
    bottom = max((block.bottom for block in blocks), default=0)
    return [
        block
        for block in blocks
        if len(block.lines) <= 3
        and (block.top < top + 30 or block.bottom > bottom - 30)
        and not (prose.CAPTION.match(block.text) or prose.statement_number(block.text)[0])
    ]


def reading_order(blocks: list[PageBlock], depth: int = 0) -> list[PageBlock]:
    """Columns from left to right, between the things that span them."""
    parts = _columns(blocks)
    if len(parts) == 1:
        parts = []
        for band in _cut(blocks, lambda block: (block.top, block.bottom)):
            # Paragraphs may end level in both columns, which does not end the columns.
            if parts and len(_columns(parts[-1])) > 1 and len(_columns(parts[-1] + band)) > 1:
                parts[-1] += band
            else:
                parts.append(band)
    if len(parts) <= 1 or depth > _MAX_NESTING:
        return sorted(blocks, key=lambda block: (block.top, block.left))
    return [block for part in parts for block in reading_order(part, depth + 1)]


def _columns(blocks: list[PageBlock]) -> list[list[PageBlock]]:
    return _cut(blocks, lambda block: (block.left, block.right))


def _cut(
    blocks: list[PageBlock], span: Callable[[PageBlock], tuple[float, float]]
) -> list[list[PageBlock]]:
    """Groups of blocks with clear space between them, along one axis."""
    groups: list[list[PageBlock]] = []
    reached = float("-inf")
    for block in sorted(blocks, key=span):
        start, end = span(block)
        if start > reached:
            groups.append([])
        groups[-1].append(block)
        reached = max(reached, end)
    return groups
