"""The library's figures: pictures with the captions by which they are found."""

from climcheck.records import SCHEMA_VERSION, Record


class Figure(Record):
    """The `id` is a digest of the picture, so it is the same in every library that holds it."""

    schema_version: int = SCHEMA_VERSION
    id: str
    corpus: str
    caption: str
    credit: str
    page: int | None = None
    url: str | None = None
    media_type: str
