"""Hands work to an existing Dask cluster. Its workers compute, and this process writes."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from typing import Any

from climcheck.chat.errors import RunStopped
from climcheck.desk.workers import WorkerJob, check_claim, embed_texts
from climcheck.encoders.encoders import Encoders, Vectors
from climcheck.errors import ClimcheckError, InputError, needs_extra
from climcheck.progress import log
from climcheck.records import Check
from climcheck.settings import Settings

CONNECT_SECONDS = 10
TASKS_A_THREAD = 2
MOST_TASKS = 1024
_ADDRESS = re.compile(r"\S+:\d{1,5}/?")


@contextmanager
def connect(address: str) -> Iterator["Cluster"]:
    with needs_extra("dask", "--dask"):
        from distributed import Client
    if not _ADDRESS.fullmatch(address):
        raise InputError("--dask needs a scheduler's address, such as tcp://HOST:8786.")
    new_client: Any = Client  # Its methods have no types.
    try:
        client = new_client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (ValueError, TypeError, RuntimeError) as error:
        raise InputError(f"Dask cannot use the address {address}. {error}") from None
    except OSError:
        raise ClimcheckError(f"No Dask scheduler answered at {address}.") from None
    with client:
        if not client.nthreads():
            log.info("The cluster has no workers yet. Waiting for one.")
            client.wait_for_workers(1)
        yield Cluster(client)


class Cluster:
    """Dask gives the tasks of a worker that dies to the others."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self.at_once: int = min(TASKS_A_THREAD * sum(client.nthreads().values()) or 1, MOST_TASKS)

    def check(self, job: WorkerJob, claim: str, as_of: date | None) -> Check:
        from distributed import KilledWorker

        try:
            answer: Check | ClimcheckError = self._submit(check_claim, job, claim, as_of).result()
        except KilledWorker:
            raise ClimcheckError("Every worker that took this claim died.") from None
        except Exception as error:
            raise RunStopped(_failure(error)) from error
        if isinstance(answer, ClimcheckError):
            raise RunStopped(answer)
        return answer

    def embed_each(self, settings: Settings, batches: Iterable[Sequence[str]]) -> Iterator[Vectors]:
        """The vectors of each batch of texts, in order."""
        job = WorkerJob.of(settings, Encoders.embedder_name)
        under_way: deque[Any] = deque()
        try:
            for texts in batches:
                under_way.append(self._submit(embed_texts, job, tuple(texts)))
                if len(under_way) >= self.at_once:
                    yield under_way.popleft().result()
            while under_way:
                yield under_way.popleft().result()
        except ClimcheckError:
            raise
        except Exception as error:
            raise _failure(error) from error

    def _submit(self, *call: object) -> Any:
        return self._client.submit(*call, pure=False)


class RemoteChecker:
    """Checks on workers whose own checker has this `fingerprint`."""

    def __init__(
        self,
        cluster: Cluster,
        fingerprint: str,
        settings: Settings,
        corpora: Sequence[str],
        neutral: bool,
    ) -> None:
        self.fingerprint = fingerprint
        self._cluster = cluster
        self._job = WorkerJob.of(settings, fingerprint, corpora, neutral)

    def check(self, claim: str, *, as_of: date | None = None) -> Check:
        return self._cluster.check(self._job, claim, as_of)


def _failure(error: Exception) -> ClimcheckError:
    """A task can fail with whatever its worker or the network raises."""
    return ClimcheckError(
        f"The Dask cluster failed ({type(error).__name__}: {str(error)[:300].strip()}). The "
        "scheduler and each worker need this version of climcheck. Run again to go on."
    )
