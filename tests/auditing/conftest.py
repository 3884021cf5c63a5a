from contextlib import ExitStack, closing

import pytest
from auditing.world import World
from net.loopback import site, waits  # noqa: F401

from climcheck.desk.audit import open_auditor
from climcheck.desk.desk import Desk
from climcheck.settings import load_settings


@pytest.fixture(autouse=True)
def offline(no_outside_host):
    """Recorded replies name real hosts."""


@pytest.fixture
def world(site, waits):  # noqa: F811
    return World(site)


@pytest.fixture
def audit(world):
    """Audit a text, with a new auditor each time."""
    with ExitStack() as auditors:

        def run(text, **options):
            auditor = open_auditor(Desk(load_settings()), **{"allow_private": True} | options)
            return auditors.enter_context(closing(auditor)).audit_text(text)

        yield run


@pytest.fixture
def reference(audit):
    """The finding on one entry of a list."""

    def run(entry, **options):
        (found,) = audit(f"References\n\n1. {entry}", **options).references
        return found

    return run
