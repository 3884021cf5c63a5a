"""A reviewed text. Every `start` and `end` counts code points of its `text`, as Python does."""

import re
from datetime import date
from typing import Literal

from climcheck.records import SCHEMA_VERSION, Check, Record


class Place(Record):
    """A stretch of the text. `time` is in seconds from the start of a recording."""

    start: int
    end: int
    page: int | None = None
    speaker: str | None = None
    time: float | None = None


class Block(Place):
    """A heading, a paragraph, or a speaker's turn."""

    kind: Literal["heading", "paragraph"] = "paragraph"


class ReviewedClaim(Place, Check):
    """`original` is the text's own words, and `claim` is what was checked.

    A `reported` claim is one that the text gives as other people's view, and does not hold.
    If the text calls it untrue, it is also `rejected`.
    A repeat carries the check of the earlier claim whose `id` is its `repeat_of`.
    """

    original: str
    reported: bool = False
    rejected: bool = False
    repeat_of: str | None = None

    @property
    def is_reworded(self) -> bool:
        return re.findall(r"\w+", self.claim.lower()) != re.findall(r"\w+", self.original.lower())


class SkippedSentence(Place):
    """A sentence that was not taken for a claim, in the text's own words."""

    text: str


class OcrReading(Record):
    """How a text was got from a picture, or from the scanned `pages` of a PDF.

    `left_out` holds what was taken for a post's names, times, counts and buttons.
    """

    of: Literal["picture", "scan"]
    note: str
    pages: tuple[int, ...] = ()
    left_out: tuple[str, ...] = ()


class Review(Record):
    """`claims` are in the order of the text. `extractor` is "embedded", or a chat model's name.

    `as_of` is the date for which the claims were judged, and `as_of_from` says whose date it is.
    """

    schema_version: int = SCHEMA_VERSION
    source: str | None = None
    title: str | None = None
    text: str
    blocks: tuple[Block, ...] = ()
    claims: tuple[ReviewedClaim, ...] = ()
    skipped: tuple[SkippedSentence, ...] = ()
    as_of: date | None = None
    as_of_from: Literal["user", "text"] | None = None
    extractor: str
    warnings: tuple[str, ...] = ()
    language: str = "en"
    ocr: OcrReading | None = None
