"""The library's machinery, opened once and kept between requests."""

from collections.abc import Callable, Hashable, Sequence
from threading import Lock
from typing import Any, TypeVar

from climcheck.auditing.auditor import Auditor
from climcheck.debate.checker import Checker
from climcheck.history.history import History
from climcheck.library.library import Library
from climcheck.library.store import Store
from climcheck.settings import Settings
from climcheck.studies.store import Studies

KEPT = 6
T = TypeVar("T")


class Workshop:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.library = Library(settings)
        self.history = History(settings)
        self.studies = Studies(settings.home)
        self._store = Store(settings.home)
        self._opened: dict[Hashable, Any] = {}
        self._opened_at: object = None
        self._lock = Lock()

    def checker(self, corpora: Sequence[str] = (), neutral: bool = False) -> Checker:
        return self.keep(Checker, tuple(corpora), neutral)

    def auditor(
        self, offline: bool = False, registries: bool = True, check: bool = False
    ) -> Auditor:
        """None of these follows a link to a private address."""
        return self.keep(_auditor, offline, registries, check)

    def corpus_names(self) -> list[str]:
        """The user's own corpora, without the primer."""
        return list(self._store.corpora())

    def keep(self, make: Callable[..., T], *options: Hashable) -> T:
        """`make(settings, *options)`, used again until anyone changes the library."""
        key = (make, *options)
        with self._lock:
            if (corpora := self._store.corpora()) != self._opened_at:
                self._opened, self._opened_at = {}, corpora
            made: T = self._opened.pop(key, None) or make(self.settings, *options)
            self._opened[key] = made
            if len(self._opened) > KEPT:
                del self._opened[next(iter(self._opened))]
            return made

    def forget(self) -> None:
        """A chat client that has been refused stays stopped, so the next job needs a new one."""
        with self._lock:
            self._opened = {}


def _auditor(settings: Settings, offline: bool, registries: bool, check: bool) -> Auditor:
    return Auditor(settings, offline=offline, registries=registries, check=check)
