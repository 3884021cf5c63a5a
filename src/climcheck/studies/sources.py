"""Finds what an author might cite. Each result comes with its entry for the list of references."""

import json
from contextlib import closing
from urllib.parse import urlencode

from pydantic import ValidationError

from climcheck.answering.markdown import escaped, reference_entry, web_link
from climcheck.auditing.checking.matching import described
from climcheck.auditing.checking.pages import read_page
from climcheck.auditing.parsing.locators import find_locators
from climcheck.errors import ClimcheckError, InputError
from climcheck.library.library import Library
from climcheck.net.fetcher import Fetcher, RefusedAddressError
from climcheck.net.http import FetchError, Http
from climcheck.net.listings import WorkListing
from climcheck.net.openalex import Plain, without_nulls
from climcheck.net.registries import Registries
from climcheck.records import Record
from climcheck.settings import Settings
from climcheck.studies.study import Search

RESULTS = 8
SHOWN = 400  # characters


class Source(Record):
    """Either a `reference` to insert, or the `figure` with this id."""

    title: str
    text: str = ""
    note: str = ""
    url: str | None = None
    reference: str | None = None
    figure: str | None = None


class _WebResult(Record):
    url: str
    title: Plain = ""
    content: Plain = ""


class _WebResults(Record):
    results: tuple[_WebResult, ...]


class Sources:
    def __init__(self, library: Library, settings: Settings) -> None:
        self._library = library
        self._registries = Registries(settings)
        self.searxng = settings.searxng_url

    def find(self, where: Search, query: str) -> list[Source]:
        if not query.strip():
            raise InputError("Give some words to search for, or paste a DOI or an address.")
        search = {
            "library": self._passages,
            "figures": self._figures,
            "openalex": self._papers,
            "web": self._pages,
            "lookup": self._named,
        }[where]
        return search(query.strip())

    def _passages(self, query: str) -> list[Source]:
        contrarian = {
            each.name for each in self._library.corpora() if each.standing == "contrarian"
        }
        return [
            Source(
                title=", ".join(filter(None, (each.title or each.corpus, each.section))),
                text=each.text if each.kind == "summary" else f"“{each.text}”",
                note="Model-written summary" * (each.kind == "summary")
                or "Contrarian source" * (each.corpus in contrarian),
                url=each.url,
                reference=reference_entry(each, each.corpus in contrarian),
            )
            for each in self._library.search(query, limit=RESULTS)
        ]

    def _figures(self, query: str) -> list[Source]:
        return [
            Source(title=each.credit, text=each.caption[:SHOWN], url=each.url, figure=each.id)
            for each in self._library.figures(query, limit=RESULTS)
        ]

    def _papers(self, query: str) -> list[Source]:
        found = self._registries.search_openalex(query, full_text=True)
        return [_listed(each) for each in found if each.titles]

    def _pages(self, query: str) -> list[Source]:
        if not self.searxng:
            raise InputError("Web search is off. An admin can set CLIMCHECK_SEARXNG_URL.")
        try:
            with closing(Http()) as http:
                reply = http.get(
                    f"{self.searxng}/search?{urlencode({'q': query, 'format': 'json'})}"
                )
            if reply.status != 200:
                raise FetchError(f"it answered {reply.status}. Its settings must allow json")
            found = _WebResults.model_validate(json.loads(reply.body, object_hook=without_nulls))
        except FetchError as error:
            raise ClimcheckError(f"SearXNG could not be asked: {error}.") from error
        except (ValueError, ValidationError, RecursionError) as error:
            raise ClimcheckError("SearXNG gave a reply that could not be read.") from error
        return [_page(each.title, each.url, each.content) for each in found.results[:RESULTS]]

    def _named(self, query: str) -> list[Source]:
        locator = next((found for *_, found in find_locators(query)), None)
        if locator and locator.doi:
            listing = self._registries.crossref(locator.doi) or self._registries.datacite(
                locator.doi
            )
            if listing is None:
                raise InputError(
                    "Neither Crossref nor DataCite lists this DOI. Check its spelling."
                )
            return [_listed(listing)]
        if not (locator and locator.url):
            raise InputError("Paste a DOI, such as 10.1017/9781009157896, or a web address.")
        try:
            reply = Fetcher().get(locator.url)
        except RefusedAddressError as error:
            raise InputError(f"The page was not fetched, since {error}.") from error
        except FetchError as error:
            raise ClimcheckError(f"The page could not be fetched: {error}.") from error
        if reply.status != 200:
            raise ClimcheckError(f"The page answered {reply.status}. Type its reference yourself.")
        page = read_page(reply)
        if page.listing and page.listing.doi:
            return [_listed(page.listing)]
        return [_page(described(page.listing) if page.listing else page.title, locator.url)]


def _listed(listing: WorkListing) -> Source:
    url = f"https://doi.org/{listing.doi}" if listing.doi else listing.url or listing.open_url
    words = described(listing.model_copy(update={"doi": None}))
    source = _page(words, url, listing.abstract)
    return source.model_copy(update={"note": "Retracted" * listing.is_retracted})


def _page(title: str, url: str | None, text: str = "") -> Source:
    words = title.strip()[:SHOWN]
    entry = f"{escaped(words)}{'.' * words[-1:].isalnum()} {web_link(url)}".strip()
    return Source(title=words or url or "Untitled", text=text[:SHOWN], url=url, reference=entry)
