"""Turns a table's rows into records, or names the first line that is at fault."""

import json
from collections.abc import Callable, Collection
from itertools import islice

from pydantic import ValidationError

from climcheck.bench.entries import Key
from climcheck.bench.plan import first_fault
from climcheck.bench.store import Kept
from climcheck.errors import InputError
from climcheck.formats.files import File
from climcheck.formats.rows import Row
from climcheck.formats.tables import read_rows

MAX_ROWS = 2_000_000


def records_in(path: File, wanted: Collection[str], read: Callable[[Row], Kept]) -> list[Kept]:
    """`read` raises `ValueError` for a bad row. A row may repeat, but not with other contents."""
    found: dict[Key, tuple[int, Kept]] = {}
    rows = read_rows(path, wanted)
    for row in islice(rows, MAX_ROWS):
        place = f"{path}: line {row.line}"
        if row.problem:
            raise InputError(f"{place} {row.problem}.")
        try:
            record = read(row)
        except ValidationError as error:
            raise InputError(f"{place}: {first_fault(error)}") from None
        except ValueError as error:
            raise InputError(f"{place}: {error}.") from None
        line, earlier = found.setdefault(record.key, (row.line, record))
        if earlier != record:
            both = ", ".join(map(str, record.key))
            raise InputError(f"{place} differs from line {line}, and both are for {both}.")
    if next(rows, None):
        raise InputError(f"{path}: has over {MAX_ROWS:,} rows.")
    if not found:
        raise InputError(f"{path}: holds no rows.")
    return [record for _, record in found.values()]


def exported(kind: type[Kept], row: Row, **given: object) -> Kept:
    """A record in the form in which a run exports it, with the `given` fields in place."""
    fields: dict[str, object] = {}
    for name in kind.model_fields.keys() - given.keys():
        if (cell := row.exact(name)) is not None:
            fields[name] = _nested(name, cell) if name in _NESTED else cell
    return kind.model_validate(fields | given)


_NESTED = {"audit", "calls", "criteria", "dimensions", "marks", "reasons", "systems"}


def _nested(name: str, cell: str) -> object:
    try:
        return json.loads(cell)
    except (ValueError, RecursionError):
        raise ValueError(f"{name} is not valid JSON") from None
