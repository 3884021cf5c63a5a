"""Results go to stdout, and progress and warnings to stderr."""

import json
import logging
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pydantic import BaseModel
from rich.console import Console

from climcheck.progress import Advance

out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True)

SECONDS_BETWEEN_LINES = 15
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def shown(text: str) -> str:
    """Text from a user or a source, without the characters that would steer a terminal."""
    return _CONTROLS.sub("", text)


def print_json(result: BaseModel | Sequence[BaseModel]) -> None:
    """One line of ASCII, which is the same in every locale."""
    if isinstance(result, BaseModel):
        print(json.dumps(result.model_dump(mode="json")))
    else:
        print(json.dumps([record.model_dump(mode="json") for record in result]))


class NoticeHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        warning = record.levelno >= logging.WARNING
        text = shown(f"{'Warning: ' if warning else ''}{record.getMessage()}")
        err.print(text, style="yellow" if warning else "dim", soft_wrap=True)


@contextmanager
def progress(description: str, total: int | None) -> Iterator[Advance]:
    """A bar on a terminal; a line now and then in a log."""
    from rich.progress import Progress

    started = last_line = time.monotonic()
    with Progress(
        *Progress.get_default_columns(),
        console=err,
        transient=True,
        redirect_stdout=False,
        disable=not err.is_terminal,
    ) as bar:
        task = bar.add_task(shown(description).replace("[", r"\["), total=total)

        def advance(steps: int) -> None:
            nonlocal last_line
            bar.advance(task, steps)
            now = time.monotonic()
            if not err.is_terminal and now - last_line >= SECONDS_BETWEEN_LINES:
                last_line = now
                done = f"{bar.tasks[0].completed:,.0f}{f' of {total:,}' if total else ''}"
                err.print(f"{shown(description)}: {done} after {now - started:.0f} s")

        yield advance
