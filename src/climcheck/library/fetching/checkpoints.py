"""How far a harvest has come, kept in files that a killed run leaves whole."""

from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from climcheck.progress import log
from climcheck.records import Record

T = TypeVar("T", bound=Record)


def load(path: Path, fresh: T) -> T:
    try:
        return fresh.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return fresh
    except ValidationError:
        log.warning("%s is damaged, so this starts from the top. Nothing is added twice.", path)
        return fresh


def save(path: Path, state: Record) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".new")
    draft.write_text(state.model_dump_json(), "utf-8")
    draft.replace(path)
