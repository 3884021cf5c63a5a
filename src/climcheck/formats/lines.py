"""The lines of a text file of any size."""

import re
from collections.abc import Iterator
from io import TextIOWrapper

from climcheck.errors import InputError
from climcheck.formats.decoding import MEGABYTE, encoding_of, opening
from climcheck.formats.files import File

MAX_LINE_CHARACTERS = 10_000_000
UNDECODED = re.compile("[\udc80-\udcff]")
NOT_UTF8 = "is not valid UTF-8; save the file as UTF-8"


def text_lines(path: File, encoding: str | None = None) -> Iterator[str]:
    """A file's lines with their ends. A byte that cannot be decoded matches `UNDECODED`."""
    with opening(path):
        encoding = encoding or encoding_of(sample(path), path)
        with TextIOWrapper(path.open("rb"), encoding, "surrogateescape", newline="") as file:
            try:
                lines = iter(lambda: file.readline(MAX_LINE_CHARACTERS + 1), "")
                for number, line in enumerate(lines, 1):
                    if len(line) > MAX_LINE_CHARACTERS:
                        raise InputError(
                            f"{path}: line {number} has over {MAX_LINE_CHARACTERS:,} characters. "
                            "Shorten it, or split it into rows."
                        )
                    yield line
            except UnicodeError as error:
                raise InputError(f"{path}: is cut short or damaged ({error}).") from error


def sample(path: File) -> bytes:
    """The start of a file, cut between characters."""
    with path.open("rb") as file:
        data = file.read(MEGABYTE)
    if len(data) < MEGABYTE:
        return data
    ends = range(MEGABYTE, 0, -4)
    # Text with no ASCII in reach is cut before a character's first byte, if it is UTF-8.
    start = next((end for end in range(MEGABYTE - 1, MEGABYTE - 5, -1) if data[end] >= 0xC0), 0)
    return data[: next((end for end in ends if data[end - 1] < 128), start or MEGABYTE)]
