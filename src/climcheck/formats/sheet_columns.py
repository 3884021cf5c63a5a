"""Adds columns to one sheet of a workbook, and copies all else byte for byte.

A library that loads and saves a workbook drops what it does not know, such as charts, and the
values that formulas last had.
"""

import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from itertools import chain
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree  # type: ignore[import-untyped, unused-ignore]
from xlsxwriter.utility import xl_col_to_name  # type: ignore[import-untyped, unused-ignore]

from climcheck.errors import InputError
from climcheck.formats.files import File
from climcheck.formats.workbooks import (
    column_number,
    linked_part,
    links_part,
    parse_xml,
    sheet_parts,
)

MAX_COLUMN = 16_384
MAX_LINKS = 65_000
_ROWS_IN_PLAIN_ZIP = 100_000  # More may pass 2 GB, but not every program reads a larger kind.
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_NO_LINKS = b'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>'
_DATA = re.compile(rb"(<((?:\w+:)?)sheetData\s*>)(.*)(</\2sheetData\s*>)", re.DOTALL)
_ROW = re.compile(rb"(<(?:\w+:)?row\b[^<>]*?)(?:/>|>(.*?)</(?:\w+:)?row\s*>)", re.DOTALL)
_CELL = re.compile(rb"(<(?:\w+:)?c\b[^<>]*?)(?:/>|>(.*?)</(?:\w+:)?c\s*>)", re.DOTALL)
_PLACE = re.compile(rb"""\sr=["']([A-Z]*)(\d+)""")
_RANGE = re.compile(r"([A-Z]+)(\d+):([A-Z]+)(\d+)")
# Excel writes these as _x000D_, and so must mark an underscore that looks like that.
_NOT_XML = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
# What the format puts before a sheet's links.
_BEFORE_LINKS = (
    *("sheetData", "sheetCalcPr", "sheetProtection", "protectedRanges", "scenarios", "autoFilter"),
    *("sortState", "dataConsolidate", "customSheetViews", "mergeCells", "phoneticPr"),
    *("conditionalFormatting", "dataValidations"),
)


class Link(str):
    """A web address that opens when its cell is clicked."""


Value = str | float


def add_columns(
    source: File,
    target: Path,
    sheet: str,
    header_line: int,
    widths: dict[str, int],
    rows: Iterable[tuple[int, Sequence[Value]]],
    size: int,
) -> None:
    """`widths` names the new columns. The `size` rows come in order, each with its line."""
    with source.open("rb") as file, ZipFile(file) as old, ZipFile(target, "w", ZIP_DEFLATED) as new:
        part = sheet_parts(old)[sheet]
        xml = old.read(part)
        if not (data := _DATA.search(xml)):
            raise InputError(f"{source}: is saved in an unusual way. Save it again from Excel.")
        frame = parse_xml(xml[: data.end(1)] + b"<!--rows-->" + xml[data.start(4) :])
        first = _last_column(_rows(xml, data), frame, header_line) + 1
        last = first + len(widths) - 1
        if last > MAX_COLUMN:
            raise InputError(f"{source}: has no room for more columns. Write CSV instead.")
        has_links = links_part(part) in old.namelist()
        links = parse_xml(old.read(links_part(part)) if has_links else _NO_LINKS)
        changed = {links_part(part): links}
        _set_widths(frame, first, list(widths.values()))
        for dimension in frame.iterfind("{*}dimension"):
            if span := _RANGE.fullmatch(dimension.get("ref", "")):
                corner = _letters(max(last, column_number(span[3])))
                dimension.set("ref", f"{span[1]}{span[2]}:{corner}{span[4]}")
        for each in frame.iterfind("{*}autoFilter"):
            _widen(each, header_line, last)
        for link in links.iterfind("{*}Relationship"):
            if link.get("Type", "").endswith("/table"):
                table = parse_xml(old.read(name := linked_part(part, link)))
                if _widen_table(table, header_line, first, list(widths)):
                    changed[name] = table

        addresses: dict[str, str] = {}
        own, ns = _rows(xml, data), data[2]
        with new.open(part, "w", force_zip64=size > _ROWS_IN_PLAIN_ZIP) as out:
            out.write(_saved(frame).partition(b"<!--rows-->")[0])
            ahead = next(own, None)
            for line, values in chain([(header_line, list(widths))], rows):
                row = _ROW.match(b'<%brow r="%d"/>' % (ns, line))
                while ahead and ahead[0] <= line:
                    if ahead[0] == line:
                        row = ahead[1]
                    else:
                        out.write(ahead[1][0])
                    ahead = next(own, None)
                assert row
                out.write(_longer(row, line, first, values, ns, line == header_line))
                for column, value in enumerate(values, first):
                    if isinstance(value, Link) and len(addresses) < MAX_LINKS:
                        addresses[f"{_letters(column)}{line}"] = value
            out.writelines(rest[0] for _, rest in chain([ahead] if ahead else [], own))
            _add_links(frame, links, addresses)
            out.write(_saved(frame).partition(b"<!--rows-->")[2])
        if not len(links):
            del changed[links_part(part)]
        for name, tree in changed.items():
            new.writestr(name, _saved(tree))
        for name in dict.fromkeys(old.namelist()):
            if name != part and name not in changed:
                with old.open(name) as content, new.open(name, "w") as out:
                    shutil.copyfileobj(content, out)


def _saved(tree: Any) -> bytes:
    return bytes(etree.tostring(tree, xml_declaration=True, encoding="UTF-8", standalone=True))


