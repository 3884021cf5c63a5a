import pytest

from climcheck.formats.readers import read_documents


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def read(tmp_path, warnings):
    """Save text or bytes under a name, and read the file's documents."""

    def save_and_read(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_documents(path, warnings.append))

    return save_and_read
