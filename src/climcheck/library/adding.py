"""Reads users' files into a corpus, one transaction a file."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from climcheck.errors import InputError
from climcheck.formats.reading import SUFFIXES, read_documents
from climcheck.library.passages import Passage, passage_of
from climcheck.library.store import Store
from climcheck.progress import Progress, log
from climcheck.records import Standing


@dataclass
class Addition:
    """What adding files changed."""

    files_read: int = 0
    files_unchanged: int = 0
    passages_added: int = 0
    passages_removed: int = 0
    failures: list[str] = field(default_factory=list)


def find_files(paths: Sequence[Path]) -> list[Path]:
    """The named files, and the readable ones anywhere in the named folders."""
    found: list[Path] = []
    for path in (path.expanduser() for path in paths):
        if not path.exists():
            raise InputError(f"There is no file or folder at {path}.")
        files = [path] if path.is_file() else sorted(_readable_files(path))
        if not files:
            raise InputError(f"{path} holds no file of these kinds: {', '.join(sorted(SUFFIXES))}.")
        found += files
    return list(dict.fromkeys(file.resolve() for file in found))


def add_files(
    store: Store, corpus: str, standing: Standing, files: Sequence[Path], progress: Progress
) -> Addition:
    addition = Addition()
    with progress("Reading files", len(files)) as advance:
        for file in files:
            try:
                _add_file(store, corpus, standing, file, addition)
            except InputError as error:
                addition.failures.append(str(error))
            except OSError as error:
                addition.failures.append(f"{file}: {error.strerror}.")
            advance(1)
    return addition


def _readable_files(folder: Path) -> Iterator[Path]:
    for file in folder.rglob("*"):
        hidden = any(part.startswith((".", "~$")) for part in file.relative_to(folder).parts)
        if file.is_file() and not hidden:
            if file.suffix.lower() in SUFFIXES:
                yield file
            else:
                log.warning("Left out %s: climcheck does not read this kind of file.", file)


def _add_file(
    store: Store, corpus: str, standing: Standing, file: Path, addition: Addition
) -> None:
    digest = file_digest(file)
    origin = file.as_uri()
    known_as = store.origin_of(corpus, digest)
    if known_as is None:
        added, removed = store.put_source(corpus, standing, origin, digest, passages_in(file))
        addition.files_read += 1
        addition.passages_added += added
        addition.passages_removed += removed
        return
    if known_as != origin:  # The file was moved or copied: later edits will be made here.
        store.move_source(store.corpora()[corpus].id, known_as, origin)
    addition.files_unchanged += 1


def file_digest(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def passages_in(file: Path) -> Iterator[Passage]:
    name = os.fsencode(file.name).decode(errors="replace")
    empty = True
    for document in read_documents(file, log.warning):
        for paragraph in document.paragraphs:
            passage = passage_of(paragraph, document, name)
            if passage.spans:
                empty = False
                yield passage
    if empty:
        raise InputError(f"{file}: holds no text.")
