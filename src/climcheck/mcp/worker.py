"""Runs calls off the event loop, one at a time, on one desk."""

import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Lock
from typing import TypeVar

import anyio

from climcheck.chat.errors import RunStopped
from climcheck.desk.desk import Desk
from climcheck.desk.stoppable import StoppableDesk
from climcheck.errors import ClimcheckError
from climcheck.progress import Advance, log
from climcheck.settings import Settings

SECONDS_BETWEEN_LOOKS = 0.2
LONGEST_SILENCE = 5  # seconds. Clients give up on a call that says nothing.
MOST_WAITING = 100

T = TypeVar("T")
# Takes a number that rises with each report, and what is being done.
Report = Callable[[int, str], Awaitable[None]]


class _Cancelled(RunStopped):
    def __init__(self) -> None:
        super().__init__(ClimcheckError("The call was cancelled."))


@dataclass
class _Call:
    status: str
    cancelled: bool = False


class Worker(logging.Handler):
    """One call already uses every core, and with one at a time all threads know whose they are.

    It listens to the log, so that a notice such as a model's download is shown as progress.
    """

    def __init__(self, settings: Settings) -> None:
        super().__init__(logging.INFO)
        self._desk = StoppableDesk(settings, self._progress, self._checkpoint)
        # Calls wait here, in order, and not in the threads that the SDK reads and writes with.
        self._queue = anyio.CapacityLimiter(1)
        self._turn = Lock()  # A cancelled call leaves the queue before its thread has stopped.
        self._unanswered = 0
        self._call = _Call("")
        log.addHandler(self)

    async def run(self, status: str, job: Callable[[Desk], T], report: Report) -> T:
        """Cancelling it stops the job at its next step or use of a model."""
        if self._unanswered > MOST_WAITING:
            raise ClimcheckError(f"{MOST_WAITING} calls are waiting. Try again when they are done.")
        is_busy = self._unanswered or self._turn.locked()
        call = _Call("Waiting for an earlier call" if is_busy else status)

        def in_turn() -> T | Exception:
            with self._turn:
                self._call, call.status = call, status
                try:
                    self._checkpoint()
                    return job(self._desk)
                except RunStopped as stop:
                    if not isinstance(stop, _Cancelled):
                        self._desk.start_over()
                    return stop.reason
                except Exception as error:  # Raised here, it would arrive wrapped in a group.
                    return error

        self._unanswered += 1
        try:
            await report(1, call.status)
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(_keep_reporting, call, call.status, report)
                outcome = await anyio.to_thread.run_sync(
                    in_turn, abandon_on_cancel=True, limiter=self._queue
                )
                tasks.cancel_scope.cancel()
        except anyio.get_cancelled_exc_class():
            call.cancelled = True
            raise
        finally:
            self._unanswered -= 1
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def emit(self, record: logging.LogRecord) -> None:
        self._call.status = record.getMessage()

    def _checkpoint(self) -> None:
        if self._call.cancelled:
            raise _Cancelled

    @contextmanager
    def _progress(self, description: str, total: int | None) -> Iterator[Advance]:
        call, done = self._call, 0
        before = call.status

        def advance(steps: int) -> None:
            nonlocal done
            self._checkpoint()
            done += steps
            call.status = f"{description}: {done:,} of {total:,}" if total else description

        advance(0)
        yield advance
        call.status = before


async def _keep_reporting(call: _Call, told: str, report: Report) -> None:
    number, last = 1, time.monotonic()
    while True:
        await anyio.sleep(SECONDS_BETWEEN_LOOKS)
        if call.status != told or time.monotonic() - last >= LONGEST_SILENCE:
            number, told, last = number + 1, call.status, time.monotonic()
            await report(number, told)
