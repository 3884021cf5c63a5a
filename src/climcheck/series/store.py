"""The series in a home folder: adding, fetching, listing, showing and removing them."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from datetime import date
from difflib import get_close_matches
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Literal
from urllib.parse import urlsplit

from climcheck.errors import ClimcheckError, InputError
from climcheck.formats.decoding import MEGABYTE, check_size, opening, read_text
from climcheck.language.places import places_named
from climcheck.progress import Progress, no_progress
from climcheck.records import Evidence, Record
from climcheck.series.catalogue import WORLD, Dataset, datasets, quantities
from climcheck.series.cells import DamagedFileError
from climcheck.series.readers import read_series, recognise, stated_baseline, why_unknown
from climcheck.series.shelf import Holding, Label, OwnTable, Shelf, pack
from climcheck.series.showing import show_series

if TYPE_CHECKING:
    from climcheck.net.http import Http

MAX_FILE_BYTES = 50 * MEGABYTE
MAX_FILES = 2000
MAX_NAME_CHARACTERS = 200
_LEAST_KEPT = 0.9  # A new copy with fewer of the old one's values than this has lost some.

Status = Literal["added", "updated", "unchanged", "skipped", "failed"]


class Outcome(Record):
    """What became of one file or address. `reason` completes a sentence that starts with it."""

    origin: str
    status: Status
    name: str | None = None
    reason: str = ""


class Listing(Record):
    """A dataset. One that is not stored has no `first`, `last`, `copied` or `places`."""

    name: str
    title: str
    publisher: str
    url: str | None
    licence: str | None
    citation: str | None
    quantities: tuple[str, ...]
    unit: str
    baseline: str | None
    fetchable: bool
    stored: bool = False
    own: bool = False
    first: str | None = None
    last: str | None = None
    copied: date | None = None
    places: tuple[str, ...] = ()


class SeriesStore:
    """It holds nothing open, and sees at once what another process has changed.

    `mirror` is the setting `series_url`. It stands in for the scheme and host of each address.
    """

    def __init__(self, home: Path, mirror: str | None = None) -> None:
        self.shelf = Shelf(home / "series")
        self._mirror = mirror

    @property
    def edition(self) -> str:
        """Changes whenever the stored values do. It is empty while there are none."""
        holdings = self.shelf.holdings().values()
        digests = [label.digest for holding in holdings for label in holding.labels.values()]
        return hashlib.sha256(" ".join(digests).encode()).hexdigest()[:16] if digests else ""

    def add(self, paths: Iterable[Path], progress: Progress = no_progress) -> Sequence[Outcome]:
        """Add publishers' files, or folders of them. One bad file does not stop the others."""
        files = [*_files(paths)]
        outcomes = []
        with progress("Reading series", len(files)) as advance:
            for path in files:
                outcomes.append(self._take(path, str(path)))
                advance(1)
        return outcomes

    def add_table(
        self,
        path: Path,
        *,
        name: str,
        unit: str,
        source: str,
        url: str | None = None,
        place: str | None = None,
        column: str | None = None,
    ) -> Outcome:
        """Add a table of dates and values. A claim with the words of `name` is tested on it."""
        from climcheck.series.tables import read_table

        title, unit, source = (" ".join(text.split()) for text in (name, unit, source))
        slot = "-".join(re.findall(r"[^\W_]+", title.lower()))[:60]
        if not (slot and unit and source):
            raise InputError("Your own table needs a name, a unit and a source.")
        if max(map(len, (title, unit, source, place or ""))) > MAX_NAME_CHARACTERS:
            raise InputError(
                f"A name, unit or source has at most {MAX_NAME_CHARACTERS} characters."
            )
        if slot in datasets() or slot in quantities():
            raise InputError(f"The name {slot!r} belongs to a published series. Choose another.")
        if url and not re.fullmatch(r"https?://\S{1,2000}", url):
            raise InputError("The source's address must start with http:// or https://.")
        place = min(places_named(f"in {place}"), default=place) if place else WORLD
        own = OwnTable(title=title, unit=unit, source=source, url=url, place=place)
        try:
            with opening(path):
                check_size(path, MAX_FILE_BYTES)
                series = read_table(path, slot, place, column, date.today())
        except DamagedFileError as error:
            raise InputError(f"{path}: {error}.") from None
        label, body = pack([series], dataset=slot, origin=path.name, copied=date.today(), own=own)
        return Outcome(origin=str(path), status=self._keep(slot, label, body), name=slot)

    def fetch(
        self, names: Sequence[str] = (), progress: Progress = no_progress, http: Http | None = None
    ) -> Sequence[Outcome]:
        """Download these datasets or quantities, or all. What fails keeps its last good copy."""
        from climcheck.net.http import Http

        if http is None:
            with closing(Http()) as own:
                return self.fetch(names, progress, own)
        chosen = {each.name: each for name in names for each in _published(name)} or datasets()
        outcomes = [
            Outcome(origin=each.url or "", status="skipped", name=each.name, reason=_BY_HAND)
            for each in chosen.values()
            if not each.files
        ]
        jobs = [(each, url) for each in chosen.values() for url in each.addresses(date.today())]
        with progress("Downloading series", len(jobs)) as advance:
            for dataset, url in jobs:
                if self._mirror:
                    url = self._mirror + urlsplit(url)._replace(scheme="", netloc="").geturl()
                outcomes.append(self._download(http, dataset, url))
                advance(1)
        return outcomes

    def list(self) -> Sequence[Listing]:
        """Every dataset of the catalogue, stored or not, and then the user's own."""
        holdings = self.shelf.holdings()
        known = datasets() | {name: holding.dataset for name, holding in holdings.items()}
        return [_listing(dataset, holdings.get(name)) for name, dataset in known.items()]

    def show(self, name: str, place: str | None = None) -> Evidence:
        """A dataset, or all those of a quantity, as a sentence with the points to plot."""
        return show_series(self._stored(name), name.strip().lower(), place)

    def remove(self, name: str) -> Sequence[str]:
        """Remove a dataset, or all those of a quantity, and return their names."""
        holdings = self._stored(name)
        for path in (path for holding in holdings for path in holding.labels):
            path.unlink(missing_ok=True)
        return [holding.dataset.name for holding in holdings]

    def _stored(self, name: str) -> Sequence[Holding]:
        holdings, key = self.shelf.holdings().values(), name.strip().lower()
        if found := [
            holding
            for holding in holdings
            if key
            in (holding.dataset.name, holding.dataset.title.lower(), *holding.dataset.quantities)
        ]:
            return found
        raise InputError(f"{key!r} is not stored. {how_to_get(_published(name))}")

    def _download(self, http: Http, dataset: Dataset, url: str) -> Outcome:
        try:
            reply = http.get(url, max_bytes=MAX_FILE_BYTES)
            cause = f"the server answered {reply.status}" if reply.status != 200 else ""
        except ClimcheckError as error:
            cause = str(error)
        if cause:
            reason = f"could not be downloaded: {cause}"
            return Outcome(origin=url, status="failed", name=dataset.name, reason=reason)
        with TemporaryDirectory() as folder:
            path = Path(folder) / "download"
            path.write_bytes(reply.body)
            return self._take(path, url, dataset)

    def _take(self, path: Path, origin: str, expected: Dataset | None = None) -> Outcome:
        dataset, today = expected, date.today()

        def outcome(status: Status, reason: str = "") -> Outcome:
            return Outcome(
                origin=origin, status=status, name=dataset and dataset.name, reason=reason
            )

        try:
            text = read_text(path)
        except InputError as error:
            reason = str(error).removeprefix(f"{path}: ").rstrip(".")
            return outcome("failed" if expected else "skipped", reason)
        found = recognise(text, path.name)
        if expected and found != expected:
            return outcome("failed", "no longer has the form that climcheck knows")
        if not (dataset := found):
            return outcome("skipped", why_unknown(text))
        try:
            series = read_series(dataset, text, today)
        except DamagedFileError as error:
            return outcome("failed", f"is damaged: {error}" if "line" in str(error) else str(error))
        label, body = pack(
            series,
            dataset=dataset.name,
            origin=origin if expected else path.name,
            copied=today,
            fetched=bool(expected),
            baseline=stated_baseline(text) or dataset.baseline,
        )
        slot = f"{dataset.name}.{label.last[-2:]}" if dataset.comes_by_month else dataset.name
        old = self.shelf.label(slot)
        if old and (label.last < old.last or label.count < _LEAST_KEPT * old.count):
            reason = f"holds less than the stored copy, which runs from {old.first} to {old.last}"
            return outcome("failed" if expected else "skipped", reason)
        return outcome(self._keep(slot, label, body))

    def _keep(self, slot: str, label: Label, body: str) -> Status:
        old = self.shelf.label(slot)
        try:
            self.shelf.write(slot, label, body)
        except OSError as error:
            raise ClimcheckError(f"The series cannot be saved ({error}).") from error
        return "added" if not old else "unchanged" if old.digest == label.digest else "updated"


