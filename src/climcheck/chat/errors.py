"""A call can fail by itself, or show that the whole run must stop."""

from collections.abc import Iterator
from contextlib import contextmanager

from climcheck.errors import ClimcheckError


class ChatError(ClimcheckError):
    """One call gave no usable reply. Others may."""


class RunStopped(Exception):
    """No later call can succeed: a budget is spent, or a key or model is refused.

    It is no `ClimcheckError`, so nothing that survives one failed advocate or row catches it.
    """

    def __init__(self, reason: ClimcheckError) -> None:
        super().__init__(str(reason))
        self.reason = reason


@contextmanager
def whole_run() -> Iterator[None]:
    """Goes around a command or a public function, and turns a stop into an ordinary error."""
    try:
        yield
    except RunStopped as stop:
        raise stop.reason from None
