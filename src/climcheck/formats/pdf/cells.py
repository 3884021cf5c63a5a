"""The rows of a captioned table."""

import re
from dataclasses import replace

from climcheck.formats.pdf.blocks import PageBlock, block_of, overlap
from climcheck.formats.pdf.lines import Line


def with_table(caption: PageBlock, blocks: list[PageBlock], body: float) -> list[PageBlock]:
    """Replace the cells under a table's caption with one block a row."""
    fixed = [
        block
        for block in blocks
        if block.role in ("caption", "footnote", "table")
        or block.size > 1.12 * body
        or (block.role == "text" and _is_running_text(block, body))
    ]
    beside = [b for b in fixed if not overlap(b, caption) and b.role == "text"]
    lower = [block for block in blocks if block.top > caption.top]
    fixed_ids = set(map(id, fixed))
    cells: list[PageBlock] = []
    reached = caption.bottom
    for block in sorted(lower, key=lambda block: block.top):
        if block.top - reached > 4 * body:
            break
        if any(
            overlap(block, b) and b.top <= block.bottom and b.bottom > caption.top for b in beside
        ):
            continue
        if id(block) not in fixed_ids:
            cells.append(block)
        elif cells and overlap(block, caption):
            break
        reached = max(reached, block.bottom)
    rows = _rows([line for cell in cells for line in cell.lines])
    # What stands alone at the end, without figures, is the next heading or a note.
    while rows and len(rows[-1]) == 1 and not re.search(r"\d\S* \S*\d\S*$", rows[-1][0].text):
        rows.pop()
    if not rows:
        return blocks
    end = max(cell.y for cell in rows[-1])
    taken = {id(cell) for cell in cells if cell.top < end}
    left, right = min(cell.left for cell in cells), max(cell.right for cell in cells)
    table = [
        block_of(
            [replace(row[0], text=" | ".join(c.text for c in row), left=left, right=right)], right
        )
        for row in rows
    ]
    for row_block in table:
        row_block.role = "table"
    return [block for block in blocks if id(block) not in taken] + table


def _is_running_text(block: PageBlock, body: float) -> bool:
    is_long = abs(block.size - body) < 0.2 and len(re.findall("[a-z]{3,}", block.text)) > 15
    return is_long or block.right - block.left > 20 * body


def _rows(lines: list[Line]) -> list[list[Line]]:
    """Cells by row. A level of text that opens in lower case carries on the cells above it."""
    levels: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.y):
        if not levels or line.y - levels[-1][0].y > 0.7 * line.style.size:
            levels.append([])
        levels[-1].append(line)
    rows: list[list[Line]] = []
    for level in levels:
        level.sort(key=lambda line: line.left)
        is_close = rows and level[0].y - max(c.y for c in rows[-1]) < 1.4 * level[0].style.size
        if not is_close or (len(level) >= len(rows[-1]) and not level[0].text[0].islower()):
            rows.append(level)
            continue
        row = rows[-1]
        for line in level:
            place = next((n for n, cell in enumerate(row) if overlap(cell, line)), None)
            if place is None:
                row.append(line)
            else:
                row[place] = replace(row[place], text=f"{row[place].text} {line.text}", y=line.y)
        row.sort(key=lambda line: line.left)
    return rows
