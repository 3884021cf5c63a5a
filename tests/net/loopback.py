"""A scripted web server on loopback, and a clock that lets waiting pass at once."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest

from climcheck.net import http as layer


@dataclass
class Answer:
    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    cut_at: int | None = None
    stall: Event | None = None  # Awaited after the body, or the cut, has been sent.


def as_json(value, status=200, headers=None):
    return Answer(json.dumps(value).encode(), status, headers or {})


def file_of(body, piece=None, stall=None):
    """Serves ranges as web servers do. Each reply breaks off after `piece` bytes."""
    tag = f'"{sha256(body).hexdigest()[:12]}"'

    def answer(request):
        wanted, headers = request.headers.get("Range"), {"ETag": tag}
        if not wanted or request.headers.get("If-Range", tag) != tag:
            return Answer(body, 200, headers, piece, stall)
        start = int(wanted.removeprefix("bytes=").rstrip("-"))
        if start >= len(body):
            return Answer(status=416)
        headers["Content-Range"] = f"bytes {start}-{len(body) - 1}/{len(body)}"
        return Answer(body[start:], 206, headers, piece, stall)

    return answer


class Site:
    """A route is an answer, a function of the request, or a list whose last item repeats."""

    def __init__(self):
        self.routes, self.requests = {}, []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.site = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def answer(self, request):
        self.requests.append(request)
        route = self.routes.get(request.path, Answer(b"<html>Not found</html>", 404))
        if isinstance(route, list):
            route = route.pop(0) if route[1:] else route[0]
        return route(request) if callable(route) else route


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        place = urlsplit(self.path)
        request = SimpleNamespace(
            method=self.command,
            target=self.path,
            path=place.path,
            query=dict(parse_qsl(place.query)),
            headers=self.headers,
        )
        if (answer := self.server.site.answer(request)) is None:
            return  # Hang up.
        with suppress(ConnectionError):
            self.send_response(answer.status)
            for name, value in ({"Content-Length": len(answer.body)} | answer.headers).items():
                self.send_header(name, value)
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(answer.body[: answer.cut_at])
                if answer.stall:
                    answer.stall.wait(60)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch):
    """Stands in for every outside service."""
    server = Site()
    for service in ("IPCC", "WMO", "NIPCC", "OPENALEX", "CROSSREF", "DATACITE", "DOI", "ARCHIVE"):
        monkeypatch.setenv(f"CLIMCHECK_{service}_URL", server.url)
    monkeypatch.setenv("CLIMCHECK_SERIES_URL", server.url)
    yield server
    server.close()


@pytest.fixture
def waits(monkeypatch):
    slept = []
    monkeypatch.setattr(layer, "sleep", slept.append)
    monkeypatch.setattr(layer, "monotonic", lambda: sum(slept))
    return slept


@pytest.fixture
def http(site, waits):
    client = layer.Http()
    yield client
    client.close()
