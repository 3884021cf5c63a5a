"""A reviewed text. Every `start` and `end` counts code points of its `text`, as Python does."""

import re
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
    A repeat carries the check of the earlier claim whose `id` is its `repeat_of`.
    """

    original: str
    reported: bool = False
    repeat_of: str | None = None

    @property
    def is_reworded(self) -> bool:
        return re.findall(r"\w+", self.claim.lower()) != re.findall(r"\w+", self.original.lower())


class Review(Record):
    """`claims` are in the order of the text. `extractor` is "embedded", or a chat model's name."""

    schema_version: int = SCHEMA_VERSION
    source: str | None = None
    title: str | None = None
    text: str
    blocks: tuple[Block, ...] = ()
    claims: tuple[ReviewedClaim, ...] = ()
    extractor: str
    warnings: tuple[str, ...] = ()
