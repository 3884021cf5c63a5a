import gzip

import pytest
from net.loopback import Answer, file_of

from climcheck.net import downloads
from climcheck.net.downloads import download, size_at
from climcheck.net.http import FetchError, UnreachableError
from climcheck.progress import no_progress

BODY = bytes(range(250)) * 4


@pytest.fixture
def fetch(http, site, tmp_path):
    def run(route):
        site.routes["/"] = route
        download(http, site.url, tmp_path / "in" / "file", no_progress)
        assert [path.name for path in (tmp_path / "in").iterdir()] == ["file"]
        return (tmp_path / "in" / "file").read_bytes()

    return run


def test_a_line_that_keeps_breaking_is_resumed(fetch, site):
    assert fetch(file_of(BODY, piece=150)) == BODY
    ranges = [request.headers["Range"] for request in site.requests]
    assert ranges == [None, *(f"bytes={start}-" for start in range(150, 1000, 150))]


def test_a_later_run_resumes(fetch, site, tmp_path):
    with pytest.raises(UnreachableError):
        fetch([file_of(BODY, piece=300), None])
    assert not (tmp_path / "in" / "file").exists()
    assert fetch(file_of(BODY)) == BODY
    assert site.requests[-1].headers["Range"] == "bytes=300-"


def test_two_editions_are_never_joined(fetch):
    assert fetch([file_of(BODY, piece=300), file_of(BODY[::-1])]) == BODY[::-1]


@pytest.mark.parametrize(
    "second",
    [
        Answer(BODY),
        Answer(status=416),
        Answer(BODY[100:], 206, {"Content-Range": "bytes 100-999/1000"}),
        Answer(bytes(700), 206, {"Content-Range": "bytes 300-999/1000", "ETag": '"other"'}),
    ],
)
def test_a_range_that_does_not_fit_starts_afresh(fetch, second):
    assert fetch([file_of(BODY, piece=300), second, file_of(BODY)]) == BODY


def test_a_refusal_is_named(fetch):
    with pytest.raises(FetchError, match="403 Forbidden"):
        fetch([Answer(status=503), Answer(status=403)])


def test_compressed_files_are_unpacked_and_capped(fetch, monkeypatch):
    packed = Answer(gzip.compress(BODY), headers={"Content-Encoding": "gzip"})
    assert fetch(packed) == BODY
    monkeypatch.setattr(downloads, "MAX_FILE_BYTES", 999)
    for route in (packed, file_of(BODY)):
        with pytest.raises(FetchError, match="larger than 999"):
            fetch(route)


def test_the_size_of_an_error_page_is_not_the_size_of_the_file(http, site):
    site.routes["/file"] = file_of(BODY)
    assert [size_at(http, site.url + path) for path in ("/file", "/gone")] == [1000, None]
