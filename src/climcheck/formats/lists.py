"""Files with one entry to a line or row, and no header."""

from collections.abc import Iterator
from itertools import islice

from climcheck.formats.decoding import mend, opening
from climcheck.formats.files import File
from climcheck.formats.rows import HEADER_SEARCH_ROWS, Row
from climcheck.formats.tables import NOT_UTF8, UNDECODED, split_cells, text_lines
from climcheck.formats.workbooks import sheets


def read_list(path: File, name: str) -> Iterator[Row]:
    """Each entry that is not blank, as a row with the one column `name`."""
    with opening(path):
        for number, text in _entries(path):
            if text is None:
                yield Row(number, problem="has a quotation mark that is never closed")
            elif UNDECODED.search(text):
                yield Row(number, problem=NOT_UTF8)
            elif text.strip():
                yield Row(number, {name: mend(text)})


def has_one_column(path: File) -> bool:
    """Whether a CSV, TSV or XLSX file starts like a list. A few unquoted commas are allowed."""
    with opening(path):
        if path.suffix.lower() == ".xlsx":
            top = islice(next(sheets(path), iter(())), HEADER_SEARCH_ROWS)
            return len({place for cells in top for place, cell in enumerate(cells) if cell}) == 1
        lines = list(islice(filter(str.strip, text_lines(path)), HEADER_SEARCH_ROWS))
    return all(
        2 * sum(len(cells or ()) > 1 for _, _, cells in split_cells(lines, separator, 1))
        < len(lines)
        for separator in ",;\t|"
    )


def _entries(path: File) -> Iterator[tuple[int, str | None]]:
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        for number, values in enumerate(next(sheets(path), iter(())), 1):
            yield number, " ".join(filter(None, values))
    elif suffix in (".csv", ".tsv"):
        for number, _, cells in split_cells(text_lines(path), ",", 1):
            yield number, None if cells is None else ",".join(cells)
    else:
        yield from enumerate((line.rstrip("\r\n") for line in text_lines(path)), 1)
