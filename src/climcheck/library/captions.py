"""Matches image files with their captions, and with the works that they come from."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from climcheck.errors import InputError
from climcheck.formats.documents import Document
from climcheck.formats.pictures import IMAGE_SUFFIXES, Caption, is_caption_table, read_captions
from climcheck.library.primer.files import cited_works
from climcheck.library.store import Store
from climcheck.progress import log


def find_captions(
    store: Store, files: Sequence[Path], failures: list[str]
) -> tuple[dict[Path, Caption], list[Path]]:
    """The images that have captions, and the files that are neither those nor their tables.

    A table among the files brings all its images. A table named captions.* serves those beside it.
    """
    given = set(files)
    folders = {file.parent for file in files if file.suffix.lower() in IMAGE_SUFFIXES}
    beside = {file for folder in folders for file in folder.glob("[Cc]aptions.*")}
    tables = set(filter(is_caption_table, given | beside))
    captions: dict[Path, Caption] = {}
    for table in sorted(tables):
        try:
            listed = dict(read_captions(table, log.warning))
            if not listed:
                raise InputError(f"{table}: gives no image a caption.")
        except InputError as error:
            failures.append(str(error))
        else:
            captions |= {file: each for file, each in listed.items() if given & {table, file}}
    rest = [file for file in files if file not in tables and file not in captions]
    return _with_works(store, captions), rest


def _with_works(store: Store, captions: dict[Path, Caption]) -> dict[Path, Caption]:
    """A caption that names a passage takes its work from it, or from the primer's list of works."""
    wanted = {each.passage_id for each in captions.values() if each.passage_id}
    if not wanted:
        return captions
    reports = cited_works()
    works = {
        name: Document(paragraphs=(), **reports[report])
        for name in wanted
        if (report := name.rpartition("/")[0]) in reports
    } | {
        name: Document(each.title, (), each.year, each.authors, url=each.url)
        for name, each in store.passages_named(wanted).items()
    }
    return {
        file: each
        if each.work.title
        else replace(each, work=works.get(each.passage_id or "", each.work))
        for file, each in captions.items()
    }
