"""Words into lines, without the marks of footnotes."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import groupby, islice, pairwise, takewhile

from climcheck.formats import prose
from climcheck.formats.pdf.glyphs import Style, Word

_LABEL = re.compile(
    r"(?:[A-Z]{1,3}\.?){0,2}\d{1,3}(?:\.\d{1,2}){0,5}[.:]?|[A-Z][.:]|\(?(?:\w|[ivx]{2,4}|\d\d)[.)]"
    r"|\[\d+\]|[^\w\s]|(?:FAQ|Box|Figure|Table) ?[A-Z.]*[\d.]+ ?[:|]?"
)
_STATEMENT = re.compile(r"(?:[A-Z]{1,3}\.?\d{0,2}|\d{1,2}\.\d{1,2})(?:\.\d{1,2}){1,4}\.?")
_ICON = re.compile("[\ufffd\ue000-\uf8ff\u2190-\u21ff\u2500-\u2bff\U0001f300-\U0001faff]+")
_MOST_STATEMENTS = 60  # on a page
# TeX draws an accent as a character of its own, before its letter.
_ACCENTS = {"´": "\u0301", "¨": "\u0308", "ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c"}
_LOOSE_ACCENT = re.compile(f"([{''.join(_ACCENTS)}])([aeiounczAEIOU])")


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    left: float
    right: float
    y: float
    style: Style  # bold or italic only if nearly all of it is
    hang: float | None  # where the text starts, if a number or a bullet stands apart before it


def lines_of(words: list[Word]) -> list[Line]:
    stretches = _justified(_without_line_numbers(_stretches(_without_icons(words))))
    stretches, numbered = _take_far_numbers(stretches)
    # Wide gaps that end at the same place are gutters; the others are loose spacing.
    edges = Counter(
        round(second[0].left) for first, second in pairwise(stretches) if _beside(first, second[0])
    )
    rows: list[tuple[list[Word], float | None]] = []
    for stretch in stretches:
        start = stretch[0]
        if rows and _beside(row := rows[-1][0], start):
            gap = (start.left - row[-1].right) / start.style.size
            if gap < 6 and len(row) < 8 and _is_label(row, stretch):
                rows[-1] = (row + stretch, start.left)
                continue
            if gap < 2.5 and edges[round(start.left)] < 3:
                row += stretch
                continue
        rows.append((stretch, None))
    return [line for row, hang in [*rows, *numbered] if (line := _line(row, hang)).text]


def _is_label(row: list[Word], following: list[Word]) -> bool:
    return bool(_LABEL.fullmatch(_spell(row))) and any(c.isalpha() for c in _spell(following))


def _beside(row: list[Word], word: Word) -> bool:
    """Whether `word` goes on along the line. An exponent may follow a subscript."""
    anchor = max(reversed(row[-4:]), key=lambda earlier: earlier.style.size)
    size = max(anchor.style.size, word.style.size)
    return (
        abs(word.y - anchor.y) < 0.62 * size
        and word.left > row[-1].right - size
        and size < 2.2 * min(anchor.style.size, word.style.size)
    )


def _stretches(words: list[Word]) -> list[list[Word]]:
    """Runs of words with no wide gap in them."""
    stretches: list[list[Word]] = []
    for word in words:
        if stretches and _beside(last := stretches[-1], word):
            size = max(word.style.size, last[-1].style.size)
            if word.left - last[-1].right < (0.6 if _is_number(last) else 0.9) * size:
                last.append(word)
                continue
        stretches.append([word])
    return stretches


def _justified(stretches: list[list[Word]]) -> list[list[Word]]:
    """In a narrow column, a line may be spread out so far that each word stands alone.

    Its gaps are all alike, and it reaches from edge to edge of a column that full lines show.
    """
    full = Counter((round(s[0].left), round(s[-1].right)) for s in stretches if len(s) > 2)
    columns = [edges for edges, count in full.most_common(30) if count > 1]
    joined: list[list[Word]] = []
    first = 0  # where the line that is being read starts
    for stretch in stretches:
        if not (joined and _beside(joined[-1], stretch[0])):
            first = len(joined)
        joined.append(stretch)
        if lefts := [left for left, right in columns if abs(stretch[-1].right - right) < 1.5]:
            em = stretch[0].style.size
            for start in range(max(first, len(joined) - 15), len(joined) - 1):
                row = [word for each in joined[start:] for word in each]
                gaps = [gap for a, b in pairwise(row) if (gap := b.left - a.right) > 0.15 * em]
                starts_column = any(-1.5 < row[0].left - left < 3 * em for left in lefts)
                is_worded = 2 * sum(any(map(str.isalpha, w.text)) for w in row) >= len(row)
                if starts_column and is_worded and gaps and max(gaps) < 1.5 * min(gaps):
                    joined[start:] = [row]
                    break
            first = len(joined)
    return joined


def _after(label: Word, words: list[Word]) -> list[Word]:
    """The words to the right of a statement's number, in whatever order they were drawn."""
    em = label.style.size
    near = (
        w for w in words if abs(w.y - label.y) < 0.62 * em and 0 < w.left - label.left < 22 * em
    )
    return sorted(near, key=lambda word: word.left)


