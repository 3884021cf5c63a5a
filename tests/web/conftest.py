from threading import Event

import pytest
from browsing import browser, new_page  # noqa: F401
from net.loopback import site  # noqa: F401
from serving import Client, process, serve  # noqa: F401

from climcheck.debate.checker import Checker
from climcheck.records import Assessment, Check


@pytest.fixture
def client(serve, site):  # noqa: F811
    with Client(serve()) as local:
        yield local


@pytest.fixture
def slow_advocate(monkeypatch):
    """Each check has one advocate speak, and then waits until this event is set."""
    go_on = Event()

    def check(self, claim, listener=None, as_of=None):
        said = Assessment(advocate="primer", verdict="accurate", rationale="The primer has spoken.")
        if listener:
            listener(said)
        go_on.wait()
        return Check(claim=claim, verdict="accurate", as_of=as_of)

    monkeypatch.setattr(Checker, "check", check)
    yield go_on
    go_on.set()
