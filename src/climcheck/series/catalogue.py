"""The datasets that we can read, and the quantities that they measure."""

import math
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

WORLD = "World"


@dataclass(frozen=True, slots=True)
class SeriesQuantity:
    """The fields are explained in quantities.toml."""

    name: str
    title: str
    unit: str
    dimension: str
    size: float = 1.0
    relative: bool = False
    counted: bool = False
    adds: bool = False
    digits: int | None = None
    scale: float | None = None
    range: Sequence[float] = (-math.inf, math.inf)
    needs: Sequence[str] = ()
    allows: str = ""
    cycle: int = 0

    @property
    def has_a_zero(self) -> bool:
        """Whether it makes sense to speak of twice as much."""
        return not self.relative and self.dimension != "acidity"


@dataclass(frozen=True, slots=True)
class DatasetColumn:
    quantity: str
    at: int | str = 0
    place: str = WORLD
    part: str = ""
    offset: float = 0.0
    scale: float = 1.0
    minor: bool = False  # Left blank where there is next to none, so a total does not wait for it.
    # The rows to sum, where they are kinds of thing and not places.
    rows: Sequence[str] = field(default=(), compare=False)


@dataclass(frozen=True, slots=True)
class Dataset:
    """The fields are explained in datasets.toml. A user's own table has no `sign`."""

    name: str
    title: str
    label: str
    publisher: str
    url: str | None = None
    files: Sequence[str] = ()
    licence: str | None = None  # None where we could not confirm it.
    citation: str | None = None
    baseline: str | None = None
    sign: str = ""
    layout: str = "years"
    columns: Sequence[DatasetColumn] = ()
    missing: Sequence[float] = ()
    limits: Sequence[int] = ()
    first_year: int | None = None
    continued: str | None = None
    by_country: bool = False

    @property
    def quantities(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(column.quantity for column in self.columns))

    @property
    def comes_by_month(self) -> bool:
        """Whether the publisher has a file for each calendar month."""
        return any("{month}" in address for address in self.files)

    def addresses(self, today: date) -> list[str]:
        months = range(1, 13) if self.comes_by_month else [1]
        return [
            address.format(year=today.year, month=f"{month:02}")
            for address in self.files
            for month in months
        ]


@cache
def datasets() -> dict[str, Dataset]:
    return {
        name: Dataset(
            name, **entry | {"columns": [DatasetColumn(**each) for each in entry["columns"]]}
        )
        for name, entry in _table("datasets.toml").items()
    }


@cache
def quantities() -> dict[str, SeriesQuantity]:
    return {
        name: SeriesQuantity(name, **entry) for name, entry in _table("quantities.toml").items()
    }


def _table(file: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / file).read_text("utf-8"))
