"""The part of a page that a figure fills: its drawings and labels, between the running text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pypdfium2.raw as pdfium

from climcheck.formats import prose
from climcheck.formats.pdf.blocks import PageBlock

SMALLEST_SIDE = 50  # points
PAGE_EDGE = 8  # Bands and thumb tabs run to the edge of the page, and figures do not.
MARGIN_SHARE = 0.062  # of the page's height or width, for running heads and the tabs' letters
PADDING = 4


@dataclass(frozen=True, slots=True)
class Area:
    """In points. As with blocks of text, `top` is less than `bottom`."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def holds(self, other: "Area | PageBlock", slack: float = PADDING) -> bool:
        across = self.left - slack <= other.left and other.right <= self.right + slack
        return across and self.top - slack <= other.top and other.bottom <= self.bottom + slack

    def cut_to(self, other: "Area") -> "Area":
        left, top = max(self.left, other.left), max(self.top, other.top)
        return Area(left, top, min(self.right, other.right), min(self.bottom, other.bottom))


def drawn_areas(page: Any, whole: Area) -> list[Area]:
    """Where the page has lines, shapes and images. A ruled line by itself is no drawing."""
    areas = []
    for item in page.get_objects(max_depth=1):
        if item.type != pdfium.FPDF_PAGEOBJ_TEXT:
            left, bottom, right, top = item.get_bounds()
            area = Area(left, -top, right, -bottom)
            is_rule = area.height < 2 and area.width > 0.7 * whole.width
            if item.type == pdfium.FPDF_PAGEOBJ_FORM or (
                whole.holds(area, -PAGE_EDGE) and not is_rule
            ):
                areas.append(area)
    return areas


class PageAreas:
    def __init__(
        self, whole: Area, blocks: Sequence[PageBlock], drawn: Sequence[Area], body: float
    ) -> None:
        head, side = MARGIN_SHARE * whole.height, MARGIN_SHARE * whole.width
        self._inner = Area(whole.left, whole.top + head, whole.right, whole.bottom - head / 2)
        self.blocks = [
            b for b in blocks if b.right > whole.left + side and b.left < whole.right - side
        ]
        self._drawn = drawn
        self._walls = [block for block in blocks if _bounds_figures(block, body)]

    def drawing_above(self, caption: PageBlock) -> Area | None:
        left, right = self._column(caption)
        walls = [wall for wall in self._walls if wall.left < right and left < wall.right]
        ends = [wall.bottom + wall.size / 3 for wall in walls if wall.bottom < caption.top]
        return self._figure_in(Area(left, max([self._inner.top, *ends]), right, caption.top - 2))

    def drawing_below(self, caption: PageBlock) -> Area | None:
        left, right = self._column(caption)
        walls = [wall for wall in self._walls if wall.left < right and left < wall.right]
        starts = [wall.top - 2 for wall in walls if wall.top > caption.bottom]
        top = caption.bottom + caption.size / 3
        return self._figure_in(Area(left, top, right, min([self._inner.bottom, *starts])))

    def drawing_at_foot(self) -> Area | None:
        """A figure that fills the rest of the page, so that its caption comes overleaf."""
        inner = self._inner
        top = max([inner.top, *(wall.bottom + wall.size / 3 for wall in self._walls)])
        return self._figure_in(Area(inner.left, top, inner.right, inner.bottom))

    def is_first(self, caption: PageBlock) -> bool:
        return all(wall.top >= caption.top - caption.size for wall in self._walls)

    def _column(self, caption: PageBlock) -> tuple[float, float]:
        """The whole width of the page, but for a column of text that runs beside the caption."""
        reach = 3 * caption.size
        beside = [
            wall
            for wall in self._walls
            if wall.top < caption.bottom + reach and caption.top - reach < wall.bottom
        ]
        left = max([self._inner.left, *(w.right + 2 for w in beside if w.right < caption.left)])
        right = min([self._inner.right, *(w.left - 2 for w in beside if w.left > caption.right)])
        return left, right

    def _figure_in(self, gap: Area) -> Area | None:
        cuts = ((area, area.cut_to(gap)) for area in self._drawn)
        # A tinted box that holds text too is no drawing, so most of a drawing must be in the gap.
        drawn = [cut for area, cut in cuts if cut.width >= 0 and cut.height >= 0.8 * area.height]
        if not drawn or min((drawing := _around(drawn)).width, drawing.height) < SMALLEST_SIDE:
            return None
        whole = drawing
        for label in sorted(filter(gap.holds, self.blocks), key=lambda block: block.top):
            if label.top < whole.bottom + 3 * label.size:
                whole = _around([whole, label])
        margin = 4 * PADDING  # Room for the titles of axes, which stand sideways.
        padded = Area(
            whole.left - margin,
            whole.top - 2 * PADDING,
            whole.right + margin,
            whole.bottom + 2 * PADDING,
        )
        return padded.cut_to(gap)


def _bounds_figures(block: PageBlock, body: float) -> bool:
    """Whether it is the page's own text, and not a title or a note inside a figure."""
    if block.role == "caption":
        return bool(prose.CAPTION.match(block.text)) or len(block.text) > 400
    if block.role == "heading":
        return prose.heading_number(block.text)[0] is not None
    return block.role in ("footnote", "table") or (
        block.role == "text" and abs(block.size - body) < 0.6
    )


def _around(parts: Sequence[Area | PageBlock]) -> Area:
    return Area(
        min(part.left for part in parts),
        min(part.top for part in parts),
        max(part.right for part in parts),
        max(part.bottom for part in parts),
    )
