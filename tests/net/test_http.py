import gzip
from contextlib import closing
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from threading import Event

import pytest
from net.loopback import Answer, Site

from climcheck.net import http as layer
from climcheck.net.http import ATTEMPTS, FetchError, Http, UnreachableError, retry_after


def test_names_itself_and_spaces_its_requests_to_each_host(http, site, waits):
    with closing(Site()) as other:
        for server in (site, other, site):
            assert http.get(server.url).status == 404
    assert site.requests[0].headers["User-Agent"].startswith("climcheck/")
    assert waits == [0, 0, layer.SECONDS_BETWEEN_REQUESTS]


def test_passing_faults_are_tried_again_after_the_delay_asked_for(http, site, waits):
    busy = Answer(status=429, headers={"Retry-After": "7"})
    site.routes["/"] = [busy, Answer(status=503), Answer(b"whole", cut_at=2), Answer(b"whole")]
    assert http.get(site.url).body == b"whole"
    assert waits == [0, 7, 2, 4]


@pytest.mark.parametrize(
    ("status", "headers", "asked"),
    [(503, {}, ATTEMPTS), (403, {}, 1), (429, {}, 1), (429, {"Retry-After": "9000"}, 1)],
)
def test_a_lasting_refusal_is_returned(http, site, status, headers, asked):
    site.routes["/"] = Answer(status=status, headers=headers)
    assert http.get(site.url).status == status
    assert len(site.requests) == asked


def test_retry_after_may_be_a_date_or_nonsense():
    soon = format_datetime(datetime.now(UTC) + timedelta(hours=2), usegmt=True)
    assert retry_after({"retry-after": soon}) == pytest.approx(7200, abs=600)
    assert retry_after({"retry-after": "Mon, 01 Jan 2001 00:00:00 GMT"}) == 0
    assert {retry_after({"retry-after": text}) for text in ("", "soon", "nan", "-4")} == {None}


def test_a_silent_server_times_out(site, waits, monkeypatch):
    monkeypatch.setattr(layer, "SILENCE_SECONDS", 0.05)
    site.routes["/"] = Answer(b"whole", cut_at=1, stall=(release := Event()))
    with closing(Http()) as http, pytest.raises(UnreachableError, match="silent"):
        http.get(site.url)
    release.set()


def test_the_cap_counts_decompressed_bytes(http, site):
    site.routes["/"] = Answer(gzip.compress(bytes(5_000_000)), headers={"Content-Encoding": "gzip"})
    with pytest.raises(FetchError, match="larger than 100,000 bytes"):
        http.get(site.url, max_bytes=100_000)


def test_a_key_does_not_follow_a_redirect_to_another_host(http, site):
    with closing(Site()) as other:
        site.routes["/"] = Answer(status=302, headers={"Location": f"{other.url}/new"})
        assert http.get(site.url, {"Authorization": "Bearer k"}).url == f"{other.url}/new"
    assert "Authorization" not in other.requests[0].headers


@pytest.mark.parametrize(("target", "cause"), [("/", "redirects"), ("ftp://{}/", "not http")])
def test_bad_redirects_are_refused(http, site, target, cause):
    location = target.format(site.url.removeprefix("http://"))
    site.routes["/"] = Answer(status=302, headers={"Location": location})
    with pytest.raises(FetchError, match=cause):
        http.get(site.url)
