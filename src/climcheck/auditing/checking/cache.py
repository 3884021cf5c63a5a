"""Keeps for a day what was found. A failure is not kept, so the next run asks again."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import TypeVar
from weakref import WeakValueDictionary

from pydantic import TypeAdapter, ValidationError

KEPT_SECONDS = 24 * 3600
T = TypeVar("T")


class _Turn:
    def __init__(self) -> None:
        self.lock = Lock()


class Cache:
    """A folder that can be deleted at any time. If it cannot be written, nothing is kept."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._turns: WeakValueDictionary[Path, _Turn] = WeakValueDictionary()
        self._lock = Lock()
        for path in folder.glob("*.json"):
            with suppress(OSError):
                if not _is_fresh(path):
                    path.unlink()

    def through(
        self,
        key: object,
        shape: TypeAdapter[T],
        find: Callable[[], T],
        keep: Callable[[T], object] = bool,
    ) -> T:
        """Threads that want the same thing wait for the first of them."""
        path = self._folder / f"{sha256(json.dumps(key).encode()).hexdigest()[:40]}.json"
        with self._lock:
            turn = self._turns.setdefault(path, _Turn())
        with turn.lock:
            with suppress(OSError, ValidationError):
                if _is_fresh(path):
                    return shape.validate_json(path.read_bytes())
            found = find()
            if keep(found):
                with suppress(OSError):
                    self._folder.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(shape.dump_json(found))
            return found


def _is_fresh(path: Path) -> bool:
    return time.time() - path.stat().st_mtime < KEPT_SECONDS