def _without_icons(words: list[Word]) -> list[Word]:
    labels = islice((word for word in words if _STATEMENT.fullmatch(word.text)), _MOST_STATEMENTS)
    icons = {
        icon
        for label in labels
        for icon in takewhile(lambda word: _ICON.fullmatch(word.text), _after(label, words))
    }
    return [word for word in words if word not in icons] if icons else words


def _take_far_numbers(
    stretches: list[list[Word]],
) -> tuple[list[list[Word]], list[tuple[list[Word], float]]]:
    """Join a statement's number to first words that icons hold away from it."""
    by_start = {stretch[0]: stretch for stretch in stretches}
    labels = (s for s in stretches if len(s) < 6 and _STATEMENT.fullmatch(_spell(s)))
    numbered = []
    for label in islice(labels, _MOST_STATEMENTS):
        start = next(iter(_after(label[0], list(by_start))), None)
        if start is None or label[0] not in by_start or len(by_start[start]) < 3:
            continue
        em = start.style.size
        under = [
            word.left
            for word, stretch in by_start.items()
            if 0.9 * em < word.y - start.y < 2.2 * em
            and label[-1].right < word.left < start.left + 1 < stretch[-1].right
        ]
        hang = min(under, default=start.left)
        if hang < start.left - em or start.left - label[-1].right >= 6 * em:
            numbered.append((by_start.pop(label[0]) + by_start.pop(start), hang))
    return list(by_start.values()) if numbered else stretches, numbered


def _is_number(stretch: list[Word]) -> bool:
    return len(stretch) == 1 and stretch[0].text.isdecimal() and len(stretch[0].text) < 6


def _without_line_numbers(stretches: list[list[Word]]) -> list[list[Word]]:
    """Manuscripts count their lines in the margin, by ones or by fives."""
    margin = min((stretch[0].left for stretch in stretches if len(stretch) > 4), default=0)
    numbers = {s[0] for s in stretches if _is_number(s) and s[0].right < margin}
    values = sorted(int(word.text) for word in numbers)
    steps = Counter(second - first for first, second in pairwise(values))
    if steps[1] < max(12, len(stretches) / 5) and steps[5] < 3:
        return stretches
    return [stretch for stretch in stretches if stretch[0] not in numbers]


def _line(row: list[Word], hang: float | None) -> Line:
    sizes: Counter[float] = Counter()
    for word in row:
        sizes[word.style.size] += len(word.text)
    length = sizes.total()
    # A short last line may hold more note marks than text.
    size = max((size for size in sizes if sizes[size] >= length / 4), default=max(sizes))
    y = next(word.y for word in row if word.style.size == size)
    style = Style(
        size,
        sum(len(word.text) for word in row if word.style.bold) > 0.85 * length,
        sum(len(word.text) for word in row if word.style.italic) > 0.85 * length,
    )
    groups = [
        (raised, list(group))
        for raised, group in groupby(
            row, lambda w: w.style.size < 0.9 * size and w.y < y - size / 6
        )
    ]
    text = ""
    for number, (raised, group) in enumerate(groups):
        spelled = _spell(group)
        before = groups[number - 1][1][-1] if number else None
        space = " " if before and _apart(before, group[0]) else ""
        if raised:
            after = groups[number + 1][1] if number + 1 < len(groups) else []
            touching = after and not _apart(group[-1], after[0])
            kept = prose.superscript(text + space, spelled, _spell(after) if touching else "")
            if not text and not kept and after:  # a footnote's own number
                kept, hang = f"{spelled} ", after[0].left
            elif not kept:
                space = " " if touching and after[0].text[0].isalnum() else ""
            spelled = kept
        text += space + spelled
    text = _LOOSE_ACCENT.sub(lambda match: match[2] + _ACCENTS[match[1]], text)
    soft_hyphen = "\u00ad" if text.endswith("\u00ad") else ""
    text = unicodedata.normalize("NFC", prose.tidy(text))
    return Line(text and text + soft_hyphen, row[0].left, row[-1].right, y, style, hang)


def _apart(first: Word, second: Word) -> bool:
    gap = (second.left - first.right) / max(first.style.size, second.style.size)
    return second.after_space or gap > 0.15


def _spell(words: list[Word]) -> str:
    rest = (" " * _apart(first, second) + second.text for first, second in pairwise(words))
    return words[0].text + "".join(rest)
