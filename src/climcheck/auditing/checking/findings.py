"""What is known of one reference."""

from typing import Any, Self

from climcheck.auditing.audit import Status, TextKind
from climcheck.records import Evidence, Record

CITED = "cited"  # The corpus of a passage from outside the library.


class SourceText(Record):
    """The text of a cited work. Unless it `is_whole`, its silence shows nothing."""

    kind: TextKind
    passages: tuple[Evidence, ...]
    is_whole: bool


class SourceFinding(Record):
    status: Status
    reason: str
    correction: str | None = None
    archived_url: str | None = None
    doi: str | None = None
    source: SourceText | None = None
    link_unchecked: bool = False

    @property
    def exists(self) -> bool:
        return self.status not in ("not_found", "unverifiable")

    def changed(self, **fields: Any) -> Self:
        return self.model_copy(update=fields)

    def noting(self, note: str) -> Self:
        return self.changed(reason=f"{self.reason} {note}")

    def with_link_unchecked(self) -> Self:
        return self.noting("Its link was not confirmed.").changed(link_unchecked=True)


def unverifiable(reason: str) -> SourceFinding:
    return SourceFinding(status="unverifiable", reason=reason)
