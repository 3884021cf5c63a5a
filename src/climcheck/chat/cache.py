"""Good replies, one to a file, so that nothing is paid for twice."""

import json
from hashlib import sha256
from pathlib import Path

from pydantic import ValidationError

from climcheck.chat.errors import RunStopped
from climcheck.errors import ClimcheckError
from climcheck.records import Record


class SavedReply(Record):
    answer: str
    input_tokens: int | None
    output_tokens: int | None
    is_finished: bool = False  # Release fb24e25 also saved what a filter or an error had stopped.


class ReplyCache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, request: object) -> SavedReply | None:
        """A file cut short by a killed run counts as missing."""
        try:
            return SavedReply.model_validate_json(self._path(request).read_bytes())
        except (OSError, ValidationError):
            return None

    def put(self, request: object, reply: SavedReply) -> None:
        path = self._path(request)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(reply.model_dump_json(), encoding="utf-8")
        except OSError as error:
            reason = f"Could not save a reply in {self._folder}: {error.strerror}."
            raise RunStopped(ClimcheckError(reason)) from error

    def _path(self, request: object) -> Path:
        name = sha256(json.dumps(request).encode()).hexdigest()[:40]
        return self._folder / name[:2] / f"{name}.json"
