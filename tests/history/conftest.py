import pytest
from net.loopback import site  # noqa: F401


@pytest.fixture
def history(desk):
    return desk.history
