"""Image files, and the tables that give them their captions."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from climcheck.errors import InputError
from climcheck.formats.decoding import MEGABYTE, check_size, opening
from climcheck.formats.documents import Document, Paragraph, Picture
from climcheck.formats.files import File
from climcheck.formats.metadata import year_in
from climcheck.formats.rows import Row, count_wanted
from climcheck.formats.tables import TABLE_SUFFIXES, read_rows

if TYPE_CHECKING:
    from PIL import Image

IMAGE_SUFFIXES = frozenset({".png", ".jpg", ".jpeg", ".gif", ".webp"})
SCREENSHOT_SUFFIXES = IMAGE_SUFFIXES | {".avif", ".bmp", ".heic", ".heif", ".jfif", ".tif", ".tiff"}
MAX_IMAGE_BYTES = 30 * MEGABYTE
MAX_PIXELS = 80_000_000
_FILE_COLUMNS = ("file", "filename", "file_name", "image")
_COLUMNS = ("caption", *_FILE_COLUMNS)


@dataclass(frozen=True)
class Caption:
    """A row of a table of captions. `passage_id` names a passage of the work that it is from."""

    text: str
    credit: str | None
    passage_id: str | None
    work: Document


def is_caption_table(path: Path) -> bool:
    if path.suffix.lower() not in TABLE_SUFFIXES:
        return False
    try:
        names = [name for row in islice(read_rows(path, _COLUMNS), 10) for name in row.cells]
    except InputError:  # It is then read as a table of texts, which reports the fault.
        return False
    has_both = count_wanted(names, ["caption"]) and count_wanted(names, _FILE_COLUMNS)
    return bool(has_both) and not count_wanted(names, ["text", "abstract"])


def read_captions(path: Path, warn: Callable[[str], None]) -> Iterator[tuple[Path, Caption]]:
    """Each image that the table names, in its own folder or below, with its caption."""
    folder = path.parent.resolve()
    for row in read_rows(path, _COLUMNS):
        name, text = row.get(*_FILE_COLUMNS), row.get("caption")
        if row.problem or not (name and text):
            fault = row.problem or f"has no {'caption' if name else 'file'}"
        elif (image := (folder / name.replace("\\", "/")).resolve()).is_relative_to(folder):
            yield image, _caption(row, text)
            continue
        else:
            fault = "names a file outside the table's folder"
        warn(f"{path}: line {row.line} {fault}. It was skipped.")


def _caption(row: Row, text: str) -> Caption:
    label = row.get("figure")
    if label and label.casefold() not in text.casefold()[: len(label) + 10]:
        text = f"{'Figure ' * label[0].isdigit()}{label}: {text}"
    work = Document(
        title=row.get("title"),
        paragraphs=(),
        year=year_in(row.get("year") or ""),
        authors=row.get("authors", "author"),
        url=row.get("url"),
    )
    return Caption(text, row.get("credit", "source"), row.get("passage_id"), work)


def read_figure(path: Path, caption: Caption) -> Paragraph:
    """The caption with its picture, which must decode."""
    with decoded(path, ("PNG", "JPEG", "GIF", "WebP")) as image:
        media_type = f"image/{str(image.format).lower().replace('mpo', 'jpeg')}"
    picture = Picture(path.read_bytes(), media_type, caption.credit)
    return Paragraph(caption.text, kind="caption", picture=picture)


@contextmanager
def decoded(path: File, formats: Sequence[str]) -> Iterator["Image.Image"]:
    """The image, whose size is checked before its pixels are unpacked."""
    from PIL import Image

    with opening(path):
        check_size(path, MAX_IMAGE_BYTES, "Save it at a smaller size.")
        data = path.read_bytes()
    try:
        with Image.open(BytesIO(data), formats=[name.upper() for name in formats]) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            image.load()
            yield image
    except Image.DecompressionBombError:
        raise InputError(f"{path}: has over {MAX_PIXELS:,} pixels. Scale it down.") from None
    except (OSError, SyntaxError, ValueError):
        kinds = f"{', '.join(formats[:-1])} or {formats[-1]}"
        raise InputError(f"{path}: is not a whole {kinds} image.") from None
