"""Recognises a publisher's file by its content, and reads its series."""

import calendar
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import cache
from statistics import fmean, median

from climcheck.language.places import country_of_code
from climcheck.series.catalogue import WORLD, Dataset, DatasetColumn, datasets, quantities
from climcheck.series.cells import DamagedFileError, DataLine, split_lines
from climcheck.series.values import Series, means_by_key, month_key

_START = 8000
_TABLES = re.compile(r"future_warming dt_targets|timebound_upper anthropogenic_p05")
# The same form serves other regions and layers, and only the file's name tells which.
_OTHER_FILE = re.compile(r"hemisphere|uahncdc_(?:mt|tp|ls)", re.IGNORECASE)
_TIME = re.compile(r"(-?\d{1,6})(?:[.,]\d+|-\d\d-\d\d)?")
_REGIONS = {"World": WORLD, "European Union (27)": "EU", "North Atlantic": "North Atlantic"}
_REGIONS |= {name: name for name in ("Africa", "Asia", "Europe", "Oceania")}
_REGIONS |= {name: name for name in ("North America", "South America")}
_MOST_SKIPPED_DAYS = 3  # The first satellite reported every other day.
_SMOOTHED_DAYS = 5  # As NSIDC does before it names a year's minimum.
_PART_YEAR_WIDENING = 1.5


def recognise(text: str, name: str = "") -> Dataset | None:
    start = _plain_start(text)
    found = (each for each in datasets().values() if re.search(each.sign, start))
    return None if _OTHER_FILE.search(name) else next(found, None)


def why_unknown(text: str) -> str:
    if _TABLES.search(_plain_start(text)):
        return "is a table of estimates, and not a series of measurements"
    return "is no dataset that climcheck knows. Your own table needs a name, a unit and a source"


def stated_baseline(text: str) -> str | None:
    """UAH has changed its baseline, and says so at the foot of the file."""
    periods = re.findall(r"Reference for annual cycle (\d{4})-(\d{4})", text[-_START:])
    return "–".join(max(periods)) if periods else None


def read_series(dataset: Dataset, text: str, today: date) -> list[Series]:
    """Only whole months and years come out, and no code for a missing value."""
    found = [
        replace(series, values=values)
        for series in _LAYOUTS[dataset.layout](dataset, text)
        if (values := _finished(series, dataset.first_year, today))
    ]
    if not found:
        raise DamagedFileError("has no values")
    return found


def _plain_start(text: str) -> str:
    return re.sub(r'[\s,;|"#%]+', " ", text[:_START].lower()).strip() + " "


def _finished(series: Series, first: int | None, today: date) -> dict[int, float]:
    running = month_key(today.year, today.month) if series.monthly else today.year
    return {
        key: float(f"{value:.8g}")
        for key, value in sorted(series.values.items())
        if key < running and (first is None or key >= first)
    }


def _table(text: str, time_at: int = 0) -> tuple[list[DataLine], list[DataLine]]:
    """The lines above the data, and the data. Notes may follow the data, but not break into it."""
    lines = split_lines(text)
    dated = [
        index
        for index, line in enumerate(lines)
        if line.cells[time_at + 1 :] and _TIME.fullmatch(line.cells[time_at])
    ]
    while dated and not time_at and lines[dated[0]].cells[1].isalpha():  # "1974 on Parker et al."
        dated.pop(0)
    if not dated:
        raise DamagedFileError("has no values")
    above, data = lines[: dated[0]], [lines[index] for index in dated]
    headings = [line.cells for line in above]
    for index in sorted(set(range(dated[0], dated[-1])) - set(dated)):
        line = lines[index]
        is_label = sum(map(bool, line.cells)) == 1 and line.cells[0].replace(" ", "").isalpha()
        if line.cells not in headings and not is_label and not line.cells[0].startswith("#"):
            raise line.damaged("has no date where one should be")
    for line in lines[dated[-1] + 1 : dated[-1] + 2]:
        if time_at or line.cells[0][:1].isdigit():
            raise line.damaged("is cut short")
    width = median(len(line.cells) for line in data)
    if short := next((line for line in data if len(line.cells) < width), None):
        raise short.damaged("is cut short")
    return above, data


