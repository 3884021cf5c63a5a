"""Tells a table's header from the titles and notes above it, and from the rows below."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from climcheck.formats.rows import Synonyms, count_wanted

Cells = Sequence[str]


@dataclass(frozen=True)
class Header:
    place: int  # among the rows that were searched
    cells: Cells
    rank: tuple[int, bool, bool]  # Higher for a likelier one.


def find_header(top: Sequence[Cells], wanted: Collection[str]) -> Header | None:
    return max(_candidates(top, wanted), key=lambda header: header.rank, default=None)


def chosen_header(top: Sequence[Cells], place: int, wanted: Collection[str]) -> Header:
    """The row that the user named. At the place -1 there is none, and the columns are blank."""
    cells = top[place] if place >= 0 else [""] * max(map(len, top), default=0)
    return Header(place, cells, (_count(cells, wanted), False, len(cells) > 1))


def is_prose(cells: Iterable[str]) -> bool:
    """Whether a column holds statements, and not numbers, codes or names."""
    worded = [
        len(cell.split()) >= 3 or (len(cell) >= 10 and not cell.isascii() and " " not in cell)
        for cell in cells
        if cell.strip()
    ]
    return 2 * sum(worded) > len(worded)


def are_labels(cells: Cells) -> bool:
    """Whether a row could name two or more columns."""
    names = [cell.strip() for cell in cells if cell.strip()]
    return len(names) > 1 and all(
        len(name.split()) <= 4 and re.fullmatch(r"(?s)(?:\D|\d{4} ).{0,40}(?<![.!])|No\.|#", name)
        for name in names
    )


def _candidates(top: Sequence[Cells], wanted: Collection[str]) -> Iterator[Header]:
    places = [place for place, cells in enumerate(top) if _filled(cells)]
    rows = [top[place] for place in places]
    group: Cells = ()
    for number, own in enumerate(rows):
        # Beside a group's heading, a name may be merged down over both rows.
        cells = [
            low if low.strip() else high for low, high in zip_longest(own, group, fillvalue="")
        ]
        count, below = _count(cells, wanted), rows[number + 1 :]
        stands_above = count < 2 and _stands_above_header(cells, below, wanted)
        group = own if stands_above and _filled(own) > 1 and not all(own) else ()
        if stands_above or not count:
            continue
        heads_prose = any(
            is_prose(row[column] for row in below if column < len(row))
            for column, name in enumerate(cells)
            if count_wanted([name], wanted)
        )
        # A cell of the body may read "Text" too.
        in_body = number > 0 and 1 < _filled(own) <= _filled(rows[number - 1])
        if count > 1 or not in_body or (heads_prose and are_labels(own)):
            yield Header(places[number], cells, (count, heads_prose, _filled(cells) > 1))


def _stands_above_header(cells: Cells, below: Sequence[Cells], wanted: Collection[str]) -> bool:
    """A title, or headings over groups of columns: names come next, and then a row of values."""
    if len(below) < 2 or not are_labels(below[0]) or are_labels(below[1]):
        return False
    pairs = zip_longest(cells, below[0], fillvalue="")
    fills_gap = any(low.strip() and not high.strip() for high, low in pairs)
    return bool(count_wanted(below[0], wanted)) or (fills_gap and _filled(below[1]) > 1)


def _count(cells: Cells, wanted: Collection[str]) -> int:
    count = count_wanted(cells, wanted)
    return min(count, 1) if isinstance(wanted, Synonyms) else count


def _filled(cells: Cells) -> int:
    return sum(bool(cell.strip()) for cell in cells)
