"""The cells of an Excel workbook."""

import posixpath
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from zipfile import BadZipFile, ZipFile

from climcheck.errors import InputError
from climcheck.formats.decoding import MEGABYTE, opening
from climcheck.formats.files import File
from climcheck.formats.rows import cell_text

MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_SHEET_CELLS = 50_000_000

_FILLED_CELL = re.compile(rb"""[<:]c [^<>]*?\br=["']([A-Z]{1,3})(\d{1,9})[^<>]*(?<!/)><(?!/)""")


@dataclass(frozen=True)
class Sheet:
    """Its rows start at A1. The first `margin` columns are empty."""

    name: str
    margin: int
    _cells: Any

    def __iter__(self) -> Iterator[list[str]]:
        return ([*[""] * self.margin, *map(cell_text, row)] for row in self._cells.iter_rows())


def sheets(path: File, name: str | None = None) -> Iterator[Sheet]:
    """The sheet of that name, or else each one that is neither hidden nor empty."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with open_archive(path) as archive, path.open("rb") as file:
        parts = sheet_parts(archive)
        with CalamineWorkbook.from_filelike(file) as workbook:
            known = [
                each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet
            ]
            if name is None:
                chosen = [each for each in known if each.visible == SheetVisibleEnum.Visible]
            else:
                chosen = [e for e in known if e.name.strip().casefold() == name.strip().casefold()]
                if not chosen:
                    names = ", ".join(repr(each.name) for each in known)
                    raise InputError(f"{path}: has no sheet named {name!r}. It has {names}.")
            for each in chosen:
                _check_span(archive, parts[each.name], f"{path}: the sheet {each.name!r}")
                cells = workbook.get_sheet_by_name(each.name)
                if cells.start is not None:
                    yield Sheet(each.name, cells.start[1], cells)


@contextmanager
def open_archive(path: File) -> Iterator[ZipFile]:
    from lxml import etree  # type: ignore[import-untyped, unused-ignore]
    from python_calamine import CalamineError

    try:
        with opening(path), path.open("rb") as file, ZipFile(file) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(
                    f"{path}: unpacks to over {MAX_UNPACKED_BYTES // MEGABYTE} MB. Save it as CSV."
                )
            yield archive
    except (CalamineError, BadZipFile, zlib.error, etree.Error, KeyError, RuntimeError) as error:
        raise InputError(
            f"{path}: is not an Excel workbook, or is damaged or password-protected."
        ) from error


def parse_xml(data: bytes) -> Any:
    from lxml import etree

    return etree.fromstring(data, etree.XMLParser(resolve_entities=False))


def links_part(part: str) -> str:
    """Where the archive lists the parts and addresses that `part` refers to."""
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def linked_part(part: str, link: Any) -> str:
    target = posixpath.join(posixpath.dirname(part), link.get("Target", ""))
    return str(posixpath.normpath(target)).lstrip("/")


def sheet_parts(archive: ZipFile) -> dict[str, str]:
    """Each sheet's file in the archive, by the sheet's name."""
    book = "xl/workbook.xml"
    links = parse_xml(archive.read(links_part(book))).iter("{*}Relationship")
    parts = {link.get("Id"): linked_part(book, link) for link in links}
    return {
        sheet.get("name"): parts.get(value, "")
        for sheet in parse_xml(archive.read(book)).iter("{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id")
    }


def column_number(letters: str) -> int:
    """1 for A, and 27 for AA."""
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(letters[::-1]))


def _check_span(archive: ZipFile, part: str, place: str) -> None:
    """The filled cells are held in memory as a full rectangle, however few they are."""
    letters, last, rest = {b"A"}, 1, b""
    with archive.open(part) as content:
        while piece := content.read(MEGABYTE):
            if cells := _FILLED_CELL.findall(rest + piece):
                letters.update(column for column, _ in cells)
                last = max(last, *(int(row) for _, row in cells))
            rest = piece[-200:]
    column = max(map(bytes.decode, letters), key=column_number)
    if column_number(column) * last > MAX_SHEET_CELLS:
        raise InputError(
            f"{place} spans over {MAX_SHEET_CELLS:,} cells, as it has values out to column "
            f"{column} and row {last:,}. Clear any stray ones there, or split the sheet."
        )