def _position(column: DatasetColumn, above: Sequence[DataLine]) -> int:
    if isinstance(column.at, int):
        return column.at
    for line in reversed(above):
        for position, heading in enumerate(line.cells):
            if re.fullmatch(column.at, heading, re.IGNORECASE):
                return position
    raise DamagedFileError(f"has no column {column.at.removesuffix('.*').strip()!r}")


def _value(dataset: Dataset, column: DatasetColumn, line: DataLine, position: int) -> float | None:
    figure = line.figure(position)
    if figure is None or figure in dataset.missing:
        return None
    value = (figure + column.offset) * column.scale
    low, high = quantities()[column.quantity].range
    if not low <= value <= high:
        raise line.damaged(f"has {figure:g}, which cannot be a measurement of this kind")
    return value


def _year(line: DataLine, position: int = 0) -> int:
    match = _TIME.fullmatch(line.cells[position])
    assert match
    return int(match[1])


def _month(line: DataLine) -> int:
    month = line.figure(1)
    if month not in range(1, 13):
        raise line.damaged("has no month where one should be")
    return month_key(_year(line), int(month or 0))


def _put(values: dict[int, float], key: int, value: float | None, line: DataLine) -> None:
    if value is not None and values.setdefault(key, value) != value:
        raise line.damaged("gives a second value for its date")


def _rows(dataset: Dataset, text: str) -> Iterator[Series]:
    above, data = _table(text)
    monthly = dataset.layout == "months"
    if dataset.limits and _is_part_year(data, *dataset.limits):
        data.pop()
    for column in dataset.columns:
        position = _position(column, above)
        values: dict[int, float] = {}
        for line in data:
            key = _month(line) if monthly else _year(line)
            _put(values, key, _value(dataset, column, line, position), line)
        yield Series(column.quantity, column.place, column.part, monthly, values)


def _is_part_year(data: Sequence[DataLine], lower: int, upper: int) -> bool:
    """HadCRUT's last row may be a year so far. Only its wider limits give it away."""
    *before, last = [(line.figure(upper) or 0) - (line.figure(lower) or 0) for line in data[-6:]]
    return bool(before) and last > _PART_YEAR_WIDENING * fmean(before)


def _grid(dataset: Dataset, text: str) -> Iterator[Series]:
    [column] = dataset.columns
    if "in 0.01 degrees" in _plain_start(text):
        column = replace(column, scale=0.01)
    values: dict[int, float] = {}
    for line in _table(text)[1]:
        for month in range(1, 13):
            _put(values, month_key(_year(line), month), _value(dataset, column, line, month), line)
    yield Series(column.quantity, column.place, "", True, values)


def _samples(
    dataset: Dataset, text: str
) -> Iterator[tuple[DatasetColumn, list[tuple[float, float]]]]:
    above, data = _table(text)
    for column in dataset.columns:
        position = _position(column, above)
        pairs = ((line.figure(0), _value(dataset, column, line, position)) for line in data)
        yield column, [(time, value) for time, value in pairs if time and value is not None]


def _decimal(dataset: Dataset, text: str) -> Iterator[Series]:
    for column, samples in _samples(dataset, text):
        values = means_by_key((int(12 * time + 0.01), value) for time, value in samples)
        yield Series(column.quantity, column.place, "", True, values)


def _cores(dataset: Dataset, text: str) -> Iterator[Series]:
    """The ice, until the air itself was measured."""
    (column, ice), (_, air) = _samples(dataset, text)
    first = min((time for time, _ in air), default=float("inf"))
    samples = [sample for sample in ice if sample[0] < first] + air
    values = means_by_key((int(time), value) for time, value in samples)
    yield Series(column.quantity, column.place, "", False, values)


