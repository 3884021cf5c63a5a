"""What the readers take: a file on disk, or bytes with a name."""

import re
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import Literal

HTML_SUFFIXES = frozenset({".html", ".htm", ".xhtml"})
MARKDOWN_SUFFIXES = frozenset({".md", ".markdown"})
_SIGNATURES = {
    ".pdf": re.compile(rb"\s*%PDF-"),
    ".docx": re.compile(rb"PK\x03\x04"),
    ".png": re.compile(rb"\x89PNG"),
    ".jpg": re.compile(rb"\xff\xd8\xff"),
    ".gif": re.compile(rb"GIF8[79]a"),
    ".webp": re.compile(rb"RIFF....WEBP", re.DOTALL),
    ".avif": re.compile(rb"\0...ftypavi[fs]", re.DOTALL),
    ".heic": re.compile(rb"\0...ftyphei[cx]", re.DOTALL),
    ".tif": re.compile(rb"II\*\0|MM\0\*"),
    ".bmp": re.compile(rb"BM....\0{4}", re.DOTALL),
    ".html": re.compile(
        rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype|!--|\?xml|html|head|meta|title|body|article|main|div"
        rb"|h1|p)",
        re.IGNORECASE,
    ),
}


@dataclass(frozen=True)
class NamedBytes:
    """An upload, a pipe or a fetched page. It has the parts of `Path` that the readers use."""

    data: bytes
    name: str  # What messages call it. It may be a web address.
    given_suffix: str | None = None  # For a name that does not tell the kind.

    @property
    def suffix(self) -> str:
        if self.given_suffix is not None:
            return self.given_suffix
        return PurePosixPath(self.name).suffix or suffix_by_content(self.data) or ""

    def open(self, mode: Literal["rb"]) -> BytesIO:
        return BytesIO(self.data)

    def read_bytes(self) -> bytes:
        return self.data

    def __str__(self) -> str:
        return self.name


File = Path | NamedBytes


def size_of(file: File) -> int:
    return file.stat().st_size if isinstance(file, Path) else len(file.data)


def suffix_by_content(data: bytes) -> str | None:
    return next((suffix for suffix, start in _SIGNATURES.items() if start.match(data[:1000])), None)
