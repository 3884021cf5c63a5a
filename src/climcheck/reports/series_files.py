"""A measurement as a file of its own. A picture carries its title, legend and source."""

import io
import math
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import cycle, pairwise
from typing import TYPE_CHECKING

from climcheck.errors import InputError
from climcheck.formats.citation import cite
from climcheck.records import Evidence, Measurement, Point
from climcheck.reports.pages import render
from climcheck.reports.series_plot import Pen, PlotLine, points_csv, series_plot

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont, ImageFont

WIDTH = 720
_EDGE, _LEFT, _RIGHT, _PLOT_HEIGHT = 20, 72, 684, 280
_LETTER_WIDTH = 0.56  # Of the font's size, in the widest of the usual fonts.
_PAPER, _SHADE = "#fbf9f4", "#f3e7df"
_INK, _QUIET, _GRID = (
    Pen("ink", "#1e1d1a", 0),
    Pen("quiet", "#615d54", 0),
    Pen("grid", "#d8d2c4", 1),
)
_PIXELS = 4  # To a unit while drawing. Halving that smooths the lines.


@dataclass(frozen=True)
class Words:
    """`at` is on the baseline."""

    text: str
    at: Point
    size: int
    pen: Pen
    anchor: str = "start"


@dataclass
class PlotDrawing:
    """All in one unit, from the top left. A shade is a box: left, top, right and bottom."""

    description: str
    height: float = _EDGE / 2
    shades: list[tuple[float, float, float, float]] = field(default_factory=list)
    lines: list[PlotLine] = field(default_factory=list)
    words: list[Words] = field(default_factory=list)

    def write(self, text: str, size: int, pen: Pen, left: float = _EDGE) -> None:
        letters = int((WIDTH - _EDGE - left) / (size * _LETTER_WIDTH))
        for line in textwrap.wrap(text, letters):
            self.height += round(size * 1.4)
            self.words.append(Words(line, (left, self.height), size, pen))


def _measurement(evidence: Evidence) -> Measurement:
    if not (evidence.measurement and evidence.measurement.points):
        raise InputError("There are no points to draw.")
    return evidence.measurement


def _picture(evidence: Evidence) -> PlotDrawing:
    measurement = _measurement(evidence)
    plot = series_plot(measurement)
    assert plot
    picture = PlotDrawing(plot.description)
    picture.write(plot.title, 20, _INK)
    picture.write(plot.unit, 14, _QUIET)
    top = picture.height + 16
    bottom = top + _PLOT_HEIGHT

    def placed(x: float, y: float) -> Point:
        return round(_LEFT + x * (_RIGHT - _LEFT), 1), round(top + y * _PLOT_HEIGHT, 1)

    picture.shades = [(*placed(start, 0), *placed(end, 1)) for start, end in plot.windows]
    grid = [[placed(0, 1), placed(1, 1)]]
    for y, label in plot.y_ticks:
        grid.append([placed(0, y), placed(1, y)])
        picture.words.append(Words(label, (_LEFT - 8, placed(0, y)[1] + 4), 13, _QUIET, "end"))
    for x, label in plot.x_ticks:
        grid.append([placed(x, 1), placed(x, 1.02)])
        picture.words.append(Words(label, (placed(x, 1)[0], bottom + 20), 13, _QUIET, "middle"))
    picture.lines.append(PlotLine("", _GRID, grid))
    for line in plot.layers:
        runs = [[placed(*point) for point in run] for run in line.runs]
        picture.lines.append(PlotLine(line.label, line.pen, runs))
    picture.height = bottom + 28
    for line in plot.lines:
        ends = [_EDGE + 16] if line.pen.name == "points" else [_EDGE + 2, _EDGE + 30]
        picture.lines.append(PlotLine("", line.pen, [[(x, picture.height + 14) for x in ends]]))
        picture.write(line.label, 13, _INK, _EDGE + 40)
    picture.height += 8
    copied = f" Copy of {measurement.downloaded}." * bool(measurement.downloaded)
    picture.write(f"{cite(evidence)}{copied} Drawn by climcheck.", 11, _QUIET)
    picture.height += _EDGE * 0.75
    return picture


def _svg(evidence: Evidence) -> bytes:
    picture = _picture(evidence)
    text = render("series_picture.xml", picture=picture, width=WIDTH, paper=_PAPER, shade=_SHADE)
    # XML has no way to hold a control character.
    return "".join(each for each in text if each >= " " or each == "\n").encode()


def _png(evidence: Evidence) -> bytes:
    from PIL import Image, ImageDraw

    picture = _picture(evidence)
    image = Image.new("RGB", (WIDTH * _PIXELS, int(picture.height) * _PIXELS), _PAPER)
    draw = ImageDraw.Draw(image)
    for box in picture.shades:
        draw.rectangle([edge * _PIXELS for edge in box], _SHADE)
    for line in picture.lines:
        colour, width = line.pen.colour, round(line.pen.width * _PIXELS)
        for dash in (dash for run in line.runs for dash in _dashes(run, line.pen.dashes)):
            points = [(x * _PIXELS, y * _PIXELS) for x, y in dash]
            draw.line(points, colour, width)
            for point in points:
                draw.circle(point, (width - 1) / 2, colour)
    for words in picture.words:
        at = words.at[0] * _PIXELS, words.at[1] * _PIXELS
        anchor = {"start": "ls", "middle": "ms", "end": "rs"}[words.anchor]
        text = words.text.replace("−", "-").replace("–", "-")  # Pillow's own font lacks them.
        draw.text(at, text, words.pen.colour, _font(words.size * _PIXELS), anchor)
    file = io.BytesIO()
    image.reduce(2).save(file, "PNG")
    return file.getvalue()


def _font(size: int) -> "FreeTypeFont | ImageFont":
    from PIL import ImageFont

    for name in ("Arial.ttf", "arial.ttf", "DejaVuSans.ttf"):
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)


def _dashes(run: Sequence[Point], pattern: Sequence[int]) -> Iterator[Sequence[Point]]:
    if not pattern or len(run) == 1:
        yield run
        return
    is_inked = cycle([at % 2 == 0 for at, length in enumerate(pattern) for _ in range(length)])
    for (x, y), (to_x, to_y) in pairwise(run):
        steps = math.ceil(math.dist((x, y), (to_x, to_y))) or 1
        along = [(x + (to_x - x) * n / steps, y + (to_y - y) * n / steps) for n in range(steps + 1)]
        yield from (piece for piece in pairwise(along) if next(is_inked))


FORMATS: dict[str, Callable[[Evidence], bytes]] = {
    "svg": _svg,
    "png": _png,
    "html": lambda evidence: render("series_page.html", item=evidence).encode(),
    "csv": lambda evidence: points_csv(_measurement(evidence)).encode(),
    "json": lambda evidence: f"{evidence.model_dump_json(indent=2)}\n".encode(),
}
