"""Reads users' files into a corpus, one transaction a file."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from climcheck.errors import InputError
from climcheck.formats.pictures import IMAGE_SUFFIXES, Caption, read_figure
from climcheck.formats.readers import SUFFIXES, read_documents
from climcheck.formats.references import REFERENCE_SUFFIXES
from climcheck.library.captions import find_captions
from climcheck.library.copies import upload_at
from climcheck.library.figure_passages import with_picture
from climcheck.library.passages import Passage, digest, passage_of
from climcheck.library.sources import SourceStore, path_of
from climcheck.progress import Progress, log, no_progress
from climcheck.records import Standing

_NO_CAPTION = "has no caption. List it in a captions.csv beside it, under file and caption"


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
    store: SourceStore, corpus: str, standing: Standing, files: Sequence[Path], progress: Progress
) -> Addition:
    addition = Addition()
    captions, rest = find_captions(store, files, addition.failures)
    texts = [file for file in rest if file.suffix.lower() not in IMAGE_SUFFIXES]
    for image in (file for file in rest if file.suffix.lower() in IMAGE_SUFFIXES):
        if texts or captions:  # A saved web page comes with a folder of logos.
            log.warning("Left out %s: it %s.", image, _NO_CAPTION)
        else:
            addition.failures.append(f"{image}: {_NO_CAPTION}.")
    with progress("Reading files", len(texts) + len(captions)) as advance:
        for file in (*texts, *captions):
            try:
                _add_file(store, corpus, standing, file, captions.get(file), addition, progress)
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
            if file.suffix.lower() in SUFFIXES | IMAGE_SUFFIXES:
                yield file
            elif file.suffix.lower() in REFERENCE_SUFFIXES:  # Most only list the works beside them.
                log.warning("Left out %s: name it by itself to add its abstracts.", file)
            else:
                log.warning("Left out %s: climcheck does not read this kind of file.", file)


def _add_file(
    store: SourceStore,
    corpus: str,
    standing: Standing,
    file: Path,
    caption: Caption | None,
    addition: Addition,
    progress: Progress,
) -> None:
    edition = digest(f"{file_digest(file)}{caption}") if caption else file_digest(file)
    origin = file.as_uri()
    known_as = store.origin_of(corpus, edition)
    if known_as is None:
        found = _figure_in(file, caption) if caption else passages_in(file, progress)
        found = chain([next(found)], found)  # A scan takes minutes: read it before the store locks.
        is_new = not store.held_origins(corpus, [origin])
        added, removed = store.put_source(corpus, standing, origin, edition, found)
        addition.files_read += 1
        addition.passages_added += added
        addition.passages_removed += removed
        if is_new and not caption:
            _drop_former_self(store, corpus, file, added, addition)
        return
    if known_as != origin:  # The file was moved or copied: later edits will be made here.
        store.move_source(store.corpora()[corpus].id, known_as, origin)
    addition.files_unchanged += 1


def _drop_former_self(
    store: SourceStore, corpus: str, file: Path, size: int, addition: Addition
) -> None:
    """A file that was renamed and edited is known by sharing most of a vanished one's passages."""
    for origin, shared, former_size in store.overlaps(corpus, file.as_uri()):
        if (former := path_of(origin)) is None or 2 * shared < former_size:
            continue
        is_upload = upload_at(file) or upload_at(former)  # Nobody renames those.
        is_there = is_upload or os.path.exists(former)  # noqa: PTH110
        if is_there or (2 * shared < size and shared < former_size):
            names = (file.name, shared, former.name) if is_upload else (file, shared, former)
            log.warning("%s repeats %d of the passages of %s. Both are kept.", *names)
            continue
        log.warning("%s replaces %s, which is gone and had much the same text.", file, former)
        store.drop_sources(corpus, [origin])
        addition.passages_added -= min(shared, size)
        addition.passages_removed += former_size - shared
        size -= min(shared, size)


def file_digest(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _figure_in(file: Path, caption: Caption) -> Iterator[Passage]:
    if not (caption.credit or caption.work.title or caption.work.authors):
        log.warning("%s has no credit. Give its table a column named credit.", file)
    paragraph = read_figure(file, caption)
    yield with_picture(passage_of(paragraph, caption.work, name_of(file)), paragraph.picture)


def name_of(file: Path) -> str:
    return os.fsencode(file.name).decode(errors="replace")


def passages_in(file: Path, progress: Progress = no_progress) -> Iterator[Passage]:
    name = name_of(file)
    empty = True
    for document in read_documents(file, log.warning, progress):
        if file.suffix.lower() == ".pdf":
            from climcheck.formats.pdf.figures import with_pictures

            document = with_pictures(file, document)
        for paragraph in document.paragraphs:
            passage = passage_of(paragraph, document, name)
            if passage.spans:
                empty = False
                yield with_picture(passage, paragraph.picture)
    if empty:
        raise InputError(f"{file}: holds no text.")
