"""`--out` for the commands that save a page or its JSON."""

import atexit
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer
from pydantic import BaseModel

from climcheck.errors import InputError
from climcheck.formats.saving import replacing, reserved
from climcheck.progress import log

Outputs = Annotated[
    list[Path] | None,
    typer.Option("--out", metavar="FILE", help="Save a page (.html) or JSON (.json). Repeatable."),
]
_RESERVED = ExitStack()
atexit.register(_RESERVED.close)


def check_outputs(paths: Iterable[Path] | None, *inputs: Path | None) -> None:
    """Before the work, so that none is lost to a mistyped name."""
    for path in paths or ():
        if path.suffix.lower() not in (".html", ".htm", ".json"):
            raise InputError(f"{path}: --out saves a .html or a .json file. End its name so.")
        check_output(path, *inputs)
        _RESERVED.enter_context(reserved(path))


def check_output(path: Path, *inputs: Path | None) -> None:
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"{path}: --out needs a file in a folder that exists.")
    if path.exists() and any(_is_same(path, each) for each in inputs if each):
        raise InputError(f"{path}: is the input itself. Choose another name for --out.")


def _is_same(path: Path, other: Path) -> bool:
    try:
        return path.samefile(other)
    except OSError:  # The input may be a web address, or a run's name.
        return False


def save_outputs(paths: Iterable[Path] | None, result: BaseModel, page: Callable[[], str]) -> None:
    for path in paths or ():
        text = result.model_dump_json(indent=2) if path.suffix.lower() == ".json" else page()
        with replacing(path) as part:
            part.write_text(f"{text}\n", "utf-8")
        log.info("Saved %s.", path)
