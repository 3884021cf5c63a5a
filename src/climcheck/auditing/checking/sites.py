"""Asks the cited sites."""

from pydantic import TypeAdapter

from climcheck.auditing.checking.cache import Cache
from climcheck.auditing.checking.findings import SourceText
from climcheck.auditing.checking.page_faults import Outcome, judge
from climcheck.auditing.checking.pages import read_page
from climcheck.auditing.names import content_words, is_marked_retracted
from climcheck.net.fetcher import Fetcher, RefusedAddressError, UnknownHostError
from climcheck.net.http import FetchError, HttpReply
from climcheck.net.listings import WorkListing
from climcheck.records import Record


class Visit(Record):
    outcome: Outcome
    reason: str
    title: str = ""
    stems: frozenset[str] = frozenset()  # Of all the page's words.
    source: SourceText | None = None
    listing: WorkListing | None = None
    is_retracted: bool = False
    is_unknown_host: bool = False

    @property
    def is_there(self) -> bool:
        return self.outcome in ("open", "paywalled")


_VISIT = TypeAdapter(Visit)


def stems_of(text: str) -> frozenset[str]:
    return frozenset(word[:5] for word in content_words(text))


class Sites:
    def __init__(self, cache: Cache, allow_private: bool) -> None:
        self._cache = cache
        self._allow_private = allow_private
        self._fetcher = Fetcher(allow_private)

    @property
    def are_names_resolved(self) -> bool:
        return self._fetcher.found_a_host.is_set()

    def visit(self, url: str) -> Visit:
        url = url.partition("#")[0]
        key = ("page", url, self._allow_private)
        return self._cache.through(key, _VISIT, lambda: self._visit(url), lambda v: v.is_there)

    def fetch(self, url: str) -> HttpReply | Visit:
        """The reply, or why there is none."""
        try:
            return self._fetcher.get(url)
        except FetchError as error:
            hint = ""
            if isinstance(error, RefusedAddressError) and not self._allow_private:
                hint = " Private addresses are fetched only with --allow-private."
            return Visit(
                outcome="blocked",
                reason=f"The link could not be fetched: {error}.{hint}",
                is_unknown_host=isinstance(error, UnknownHostError),
            )

    def _visit(self, url: str) -> Visit:
        reply = self.fetch(url)
        return reply if isinstance(reply, Visit) else visit_of(url, reply)


def visit_of(url: str, reply: HttpReply) -> Visit:
    page = read_page(reply)
    outcome, reason = judge(url, reply, page)
    source = page.source
    if source and outcome == "paywalled":
        source = source.model_copy(update={"is_whole": False})
    if outcome not in ("open", "paywalled") or reply.status >= 400:
        return Visit(outcome=outcome, reason=reason)
    return Visit(
        outcome=outcome,
        reason=reason,
        title=page.title or page.heading,
        stems=stems_of(f"{page.title} {page.text}"),
        source=source,
        listing=page.listing,
        is_retracted=any(map(is_marked_retracted, (page.title, page.heading))),
    )