def _letters(column: int) -> str:
    return str(xl_col_to_name(column - 1))


def _rows(xml: bytes, data: re.Match[bytes]) -> Iterator[tuple[int, re.Match[bytes]]]:
    line = 0
    for row in _ROW.finditer(xml, *data.span(3)):
        line = int(place[2]) if (place := _PLACE.search(row[1])) else line + 1
        yield line, row


def _cells(row: re.Match[bytes]) -> Iterator[tuple[int, re.Match[bytes]]]:
    column = 0
    for cell in _CELL.finditer(row[2] or b""):
        place = _PLACE.search(cell[1])
        column = column_number(place[1].decode()) if place else column + 1
        yield column, cell


def _last_column(rows: Iterable[tuple[int, re.Match[bytes]]], frame: Any, header_line: int) -> int:
    last = max((column for _, row in rows for column, cell in _cells(row) if cell[2]), default=0)
    spans = (_RANGE.fullmatch(each.get("ref", "")) for each in frame.iter("{*}mergeCell"))
    return max([last, *(column_number(s[3]) for s in spans if s and int(s[4]) >= header_line)])


def _longer(
    row: re.Match[bytes], line: int, first: int, values: Sequence[Value], ns: bytes, styled: bool
) -> bytes:
    """The row with `values` from the column `first` on, in place of any empty cells there."""
    cells = list(_cells(row))
    before = [cell for column, cell in cells if column < first]
    model = before[-1] if before else next((cell for _, cell in cells), None)
    style = re.search(rb"""\ss=["']\d+["']""", model[1]) if styled and model else None
    added = (
        _cell(
            f'r="{_letters(column)}{line}"{style[0].decode() if style else ""}', value, ns.decode()
        )
        for column, value in enumerate(values, first)
        if value != ""
    )
    return b"".join(
        [
            re.sub(rb"""\sspans=["'][^"']*["']""", b"", row[1]) + b">",
            *(cell[0] for cell in before),
            *added,
            *(cell[0] for column, cell in cells if column >= first + len(values)),
            b"</%brow>" % ns,
        ]
    )


def _cell(attributes: str, value: Value, ns: str) -> bytes:
    if not isinstance(value, str):
        return f"<{ns}c {attributes}><{ns}v>{value}</{ns}v></{ns}c>".encode()
    escaped = _NOT_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", escape(value))
    text = f'<{ns}t xml:space="preserve">{escaped}</{ns}t>'
    return f'<{ns}c {attributes} t="inlineStr"><{ns}is>{text}</{ns}is></{ns}c>'.encode()


def _element(like: Any, name: str, /, **attributes: object) -> Any:
    tag = etree.QName(etree.QName(like).namespace, name)
    return like.makeelement(tag, {key: str(value) for key, value in attributes.items()})


def _set_widths(frame: Any, first: int, widths: list[int]) -> None:
    """This also shows the new columns, where unused ones were hidden."""
    last = first + len(widths) - 1
    if (columns := frame.find("{*}cols")) is None:
        frame.find("{*}sheetData").addprevious(columns := _element(frame, "cols"))
    kept = [
        _element(frame, "col", min=column, max=column, width=width, customWidth=1)
        for column, width in enumerate(widths, first)
    ]
    for each in columns.iterfind("{*}col"):
        low, high = int(each.get("min")), int(each.get("max"))
        for start, end in ((low, min(high, first - 1)), (max(low, last + 1), high)):
            if start <= end:
                kept.append(piece := deepcopy(each))
                piece.attrib.update({"min": str(start), "max": str(end)})
    columns[:] = sorted(kept, key=lambda each: int(each.get("min")))


def _widen(area: Any, header_line: int, last: int) -> bool:
    """Sorting by a filter or a table moves only its own columns, so it must take in the new."""
    span = _RANGE.fullmatch(area.get("ref", ""))
    if not span or int(span[2]) != header_line or column_number(span[3]) >= last:
        return False
    area.set("ref", f"{span[1]}{span[2]}:{_letters(last)}{span[4]}")
    return True


def _widen_table(table: Any, header_line: int, first: int, names: list[str]) -> bool:
    span, last = _RANGE.fullmatch(table.get("ref", "")), first + len(names) - 1
    is_plain = table.get("tableType", "worksheet") == "worksheet"  # and not filled by a query
    if not (span and is_plain and column_number(span[3]) == first - 1):
        return False
    if not _widen(table, header_line, last):
        return False
    for each in table.iterfind("{*}autoFilter"):
        _widen(each, header_line, last)
    columns = table.find("{*}tableColumns")
    for number, name in enumerate(names, max(int(each.get("id")) for each in columns) + 1):
        columns.append(_element(table, "tableColumn", id=number, name=name))
    columns.set("count", str(len(columns)))
    return True


def _add_links(frame: Any, links: Any, addresses: dict[str, str]) -> None:
    if addresses and (cells := frame.find("{*}hyperlinks")) is None:
        before = list(frame.iterchildren(*(f"{{*}}{name}" for name in _BEFORE_LINKS)))
        before[-1].addnext(cells := _element(frame, "hyperlinks"))
    for place, address in addresses.items():
        key = f"rIdCheck{place}"
        link = {"Id": key, "Type": f"{_OFFICE}/hyperlink", "Target": address}
        links.append(_element(links, "Relationship", **link, TargetMode="External"))
        cells.append(_element(frame, "hyperlink", ref=place, **{f"{{{_OFFICE}}}id": key}))
