import pytest
from browsing import browser, new_page  # noqa: F401
from chat_server import chat_server  # noqa: F401
from net.loopback import site  # noqa: F401
from serving import process, serve  # noqa: F401
from studies.studying import Study


@pytest.fixture
def study(serve, site):  # noqa: F811
    return Study(serve())
