"""Weighs what the library, the cited site and the registries say, into one status."""

import re
from datetime import date
from pathlib import Path

from pydantic import TypeAdapter

from climcheck.auditing.checking import images
from climcheck.auditing.checking.cache import Cache
from climcheck.auditing.checking.findings import SourceFinding, SourceText, unverifiable
from climcheck.auditing.checking.impossible import impossibility
from climcheck.auditing.checking.library_lookup import LibraryLookup
from climcheck.auditing.checking.matching import compared, described, is_another_work
from climcheck.auditing.checking.scholarly import Scholarly
from climcheck.auditing.checking.sites import Sites, Visit, stems_of, visit_of
from climcheck.auditing.parsing.citations import Citation
from climcheck.auditing.parsing.locators import doi_suggested_by
from climcheck.language.english import is_english
from climcheck.net.registries import OutageError, Registries

LEAST_TITLE_ON_PAGE = 1 / 3  # The share of a cited title's words that its page must have.
SHORTEST_COMPARED_TITLE = 4  # words
_FINDING = TypeAdapter(SourceFinding)
_OFFLINE = "It is not in the library, and the run is offline."


class Resolver:
    """With no `registries`, only the cited sites are asked."""

    def __init__(
        self, home: Path, registries: Registries | None, offline: bool, allow_private: bool
    ) -> None:
        self._offline = offline
        self._allow_private = allow_private
        self._registries = registries
        self._library = LibraryLookup(home)
        self._cache = Cache(home / "visited")
        self._sites = Sites(self._cache, allow_private)
        self._scholarly = registries and Scholarly(registries, self._sites, self._cache)

    def reference(self, cited: Citation) -> SourceFinding:
        finding = self._looked_up(cited)
        if not (fault := impossibility(cited, date.today())):
            return finding
        if finding.status == "unverifiable":
            return SourceFinding(status="not_found", reason=fault)
        if finding.status in ("valid", "paywalled"):
            reason = f"{finding.reason} {fault}"
            correction = _address_of(finding.source) or cited.url
            return finding.changed(status="miscited", reason=reason, correction=correction)
        return finding

    def _looked_up(self, cited: Citation) -> SourceFinding:
        held = self._library.find(cited)
        if held and held.covers_link:
            return held.finding
        if held and (self._offline or not (cited.url or self._scholarly)):
            return held.finding.with_link_unchecked()
        if not (cited.address or cited.title):
            return unverifiable("The answer gives no link, DOI or title for it.")
        if self._offline:
            return unverifiable(_OFFLINE)
        known = held.finding if held else None
        if not cited.url:
            return _with_library(self._work(cited), known)
        visit = self._sites.visit(cited.url)
        if visit.is_there:
            return _with_library(self._on_page(cited, visit), known)
        return self._without_page(cited, cited.url, visit, known or self._work(cited))

    def image(self, url: str) -> SourceFinding:
        if finding := images.without_asking(url):
            return finding
        if self._library.has_figure(url):
            return SourceFinding(status="valid", reason="It is a figure in the library.")
        if not re.match(r"(?i)https?://", url):
            return unverifiable("It is not a web address, so it cannot be fetched.")
        if self._offline:
            return unverifiable("The run is offline.")
        key = ("image", url, self._allow_private)
        finding = self._cache.through(
            key, _FINDING, lambda: self._image(url), lambda each: each.status == "valid"
        )
        original = images.original_of(url) if finding.status != "valid" else None
        if original and self.image(original).status == "valid":
            reason = "The picture exists, but is not served at this size."
            return SourceFinding(status="miscited", reason=reason, correction=original)
        return finding

    def _image(self, url: str) -> SourceFinding:
        reply = self._sites.fetch(url)
        if isinstance(reply, Visit):
            return self._broken_link(url, reply)
        decoded = images.finding_on(reply.body if reply.status in (200, 203, 206) else b"")
        if decoded.status != "not_found":
            return decoded
        visit = visit_of(url, reply)
        if visit.outcome == "paywalled":
            return unverifiable("The site shows it only to subscribers.")
        if not visit.is_there:
            return self._broken_link(url, visit)
        if "/wiki/File:" in url:
            return SourceFinding(
                status="miscited", reason="This is an image's page, not the image."
            )
        is_page = visit.source and visit.source.passages
        return decoded.changed(reason="It is a page, not an image.") if is_page else decoded

    def _work(self, cited: Citation) -> SourceFinding:
        """What the registries say. A DOI that is only guessed from a link cannot fault it."""
        if not self._scholarly:
            return unverifiable("Only a registry could confirm it, and none was asked.")
        if cited.doi:
            return self._scholarly.by_doi(cited, cited.doi)
        if guess := cited.url and doi_suggested_by(cited.url):
            found = self._scholarly.by_doi(cited, guess)
            return found if found.doi else unverifiable(found.reason)
        return self._scholarly.by_title(cited)

    def _on_page(self, cited: Citation, visit: Visit) -> SourceFinding:
        page = _page_finding(cited, visit)
        doi = cited.doi or (visit.listing and visit.listing.doi)
        if not (self._scholarly and doi) or (page.source is None and page.status == "miscited"):
            return page
        work = self._scholarly.by_doi(cited, doi)
        source = max(page.source, work.source, key=_fullness)
        if work.status == "not_found" and cited.doi:
            reason = f"The page opens, but the DOI {doi} is not registered."
            return page.changed(status="miscited", reason=reason, correction=cited.url)
        if work.status == "retracted" or (work.status == "miscited" and (cited.doi or work.doi)):
            return work.changed(source=source)
        return page.changed(source=source, doi=work.doi)

    def _without_page(
        self, cited: Citation, url: str, visit: Visit, work: SourceFinding
    ) -> SourceFinding:
        link = self._broken_link(url, visit)
        if link.status == "unverifiable":
            if work.exists or (work.status == "not_found" and cited.doi):
                return work.with_link_unchecked().noting(link.reason)
            return link
        if work.status == "retracted":
            return work
        if not work.exists:
            return link
        correction = work.correction or (work.doi and f"https://doi.org/{work.doi}")
        return work.changed(
            status="dead" if link.status == "dead" else "miscited",
            reason=f"{link.reason} {work.reason}",
            correction=correction or _address_of(work.source),
            archived_url=link.archived_url,
        )

    def _broken_link(self, url: str, visit: Visit) -> SourceFinding:
        """A copy shows that a page was real. The lack of one proves nothing."""
        if visit.outcome == "blocked" and not visit.is_unknown_host:
            return unverifiable(visit.reason)
        note, has_archive_answered = "No archive was asked.", False
        if self._registries:
            try:
                if copy := self._registries.archived(url):
                    if visit.is_unknown_host and not self._sites.are_names_resolved:
                        return unverifiable(visit.reason).changed(archived_url=copy)
                    reason = f"{visit.reason} The Wayback Machine has a copy."
                    return SourceFinding(status="dead", reason=reason, archived_url=copy)
                note, has_archive_answered = "The Wayback Machine has no copy.", True
            except OutageError as outage:
                note = f"{outage}."
        if visit.outcome == "gone":
            return SourceFinding(status="dead", reason=visit.reason)
        # With no network, every host is unknown.
        is_no_host = visit.is_unknown_host and has_archive_answered
        if visit.outcome == "missing" or (is_no_host and self._sites.are_names_resolved):
            return SourceFinding(status="not_found", reason=f"{visit.reason} {note}")
        return unverifiable(visit.reason)


