"""The failures that climcheck explains to its user in one message."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


class ClimcheckError(Exception):
    """The run failed. It says nothing about the claim."""


class InputError(ClimcheckError, ValueError):
    """The input or the settings are wrong, and the user can mend them."""


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Wraps the import of an optional package. `python dev` listens for the extra's name."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(
            f"{purpose} needs the extra climcheck[{extra}]. To add it, run this in your clone of "
            f'climcheck: {sys.executable} -m pip install -c constraints.txt -e ".[{extra}]"'
        ) from error
