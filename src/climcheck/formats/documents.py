"""What every reader of source files returns."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Picture:
    data: bytes
    media_type: str
    credit: str | None = None


@dataclass(frozen=True)
class Paragraph:
    """A piece of a document, with the place where a reader can find it."""

    text: str
    section: str | None = None
    heading: str | None = None
    page: int | None = None
    kind: str = "text"
    source_id: str | None = None
    url: str | None = None
    picture: Picture | None = None  # Only a caption has one.
    ocr: bool = False  # Its words were recognised in a scan.


@dataclass(frozen=True)
class Document:
    """A work, or a run of records from one work."""

    title: str | None
    paragraphs: tuple[Paragraph, ...]
    year: int | None = None
    authors: str | None = None
    doi: str | None = None
    url: str | None = None
