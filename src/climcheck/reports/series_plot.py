"""Lays out the plot of a measurement, for a page, a picture file and the terminal alike."""

import csv
import io
import math
from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle

from climcheck.records import Measurement, Point
from climcheck.reports.tables import ReportTable
from climcheck.series.wording import capital

_SCALES = ((1e12, "trillions"), (1e9, "billions"), (1e6, "millions"))
_MARGIN = 0.04  # Of the range of values, kept free above and below them.


@dataclass(frozen=True)
class Pen:
    """`colour` is for a light ground. plot.css has the dark one, under `name`."""

    name: str
    colour: str
    width: float
    dashes: tuple[int, ...] = ()


# Each differs from the rest in more than its colour.
PENS = {
    "main": Pen("main", "#17587a", 2),
    "figure": Pen("figure", "#a2431c", 2, (8, 6)),
    "window": Pen("window", "#a2431c", 3.5),
    "trend": Pen("trend", "#1e1d1a", 2, (3, 5)),
    "points": Pen("points", "#a2431c", 7),
}
_OTHER_PENS = (
    Pen("other-1", "#3f8a6b", 1),
    Pen("other-2", "#8a5fa8", 1, (6, 3)),
    Pen("other-3", "#97791a", 1, (1, 3)),
    Pen("other-4", "#7a766d", 1, (10, 3, 1, 3)),
    Pen("other-5", "#b8567f", 1, (3, 3)),
    Pen("other-6", "#2f87a3", 1, (14, 4)),
)


@dataclass(frozen=True)
class PlotLine:
    """Its points are fractions of the plot, from the top left. A run of one point is a dot."""

    label: str
    pen: Pen
    runs: Sequence[Sequence[Point]]

    @property
    def extent(self) -> tuple[float, float]:
        across = [x for run in self.runs for x, _ in run]
        return min(across), max(across)

    def path(self, width: float, height: float) -> str:
        """As SVG. Round ends make a dot of the "h0"."""
        runs = (" ".join(f"{x * width:.1f},{y * height:.1f}" for x, y in run) for run in self.runs)
        return "".join(f"M{run}h0" for run in runs)


@dataclass(frozen=True)
class SeriesPlot:
    """`lines` are in the order of the legend. A tick is a fraction and its label."""

    title: str
    unit: str
    description: str
    lines: Sequence[PlotLine]
    x_ticks: Sequence[tuple[float, str]]
    y_ticks: Sequence[tuple[float, str]]

    @property
    def layers(self) -> list[PlotLine]:
        """In the order in which to draw them."""
        return sorted(self.lines, key=lambda line: line.pen.name in PENS)

    @property
    def windows(self) -> list[tuple[float, float]]:
        return [line.extent for line in self.lines if line.pen.name == "window"]


def series_plot(measurement: Measurement) -> SeriesPlot | None:
    if not measurement.points:
        return None
    curves = zip(curves_of(measurement), _pens(), strict=False)
    drawn = [(label, pen, _unbroken(points)) for (label, points), pen in curves if points]
    drawn += [
        (
            mark.label,
            PENS[mark.kind],
            [*zip(mark.points)] if mark.kind == "points" else [mark.points],
        )
        for mark in measurement.marks
        if mark.points
    ]
    times, values = zip(
        *(point for *_, runs in drawn for run in runs for point in run), strict=True
    )
    first, last = _widened(min(times), max(times), 1)
    low, high = _widened(min(values), max(values), abs(values[0]) / 10 or 1)
    low, high = low - _MARGIN * (high - low), high + _MARGIN * (high - low)

    def placed(time: float, value: float) -> Point:
        return (time - first) / (last - first), (high - value) / (high - low)

    size, scale = next((each for each in _SCALES if max(high, -low) >= each[0]), (1, ""))
    years = _ticks(first, last, 3 if first < 0 else 6, least_step=1)
    return SeriesPlot(
        title=measurement.title,
        unit=", in ".join(filter(None, (unit_of(measurement), scale))),
        description=_description(measurement),
        lines=[
            PlotLine(capital(label), pen, [[placed(*point) for point in run] for run in runs])
            for label, pen, runs in drawn
        ],
        x_ticks=[(placed(year, 0)[0], time_name(year)) for year in years],
        y_ticks=[(placed(0, each)[1], _number(each / size)) for each in _ticks(low, high, 7)],
    )


