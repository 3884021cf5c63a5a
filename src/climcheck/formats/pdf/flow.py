"""Follow each paragraph across columns and pages, past figures and footnotes."""

from collections.abc import Iterator
from itertools import pairwise

from climcheck.formats import prose
from climcheck.formats.outline import OutlineItem
from climcheck.formats.pdf.blocks import PageBlock, has_room, same_size
from climcheck.formats.pdf.roles import NOTE_MARK
from climcheck.formats.pdf.spelling import Speller

_Chain = list[tuple[int, PageBlock]]  # the blocks of one paragraph, each with its page
_MAX_PAGES_OF_FIGURES = 3


def passages_of(
    pages: list[list[PageBlock]], body: float, speller: Speller
) -> Iterator[OutlineItem]:
    chains: list[_Chain] = []
    latest: list[_Chain] = []  # the last paragraph of each role and size, the newest first
    for page, blocks in enumerate(pages, 1):
        latest = [chain for chain in latest if page - chain[-1][0] <= _MAX_PAGES_OF_FIGURES + 1]
        margin = min((block.left for block in blocks), default=0)
        for block in blocks:
            chain = next((c for c in latest if _continues(c, page, block, margin)), None)
            if chain is None:
                if block.role == "text" and block.size < 0.95 * body and _in_caption(latest, block):
                    block.role = "caption"
                chains.append(chain := [])
            chain.append((page, block))
            role = chain[0][1].role
            latest = [chain] + [
                other
                for other in latest
                if (other[0][1].role != role or not same_size(other[-1][1].size, block.size))
                and not (role == "heading" and prose.ends_sentence(other[-1][1].text))
            ]
    return (_passage(chain, speller) for chain in chains)


def _in_caption(latest: list[_Chain], block: PageBlock) -> bool:
    """A long caption goes on over the page, in the same small type."""
    before = next((chain[0][1] for chain in latest if chain[0][1].role != "footnote"), block)
    return before.role == "caption" and same_size(before.size, block.size)


def _continues(chain: _Chain, page: int, block: PageBlock, margin: float) -> bool:
    first, (last_page, last) = chain[0][1], chain[-1]
    line, text = block.lines[0], block.text
    if first.role in ("heading", "table") or block.role in ("heading", "table"):
        return False
    if not same_size(last.size, block.size) or block.role not in (first.role, "text"):
        return False
    if line.hang or prose.CAPTION.match(text) or prose.BULLET.match(text):
        return False
    if prose.statement_number(text)[0] or (block.role == "footnote" and NOTE_MARK.match(text)):
        return False
    if text.startswith("{"):
        return page - last_page <= 1
    moved = page > last_page or block.top < last.top
    is_full = not has_room(last.lines[-1], last.margin, line)
    if not prose.ends_sentence(last.text):
        if text[0].islower():
            return is_full or not prose.ITEM.match(text)
        is_cut = is_full and last.text[-1] != ":" and len(last.text) > 30
        return (
            is_cut and (moved or block.top - last.bottom < block.size) and first.role != "caption"
        )
    # The rest of a numbered statement hangs at the same depth on the next page.
    hang = (first.lines[0].hang or first.left) - first.left
    is_statement = first.role == "text" and prose.statement_number(first.text)[0] is not None
    return is_statement and page > last_page and hang > 0 and abs(block.left - margin - hang) < 2


def _passage(chain: _Chain, speller: Speller) -> OutlineItem:
    first = chain[0][1]
    lines = [
        (page, speller.with_ligatures(line.text)) for page, block in chain for line in block.lines
    ]
    if first.role == "footnote" and (mark := NOTE_MARK.match(lines[0][1])):
        lines[0] = (lines[0][0], lines[0][1][mark.end() :])
    parts, length, pages = [], 0, [(0, lines[0][0])]
    for (page, above), (next_page, line) in pairwise(lines):
        parts.append(speller.finish(above, line))
        length += len(parts[-1])
        if next_page != page:
            pages.append((length, next_page))
    text = "".join(parts) + lines[-1][1].rstrip("\u00ad")
    return OutlineItem(text, first.role, _level(first), tuple(pages))


def _level(heading: PageBlock) -> float:
    """Larger type ranks higher; in one size, bold does, and then a number."""
    is_numbered = prose.heading_number(heading.text)[0] is not None
    return -round(heading.size) - 0.4 * heading.style.bold - 0.2 * is_numbered
