"""Files that are written whole or not at all, by one run at a time."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from climcheck.errors import ClimcheckError, InputError

_CURES = {
    errno.ENOSPC: "The disk is full. Free some space, and run the command again.",
    errno.EDQUOT: "Your disk quota is used up. Free some space, and run the command again.",
    errno.EFBIG: "The file is larger than the system allows. Write it to another disk.",
    errno.EROFS: "The disk is read-only. Choose a folder that you can write to.",
    errno.EACCES: "Permission is denied. Close any program that has it open, or choose a folder "
    "that you can write to.",
}


def cannot_write(path: object, error: OSError) -> str:
    cure = _CURES.get(error.errno or 0, f"{error.strerror or error}.")
    return f"{path}: cannot be written. {cure}"


def explain(error: OSError) -> str:
    """For a failure that nothing nearer has put into words. Most are in the home folder."""
    if error.errno not in _CURES:
        return str(error)
    place = error.filename or "A file"
    return (
        f"{place}: {_CURES[error.errno]} CLIMCHECK_HOME names the folder for climcheck's own data."
    )


@contextmanager
def reserved(path: Path) -> Iterator[None]:
    """Keep other runs from writing `path`. The system lifts the lock of a run that is killed."""
    from filelock import FileLock, Timeout

    lock = FileLock(f"{path.resolve()}.lock", timeout=0, is_singleton=True)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(
            f"{path}: another run is writing it. Wait for that, or choose another name for --out."
        ) from None
    except OSError as error:
        raise ClimcheckError(cannot_write(path, error)) from error
    try:
        yield
    finally:
        if lock.lock_counter == 1:
            with suppress(OSError):
                Path(lock.lock_file).unlink()
        lock.release()


def unfinished(path: Path) -> Path:
    return Path(f"{path.resolve()}.part")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write, which gets its name when it is whole. Until then an older one stays."""
    part = unfinished(path)
    with reserved(path):
        try:
            part.touch()  # Fail now if the folder cannot be written.
            yield part
            part.replace(path.resolve())
        except OSError as error:
            if isinstance(error, BrokenPipeError):  # Whoever read the terminal's output has left.
                raise
            raise ClimcheckError(cannot_write(path, error)) from error
        finally:
            with suppress(OSError):
                part.unlink()