def curves_of(measurement: Measurement) -> list[tuple[str, Sequence[Point]]]:
    own = measurement.dataset
    if measurement.others:
        own = f"{measurement.title} ({own})"
    return [(own, measurement.points), *((each.label, each.points) for each in measurement.others)]


def unit_of(measurement: Measurement) -> str:
    baseline = measurement.baseline and f"relative to {measurement.baseline}"
    return " ".join(filter(None, (measurement.unit, baseline)))


def time_name(time: float) -> str:
    year, month = divmod(round(time * 12), 12)
    return f"{-year:,} BCE" if year < 0 else f"{year}-{month + 1:02}" if month else str(year)


def points_table(measurement: Measurement) -> ReportTable:
    """The latest first."""
    rows = [(time_name(time), _number(value)) for time, value in sorted(measurement.points)]
    return ReportTable(measurement.dataset, ("Year", unit_of(measurement) or "Value"), rows[::-1])


def points_csv(measurement: Measurement) -> str:
    """A row for each time. Each heading starts with our word, so that none can be a formula."""
    curves = [(label, dict(points)) for label, points in curves_of(measurement)]
    unit = unit_of(measurement)
    file = io.StringIO()
    headings = [f"Value{f' ({unit})' * bool(unit)}: {label}" for label, _ in curves]
    csv.writer(file, quoting=csv.QUOTE_ALL).writerow(["Year", *headings])
    for time in sorted({time for _, values in curves for time in values}):
        cells = (f"{values[time]:.15g}" if time in values else "" for _, values in curves)
        csv.writer(file).writerow([f"{time:.10g}", *cells])
    return f"\ufeff{file.getvalue()}"  # Excel needs the mark to read UTF-8.


def points_address(measurement: Measurement) -> str:
    """The file inside its own link, so that a saved page needs no server to give it."""
    return f"data:text/csv;base64,{b64encode(points_csv(measurement).encode()).decode()}"


def _pens() -> Iterator[Pen]:
    yield PENS["main"]
    yield from cycle(_OTHER_PENS)


def _unbroken(points: Sequence[Point]) -> list[Sequence[Point]]:
    """No line crosses the years that a yearly record lacks. Ice cores are sparse throughout."""
    points = sorted(points)
    runs: list[list[Point]] = [[points[0]]]
    for at in range(1, len(points)):
        step = points[at][0] - points[at - 1][0]
        near = [n for n in (at - 1, at + 1) if 0 < n < len(points)]
        if step > 1.5 and near and all(points[n][0] - points[n - 1][0] <= 1 for n in near):
            runs.append([])
        runs[-1].append(points[at])
    return [*runs]


def _widened(low: float, high: float, room: float) -> tuple[float, float]:
    is_flat = math.isclose(low, high, abs_tol=1e-100)
    return (low - max(room, 1e-100), high + max(room, 1e-100)) if is_flat else (low, high)


def _ticks(low: float, high: float, most: int, least_step: float = 0) -> list[float]:
    least = max((high - low) / most, least_step)
    power = 10.0 ** math.floor(math.log10(least))
    step = next(size * power for size in (1, 2, 5, 10, 20) if size * power >= least)
    return [n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1)]


def _number(value: float) -> str:
    return f"{value:z,.10g}".replace("-", "−")


def _description(measurement: Measurement) -> str:
    """What the picture shows, for a reader who cannot see it."""

    def told(point: Point) -> str:
        return f"{_number(point[1])} in {time_name(point[0])}"

    points = measurement.points
    low, high = (pick(points, key=lambda point: point[1]) for pick in (min, max))
    unit = unit_of(measurement)
    sentences = [
        f"Line chart: {measurement.title}{f', in {unit}' * bool(unit)}",
        f"It runs from {told(min(points))} to {told(max(points))}",
        f"The lowest value is {told(low)}, and the highest {told(high)}",
    ]
    for lead, shown in (("Also drawn", measurement.others), ("Marked", measurement.marks)):
        if shown:
            sentences.append(f"{lead}: {'; '.join(each.label for each in shown)}")
    return f"{'. '.join(sentences)}."
