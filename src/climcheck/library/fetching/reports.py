"""Downloads a publisher's reports and reads them into its corpus, one at a time."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit

from climcheck.errors import InputError
from climcheck.library.adding import Addition, file_digest, passages_in
from climcheck.library.fetching.catalogue import Publisher, Report
from climcheck.library.sources import SourceStore
from climcheck.net.downloads import download, size_at
from climcheck.net.http import FetchError, Http, UnreachableError
from climcheck.progress import Progress, log

FAILURES_BEFORE_GIVING_UP = 3  # In a row, to reach one host.
_MARKUP = re.compile(rb"<(?:!doctype html|html|head|body|script|meta|title)", re.IGNORECASE)


class ReportFetcher:
    def __init__(
        self,
        store: SourceStore,
        http: Http,
        publisher: Publisher,
        mirror: str | None,
        progress: Progress,
    ) -> None:
        self._store = store
        self._http = http
        self._publisher = publisher
        self._mirror = mirror
        self._progress = progress
        self._unreached: Counter[str] = Counter()

    def missing(self, reports: Sequence[Report]) -> list[Report]:
        held = self._store.held_origins(self._publisher.corpus, [each.url for each in reports])
        return [report for report in reports if report.url not in held]

    def sizes(self, reports: Sequence[Report]) -> list[int | None]:
        """In bytes, where the server tells."""
        sizes: list[int | None] = []
        silent: set[str] = set()
        with self._progress("Asking for sizes", len(reports)) as advance:
            for report in reports:
                url, size = report.address(self._mirror), None
                try:
                    if urlsplit(url).netloc not in silent:
                        size = size_at(self._http, url)
                except FetchError:
                    silent.add(urlsplit(url).netloc)
                sizes.append(size)
                advance(1)
        return sizes

    def fetch(self, reports: Sequence[Report]) -> Addition:
        """A report that fails is noted, and the rest go on."""
        addition = Addition()
        for number, report in enumerate(reports, 1):
            log.info("%d of %d: %s", number, len(reports), report.title)
            try:
                added, removed = self._read(report, self._download(report))
            except FetchError as error:
                addition.failures.append(f"{report.title}: {error}. {report.address(self._mirror)}")
                log.warning("Skipped %s", addition.failures[-1])
            else:
                addition.files_read += 1
                addition.passages_added += added
                addition.passages_removed += removed
        return addition

    def _download(self, report: Report) -> Path:
        path = self._store.fetched_folder(self._publisher.corpus) / report.file_name
        if path.exists():
            return path
        url = report.address(self._mirror)
        host = urlsplit(url).netloc
        if self._unreached[host] >= FAILURES_BEFORE_GIVING_UP:
            raise FetchError(f"it was not tried, as {host} is out of reach")
        failures = self._unreached.pop(host, 0)
        try:
            download(self._http, url, path, self._progress)
        except UnreachableError:
            self._unreached[host] = failures + 1
            raise
        return path

    def _read(self, report: Report, path: Path) -> tuple[int, int]:
        corpus, standing = self._publisher.corpus, self._publisher.standing
        cited = {"title": report.title, "year": report.year, "url": report.url}
        try:
            _check_is_pdf(path)
            with self._progress(f"Reading {path.name}", None):
                passages = [passage.model_copy(update=cited) for passage in passages_in(path)]
        except InputError as error:
            path.unlink()  # So that the next run asks for it again.
            cause = str(error).removeprefix(f"{path}: ").partition(". ")[0].rstrip(".")
            raise FetchError(f"the download {cause}" if cause[:3] == "is " else cause) from error
        digest = file_digest(path)
        added_by_hand = self._store.origin_of(corpus, digest)
        if added_by_hand and added_by_hand.startswith("file:"):
            self._store.move_source(self._store.corpora()[corpus].id, added_by_hand, report.url)
        return self._store.put_source(corpus, standing, report.url, digest, passages)


def _check_is_pdf(path: Path) -> None:
    with path.open("rb") as file:
        start = file.read(1024)
    if b"%PDF" not in start and _MARKUP.search(start):
        raise InputError(
            "the server sent a web page (HTML) in place of the PDF, "
            "as when a report has moved or the site wants a browser"
        )
