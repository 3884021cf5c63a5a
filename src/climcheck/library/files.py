"""A corpus's files, as people see and name them."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from pydantic import Field

from climcheck.errors import InputError
from climcheck.library.adding import name_of
from climcheck.library.copies import upload_at
from climcheck.library.passages import digest
from climcheck.library.sources import StoredSource, path_of
from climcheck.records import SCHEMA_VERSION, Record

MOST_NAMED = 5


class UnknownFile(InputError):
    """The corpus holds no such file."""


class CorpusFile(Record):
    schema_version: int = SCHEMA_VERSION
    id: str = Field(description="Names this edition of the file, and no other.")
    name: str = Field(description="The file's name, or the address that it was fetched from.")
    added_by: Literal["upload", "path", "fetch"]
    path: str | None = Field(description="Where one that was added by path was read.")
    title: str | None = Field(description="That of its first passage, as is the year.")
    year: int | None
    passages: int


def corpus_file(source: StoredSource) -> CorpusFile:
    path = path_of(source.origin)
    is_own = path and not upload_at(path)
    return CorpusFile(
        id=_id(source.origin, source.digest),
        name=_name(source.origin),
        added_by="path" if is_own else "upload" if path else "fetch",
        path=os.fsencode(path).decode(errors="replace") if path and is_own else None,
        title=source.first.title,
        year=source.first.year,
        passages=source.size,
    )


def origin_named(file: str, corpus: str, editions: Mapping[str, str]) -> str:
    """The one source that has this id or name, or else this path."""
    found = [at for at, edition in editions.items() if file in (_id(at, edition), _name(at))]
    if not found and "\0" not in file:
        found = list(editions.keys() & {Path(os.path.realpath(file)).as_uri()})
    if not found:
        raise UnknownFile(f"{corpus} holds no file {file[:200]!r}. It may have been removed.")
    if found[1:]:
        ids = ", ".join(_id(at, editions[at]) for at in found[:MOST_NAMED])
        raise InputError(f"{len(found):,} files are named {file!r}. Give the id of one: {ids}.")
    return found[0]


def _id(origin: str, edition: str) -> str:
    return digest(f"{origin} {edition}")[:12]


def _name(origin: str) -> str:
    return name_of(path) if (path := path_of(origin)) else origin
