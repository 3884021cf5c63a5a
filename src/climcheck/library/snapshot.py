"""Copies a library as plain files, so that a machine can read one that another holds open.

SQLite's log needs memory that all its readers share, which a network file system cannot give.
"""

import shutil
from pathlib import Path

from climcheck.errors import ClimcheckError
from climcheck.library.primer.catalogue import primer_folder
from climcheck.library.store import DATABASE
from climcheck.settings import Settings


def copy_library(settings: Settings, folder: Path) -> Settings:
    """The settings under which a `Library` reads the copy, with the primer, in `folder`."""
    ready = primer_folder(settings.cache) / "ready"
    if not ready.exists():
        raise ClimcheckError(f"The cache folder {settings.cache} lacks this version's primer.")
    try:
        _copy_store(settings.home, folder)
        _copy_store(ready.parent, primer_folder(folder))
        (primer_folder(folder) / ready.name).touch()
    except OSError as error:
        raise ClimcheckError(f"The library could not be copied to {folder} ({error}).") from error
    return settings.model_copy(update={"home": folder, "cache": folder})


def _copy_store(source: Path, target: Path) -> None:
    database, log, index = source / DATABASE, source / f"{DATABASE}-wal", source / "index"
    if not database.exists():
        return
    written = database.stat().st_mtime_ns
    target.mkdir(parents=True, exist_ok=True)
    for file in filter(Path.exists, (database, log)):  # The newest changes are only in the log.
        shutil.copyfile(file, target / file.name)
    if index.exists():
        shutil.copytree(index, target / index.name, ignore=shutil.ignore_patterns("*.lock"))
    if database.stat().st_mtime_ns != written:
        raise ClimcheckError(f"{database} changed while it was being copied. Run again.")
