"""The failures that climcheck explains to its user in one message."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import invalidate_caches


class ClimcheckError(Exception):
    """The run failed. It says nothing about the claim."""


class InputError(ClimcheckError, ValueError):
    """The input or the settings are wrong, and the user can mend them."""


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Wraps the import of an optional package. Under `python dev`, it is installed first."""
    if script := os.environ.get("CLIMCHECK_DEV_SCRIPT"):
        _install(script, extra)
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(
            f"{purpose} needs the extra climcheck[{extra}]. To add it, run: "
            f'{sys.executable} -m pip install "climcheck[{extra}]"'
        ) from error


@cache
def _install(script: str, extra: str) -> None:
    """If it fails, the script says why, and the import that follows says what to do."""
    subprocess.run([sys.executable, script, "install", extra], stdin=subprocess.DEVNULL)
    invalidate_caches()
