"""Looks a work up in the registries, by its DOI or its title, and finds its text."""

from collections.abc import Callable
from contextlib import suppress

from pydantic import TypeAdapter

from climcheck.auditing.checking.cache import Cache
from climcheck.auditing.checking.findings import CITED, SourceFinding, SourceText, unverifiable
from climcheck.auditing.checking.matching import (
    best_match,
    compared,
    described,
    has_telling_title,
    is_another_work,
)
from climcheck.auditing.checking.pages import LONGEST_ABSTRACT_PAGE
from climcheck.auditing.checking.sites import Sites
from climcheck.auditing.parsing.citations import Citation
from climcheck.auditing.parsing.locators import without_locators
from climcheck.language.english import is_english
from climcheck.net.listings import WorkListing
from climcheck.net.registries import OutageError, Registries
from climcheck.records import Evidence

WELL_INDEXED_SINCE = 1990
_LISTING: TypeAdapter[WorkListing | None] = TypeAdapter(WorkListing | None)
_LISTINGS = TypeAdapter(list[WorkListing])


class Scholarly:
    def __init__(self, registries: Registries, sites: Sites, cache: Cache) -> None:
        self._registries = registries
        self._sites = sites
        self._cache = cache

    def by_doi(self, cited: Citation, doi: str) -> SourceFinding:
        try:
            listed = self._registered(doi)
        except OutageError as outage:
            return self._without_registrar(cited, doi, outage)
        if listed and not is_another_work(cited, listed):
            return self._with_text(cited, listed)
        fault = "The DOI is not registered."
        if listed:
            fault = f"This DOI belongs to another work: {described(listed).split(' https:')[0]}"
        meant = self.by_title(cited)
        if meant.status == "retracted":
            return meant.noting(fault)
        if meant.exists:
            correction = meant.correction or (meant.doi and f"https://doi.org/{meant.doi}")
            reason = f"{fault} The work that is named exists."
            return meant.changed(status="miscited", reason=reason, correction=correction)
        if listed:
            return SourceFinding(status="miscited", reason=fault, correction=described(listed))
        return SourceFinding(status="not_found", reason=fault)

    def by_title(self, cited: Citation) -> SourceFinding:
        if not cited.title:
            return unverifiable("It gives no link, DOI or title to look up.")
        outage = None
        for search, words in (
            (self._registries.search_crossref, without_locators(cited.text)),
            (self._registries.search_openalex, cited.title),
        ):
            try:
                if listed := best_match(cited, self._search(search, words)):
                    return self._with_text(cited, listed)
            except OutageError as error:
                outage = error
        if outage:
            return unverifiable(f"{outage}.")
        is_indexed = (cited.year or 0) >= WELL_INDEXED_SINCE and is_english(cited.title)
        if cited.journal and cited.is_by_people and has_telling_title(cited) and is_indexed:
            reason = "It is cited as a journal article, and neither Crossref nor OpenAlex lists it."
            return SourceFinding(status="not_found", reason=reason)
        return unverifiable("No registry lists it, as is usual for reports, books and web pages.")

    def _registered(self, doi: str) -> WorkListing | None:
        """An outage counts only if nobody else knows the work."""
        registries, outage = self._registries, None
        for registrar in (registries.crossref, registries.datacite):
            try:
                if listed := self._look_up(registrar, doi):
                    return listed
            except OutageError as error:
                outage = outage or error
        listed = self._look_up(registries.handle, doi)
        if listed and outage:
            raise outage
        return listed

    def _without_registrar(self, cited: Citation, doi: str, outage: OutageError) -> SourceFinding:
        """OpenAlex can confirm a citation, but has too many wrong records to fault one."""
        with suppress(OutageError):
            listed = self._look_up(self._registries.openalex, doi)
            is_it = listed and listed.titles and not is_another_work(cited, listed)
            if listed and is_it and compared(cited, listed).status != "miscited":
                return self._with_text(cited, listed)
        return unverifiable(f"{outage}.")

    def _with_text(self, cited: Citation, listed: WorkListing) -> SourceFinding:
        indexed = listed
        if listed.doi and listed.registry != "OpenAlex":
            with suppress(OutageError):
                indexed = self._look_up(self._registries.openalex, listed.doi) or listed
        is_same = not is_another_work(Citation("", title=next(iter(listed.titles), None)), indexed)
        indexed = indexed if is_same else listed
        # OpenAlex also marks the notice of a retraction, and follows Crossref's own data.
        is_unflagged = indexed.is_retracted and listed.registry != "Crossref"
        finding = compared(cited, indexed if is_unflagged else listed)
        source, is_closed = self._text(listed, indexed)
        if is_closed and finding.status == "valid":
            finding = finding.changed(status="paywalled").noting("No open copy of it is known.")
        return finding.changed(source=source)

    def _text(self, listed: WorkListing, indexed: WorkListing) -> tuple[SourceText | None, bool]:
        """The fullest text to be had, and whether the rest must be paid for."""
        abstract = _abstract(listed if listed.abstract else indexed)
        is_closed, fallback = indexed.is_closed, None
        publisher = None if is_closed and abstract else listed.url
        for url in dict.fromkeys(filter(None, (indexed.open_url, publisher))):
            visit = self._sites.visit(url)
            is_closed |= visit.outcome == "paywalled" and not indexed.open_url
            if source := visit.source:
                length = sum(len(passage.text) for passage in source.passages)
                if source.is_whole and (source.kind == "pdf" or length > LONGEST_ABSTRACT_PAGE):
                    passages = abstract + source.passages
                    return SourceText(kind="open_copy", passages=passages, is_whole=True), False
                fallback = fallback or source.passages
        passages = abstract + (fallback or ())
        return SourceText(kind="abstract", passages=passages, is_whole=False), is_closed

    def _look_up(self, ask: Callable[[str], WorkListing | None], doi: str) -> WorkListing | None:
        return self._cache.through((ask.__name__, doi.lower()), _LISTING, lambda: ask(doi))

    def _search(self, ask: Callable[[str], list[WorkListing]], words: str) -> list[WorkListing]:
        return self._cache.through((ask.__name__, words), _LISTINGS, lambda: ask(words))


def _abstract(listed: WorkListing) -> tuple[Evidence, ...]:
    passage = Evidence(
        corpus=CITED,
        kind="quotation",
        text=listed.abstract,
        title=next(iter(listed.titles), None),
        year=next(iter(listed.years), None),
        section="Abstract",
        url=listed.doi and f"https://doi.org/{listed.doi}",
    )
    return (passage,) if listed.abstract else ()
