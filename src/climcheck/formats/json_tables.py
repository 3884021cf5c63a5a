"""Rows from JSON Lines, a JSON array, or an object that holds the records somewhere inside."""

import json
import re
from collections.abc import Collection, Iterator
from itertools import chain, islice
from typing import Any

from climcheck.errors import InputError
from climcheck.formats.decoding import MEGABYTE, check_size, mend, opening
from climcheck.formats.files import File
from climcheck.formats.lines import NOT_UTF8, UNDECODED, sample, text_lines
from climcheck.formats.rows import (
    HEADER_SEARCH_ROWS,
    Row,
    Synonyms,
    cell_text,
    count_wanted,
    no_header,
)

MAX_UNSTREAMED_BYTES = 500 * MEGABYTE
MAX_WRAPPING = 4
_BETWEEN_VALUES = re.compile(r"[\s,]*")
_NOT_DATA = re.compile(r"^(?:```|//).*", re.MULTILINE)  # A code fence or a comment.

_Item = tuple[int, Any] | Row  # A value with its line, or what is wrong there.


def json_rows(path: File, wanted: Collection[str]) -> Iterator[Row]:
    items = _items(path)
    top = list(islice(items, HEADER_SEARCH_ROWS))
    if len(top) == 1 and isinstance(top[0], tuple):
        top = [*enumerate(_records(top[0][1], wanted, MAX_WRAPPING), 1)] or top
    is_list = all(isinstance(item, Row) or isinstance(item[1], str) for item in top)
    name = wanted[0] if is_list and isinstance(wanted, Synonyms) else None
    rows = (_row(item, name) for item in chain(top, items))
    first = list(islice(rows, HEADER_SEARCH_ROWS))
    if not any(count_wanted(row.cells, wanted) for row in first):
        if first and all(row.problem for row in first):
            raise InputError(f"{path}: line {first[0].line} {first[0].problem}.")
        raise no_header(path, wanted, (row.cells for row in first))
    yield from chain(first, rows)


def _items(path: File) -> Iterator[_Item]:
    with opening(path):
        start = sample(path)
        encoding = json.detect_encoding(start)
        line = start.decode(encoding, "replace")
        line = _NOT_DATA.sub("", line).lstrip().partition("\n")[0].rstrip(" \t\r,")
        is_cut = path.suffix.lower() not in (".jsonl", ".ndjson") and not line.endswith("}")
        if not (line.startswith("[") or line == "{" or is_cut):
            yield from _lines(text_lines(path, encoding))
            return
        check_size(path, MAX_UNSTREAMED_BYTES, "Save it as JSON Lines, which has no limit.")
        try:
            text = path.read_bytes().decode(encoding, "surrogateescape")
        except UnicodeError as error:
            raise InputError(f"{path}: is cut short or damaged ({error}).") from error
    yield from _values(_NOT_DATA.sub("", text).rstrip())


def _lines(lines: Iterator[str]) -> Iterator[_Item]:
    for number, line in enumerate(lines, 1):
        if source := _NOT_DATA.sub("", line.lstrip("\ufeff")).strip().removesuffix(","):
            try:
                yield _item(number, json.loads(source, strict=False), source)
            except (ValueError, RecursionError) as error:
                yield Row(number, problem=_bad_json(error))


def _values(text: str) -> Iterator[_Item]:
    """The items of an array, or objects that each take several lines."""
    decoder = json.JSONDecoder(strict=False)
    line, start = 1, 0
    end = text.index("[") + 1 if text.lstrip().startswith("[") else 0
    while gap := _BETWEEN_VALUES.match(text, end):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        if text[start : start + 2] in ("", "]"):
            return
        try:
            value, end = decoder.raw_decode(text, start)
            yield _item(line, value, text[start:end])
        except (ValueError, RecursionError) as error:
            yield Row(line, problem=f"{_bad_json(error)}, so nothing after it was read")
            return


def _bad_json(error: Exception) -> str:
    cause = error.msg if isinstance(error, json.JSONDecodeError) else "too deep or too long"
    return f"is not valid JSON ({cause})"


def _item(line: int, value: object, source: str) -> _Item:
    return Row(line, problem=NOT_UTF8) if UNDECODED.search(source) else (line, value)


def _records(value: Any, wanted: Collection[str], depth: int) -> list[Any]:
    """The records inside a file's one value, as services and pandas wrap them."""
    if not depth or not isinstance(value, dict | list):
        return []
    parts = list(value.values()) if isinstance(value, dict) else value
    if isinstance(value, dict) and (table := _by_column(value, wanted)):
        return table
    if (isinstance(value, list) or all(isinstance(part, dict) for part in parts)) and any(
        _is_record(part, wanted) for part in parts
    ):
        return parts
    if (
        isinstance(value, dict)
        and _is_record(value, wanted)
        and not any(
            isinstance(part, list) and count_wanted([name], wanted) for name, part in value.items()
        )
    ):
        return []
    return [record for part in parts for record in _records(part, wanted, depth - 1)]


def _by_column(value: dict[str, Any], wanted: Collection[str]) -> list[Any]:
    names, data = value.get("columns"), value.get("data")
    if isinstance(names, list) and isinstance(data, list):
        keys = list(map(str, names))
        return [dict(zip(keys, r, strict=False)) if isinstance(r, list) else r for r in data]
    columns = {
        name: {str(n): cell for n, cell in enumerate(cells)} if isinstance(cells, list) else cells
        for name, cells in value.items()
        if isinstance(cells, list) or (isinstance(cells, dict) and all(map(str.isdecimal, cells)))
    }
    for name, main in columns.items():
        if count_wanted([name], wanted) and not any(isinstance(c, dict) for c in main.values()):
            alike = {each: cells for each, cells in columns.items() if cells.keys() == main.keys()}
            return [{each: cells[key] for each, cells in alike.items()} for key in main]
    return []


def _is_record(value: object, wanted: Collection[str]) -> bool:
    return isinstance(value, dict) and any(
        isinstance(cell, str) and count_wanted([name], wanted) for name, cell in value.items()
    )


def _row(item: _Item, name_of_strings: str | None) -> Row:
    if isinstance(item, Row):
        return item
    line, value = item
    if name_of_strings and isinstance(value, str):
        value = {name_of_strings: value}
    if not isinstance(value, dict):
        return Row(line, problem="is not a JSON object")
    return Row(line, {mend(name): mend(cell_text(cell)) for name, cell in value.items()})