def _page_finding(cited: Citation, visit: Visit) -> SourceFinding:
    status = "paywalled" if visit.outcome == "paywalled" else "valid"
    finding = SourceFinding(status=status, reason=visit.reason, source=visit.source)
    if listed := visit.listing:
        if is_another_work(cited, listed):
            reason = "The link leads to another work."
            return SourceFinding(status="miscited", reason=reason, correction=described(listed))
        if (fault := compared(cited, listed)).status != "valid":
            return fault.changed(source=visit.source)
    elif _is_another_page(cited, visit):
        reason = f"The link leads to another page: {visit.title[:200]}"
        return SourceFinding(status="miscited", reason=reason, correction=visit.title[:200])
    if visit.is_retracted:
        return finding.changed(status="retracted", reason="The page marks the work as retracted.")
    return finding


def _is_another_page(cited: Citation, visit: Visit) -> bool:
    """Writers name web pages loosely, so only a title that the page hardly touches counts."""
    wanted = stems_of(cited.title or "")
    is_readable = visit.title and visit.source and visit.source.is_whole
    is_deep_link = (cited.url or "").rstrip("/").count("/") > 2
    if not (is_readable and is_deep_link) or len(wanted) < SHORTEST_COMPARED_TITLE:
        return False
    if not cited.is_exact and len(stems_of(cited.text) & stems_of(visit.title)) > 1:
        return False
    is_absent = len(wanted & visit.stems) < LEAST_TITLE_ON_PAGE * len(wanted)
    return is_absent and is_english(visit.title)  # Or the citation may translate it.


def _with_library(finding: SourceFinding, known: SourceFinding | None) -> SourceFinding:
    """The library has the work, under another link or DOI than the one that is cited."""
    if known is None or known.source is None:
        return finding
    if finding.status == "unverifiable":
        return known.with_link_unchecked()
    if finding.status == "not_found":
        reason = f"{finding.reason} {known.reason}"
        return known.changed(status="miscited", reason=reason, correction=_address_of(known.source))
    passages = known.source.passages + (finding.source.passages if finding.source else ())
    return finding.changed(source=known.source.model_copy(update={"passages": passages}))


def _fullness(source: SourceText | None) -> tuple[bool, int]:
    return (source.is_whole, len(source.passages)) if source else (False, -1)


def _address_of(source: SourceText | None) -> str | None:
    return source.passages[0].url if source and source.passages else None
