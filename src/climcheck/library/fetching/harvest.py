"""Harvests abstracts from OpenAlex into a corpus, saving its place after every page."""

from collections import deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from math import ceil

from climcheck.errors import ClimcheckError
from climcheck.library.fetching import checkpoints
from climcheck.library.fetching.abstracts import FIELDS, abstract_of, is_retracted, origins_of
from climcheck.library.sources import SourceStore
from climcheck.library.store import batches
from climcheck.net.openalex import (
    FIRST_CURSOR,
    MAX_ALTERNATIVES,
    BadRequestError,
    ListedWork,
    OpenAlex,
    WorksPage,
)
from climcheck.progress import Progress, log
from climcheck.records import SCHEMA_VERSION, Record, Standing

STANDING: Standing = "literature"
TERMS = (
    "OpenAlex's records are in the public domain (CC0), but an abstract may remain under its "
    "publisher's copyright. Quote briefly, and do not pass the corpus on."
)
# Asking by the date of indexing needs a paid plan, so we look back this far by publication.
INDEXING_DELAY = timedelta(days=90)


class QueryProgress(Record):
    """One query, and how far it has been read."""

    scope: str
    authors: tuple[str, ...] = ()
    cursor: str | None = FIRST_CURSOR  # None at the end.
    started: date
    since: date | None = None  # Earlier works were read in an earlier pass.
    listed: int = 0  # In this pass.
    added: int = 0  # In all passes.

    @property
    def subject(self) -> str:
        if not self.authors:
            return self.scope
        kind = "id" if self.authors[0].startswith("A") else "orcid"
        return f"{self.scope},authorships.author.{kind}:{'|'.join(self.authors)}"

    @property
    def filters(self) -> str:
        recent = f",from_publication_date:{self.since}" if self.since else ""
        return f"{self.subject},has_abstract:true,is_retracted:false,language:en{recent}"

    def reopened(self) -> "QueryProgress":
        """Once read to its end, a listing is asked only for what has been published since."""
        if self.cursor:
            return self
        fresh = QueryProgress(scope=self.scope, authors=self.authors, started=date.today())
        return fresh.model_copy(
            update={"since": self.started - INDEXING_DELAY, "added": self.added}
        )


class _Saved(Record):
    schema_version: int = SCHEMA_VERSION
    listings: tuple[QueryProgress, ...] = ()
    # Noted before a page is stored: one of its works, and the listing as it will then stand.
    pending: tuple[str, QueryProgress] | None = None


@dataclass
class Yield:
    """What a run changed, and what stopped it early."""

    added: int = 0
    retracted: int = 0
    stopped_by: ClimcheckError | None = None


class Harvest:
    def __init__(
        self,
        store: SourceStore,
        openalex: OpenAlex,
        corpus: str,
        scopes: Sequence[str],
        authors: Collection[str] | None = None,
    ) -> None:
        self._store = store
        self._openalex = openalex
        self._corpus = corpus
        self._path = store.fetched_folder(corpus) / "harvest.json"
        saved = checkpoints.load(self._path, _Saved()) if corpus in store.corpora() else _Saved()
        self._saved = {listing.subject: listing for listing in saved.listings}
        if saved.pending and store.held_origins(corpus, [saved.pending[0]]):
            self._saved[saved.pending[1].subject] = saved.pending[1]
        self._listings = [
            listing.reopened() for scope in scopes for listing in self._listings_of(scope, authors)
        ]
        self.held = sum(listing.added for listing in self._listings)

    def count_unread(self) -> int:
        """A work that is in several listings counts in each."""
        count = self._openalex.count_works
        return sum(max(count(each.filters) - each.listed, 0) for each in self._listings)

    def run(self, room: int | None, expected: int, progress: Progress) -> Yield:
        """Drop what has been retracted, then add up to `room` abstracts."""
        result = Yield()
        # Listings take turns, so that a capped harvest has some of each.
        turns = deque(self._listings)
        try:
            self._drop_retracted(result)
            with progress("Harvesting abstracts", expected) as advance:
                while turns and (room is None or result.added < room):
                    before = result.added
                    share = None if room is None else ceil((room - before) / len(turns))
                    listing = self._read_page(turns.popleft(), share, result)
                    self._saved[listing.subject] = listing
                    self._save()
                    if listing.cursor:
                        turns.append(listing)
                    advance(result.added - before)
        except ClimcheckError as error:
            result.stopped_by = error
        return result

    def _listings_of(self, scope: str, authors: Collection[str] | None) -> Iterator[QueryProgress]:
        if authors is None:
            yield self._saved.get(scope, QueryProgress(scope=scope, started=date.today()))
            return
        # Earlier groups stay as they were, so that one more author costs one more listing.
        left = set(authors)
        for listing in self._saved.values():
            if listing.scope == scope and listing.authors and left.issuperset(listing.authors):
                left.difference_update(listing.authors)
                yield listing
        own_ids = {author for author in left if author.startswith("A")}
        for kind in (own_ids, left - own_ids):
            for group in batches(sorted(kind), MAX_ALTERNATIVES):
                yield QueryProgress(scope=scope, authors=tuple(group), started=date.today())

    def _drop_retracted(self, result: Yield) -> None:
        for subject in self._saved:
            cursor: str | None = FIRST_CURSOR
            while cursor:
                filters = f"{subject},is_retracted:true"
                page = self._openalex.works(filters, "id,doi,is_retracted", cursor)
                result.retracted += self._drop(page)
                cursor = page.next_cursor

    def _drop(self, page: WorksPage[ListedWork]) -> int:
        origins = [each for work in page.results if is_retracted(work) for each in origins_of(work)]
        return self._store.drop_sources(self._corpus, origins)

    def _read_page(self, listing: QueryProgress, room: int | None, result: Yield) -> QueryProgress:
        try:
            page = self._openalex.works(listing.filters, FIELDS, listing.cursor or FIRST_CURSOR)
        except BadRequestError:
            if listing.cursor == FIRST_CURSOR or listing not in self._listings:
                raise
            log.warning("OpenAlex no longer knows the saved place, so this starts from the top.")
            return listing.model_copy(update={"cursor": FIRST_CURSOR, "listed": 0})
        result.retracted += self._drop(page)
        found = {origins_of(work)[0]: text for work in page.results if (text := abstract_of(work))}
        new = list(self._store.unheld(self._corpus, found).items())
        taken = dict(new[:room])
        moved: dict[str, object] = {"added": listing.added + len(taken)}
        if len(taken) == len(new):  # Otherwise the rest of this page is still to come.
            moved |= {"cursor": page.next_cursor, "listed": listing.listed + len(page.results)}
        listing = listing.model_copy(update=moved)
        if taken:
            self._save(pending=(next(iter(taken)), listing))
            self._store.add_texts(self._corpus, STANDING, taken)
            result.added += len(taken)
        return listing

    def _save(self, pending: tuple[str, QueryProgress] | None = None) -> None:
        checkpoints.save(self._path, _Saved(listings=tuple(self._saved.values()), pending=pending))
