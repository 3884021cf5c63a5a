"""Saves uploaded files under names that cannot lead out of their folder."""

import os
import re
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path, PureWindowsPath

from fastapi import UploadFile

from climcheck.errors import InputError
from climcheck.formats.decoding import mend
from climcheck.formats.files import NamedBytes
from climcheck.web.limits import MAX_UPLOADED_FILES
from climcheck.web.refusals import TooLarge

MAX_STEM_BYTES = 150
_UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"|?*]')


def chosen(uploads: Iterable[UploadFile | None]) -> list[UploadFile]:
    """A browser sends a nameless file where none was picked."""
    return [upload for upload in uploads if upload and upload.filename]


def at_least_one(uploads: Iterable[UploadFile] | None) -> list[UploadFile]:
    if not (picked := chosen(uploads or ())):
        raise InputError("Choose the files to add.")
    return picked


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


def named_bytes(upload: UploadFile) -> NamedBytes:
    upload.file.seek(0)
    return NamedBytes(upload.file.read(), file_name(upload))


def without_folder(message: str, folder: Path) -> str:
    return message.replace(f"{folder.resolve()}{os.sep}", "").replace(f"{folder}{os.sep}", "")
