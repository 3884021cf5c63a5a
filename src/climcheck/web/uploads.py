"""Saves uploaded files under names that cannot lead out of their folder."""

import os
import re
import shutil
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import TypeVar

from fastapi import UploadFile

from climcheck.errors import InputError
from climcheck.formats.decoding import mend
from climcheck.web.limits import MAX_UPLOADED_FILES
from climcheck.web.refusals import TooLarge

MAX_STEM_BYTES = 150
_UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"|?*]')
T = TypeVar("T")


def chosen(uploads: Iterable[UploadFile | None]) -> list[UploadFile]:
    """A browser sends a nameless file where none was picked."""
    return [upload for upload in uploads if upload and upload.filename]


def file_name(upload: UploadFile) -> str:
    last_part = re.split(r"[/\\]", mend(upload.filename or ""))[-1]
    name = PureWindowsPath(_UNSAFE.sub("_", last_part).strip(". ") or "upload")
    stem = name.stem.encode()[:MAX_STEM_BYTES].decode(errors="ignore")
    return f"{stem}{name.suffix[:16]}"


def save_uploads(uploads: Sequence[UploadFile], folder: Path) -> None:
    if len(uploads) > MAX_UPLOADED_FILES:
        raise TooLarge(f"Send at most {MAX_UPLOADED_FILES} files at once.")
    for upload in uploads:
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / file_name(upload)
        if path.exists():
            raise InputError(f"Two of the files are named {path.name}. Rename one.")
        with path.open("wb") as saved:
            upload.file.seek(0)
            shutil.copyfileobj(upload.file, saved)


def read_upload(upload: UploadFile, read: Callable[[Path], T]) -> T:
    """What a reader of files makes of it. An error names it as its sender does."""
    with TemporaryDirectory() as scratch:
        save_uploads([upload], folder := Path(scratch))
        try:
            return read(folder / file_name(upload))
        except InputError as error:
            message = without_folder(str(error), folder).replace("with --column", "in the form")
            raise InputError(message) from error


def without_folder(message: str, folder: Path) -> str:
    return message.replace(f"{folder.resolve()}{os.sep}", "").replace(f"{folder}{os.sep}", "")
