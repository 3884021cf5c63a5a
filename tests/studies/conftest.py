import pytest
from browsing import browser, new_page  # noqa: F401
from chat_server import chat_server  # noqa: F401
from net.loopback import site  # noqa: F401
from serving import process, serve  # noqa: F401
from studies.studying import FINDING, Study

from climcheck.studies.assistant import Assistant


@pytest.fixture
def study(serve, site):  # noqa: F811
    return Study(serve())


@pytest.fixture
def one_finding(monkeypatch):
    """The assistant finds the same passage on every subject, so no encoder is loaded."""
    monkeypatch.setattr(Assistant, "_findings", lambda *_: [FINDING])
