"""A polite HTTP client with limits on time, redirects and size. Threads may share one."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from threading import Lock
from time import monotonic, sleep

import httpx2
from socksio import SOCKSError

from climcheck.errors import ClimcheckError
from climcheck.proxies import is_local, proxy_fault, proxy_hint

AGENT = f"climcheck/{version('climcheck')} (climate fact-checking tool)"
ATTEMPTS = 4
SECONDS_BETWEEN_REQUESTS = 0.125  # To one host. OpenAlex allows ten a second without a key.
SILENCE_SECONDS = 30
BODY_SECONDS = 120
LONGEST_WAIT_SECONDS = 60
MAX_REDIRECTS = 10
MAX_BODY_BYTES = 50_000_000
_PASSING_FAULTS = frozenset({408, 500, 502, 503, 504})


class FetchError(ClimcheckError):
    """No usable reply came. The message gives the cause, and the caller names the address."""


class UnreachableError(FetchError):
    """The connection failed, broke or fell silent."""


@dataclass(frozen=True)
class HttpReply:
    url: str  # After any redirects.
    status: int
    headers: Mapping[str, str]
    body: bytes


@dataclass(frozen=True)
class Patience:
    attempts: int = ATTEMPTS
    longest_wait: float = LONGEST_WAIT_SECONDS


class Turns:
    """Spaces the requests to each host. Clients may share one."""

    def __init__(self, seconds: float = SECONDS_BETWEEN_REQUESTS) -> None:
        self.seconds = seconds
        self._next: dict[bytes, float] = {}
        self._lock = Lock()

    def wait(self, url: httpx2.URL) -> None:
        with self._lock:
            now = monotonic()
            turn = max(now, self._next.get(url.netloc, now))
            self._next[url.netloc] = turn + self.seconds
        sleep(turn - now)

    def pause(self, url: httpx2.URL, seconds: float) -> None:
        with self._lock:
            self._next[url.netloc] = max(self._next.get(url.netloc, 0), monotonic() + seconds)


class Http:
    """For addresses that we or the user's settings name. Others go through `Fetcher`."""

    def __init__(
        self,
        transport: httpx2.BaseTransport | None = None,
        turns: Turns | None = None,
        patience: Patience | None = None,
    ) -> None:
        # A client that is given a transport takes no proxy from the environment.
        self._direct = _client(transport or httpx2.HTTPTransport())
        self._proxy_fault = None if transport else proxy_fault()
        self._outward = self._direct if transport or self._proxy_fault else _client(None)
        self._turns = turns or Turns()
        self._patience = patience or Patience()

    def close(self) -> None:
        self._direct.close()
        self._outward.close()

    def get(
        self, url: str, headers: Mapping[str, str] | None = None, max_bytes: int = MAX_BODY_BYTES
    ) -> HttpReply:
        """The reply, whatever its status, once passing faults have been tried again."""
        attempt = 1
        while True:
            try:
                with self.open("GET", url, headers) as response:
                    if not self.will_retry(url, attempt, response):
                        body = _read(response, max_bytes)
                        return HttpReply(
                            str(response.url), response.status_code, response.headers, body
                        )
            except UnreachableError:
                if not self.will_retry(url, attempt):
                    raise
            attempt += 1

    @contextmanager
    def open(
        self, method: str, url: str, headers: Mapping[str, str] | None = None, follow: bool = True
    ) -> Iterator[httpx2.Response]:
        """One attempt, with its body still unread."""
        client = self._direct
        try:
            request = self._client_for(httpx2.URL(url)).build_request(method, url, headers=headers)
            # The library's own redirects read each body without a limit, and wait for no turn.
            for _ in range(MAX_REDIRECTS + 1):
                if request.url.scheme not in ("http", "https") or not request.url.host:
                    raise FetchError("the address is not http or https")
                client = self._client_for(request.url)
                self._turns.wait(request.url)
                with closing(client.send(request, stream=True)) as response:
                    if response.next_request is None or not follow:
                        yield response
                        return
                    request = response.next_request
            raise FetchError(f"there were over {MAX_REDIRECTS} redirects")
        except httpx2.TimeoutException as error:
            raise UnreachableError(f"the server was silent for {SILENCE_SECONDS} s") from error
        except (httpx2.TransportError, SOCKSError) as error:
            hint = "" if client is self._direct else proxy_hint()
            raise UnreachableError(f"the connection failed ({error}).{hint}"[:-1]) from error
        except httpx2.DecodingError as error:
            raise FetchError("the reply could not be decompressed") from error
        except (httpx2.InvalidURL, UnicodeError) as error:
            raise FetchError("the address is malformed") from error

    def will_retry(self, url: str, attempt: int, response: httpx2.Response | None = None) -> bool:
        """Whether another attempt is due. If so, all requests to that host pause first."""
        asked = None
        if response is not None:
            asked = retry_after(response.headers)
            # A 429 that names no delay is a refusal, which asking again would not change.
            throttled = response.status_code == 429 and asked is not None
            if not (throttled or response.status_code in _PASSING_FAULTS):
                return False
        pause = 2.0 ** (attempt - 1) if asked is None else asked
        if attempt >= self._patience.attempts or pause > self._patience.longest_wait:
            return False
        self._turns.pause(httpx2.URL(url) if response is None else response.url, pause)
        return True

    def _client_for(self, url: httpx2.URL) -> httpx2.Client:
        if is_local(url.host):
            return self._direct
        if self._proxy_fault:
            raise FetchError(self._proxy_fault)
        return self._outward


def _client(transport: httpx2.BaseTransport | None) -> httpx2.Client:
    headers = {"User-Agent": AGENT}
    return httpx2.Client(headers=headers, timeout=SILENCE_SECONDS, transport=transport)


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The seconds that a server asks us to wait, given as a number or as a date."""
    value = headers.get("retry-after", "")
    try:
        if value.replace(".", "", 1).isdecimal():
            return float(value)
        moment = parsedate_to_datetime(value)
    except (ValueError, OverflowError):
        return None
    return max(0, (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds())


def capped(response: httpx2.Response, max_bytes: int, size: int = 0) -> Iterator[bytes]:
    """The decompressed body in pieces, counting on from `size`."""
    for piece in response.iter_bytes():
        size += len(piece)
        if size > max_bytes:
            raise FetchError(f"the reply is larger than {max_bytes:,} bytes")
        yield piece


def _read(response: httpx2.Response, max_bytes: int) -> bytes:
    deadline = monotonic() + BODY_SECONDS
    pieces = []
    for piece in capped(response, max_bytes):
        if monotonic() > deadline:
            raise FetchError(f"the reply took over {BODY_SECONDS} s")
        pieces.append(piece)
    return b"".join(pieces)
