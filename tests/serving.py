"""The web app on loopback: in this process, or as the real command. Import its fixtures."""

import re
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager
from threading import Thread

import httpx2
import pytest
import uvicorn
from argon2 import PasswordHasher
from samples import command

from climcheck.settings import load_settings
from climcheck.web.accounts import Accounts
from climcheck.web.app import create_app
from climcheck.web.exposure import Exposure
from climcheck.web.schema import open_web_database

PASSWORD = "a long enough phrase"
WAIT_SECONDS = 300


class Client(httpx2.Client):
    def __init__(self, url, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        super().__init__(base_url=url, headers=headers, timeout=WAIT_SECONDS, trust_env=False)

    def api(self, method, path, body=None, status=None, **options):
        reply = self.request(method, f"/api/v1{path}", json=body, **options)
        assert reply.status_code == status if status else reply.is_success, reply.text
        is_json = reply.content and reply.headers["content-type"] == "application/json"
        return reply.json() if is_json else reply.text

    def ended(self, job):
        self.api("GET", f"/jobs/{job['id']}/events")
        return self.api("GET", f"/jobs/{job['id']}")

    def result(self, job):
        job = self.ended(job)
        assert job["state"] == "done", job["error"]
        return job["result"]


def add_user(name, admin=False, editor=False):
    """Returns an API token."""
    accounts = Accounts(open_web_database(load_settings().home))
    accounts.add(name, PASSWORD, admin=admin, editor=editor)
    return accounts.add_token(name, "tests").secret


def until(condition):
    deadline = time.monotonic() + WAIT_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


@contextmanager
def running(public=False):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        app = create_app(
            load_settings(), Exposure(public_url=url if public is True else public or None)
        )
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none"))
        thread = Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        until(lambda: server.started)
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def serve(monkeypatch, no_outside_host):
    """Starts a server, for which no host exists but this one. `public` makes it need accounts."""
    # A real password hash is slow on purpose.
    monkeypatch.setattr("climcheck.web.accounts._hasher", PasswordHasher(1, 8, 1))
    with ExitStack() as servers:
        yield lambda public=False: servers.enter_context(running(public))


class Process:
    """`climcheck serve`, which can be killed and started again."""

    def __init__(self, log):
        self._log, self._process, self.url = log, None, None

    def start(self):
        port = self.url.rpartition(":")[2] if self.url else 0
        with self._log.open("w") as log:
            self._process = subprocess.Popen(command("serve", "--port", port), stderr=log)
        until(lambda: "Serving" in self._log.read_text() or self._process.poll() is not None)
        self.url = re.search(r"http://[\d.]+:\d+", self._log.read_text())[0]
        return self.url

    def kill(self):
        if self._process:
            self._process.kill()
            self._process.wait()


@pytest.fixture
def process(tmp_path):
    server = Process(tmp_path / "server.log")
    yield server
    server.kill()
