"""Bytes into text that can be stored."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO, TextIOWrapper
from math import inf

from climcheck.errors import InputError
from climcheck.formats.files import File, size_of

MEGABYTE = 1 << 20
MAX_TEXT_BYTES = 50 * MEGABYTE
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


@contextmanager
def opening(path: File) -> Iterator[None]:
    """Turn a failure to read `path` into a message for the user."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror or error}).") from error


def check_size(path: File, limit: int, advice: str = "Split it into smaller files.") -> None:
    if size_of(path) > limit:
        raise InputError(f"{path}: is larger than {limit // MEGABYTE} MB. {advice}")


def encoding_of(data: bytes, path: File | str) -> str:
    from charset_normalizer import from_bytes

    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    # Bytes are not valid UTF-8 by chance, however odd the text looks.
    match = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    if match is None or str(match).count("\0") > 1 + len(data) // 100:
        raise InputError(f"{path}: is not text in a known encoding. Save it as UTF-8.")
    return "utf_8_sig" if match.encoding in ("ascii", "utf_8") else match.encoding


def read_text(path: File) -> str:
    """The whole of a text file, with Unix line ends."""
    with opening(path):
        check_size(path, MAX_TEXT_BYTES)
        data = path.read_bytes()
    return mend(TextIOWrapper(BytesIO(data), encoding_of(data, path)).read())


def mend(text: str) -> str:
    """Replace what SQLite and UTF-8 cannot hold: NULs and lone surrogates."""
    whole = text.encode("utf_16_le", "surrogatepass").decode("utf_16_le", "replace")
    return whole.replace("\0", " ")
