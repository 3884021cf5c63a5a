"""Where series are kept: a file for each source, with a line of facts and a line of values."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from pathlib import Path
from tempfile import NamedTemporaryFile

from pydantic import ValidationError

from climcheck.errors import ClimcheckError
from climcheck.language.units import read_unit
from climcheck.records import Record
from climcheck.series.catalogue import Dataset, DatasetColumn, SeriesQuantity, datasets, quantities
from climcheck.series.values import Series

_SUFFIX = ".series"
Key = tuple[str, str, str]  # The quantity, place and part


class OwnTable(Record):
    """What a user said of their own table."""

    title: str
    unit: str
    source: str
    url: str | None = None
    place: str


class Label(Record):
    """The first line of a stored file. `copied` is the day on which it was downloaded or added."""

    version: int = 1
    dataset: str
    origin: str
    copied: date
    fetched: bool = False
    baseline: str | None = None
    own: OwnTable | None = None
    first: str
    last: str
    places: tuple[str, ...]
    count: int
    digest: str


@dataclass(frozen=True, slots=True)
class Holding:
    """A dataset as it is stored."""

    dataset: Dataset
    labels: dict[Path, Label]

    @property
    def label(self) -> Label:
        return max(self.labels.values(), key=lambda label: (label.copied, label.last))

    def quantity(self, name: str) -> SeriesQuantity:
        if not (own := self.label.own):
            return quantities()[name]
        unit = read_unit(f" {own.unit}", 0)
        is_known = unit is not None and unit.end == len(own.unit) + 1
        dimension, size = (unit.dimension, unit.size) if unit and is_known else ("count", 1.0)
        return SeriesQuantity(name, own.title, own.unit, dimension, size, needs=[name])

    def series(self) -> dict[Key, Series]:
        found: dict[Key, Series] = {}
        for path, label in self.labels.items():
            for key, series in _values(path, label.digest).items():
                if earlier := found.get(key):
                    series = replace(series, values={**earlier.values, **series.values})
                found[key] = series
        return found


class Shelf:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def holdings(self) -> dict[str, Holding]:
        """In the catalogue's order, with users' tables last. A damaged file is passed over."""
        labels: dict[str, dict[Path, Label]] = {name: {} for name in datasets()}
        for path in sorted(self._folder.glob(f"*{_SUFFIX}")):
            if (label := _label(path)) and (label.own or label.dataset in labels):
                labels.setdefault(label.dataset, {})[path] = label
        return {name: Holding(_dataset(name, own), own) for name, own in labels.items() if own}

    def label(self, slot: str) -> Label | None:
        return _label(self._folder / f"{slot}{_SUFFIX}")

    def write(self, slot: str, label: Label, body: str) -> None:
        """A reader sees the old file or the new one, and never a part."""
        self._folder.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile("w", encoding="utf-8", dir=self._folder, delete=False) as file:
            file.write(f"{label.model_dump_json()}\n{body}\n")
        Path(file.name).replace(self._folder / f"{slot}{_SUFFIX}")


def pack(series: Sequence[Series], **facts: object) -> tuple[Label, str]:
    """The two lines of a file."""
    rows = [
        [
            each.quantity,
            each.place,
            each.part,
            each.monthly,
            [*each.values],
            [*each.values.values()],
        ]
        for each in series
    ]
    body = json.dumps(rows, separators=(",", ":"))
    finest = [each for each in series if each.monthly] or series
    measured = {
        "first": finest[0].date_of(min(min(each.values) for each in finest)),
        "last": finest[0].date_of(max(max(each.values) for each in finest)),
        "places": sorted({each.place for each in series}),
        "count": sum(len(each.values) for each in series),
        "digest": hashlib.sha256(f"{facts.get('own')}{body}".encode()).hexdigest()[:16],
    }
    return Label.model_validate(facts | measured), body


def _dataset(name: str, labels: dict[Path, Label]) -> Dataset:
    if own := next(iter(labels.values())).own:
        columns = [DatasetColumn(name, place=own.place)]
        return Dataset(name, own.title, own.source, own.source, own.url, columns=columns)
    return datasets()[name]


def _label(path: Path) -> Label | None:
    try:
        with path.open("rb") as file:
            return Label.model_validate_json(file.readline())
    except (OSError, ValidationError):
        return None


@lru_cache(maxsize=128)
def _values(path: Path, digest: str) -> dict[Key, Series]:
    """`digest` keeps a file that has been replaced from being served out of the cache."""
    try:
        return {
            (quantity, place, part): Series(
                quantity, place, part, monthly, dict(zip(keys, values, strict=True))
            )
            for quantity, place, part, monthly, keys, values in json.loads(
                path.read_bytes().partition(b"\n")[2]
            )
        }
    except (OSError, ValueError, TypeError) as error:
        name = path.name.partition(".")[0]
        raise ClimcheckError(
            f"{path} cannot be read. Run `climcheck series remove {name}`, and add it again."
        ) from error
