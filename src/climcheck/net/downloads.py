"""Downloads to a file, going on from where an earlier attempt or run stopped."""

from pathlib import Path

import httpx2

from climcheck.net.http import FetchError, Http, UnreachableError, capped
from climcheck.progress import Progress

MAX_FILE_BYTES = 2_000_000_000
MAX_RESUMPTIONS = 100
# Ranges and lengths count the bytes as they are sent.
_UNCOMPRESSED = {"Accept-Encoding": "identity"}


def size_at(http: Http, url: str) -> int | None:
    """The size that the server states for a file, if it does."""
    with http.open("HEAD", url, _UNCOMPRESSED) as response:
        is_page = "html" in response.headers.get("content-type", "")
        return _length(response) if response.status_code == 200 and not is_page else None


def download(http: Http, url: str, path: Path, progress: Progress) -> None:
    """`path` appears only when the file is whole."""
    part = _Part(path)
    attempt = 1
    for _ in range(MAX_RESUMPTIONS):
        start = part.size()
        try:
            with http.open("GET", url, _UNCOMPRESSED | part.range_headers()) as response:
                status = response.status_code
                if status == 200 or (status == 206 and part.is_continued_by(response)):
                    if part.write(response, progress):
                        return
                elif start and status in (206, 416):
                    part.discard()
                elif http.will_retry(url, attempt, response):
                    attempt += 1
                else:
                    phrase = httpx2.codes.get_reason_phrase(status)
                    raise FetchError(f"the server answered {status} {phrase}".strip())
        except UnreachableError:
            if part.size() > start:  # Only attempts that gain nothing count.
                attempt = 1
            if not http.will_retry(url, attempt):
                raise
            attempt += 1
    raise FetchError(f"the download was cut off {MAX_RESUMPTIONS} times")


class _Part:
    """The start of a file, and the mark by which the server tells if it has changed since."""

    def __init__(self, path: Path) -> None:
        self._whole = path
        self._bytes = path.with_name(f"{path.name}.part")
        self._mark = path.with_name(f"{path.name}.version")

    def size(self) -> int:
        """Bytes with no mark cannot safely be joined to others, so they count for nothing."""
        return self._bytes.stat().st_size if self._bytes.exists() and self._mark.exists() else 0

    def range_headers(self) -> dict[str, str]:
        if not (size := self.size()):
            return {}
        validator = self._mark.read_text().partition("\n")[0]
        return {"Range": f"bytes={size}-"} | ({"If-Range": validator} if validator else {})

    def is_continued_by(self, response: httpx2.Response) -> bool:
        size = self.size()
        fits = response.headers.get("content-range", "").startswith(f"bytes {size}-")
        return fits and size > 0 and _mark_of(response) == self._mark.read_text()

    def write(self, response: httpx2.Response, progress: Progress) -> bool:
        """Add the body, and tell whether the file is now whole."""
        total = _length(response)
        if total and total > MAX_FILE_BYTES:
            raise FetchError(f"the file is larger than {MAX_FILE_BYTES:,} bytes")
        if response.status_code == 200:
            self.discard()
            self._whole.parent.mkdir(parents=True, exist_ok=True)
            if total:
                self._mark.write_text(_mark_of(response))
        with (
            self._bytes.open("ab", buffering=0) as file,
            progress(f"Downloading {self._whole.name}", total) as advance,
        ):
            advance(self.size())
            for piece in capped(response, MAX_FILE_BYTES, self.size()):
                file.write(piece)
                advance(len(piece))
        if total and self.size() < total:
            return False
        self._bytes.replace(self._whole)
        self.discard()
        return True

    def discard(self) -> None:
        self._mark.unlink(missing_ok=True)
        self._bytes.unlink(missing_ok=True)


def _length(response: httpx2.Response) -> int | None:
    """The size of the whole file, of which the body may be a range."""
    headers = response.headers
    stated = headers.get("content-range", headers.get("content-length", "")).rpartition("/")[2]
    compressed = headers.get("content-encoding", "identity") != "identity"
    return int(stated[:20]) if stated.isdecimal() and not compressed else None


def _mark_of(response: httpx2.Response) -> str:
    tag = response.headers.get("etag", "")
    validator = tag if tag.startswith('"') else response.headers.get("last-modified", "")
    return f"{validator if validator.isascii() else ''}\n{_length(response)}"