def _days(dataset: Dataset, text: str) -> Iterator[Series]:
    [column] = dataset.columns
    days: dict[int, float] = {}
    for line in _table(text)[1]:
        try:
            day = date(*map(int, line.cells[:3]))
        except (TypeError, ValueError, OverflowError):
            raise line.damaged("has no date where one should be") from None
        _put(days, day.toordinal(), _value(dataset, column, line, _position(column, ())), line)
    dates: dict[int, list[int]] = defaultdict(list)
    smooth: dict[int, list[float]] = defaultdict(list)
    for ordinal in sorted(days):
        day = date.fromordinal(ordinal)
        dates[month_key(day.year, day.month)].append(ordinal)
        recent = range(ordinal - _SMOOTHED_DAYS + 1, ordinal + 1)
        smooth[day.year].append(fmean([days[each] for each in recent if each in days]))
    months = {
        key: fmean([days[ordinal] for ordinal in ordinals])
        for key, ordinals in dates.items()
        if _is_whole_month(ordinals)
    }
    yield Series(column.quantity, column.place, "", True, months)
    for part, pick, season in (("minimum", min, (9,)), ("maximum", max, (2, 3))):
        whole = [year for year in smooth if all(month_key(year, m) in months for m in season)]
        values = {year: pick(smooth[year]) for year in whole}
        yield Series(column.quantity, column.place, part, False, values)


def _is_whole_month(ordinals: Sequence[int]) -> bool:
    first, last = date.fromordinal(ordinals[0]), date.fromordinal(ordinals[-1])
    length = calendar.monthrange(last.year, last.month)[1]
    has_ends = first.day <= _MOST_SKIPPED_DAYS and length - last.day < _MOST_SKIPPED_DAYS
    return has_ends and 2 * len(ordinals) >= length - _MOST_SKIPPED_DAYS


def _json(dataset: Dataset, text: str) -> Iterator[Series]:
    [column] = dataset.columns
    try:
        data = json.loads(text)["data"]
        cells = {key: next(iter(cell.values())) for key, cell in data.items()}
    except json.JSONDecodeError as error:
        raise DamagedFileError(f"line {error.lineno} is not valid JSON ({error.msg})") from None
    except (KeyError, TypeError, AttributeError, StopIteration, RecursionError):
        raise DamagedFileError("has no values under 'data'") from None
    monthly = not all(key.endswith("12") for key in cells)
    values: dict[int, float] = {}
    for key, cell in cells.items():
        number = text.count("\n", 0, text.find(f'"{key}"')) + 1 if "\n" in text.strip() else 1
        line = DataLine(number, [key[:4], key[4:], str(cell)])
        if not key.isdecimal():
            raise line.damaged(f"has {key[:40]!r} where a date should be")
        time = _month(line) if monthly else _year(line)
        _put(values, time, _value(dataset, column, line, 2), line)
    yield Series(column.quantity, column.place, "", monthly, values)


def _places(dataset: Dataset, text: str) -> Iterator[Series]:
    above, data = _table(text, time_at=2)
    found: dict[tuple[str, str], dict[DatasetColumn, dict[int, float]]] = defaultdict(dict)
    for column in dataset.columns:
        position = _position(column, above)
        entities: dict[tuple[str, str], dict[int, float]] = defaultdict(dict)
        for line in data:
            value = _value(dataset, column, line, position)
            _put(entities[line.cells[0], line.cells[1]], _year(line, 2), value, line)
        for (entity, code), values in entities.items():
            place = WORLD if entity in column.rows else _place(entity, code)
            if place:
                key = column.quantity, place if column.place == WORLD else column.place
                sums = found[key].setdefault(column, {})
                sums |= {year: sums.get(year, 0) + value for year, value in values.items()}
    for (quantity, place), parts in found.items():
        if len(parts) > 1:
            yield Series(quantity, place, "", False, _total(parts))
        yield from (Series(quantity, place, each.part, False, parts[each]) for each in parts)


@cache
def _place(entity: str, code: str) -> str | None:
    """Groups such as "High-income countries" are left out."""
    return _REGIONS.get(entity) or (country_of_code(code) or entity if len(code) == 3 else None)


def _total(parts: dict[DatasetColumn, dict[int, float]]) -> dict[int, float]:
    """A year has a total only if it has every main part. Its blank minor parts are then zero."""
    years = set.intersection(*(set(values) for each, values in parts.items() if not each.minor))
    return {year: sum(values.setdefault(year, 0.0) for values in parts.values()) for year in years}


_LAYOUTS: dict[str, Callable[[Dataset, str], Iterator[Series]]] = {
    "years": _rows,
    "months": _rows,
    "grid": _grid,
    "decimal": _decimal,
    "cores": _cores,
    "days": _days,
    "json": _json,
    "places": _places,
}
