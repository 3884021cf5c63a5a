"""Checks many claims, several at once, saving each so that no work is done twice."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from datetime import date
from multiprocessing.pool import AsyncResult, ThreadPool
from typing import NamedTuple, Protocol

from climcheck.errors import ClimcheckError
from climcheck.records import Check
from climcheck.settings import EMBEDDED, Settings
from climcheck.storage.checks.saved import SavedChecks

# Claims read ahead for each thread, so that one slow claim does not leave the others idle.
READ_AHEAD = 8
MOST_AT_ONCE = 16


class DatedClaim(NamedTuple):
    text: str
    as_of: date | None = None


class ClaimChecker(Protocol):
    @property
    def fingerprint(self) -> str:
        """Changes whenever the same claim might get another answer."""

    def check(self, claim: str, *, as_of: date | None = None) -> Check: ...


def claims_at_once(settings: Settings) -> int:
    """Enough to keep a chat server's places, or this machine's cores, full."""
    if settings.model not in (None, EMBEDDED):
        return settings.concurrency
    return min((settings.threads or os.cpu_count() or 1) + 1, MOST_AT_ONCE)


@dataclass(frozen=True)
class Batch:
    """The one way to check many claims. Without `keep`, `finish` erases what it saved.

    `annotate` adds what is never saved with a check, as it may change at any time.
    """

    checker: ClaimChecker
    saved: SavedChecks
    at_once: int = 1
    keep: bool = True
    annotate: Callable[[Check], Check] = lambda check: check

    def check_each(self, claims: Iterable[DatedClaim | Check]) -> Generator[Check]:
        """A check for each claim, in order. One that fails has an `error`, and the others go on.

        A `Check` among the claims, such as that of an unreadable row, keeps its place.
        """
        fingerprint, this_year = self.checker.fingerprint, date.today().year
        waiting: deque[DatedClaim | Check] = deque()
        started: dict[DatedClaim, AsyncResult[Check]] = {}

        def key(claim: DatedClaim) -> tuple[str, str]:
            # In a claim with no date, "last year" means another year from each January.
            return f"{fingerprint} {claim.as_of or this_year}", claim.text

        def fresh(claim: DatedClaim) -> Check:
            check = attempt(self.checker, *claim)
            if is_final(check):
                self.saved.put(*key(claim), check)
            return check

        def oldest() -> Check:
            claim = waiting.popleft()
            if isinstance(claim, Check):
                return claim
            return (started[claim] if claim in waiting else started.pop(claim)).get()

        # Unlike an executor, this pool does not make Ctrl-C wait for a slow server.
        with ThreadPool(self.at_once) as pool:
            try:
                for claim in claims:
                    if isinstance(claim, DatedClaim) and claim not in started:
                        if earlier := self.saved.get(*key(claim)):
                            claim = earlier
                        else:
                            started[claim] = pool.apply_async(fresh, (claim,))
                    waiting.append(claim)
                    if len(waiting) >= self.at_once * READ_AHEAD:
                        yield self.annotate(oldest())
                while waiting:
                    yield self.annotate(oldest())
            except Exception:
                pool.terminate()
                pool.join()  # Calls that are under way have been paid for.
                raise

    def finish(self, claims: Iterable[str]) -> None:
        if not self.keep:
            self.saved.forget(claims)


def attempt(checker: ClaimChecker, claim: str, as_of: date | None) -> Check:
    try:
        return checker.check(claim, as_of=as_of)
    except ClimcheckError as error:
        return Check(claim=claim, verdict=None, error=str(error), as_of=as_of)


def is_final(check: Check) -> bool:
    """A verdict reached without one of the advocates is used, and tried again next time."""
    answers = (answer for held in check.rounds for answer in held.assessments)
    return check.verdict is not None and not any(answer.error for answer in answers)
