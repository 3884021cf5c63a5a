"""What runs on a Dask worker."""

import json
import socket
from collections.abc import Sequence
from contextlib import ExitStack
from datetime import date
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Self
from weakref import finalize

from climcheck.chat.errors import RunStopped
from climcheck.debate.checker import Checker
from climcheck.debate.resuming import attempt
from climcheck.desk.check import open_checker
from climcheck.desk.desk import Desk
from climcheck.encoders.encoders import Encoders, Vectors
from climcheck.errors import ClimcheckError
from climcheck.library.library import Library
from climcheck.library.snapshot import copy_library
from climcheck.records import Check, Record
from climcheck.settings import Settings

_FOLDERS = ("home", "cache", "prompts")
_opening = Lock()


class WorkerJob(Record):
    """What a worker needs to give the client's own results. It holds no key."""

    settings: str
    fingerprint: str
    corpora: tuple[str, ...]
    neutral: bool

    @classmethod
    def of(
        cls,
        settings: Settings,
        fingerprint: str,
        corpora: Sequence[str] = (),
        neutral: bool = False,
    ) -> Self:
        sent = settings.model_dump_json(exclude={"threads", "openalex_key", "mailto"})
        return cls(settings=sent, fingerprint=fingerprint, corpora=tuple(corpora), neutral=neutral)


def check_claim(job: WorkerJob, claim: str, as_of: date | None) -> Check | ClimcheckError:
    """An error that is returned stops the whole run. That of one claim is in its check."""
    try:
        with _opening:
            checker = _checker(job)
        return attempt(checker, claim, as_of)
    except RunStopped as stop:
        return _named(stop.reason)
    except ClimcheckError as error:
        return _named(error)


def embed_texts(job: WorkerJob, texts: Sequence[str]) -> Vectors:
    if Encoders.embedder_name != job.fingerprint:
        raise _named(ClimcheckError("It has another embedding model. Install the same climcheck."))
    return Desk(_settings(job)).encoders.embed(texts)


@lru_cache(maxsize=2)
def _checker(job: WorkerJob) -> Checker:
    settings = _settings(job)
    desk = Desk(settings)
    desk.library = _own_library(desk)
    checker = open_checker(desk, job.corpora, job.neutral)
    if checker.fingerprint != job.fingerprint:
        raise ClimcheckError(
            f"Its home ({settings.home}), cache ({settings.cache}) or version of climcheck is "
            "not the client's. Copy both folders to it again."
        )
    return checker


def _own_library(desk: Desk) -> Library:
    """A copy in Dask's scratch folder, since the home and cache may be on a network."""
    from distributed import get_worker

    with ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(dir=get_worker().local_directory))
        library = Library(copy_library(desk.settings, Path(folder)), desk.encoders, desk.progress)
        finalize(library, stack.pop_all().close)
    return library


def _settings(job: WorkerJob) -> Settings:
    """The client's settings, with the folders that the worker's own variables name."""
    own = Settings()
    folders = {name: getattr(own, name) for name in _FOLDERS if name in own.model_fields_set}
    return Settings(**json.loads(job.settings) | folders)


def _named(error: ClimcheckError) -> ClimcheckError:
    return type(error)(f"The worker on {socket.gethostname()} stopped the run. {error}")
