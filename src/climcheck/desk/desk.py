"""The parts that jobs share, each opened once, when it is first needed."""

from collections.abc import Callable, Hashable
from functools import cached_property
from threading import RLock
from typing import TYPE_CHECKING, Any, TypeVar

from climcheck.chat.client import Chat
from climcheck.errors import InputError
from climcheck.progress import Progress, no_progress
from climcheck.settings import Settings

if TYPE_CHECKING:
    from climcheck.encoders.encoders import Encoders
    from climcheck.history.history import History
    from climcheck.library.library import Library
    from climcheck.series.store import SeriesStore
    from climcheck.studies.store import Studies

MOST_KEPT = 6
T = TypeVar("T")


class Desk:
    """Threads may share one. All its jobs count against one limit on chat calls."""

    def __init__(self, settings: Settings, progress: Progress = no_progress) -> None:
        for folder in (settings.home, settings.cache):
            if folder.exists() and not folder.is_dir():
                raise InputError(f"climcheck keeps its data in {folder}, but that is not a folder.")
        self.settings = settings
        self.progress = progress
        self._lock = RLock()
        self._kept_for: object = None
        self.start_over()

    def start_over(self) -> None:
        """A chat client that has been refused stays stopped, so the next job needs a new one."""
        with self._lock:
            self.chat = Chat(self.settings)
            self._kept: dict[Hashable, Any] = {}

    @cached_property
    def encoders(self) -> "Encoders":
        from climcheck.encoders.encoders import Encoders

        return Encoders(self.settings)

    @cached_property
    def library(self) -> "Library":
        from climcheck.library.library import Library

        return Library(self.settings, self.encoders, self.progress)

    @cached_property
    def series(self) -> "SeriesStore":
        from climcheck.series.store import SeriesStore

        return SeriesStore(self.settings.home, self.settings.series_url)

    @cached_property
    def history(self) -> "History":
        from climcheck.history.history import History

        return History(self.settings.home, self.encoders)

    @cached_property
    def studies(self) -> "Studies":
        from climcheck.studies.store import Studies

        return Studies(self.settings.home)

    def using(self, **changes: object) -> "Desk":
        """A desk with other chat settings, and the same library."""
        other = Desk(self.settings.model_copy(update=changes), self.progress)
        other.encoders, other.library = self.encoders, self.library
        return other

    def keep(self, make: Callable[..., T], *given: Hashable, **named: Hashable) -> T:
        """`make(desk, ...)`, used again until anyone changes the library. It is for servers."""
        key = (make, given, *named.items())
        with self._lock:
            if (corpora := self.library.stored()) != self._kept_for:
                self._kept, self._kept_for = {}, corpora
            made: T = self._kept.pop(key, None) or make(self, *given, **named)
            self._kept[key] = made
            if len(self._kept) > MOST_KEPT:
                del self._kept[next(iter(self._kept))]
            return made
