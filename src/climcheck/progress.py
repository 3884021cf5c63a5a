"""How long work tells its caller what it is doing. The library itself prints nothing."""

import logging
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

Advance = Callable[[int], None]
# Called with a description and the number of steps, where that is known.
Progress = Callable[[str, int | None], AbstractContextManager[Advance]]

log = logging.getLogger("climcheck")


@contextmanager
def no_progress(description: str, total: int | None) -> Iterator[Advance]:
    yield lambda steps: None
