"""Fetches addresses that come from strangers. Threads may share one `Fetcher`."""

import socket
import ssl
from collections import defaultdict
from contextlib import closing
from functools import cache
from threading import BoundedSemaphore, Event, Lock
from time import monotonic
from typing import Any

import httpcore2
import httpx2

from climcheck.net.addresses import is_allowed
from climcheck.net.http import MAX_BODY_BYTES, FetchError, Http, HttpReply, Patience, Turns

LINK_SECONDS = 30  # For one link in all: redirects, headers, body and a second attempt.
CONNECT_SECONDS = 8
AT_ONCE_PER_HOST = 2
_PATIENCE = Patience(attempts=2, longest_wait=5)


class RefusedAddressError(FetchError):
    """The address is private, so nothing was sent to it."""


class UnknownHostError(FetchError):
    """The name has no address. Some systems say the same of every name when they are offline."""


class Fetcher:
    """Uses no proxy, since a proxy would look the host up again after we had checked it."""

    def __init__(self, allow_private: bool = False) -> None:
        self._allow_private = allow_private
        self._turns = Turns()
        self._slots: defaultdict[str, BoundedSemaphore] = defaultdict(
            lambda: BoundedSemaphore(AT_ONCE_PER_HOST)
        )
        self._lock = Lock()
        # Set once a name has led to a public address, which shows that look-ups work.
        self.found_a_host = Event()

    def get(self, url: str, max_bytes: int = MAX_BODY_BYTES) -> HttpReply:
        """The reply, whatever its status. Raises `FetchError` if there is none."""
        with self._lock:
            slot = self._slots["/".join(url.lower().split("/")[:3])]
        with slot:
            # A client for each link keeps its cookies and its deadline to itself.
            transport = _Transport(_Backend(self._allow_private, self.found_a_host))
            with closing(Http(transport, self._turns, _PATIENCE)) as http:
                return http.get(url, max_bytes=max_bytes)


def addresses_of(host: str) -> list[str]:
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except socket.gaierror as error:
        if error.errno == socket.EAI_NONAME:
            raise UnknownHostError(f"the host {host} is not known") from error
        raise FetchError(f"the host {host} could not be looked up") from error
    return list(dict.fromkeys(str(address[0]) for *_, address in found))


@cache
def _certificates() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


class _Transport(httpx2.HTTPTransport):
    def __init__(self, backend: httpcore2.NetworkBackend) -> None:
        # The library's transport takes no backend, and has no state but its pool.
        self._pool = httpcore2.ConnectionPool(_certificates(), network_backend=backend)


class _Backend(httpcore2.SyncBackend):
    """Connects to the very address that it checked, so that a name cannot change in between."""

    def __init__(self, allow_private: bool, found_a_host: Event) -> None:
        self._allow_private = allow_private
        self._found_a_host = found_a_host
        self._deadline = monotonic() + LINK_SECONDS

    def connect_tcp(self, host: str, port: int, *_: Any, **__: Any) -> httpcore2.NetworkStream:
        if "%" in host or not 0 < port < 65536:
            raise FetchError("the address is malformed")
        addresses = addresses_of(host)
        if not all(is_allowed(address, self._allow_private) for address in addresses):
            raise RefusedAddressError(f"{host} is a private address")
        if host != addresses[0] and is_allowed(addresses[0], allow_private=False):
            self._found_a_host.set()
        for address in addresses:
            seconds = min(CONNECT_SECONDS, _seconds_until(self._deadline))
            try:
                return _Stream(super().connect_tcp(address, port, seconds), self._deadline)
            except (httpcore2.ConnectError, httpcore2.ConnectTimeout) as error:
                cause = error
        raise httpcore2.ConnectError(str(cause))


class _Stream(httpcore2.NetworkStream):
    """Ends at a deadline, however slowly the server lets its bytes drip."""

    def __init__(self, stream: httpcore2.NetworkStream, deadline: float) -> None:
        self._stream = stream
        self._deadline = deadline

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self._stream.read(max_bytes, _seconds_until(self._deadline))

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self._stream.write(buffer, _seconds_until(self._deadline))

    def start_tls(
        self,
        ssl_context: ssl.SSLContext,
        server_hostname: str | None = None,
        timeout: float | None = None,
    ) -> httpcore2.NetworkStream:
        secure = self._stream.start_tls(
            ssl_context, server_hostname, _seconds_until(self._deadline)
        )
        return _Stream(secure, self._deadline)

    def close(self) -> None:
        self._stream.close()

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)


def _seconds_until(deadline: float) -> float:
    if (seconds := deadline - monotonic()) <= 0:
        raise FetchError(f"no whole reply came within {LINK_SECONDS} s")
    return seconds
