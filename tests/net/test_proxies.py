"""The proxies are on loopback and forward nothing. Hosts under .invalid exist only behind them."""

import os
import socket
from contextlib import closing
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread

import huggingface_hub
import pytest
from chat_server import chat_server  # noqa: F401
from net.loopback import Answer

from climcheck.chat.client import Chat
from climcheck.chat.errors import whole_run
from climcheck.chat.messages import Message
from climcheck.chat.parsing import Prose
from climcheck.encoders import models
from climcheck.errors import ClimcheckError
from climcheck.net.http import Http
from climcheck.proxies import is_local
from climcheck.settings import load_settings

FAR = "http://far.invalid"
MODEL = models.Model("made/up", "a" * 40, 1)


class Socks(StreamRequestHandler):
    def handle(self):
        self.rfile.read(3)
        if not self.server.behind:
            return  # As a server that speaks no SOCKS may.
        self.wfile.write(b"\5\0")
        self.server.hosts.append(self.rfile.read(self.rfile.read(5)[4] + 2)[:-2].decode())
        self.wfile.write(b"\5\0\0\1" + bytes(6))
        self.server.behind.finish_request(self.request, self.client_address)


@pytest.fixture
def socks(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    look_up = socket.getaddrinfo

    def loopback_only(host, *more, **named):
        assert host in ("127.0.0.1", "localhost")
        return look_up(host, *more, **named)

    monkeypatch.setattr("socket.getaddrinfo", loopback_only)
    with ThreadingTCPServer(("127.0.0.1", 0), Socks) as server:
        server.hosts, server.behind = [], None
        server.place = f"127.0.0.1:{server.server_address[1]}"
        monkeypatch.setenv("ALL_PROXY", f"socks5://{server.place}")
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def jobs(site, chat_server, waits, monkeypatch, tmp_path):  # noqa: F811
    """Each way out of the program, with the server that answers it."""

    def chat(base):
        client = Chat(load_settings(model="tiny", base_url=f"{base}/v1"))
        with whole_run():
            return client.ask("writer", [Message("user", "Hello?")], Prose).answer.text

    def fetch(base):
        with closing(Http()) as http:
            return http.get(f"{base}/page").body.decode()

    def download(base):
        template = base + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr("huggingface_hub.constants.HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr("huggingface_hub.constants.ENDPOINT", base)
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr("time.sleep", waits.append)
        return (models.download(MODEL) / "config.json").read_text()

    chat_server.script = ["Hello."]
    hello = Answer(b"Hello.", headers={"ETag": '"1"', "X-Repo-Commit": MODEL.revision})
    site.answer = lambda request: site.requests.append(request) or hello
    monkeypatch.setattr("climcheck.chat.server.RETRIES", 0)
    huggingface_hub.close_session()  # Its client keeps the proxy that it started with.
    yield {
        "chat": (chat, chat_server),
        "fetch": (fetch, site._server),
        "download": (download, site._server),
    }
    huggingface_hub.close_session()


@pytest.mark.parametrize("name", ["chat", "fetch", "download"])
def test_a_socks_proxy_is_used(jobs, socks, name):
    job, socks.behind = jobs[name]
    assert (job(FAR), set(socks.hosts)) == ("Hello.", {"far.invalid"})


@pytest.mark.parametrize("name", ["chat", "fetch", "download"])
@pytest.mark.parametrize(
    ("scheme", "message"),
    [("socks5", "Check the proxy in ALL_PROXY"), ("socks", "ALL_PROXY cannot be used.*socks5://")],
)
def test_a_proxy_that_fails_is_named_without_its_password(
    jobs, socks, monkeypatch, name, scheme, message
):
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://me:secret@{socks.place}")
    with pytest.raises(ClimcheckError, match=message) as failure:
        jobs[name][0](FAR)
    assert "secret" not in str(failure.value)


@pytest.mark.parametrize("name", ["chat", "fetch"])
@pytest.mark.parametrize("scheme", ["http", "socks5", "socks4"])
def test_a_proxy_never_gets_local_traffic(jobs, socks, monkeypatch, name, scheme):
    socks.verify_request = lambda *connection: socks.hosts.append(connection)
    for variable in ("HTTP_PROXY", "ALL_PROXY"):
        monkeypatch.setenv(variable, f"{scheme}://{socks.place}")
    job, server = jobs[name]
    for host in ("127.0.0.1", "localhost"):
        assert job(f"http://{host}:{server.server_port}") == "Hello."
    assert not socks.hosts


def test_which_hosts_are_local():
    near = "LOCALHOST. 127.0.0.2 0.0.0.0 ::1 ::ffff:10.0.0.1 192.168.1.9 100.64.0.7 gpu7 mac.local"
    far = "api.openai.com localhost.example.org 8.8.8.8 ::ffff:8.8.8.8 2606:4700::1"
    assert [host for host in f"{near} {far}".split() if is_local(host)] == near.split()
