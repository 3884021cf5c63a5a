"""Crossref, DataCite, OpenAlex, doi.org and the Wayback Machine, each within its rate limit.

A method returns None only where the service says that it has no such thing. Any other failure
raises `OutageError`.
"""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from threading import Lock
from time import monotonic
from typing import Any, TypeVar
from urllib.parse import quote, urlencode, urljoin, urlsplit

from climcheck.errors import ClimcheckError
from climcheck.net.http import FetchError, Http, HttpReply, Patience, Turns
from climcheck.net.listings import CrossrefWork, DataCiteWork, OpenAlexWork, WorkListing
from climcheck.net.openalex import without_nulls
from climcheck.settings import Settings

CANDIDATES = 8
REST_SECONDS = 60  # A service that is down or has had enough is left alone for this long.
FAILURES_BEFORE_REST = 2
_PATIENCE = Patience(attempts=2, longest_wait=10)
_CAPTURE = re.compile(r"/web/\d{4,14}(?:[a-z]{2}_)?/.")
_OPENALEX_FIELDS = (
    "id,doi,title,publication_year,authorships,is_retracted,abstract_inverted_index,open_access"
)
T = TypeVar("T")


class OutageError(ClimcheckError):
    """A service gave no usable answer, which says nothing about what it was asked."""


class _Service:
    """Takes one request at a time."""

    def __init__(self, name: str, seconds_apart: float, lock: "Lock | None" = None) -> None:
        self.name = name
        self._turns = Turns(seconds_apart)
        self.http = Http(turns=self._turns, patience=_PATIENCE)
        self._lock = lock or Lock()
        self._failures = 0
        self._rests_until = 0.0

    def get(
        self, url: str, read: Callable[[Any], T], headers: Mapping[str, str] | None = None
    ) -> T | None:
        """What `read` makes of the JSON. None for a 404."""
        with self.asking():
            reply = self.reply(url, headers)
            if reply.status == 404:
                return None
            return read(json.loads(reply.body, object_hook=without_nulls))

    def reply(self, url: str, headers: Mapping[str, str] | None = None) -> HttpReply:
        reply = self.http.get(url, headers)
        limit = "/".join(reply.headers.get(f"x-rate-limit-{s}", "") for s in ("limit", "interval"))
        if rate := re.fullmatch(r"([1-9]\d{0,3})/(\d)s", limit):
            self._turns.seconds = int(rate[2]) / int(rate[1])
        if reply.status not in (200, 404):
            raise FetchError(f"it answered {reply.status}")
        return reply

    @contextmanager
    def asking(self) -> Iterator[None]:
        with self._lock:
            if monotonic() < self._rests_until:
                raise OutageError(f"{self.name} is not answering")
            try:
                yield
            except FetchError as error:
                self._failures += 1
                if self._failures >= FAILURES_BEFORE_REST:
                    self._rests_until = monotonic() + REST_SECONDS
                raise OutageError(f"{self.name} could not be asked: {error}") from error
            except (ValueError, LookupError, TypeError, RecursionError) as error:
                raise OutageError(f"{self.name} gave a reply that could not be read") from error
            self._failures = 0


class Registries:
    """Threads may share one."""

    def __init__(self, settings: Settings) -> None:
        self._at = settings
        one_at_a_time = Lock()
        self._crossref = _Service("Crossref", 0.2, one_at_a_time)
        self._crossref_search = _Service("Crossref", 1, one_at_a_time)
        self._datacite = _Service("DataCite", 0.2)
        self._openalex = _Service("OpenAlex", 0.125)
        # Searches cost credits, and DOIs can still be looked up when those are spent.
        self._openalex_search = _Service("OpenAlex", 0.5)
        self._handles = _Service("doi.org", 0.125)
        self._archive = _Service("The Wayback Machine", 1)
        self._contact = {"mailto": settings.mailto} if settings.mailto else {}
        key = settings.openalex_key
        self._key = {"Authorization": f"Bearer {key.get_secret_value()}"} if key else {}

    def close(self) -> None:
        for service in vars(self).values():
            if isinstance(service, _Service):
                service.http.close()

    def crossref(self, doi: str) -> WorkListing | None:
        url = f"{self._at.crossref_url}/works/{_in_path(doi)}?{urlencode(self._contact)}"
        return self._crossref.get(
            url.rstrip("?"), lambda reply: CrossrefWork.model_validate(reply["message"]).listing()
        )

    def datacite(self, doi: str) -> WorkListing | None:
        return self._datacite.get(
            f"{self._at.datacite_url}/dois/{_in_path(doi)}",
            lambda reply: DataCiteWork.model_validate(reply["data"]["attributes"]).listing(),
        )

    def openalex(self, doi: str) -> WorkListing | None:
        url = f"{self._at.openalex_url}/works/doi:{_in_path(doi)}?select={_OPENALEX_FIELDS}"
        return self._openalex.get(
            url, lambda reply: OpenAlexWork.model_validate(reply).listing(), self._key
        )

    def handle(self, doi: str) -> WorkListing | None:
        """Only code 100 proves that a DOI is not registered."""
        with self._handles.asking():
            reply = self._handles.reply(f"{self._at.doi_url}/api/handles/{_in_path(doi)}?type=URL")
            record = json.loads(reply.body)
            if record["responseCode"] == 100:
                return None
            if record["responseCode"] not in (1, 200):
                raise FetchError(f"it answered with code {record['responseCode']}")
            urls = (v["data"]["value"] for v in record.get("values", []) if v["type"] == "URL")
            return WorkListing(registry="doi.org", doi=doi, url=next(urls, None))

    def search_crossref(self, citation: str) -> list[WorkListing]:
        query = {"query.bibliographic": citation[:500], "rows": CANDIDATES, **self._contact}
        found = self._crossref_search.get(
            f"{self._at.crossref_url}/works?{urlencode(query)}",
            lambda reply: [
                CrossrefWork.model_validate(item).listing() for item in reply["message"]["items"]
            ],
        )
        return _searched(found, self._crossref_search)

    def search_openalex(self, text: str, *, full_text: bool = False) -> list[WorkListing]:
        words = " ".join(re.findall(r"\w+", text.lower()))[:400]  # No wildcards or operators.
        search = {"search": words} if full_text else {"filter": f"title.search:{words}"}
        query = {**search, "per_page": CANDIDATES, "corpus": "all"}
        found = self._openalex_search.get(
            f"{self._at.openalex_url}/works?{urlencode(query)}&select={_OPENALEX_FIELDS}",
            lambda reply: [
                OpenAlexWork.model_validate(item).listing() for item in reply["results"]
            ],
            self._key,
        )
        return _searched(found, self._openalex_search)

    def archived(self, url: str) -> str | None:
        """The address of a copy of the page."""
        address = f"{self._at.archive_url}/web/{url}"
        with self._archive.asking():
            with self._archive.http.open("GET", address, follow=False) as reply:
                status, location = reply.status_code, reply.headers.get("location")
            if status == 404:
                return None
            if not (location and reply.is_redirect):
                raise FetchError(f"it answered {status}")
            if not _CAPTURE.match(urlsplit(location).path):
                raise FetchError("it redirected to a page that is not a dated copy")
            return urljoin(address, location)


def _in_path(doi: str) -> str:
    return quote(doi.lower()).replace("/..", "%2F..")


def _searched(found: list[WorkListing] | None, service: _Service) -> list[WorkListing]:
    if found is None:
        raise OutageError(f"{service.name} could not be asked: it answered 404")
    return found
