"""Joins a screenshot's lines into paragraphs, and sets aside what the app put around them.

A line that is wrongly kept is only passed over later. One that is wrongly left out may be the
claim, so in doubt it stays.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median

from climcheck.formats import prose
from climcheck.formats.ocr.engine import SeenLine
from climcheck.formats.ocr.furniture import is_byline, is_furniture, may_state, trailing

_Block = list[SeenLine]
_UNFINISHED = re.compile(
    r"(?:\b(?:an?|the|of|in|on|by|to|for|from|with|and|or|than|is|are|has|have|since|about)|[,，、])$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Post:
    """`unsure` holds the kept lines of which the engine was not sure."""

    paragraphs: tuple[str, ...]
    left_out: tuple[str, ...]
    unsure: tuple[str, ...]


def post_of(lines: Sequence[SeenLine]) -> Post:
    """The lines are in order from the top."""
    blocks = _blocks(_over_emoji(lines))
    furniture = [block[0] for block in blocks if len(block) == 1 and is_furniture(block[0].text)]
    worded = [block for block in blocks if block[0] not in furniture]
    body = max((line for block in worded for line in block), key=_weight, default=None)
    kept = [block for block in worded if body and not _is_label(block, body, furniture)]
    left_out = [block[0].text for block in blocks if block not in kept]
    names = {text.split()[0].lstrip("@") for text in left_out if is_byline(text) or " " not in text}
    paragraphs = []
    for block in kept:
        text = _joined(block)
        if end := trailing(text):
            left_out.append(end.strip())
        first, _, rest = (text := text.removesuffix(end).strip()).partition(" ")
        is_signed = first in names and first.islower() and rest  # as a photo's caption is
        paragraphs.append(rest if is_signed else text)
    return Post(
        tuple(paragraphs),
        tuple(text for text in left_out if len(text) > 1),  # An icon is read as a letter.
        tuple(line.text for block in kept for line in block if not line.is_sure),
    )


def _over_emoji(lines: Sequence[SeenLine]) -> list[SeenLine]:
    """Emoji are not read, and leave a gap. One between columns recurs on other lines."""
    rows: list[SeenLine] = []
    for line in sorted(lines, key=lambda line: line.left):
        em = line.size
        in_column = sum(
            abs(each.left - line.left) < em / 2 for each in lines if len(each.text) > 15
        )
        for number, row in enumerate(rows if in_column < 3 and not is_furniture(line.text) else ()):
            is_beside = abs(row.y - line.y) < 0.35 * em and -em < line.left - row.right < 5 * em
            is_alike = _ratio(row.size, em) < 1.4 and _ratio(row.contrast, line.contrast) < 1.3
            if is_beside and is_alike and not is_furniture(row.text):
                rows[number] = replace(
                    row,
                    text=f"{row.text} {line.text}",
                    right=line.right,
                    is_sure=row.is_sure and line.is_sure,
                )
                break
        else:
            rows.append(line)
    return sorted(rows, key=lambda row: row.y)


def _blocks(lines: Sequence[SeenLine]) -> list[_Block]:
    blocks: list[_Block] = []
    for line in lines:
        above = [block for block in blocks if _is_over(block[-1], line)]
        nearest = max(above, key=lambda block: block[-1].y, default=None)
        if nearest and _continues(nearest, line):
            nearest.append(line)
        else:
            blocks.append([line])
    return blocks


def _is_over(upper: SeenLine, lower: SeenLine) -> bool:
    overlap = min(upper.right, lower.right) - max(upper.left, lower.left)
    return overlap > 0 and lower.y - upper.y > 0.6 * min(upper.size, lower.size)


def _continues(block: _Block, line: SeenLine) -> bool:
    last = block[-1]
    em = max(median(each.size for each in block), line.size)
    step = line.y - last.y
    is_centred = abs(last.left + last.right - line.left - line.right) < 2 * em
    if step > 2.1 * em or not (is_centred or -2.5 * em < line.left - last.left < 1.6 * em):
        return False
    if prose.BULLET.match(line.text) or (len(block) == 1 and is_furniture(last.text)):
        return False
    if len(block) > 1 and step > 1.25 * (last.y - block[-2].y):
        return False
    is_alike = _ratio(last.contrast, line.contrast) < 1.3
    if is_furniture(line.text.removesuffix(trailing(line.text))):
        # A sentence may end on a line such as "1998." or "years ago".
        is_open = not prose.ends_sentence(last.text) and _ratio(last.size, line.size) < 1.25
        is_plain = last.text.count(" ") > 2 and (line.text[0].islower() or not is_byline(line.text))
        is_tail = _is_unfinished(last) or prose.ends_sentence(line.text) or is_plain
        return is_open and is_alike and is_tail and step < 1.75 * em and _is_full(block, line)
    if _is_unfinished(last):
        return True
    if line.text[0].islower() and len(last.text.split()) > 3:
        return is_alike or _is_full(block, line)
    is_alike &= _ratio(median(each.size for each in block), line.size) < 1.3
    is_open = not prose.ends_sentence(last.text)
    # A name or a headline is bolder. Over a photograph, strokes cannot be measured.
    if is_open and not (is_centred and last.text.isupper() and line.text.isupper()):
        is_alike &= last.stroke * last.size < 1.35 * line.stroke * line.size
    return is_alike and step < 1.85 * em and (_is_full(block, line) or (is_centred and is_open))


def _is_unfinished(line: SeenLine) -> bool:
    return bool(_UNFINISHED.search(line.text))


def _is_full(block: _Block, line: SeenLine) -> bool:
    """The next line's first word would not have fitted on the block's last."""
    last = block[-1]
    widest = max(each.right - each.left for each in (*block, line))
    letter = (last.right - last.left) / len(last.text)
    room = widest - (last.right - last.left)
    return room < letter * (len(line.text.split()[0]) + 5)


def _is_label(block: _Block, body: SeenLine, furniture: Sequence[SeenLine]) -> bool:
    """A name, a title or a button, which is told from the post by its type and its company."""
    line, text = block[0], _joined(block)
    if body in block or not furniture or line.size > 1.4 * body.size:
        return False
    if may_state(text) or re.search(r"[^.][.!?]$|\d%", text):
        return False
    words = [word for word in text.split() if word[0].isalpha()]
    is_faint = line.contrast < 0.75 * body.contrast or line.size < 0.8 * body.size
    is_name = all(word[0].isupper() for word in words)
    is_bold = line.stroke > 1.25 * body.stroke
    if len(block) == 1 and len(words) <= (3 if is_faint or is_name or is_bold else 1):
        return True
    bylines = (each for each in furniture if is_byline(each.text) and each.y < body.y)
    is_in_header = any(abs(each.y - line.y) < 3 * line.size for each in bylines)
    is_small_print = is_faint and line.size < 1.05 * body.size
    return (
        is_in_header and line.y < body.y and len(words) <= (12 if is_small_print else 4 * is_name)
    )


def _joined(block: _Block) -> str:
    text = block[0].text
    for line in block[1:]:
        # Apps break a word only at a hyphen of its own, and Chinese has no spaces.
        is_tight = re.search(r"\w[-/]$|[\u3000-\u9fff，]$", text)
        text += line.text if is_tight else f" {line.text}"
    return text


def _weight(line: SeenLine) -> float:
    return (line.right - line.left) * line.contrast


def _ratio(one: float, other: float) -> float:
    return max(one, other) / min(one, other)