_BY_HAND = "has no file that can be fetched. Download it there, and use `climcheck series add`"


def how_to_get(wanted: Sequence[Dataset]) -> str:
    if names := [dataset.name for dataset in wanted if dataset.files]:
        return f"To get it, run `climcheck series fetch {' '.join(names)}`."
    return f"To get it, download {wanted[0].url} and run `climcheck series add` on the file."


def _published(name: str) -> Sequence[Dataset]:
    key = name.strip().lower()
    if found := [each for each in datasets().values() if key in (each.name, *each.quantities)]:
        return found
    near = get_close_matches(key[:MAX_NAME_CHARACTERS], [*datasets(), *quantities()], n=1)
    advice = f"Did you mean {near[0]!r}?" if near else "`climcheck series list` names them."
    raise InputError(f"No series is called {name[:MAX_NAME_CHARACTERS]!r}. {advice}")


def _files(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: does not exist.")
        if not path.is_dir():
            yield path
            continue
        found = []
        for each in path.rglob("*"):
            if each.is_file() and not any(part[0] == "." for part in each.relative_to(path).parts):
                found.append(each)
            if len(found) > MAX_FILES:
                raise InputError(
                    f"{path}: holds more than {MAX_FILES:,} files. Name a smaller folder."
                )
        yield from sorted(found)


def _listing(dataset: Dataset, holding: Holding | None) -> Listing:
    quantity = (holding.quantity if holding else quantities().__getitem__)(dataset.quantities[0])
    listing = Listing(
        name=dataset.name,
        title=dataset.title,
        publisher=dataset.publisher,
        url=dataset.url,
        licence=dataset.licence,
        citation=dataset.citation,
        quantities=dataset.quantities,
        unit=quantity.unit,
        baseline=holding.label.baseline if holding else dataset.baseline,
        fetchable=bool(dataset.files),
    )
    if not holding:
        return listing
    labels = holding.labels.values()
    stored = {
        "stored": True,
        "own": bool(holding.label.own),
        "first": min(label.first for label in labels),
        "last": max(label.last for label in labels),
        "copied": holding.label.copied,
        "places": holding.label.places,
    }
    return listing.model_copy(update=stored)
