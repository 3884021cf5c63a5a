"""A table's rows, and the header that names their cells."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from unicodedata import normalize

from climcheck.errors import InputError
from climcheck.formats.decoding import mend
from climcheck.formats.files import File

HEADER_SEARCH_ROWS = 50


@dataclass(frozen=True)
class Row:
    """One row, with its cells under the user's own column names."""

    line: int
    cells: Mapping[str, str] = field(default_factory=dict)
    problem: str | None = None

    def get(self, *names: str) -> str | None:
        """The first of these columns that is not blank, with plain spaces and composed accents."""
        value = self.exact(*names)
        return value and normalize("NFC", value).replace("\xa0", " ").strip()

    def exact(self, *names: str) -> str | None:
        """Like `get`, with every character as it is."""
        for key in map(column_key, names):
            for column, value in self.cells.items():
                if column_key(column) == key and value.strip():
                    return value
        return None


@dataclass(frozen=True)
class Table:
    """Each call of `rows` reads them afresh. A bad one comes in its place, with a `problem`."""

    rows: Callable[[], Iterator[Row]]
    header_line: int | None = None
    sheet: str | None = None


class Synonyms(tuple[str, ...]):
    """Wanted names that all mean one column, so that a row with two is no likelier a header."""


class NoHeader(InputError):
    """No row near the top of a table names a wanted column."""


def cell_text(value: object) -> str:
    if value is None or value != value:  # pandas writes NaN for a missing value
        return ""
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


@lru_cache(maxsize=1024)
def column_key(name: str) -> str:
    """One spelling for "Model A", "model-a" and "model_a"."""
    return re.sub(r"[\s_-]+", "_", name.replace("\ufeff", "").strip().casefold())


def count_wanted(names: Iterable[str], wanted: Collection[str]) -> int:
    return len(set(map(column_key, names)) & set(map(column_key, wanted)))


def no_header(path: File, wanted: Collection[str], rows: Iterable[Iterable[str]]) -> InputError:
    """The error for a table whose first `rows` name no wanted column."""
    seen = max(([name for name in row if name.strip()] for row in rows), key=len, default=[])
    if not seen:
        return InputError(f"{path}: holds no rows.")
    names = wanted[:3] if isinstance(wanted, Synonyms) else sorted(wanted)
    return NoHeader(
        f"{path}: needs a column named {' or '.join(names)}. "
        f"Columns seen: {', '.join(repr(name[:40]) for name in seen[:30])}."
    )


def column_names(path: File, header: Sequence[str], wanted: Collection[str]) -> list[str]:
    """A distinct name for each column. Two of a wanted name are ambiguous."""
    names: dict[str, str] = {}
    for number, cell in enumerate(header, 1):
        name = mend(cell).strip() or f"column {number}"
        if column_key(name) in names:
            if count_wanted([name], wanted):
                raise InputError(f"{path}: has two columns named {name!r}. Rename one.")
            name = f"{name} (column {number})"
        names[column_key(name)] = name
    return list(names.values())


def row_under(names: Sequence[str], line: int, values: Sequence[str]) -> Row | None:
    """The row that `values` make, or None if they are blank or repeat the header."""
    if not any(value.strip() for value in values) or list(map(str.strip, values)) == names:
        return None
    cells = dict.fromkeys(names, "") | dict(zip(names, map(mend, values), strict=False))
    if any(value.strip() for value in values[len(names) :]):
        problem = f"has {len(values)} cells under {len(names)} columns; quote cells with separators"
        return Row(line, cells, problem)
    return Row(line, cells)
