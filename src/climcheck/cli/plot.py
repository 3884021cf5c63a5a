"""A small plot of a measurement, in characters."""

import math
from collections.abc import Iterator
from itertools import pairwise

from rich.text import Text

from climcheck.cli.console import out, shown
from climcheck.records import Measurement, Point
from climcheck.reports.series_plot import PlotLine, SeriesPlot, series_plot

ROWS, MOST_COLUMNS, FEWEST_COLUMNS = 7, 60, 24
_BRAILLE = 0x2800
_DOTS = ((0x1, 0x2, 0x4, 0x40), (0x8, 0x10, 0x20, 0x80))  # A character's, by column and row.
_SIGNS = {"figure": "-", "points": "●", "window": "━"}
_OTHER_SIGNS = "+xo"
_APART = 0.05  # Of the height. A curve that is nearer to the first would only blur it.

Cells = dict[tuple[int, int], tuple[str, str]]  # From a row and column to a character and style


def print_plot(measurement: Measurement, indent: int = 0, rows: int = ROWS) -> None:
    """Trends are left to the sentence: at this size they would hide the values."""
    if out.options.ascii_only or not (plot := series_plot(measurement)):
        return
    labels = {min(int(y * rows), rows - 1): label for y, label in plot.y_ticks}
    gutter = indent + max(map(len, labels.values()), default=0)
    columns = min(out.width - gutter - 2, MOST_COLUMNS)
    if columns < FEWEST_COLUMNS:
        return
    cells, legend = _drawn(plot, rows, columns)
    heading = ", ".join(filter(None, (plot.title, plot.unit)))
    lines = [Text(f"{' ' * indent}{_one_line(heading)}", "dim")]
    for row in range(rows + 1):
        edge, blank = ("└", "─") if row == rows else ("┤" if row in labels else "│", " ")
        drawn = (cells.get((row, column), (blank, "dim")) for column in range(columns))
        lines.append(Text.assemble((f"{labels.get(row, ''):>{gutter}} {edge}", "dim"), *drawn))
    years = ""
    for x, label in plot.x_ticks:
        start = gutter + 2 + min(int(x * columns) - len(label) // 2, columns - len(label))
        if start > len(years):
            years = years.ljust(start) + label
    lines.append(Text(years, "dim"))
    lines += [
        Text.assemble(" " * indent, sign, (f" {_one_line(name)}", "dim")) for sign, name in legend
    ]
    for line in lines:
        line.rstrip()
        out.print(line, soft_wrap=True)


def _drawn(
    plot: SeriesPlot, rows: int, columns: int
) -> tuple[Cells, list[tuple[tuple[str, str], str]]]:
    main, *rest = plot.lines
    dots: dict[tuple[int, int], int] = {}
    for x, y in _traced(main, 2 * columns, 4 * rows):
        dots[y // 4, x // 2] = dots.get((y // 4, x // 2), 0) | _DOTS[x % 2][y % 4]
    cells = {place: (chr(_BRAILLE + bits), "cyan") for place, bits in dots.items()}
    legend, spare = [(("⠒", "cyan"), main.label)], iter(_OTHER_SIGNS)
    for line in rest:
        name = line.pen.name
        if name in _SIGNS:
            sign = _SIGNS[name], "bold yellow"
        elif name != "trend" and _is_apart(line, main) and (letter := next(spare, None)):
            sign = letter, "magenta"
        else:
            continue
        legend.append((sign, line.label))
        for column, row in _traced(line, columns, rows):
            if name in ("points", "window"):  # A window is marked along the axis.
                cells[rows if name == "window" else row, column] = sign
            else:
                cells.setdefault((row, column), sign)
    return cells, legend if legend[1:] else []


def _traced(line: PlotLine, width: int, height: int) -> Iterator[tuple[int, int]]:
    for run in line.runs:
        for (x, y), (to_x, to_y) in pairwise([*run, run[-1]]):
            steps = math.ceil(max(abs(to_x - x) * width, abs(to_y - y) * height)) or 1
            for step in range(steps):
                across, down = x + (to_x - x) * step / steps, y + (to_y - y) * step / steps
                yield min(int(across * width), width - 1), min(int(down * height), height - 1)


def _is_apart(line: PlotLine, main: PlotLine) -> bool:
    heights = dict(_points(main))
    gaps = [abs(y - heights[x]) for x, y in _points(line) if x in heights]
    return not gaps or sum(gaps) / len(gaps) > _APART


def _points(line: PlotLine) -> Iterator[Point]:
    return (point for run in line.runs for point in run)


def _one_line(text: str) -> str:
    return shown(" ".join(text.split()))
