"""Read any source file, by its suffix."""

from collections.abc import Callable, Iterator
from pathlib import Path

from climcheck.errors import InputError
from climcheck.formats.documents import Document
from climcheck.formats.records import read_records
from climcheck.formats.tables import TABLE_SUFFIXES

SUFFIXES = TABLE_SUFFIXES


def read_documents(path: Path, warn: Callable[[str], None]) -> Iterator[Document]:
    """Yield the documents in a file, and `warn` of each part that is skipped."""
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: is not one of {', '.join(sorted(SUFFIXES))}.")
    yield from read_records(path, warn)
