import gzip
import socket
import time
from contextlib import closing, suppress
from threading import Thread

import pytest
from net.loopback import Answer, Site

from climcheck.net import fetcher as layer
from climcheck.net.addresses import is_allowed
from climcheck.net.fetcher import Fetcher, RefusedAddressError
from climcheck.net.http import FetchError

pytestmark = pytest.mark.usefixtures("waits")


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.1.2.3", "192.168.0.1", "172.16.0.9", "100.64.0.1"),
        *("::1", "::", "fc00::1", "fec0::1", "240.0.0.1"),
        *("::ffff:127.0.0.1", "64:ff9b::10.0.0.1", "2002:7f00:1::", "::10.0.0.1"),
    ],
)
def test_private_addresses_need_leave(address):
    assert not is_allowed(address, allow_private=False)
    assert is_allowed(address, allow_private=True)


@pytest.mark.parametrize(
    "address", ["169.254.169.254", "::ffff:169.254.169.254", "168.63.129.16", "fe80::1%eth0"]
)
def test_metadata_addresses_are_never_allowed(address):
    assert not is_allowed(address, allow_private=True)


@pytest.mark.parametrize("address", ["93.184.216.34", "2606:2800:220:1::1", "::ffff:8.8.8.8"])
def test_public_addresses_are_allowed(address):
    assert is_allowed(address, allow_private=False)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"])
def test_nothing_is_sent_to_a_private_address(site, host):
    with pytest.raises(RefusedAddressError):
        Fetcher().get(site.url.replace("127.0.0.1", host))
    assert not site.requests


def test_each_redirect_is_checked(site, monkeypatch):
    verdicts = iter([True, False])
    monkeypatch.setattr(layer, "is_allowed", lambda *_: next(verdicts))
    with closing(Site()) as inner:
        site.routes["/"] = Answer(status=302, headers={"Location": inner.url})
        with pytest.raises(RefusedAddressError):
            Fetcher().get(site.url)
    assert site.requests and not inner.requests


def test_the_address_that_was_checked_is_the_one_connected_to(site, monkeypatch):
    looked_up = []
    real = socket.getaddrinfo

    def resolve(host, *rest, **named):
        looked_up.append(host)
        return real("127.0.0.1", *rest, **named)

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    Fetcher(allow_private=True).get(site.url.replace("127.0.0.1", "shifting.test"))
    assert looked_up == ["shifting.test", "127.0.0.1"]
    assert site.requests[0].headers["Host"].startswith("shifting.test")


@pytest.mark.parametrize(
    "url", ["file:///notes.txt", "ftp://127.0.0.1/", "http://", "http://[", ""]
)
def test_only_web_addresses_are_fetched(url):
    with pytest.raises(FetchError, match=r"not http|malformed"):
        Fetcher().get(url)


def test_cookies_last_for_one_link(site):
    site.routes["/"] = Answer(status=302, headers={"Location": "/in", "Set-Cookie": "seen=1"})
    fetcher = Fetcher(allow_private=True)
    fetcher.get(site.url)
    fetcher.get(f"{site.url}/other")
    assert [each.headers["Cookie"] for each in site.requests] == [None, "seen=1", None]


def test_a_body_compressed_twice_is_capped(site):
    body = gzip.compress(gzip.compress(bytes(20_000_000)))
    site.routes["/"] = Answer(body, headers={"Content-Encoding": "gzip, gzip"})
    with pytest.raises(FetchError, match="larger than"):
        Fetcher(allow_private=True).get(site.url, max_bytes=100_000)


def test_headers_that_drip_for_ever_meet_the_deadline(monkeypatch):
    monkeypatch.setattr(layer, "LINK_SECONDS", 0.3)

    def drip(server):
        with suppress(OSError), server.accept()[0] as peer:
            peer.sendall(b"HTTP/1.1 200 OK\r\nX: ")
            while peer.send(b"x"):
                time.sleep(0.02)

    with socket.create_server(("127.0.0.1", 0)) as server:
        Thread(target=drip, args=[server], daemon=True).start()
        with pytest.raises(FetchError, match=r"within 0\.3 s"):
            Fetcher(allow_private=True).get(f"http://127.0.0.1:{server.getsockname()[1]}/")
