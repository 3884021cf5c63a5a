"""The cells of an Excel workbook."""

import re
import zipfile
from collections.abc import Iterator

from climcheck.errors import InputError
from climcheck.formats.decoding import MEGABYTE
from climcheck.formats.files import File
from climcheck.formats.rows import cell_text

MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_SHEET_CELLS = 50_000_000

_SHEET_CORNER = re.compile(rb'dimension ref="\w+:([A-Z]{1,3})(\d{1,7})"')


def sheets(path: File) -> Iterator[Iterator[list[str]]]:
    """The rows of each sheet that is not empty."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        _check_workbook(path)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as workbook:
            for sheet in map(workbook.get_sheet_by_name, workbook.sheet_names):
                if sheet.start is not None:
                    yield (list(map(cell_text, cells)) for cells in sheet.iter_rows())
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(
            f"{path}: is not an Excel workbook, or is damaged or password-protected."
        ) from error


def _check_workbook(path: File) -> None:
    """A sheet is held in memory as a full rectangle, however few cells are filled."""
    with path.open("rb") as file, zipfile.ZipFile(file) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"{path}: unpacks to over {MAX_UNPACKED_BYTES // MEGABYTE} MB. Save it as CSV."
            )
        for name in archive.namelist():
            with archive.open(name) as part:
                corner = _SHEET_CORNER.search(part.read(4096))
            if corner:
                letters = reversed(corner[1])
                columns = sum((letter - 64) * 26**place for place, letter in enumerate(letters))
                if columns * int(corner[2]) > MAX_SHEET_CELLS:
                    raise InputError(
                        f"{path}: a sheet spans over {MAX_SHEET_CELLS:,} cells. "
                        "Delete its far rows and columns, or save it as CSV."
                    )
