"""The library's own copies of uploads, downloads and pictures. It deletes no other file."""

import filecmp
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from climcheck.formats.pictures import IMAGE_SUFFIXES, is_caption_table
from climcheck.library.fetching.catalogue import PUBLISHERS, publisher_of
from climcheck.library.sources import SourceStore, path_of
from climcheck.library.store import StoredCorpus
from climcheck.progress import log

_UPLOADS = "uploaded"


def upload_at(path: Path) -> Path | None:
    """An upload's place in the home folder, which may itself have moved since."""
    for pattern in (f"fetched/*/{_UPLOADS}/*", f"fetched/*/{_UPLOADS}/*/*"):
        if path.match(pattern):
            return Path(*path.parts[-len(Path(pattern).parts) :])
    return None


@contextmanager
def copied_in(
    store: SourceStore, corpus: str, files: Sequence[Path], replace: bool
) -> Iterator[list[Path]]:
    """Gives the copies, to be stored. One that is not stored leaves its namesake as it was."""
    _follow_home(store, corpus)
    folder = (store.fetched_folder(corpus) / _UPLOADS).resolve()
    places = [folder / file.name for file in files] if replace else _free_places(folder, files)
    before = store.editions(corpus)
    displaced = {}
    try:
        for file, place in zip(files, places, strict=True):
            if place.name != file.name and place.as_uri() in before:
                log.warning("%s already holds this %s, as %s.", corpus, file.name, place.name)
            elif place.name != file.name:
                log.warning("%s already has a %s. This one is %s.", corpus, file.name, place.name)
            place.parent.mkdir(parents=True, exist_ok=True)
            if place.as_uri() in before and place.exists():
                displaced[place] = place.replace(place.with_name(f".{place.name}"))
            shutil.copyfile(file, place)
        yield places
    finally:
        after = store.editions(corpus)
        for place, former in displaced.items():
            if after.get(place.as_uri()) == before[place.as_uri()]:
                former.replace(place)
            elif place.as_uri() in after:
                log.warning("%s took the place of the earlier upload of that name.", place.name)


def new_origins(before: Mapping[str, str], after: Mapping[str, str]) -> list[str]:
    """Those that are neither a new edition of an earlier source, nor the same in a new place."""
    known = set(before.values())
    return [at for at, edition in after.items() if at not in before and edition not in known]


def sweep_uploads(store: SourceStore) -> None:
    """Delete each upload that no corpus holds. A table of captions stays with its images."""
    home = store.folder.resolve()
    paths = filter(None, (path_of(origin) for _, origin in store.file_origins()))
    held = {home / place for place in map(upload_at, paths) if place}
    pictured = {file.parent for file in held if file.suffix.lower() in IMAGE_SUFFIXES}
    for folder in list(home.glob(f"fetched/*/{_UPLOADS}")):
        _clear(folder, lambda f: f in held or (f.parent in pictured and is_caption_table(f)))
        _prune([folder.parent])


@contextmanager
def deleting_copies(
    store: SourceStore, corpus: StoredCorpus, origins: Collection[str] | None = None
) -> Iterator[None]:
    """Goes around the removal of these sources, or else of the whole corpus."""
    # Even in these folders, a file is the user's own if it was added by its path.
    own = {
        path
        for name, origin in store.file_origins()
        if (path := path_of(origin)) and not (name == corpus.name and upload_at(path))
    }
    yield
    downloads = store.fetched_folder(corpus.name).resolve()
    shown = {each.picture_digest for each in store.captions(corpus.id).values()}
    _clear(store.pictures_folder(corpus.name).resolve(), lambda f: f in own or f.stem in shown)
    if origins is None:
        _clear(downloads, own.__contains__)
    elif corpus.name in PUBLISHERS:
        reports = publisher_of(corpus.name).reports
        for file in {downloads / each.file_name for each in reports if each.url in origins} - own:
            file.unlink(missing_ok=True)
    sweep_uploads(store)


def _follow_home(store: SourceStore, corpus: str) -> None:
    """A backup may have been restored to another folder."""
    for name, origin in store.file_origins():
        if name == corpus and (path := path_of(origin)) and (place := upload_at(path)):
            now = store.folder.resolve() / place
            if now != path and now.exists():
                store.move_source(store.corpora()[corpus].id, origin, now.as_uri())


def _free_places(folder: Path, files: Sequence[Path]) -> list[Path]:
    """A second report.pdf becomes report (2).pdf, unless the two are the same."""

    def is_free(place: Path, file: Path) -> bool:
        return not place.exists() or filecmp.cmp(place, file, shallow=False)

    def numbered(place: Path) -> Iterator[Path]:
        return (place.with_stem(f"{place.stem} ({number})") for number in count(2))

    if any(map(is_caption_table, files)):  # It names its images, so they move together.
        folders = numbered(folder / "figures")
        while not all(is_free(folder / file.name, file) for file in files):
            folder = next(folders)
        return [folder / file.name for file in files]
    places = [folder / file.name for file in files]
    for at, file in enumerate(files):
        if not is_free(places[at], file):
            others = (each for each in numbered(places[at]) if each not in places)
            places[at] = next(each for each in others if is_free(each, file))
    return places


def _clear(folder: Path, is_kept: Callable[[Path], bool]) -> None:
    inside = sorted(folder.rglob("*"), reverse=True)
    for file in inside:
        if not file.is_dir() and not is_kept(file):
            file.unlink()
    _prune([*inside, folder])


def _prune(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):  # Only an empty one goes.
            folder.rmdir()
