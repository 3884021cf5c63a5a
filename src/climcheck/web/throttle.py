"""Limits guesses at passwords."""

import math
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock

from climcheck.web import limits
from climcheck.web.refusals import TooMany


@dataclass(frozen=True)
class _Attempt:
    at: float
    name: str
    address: str


class LoginThrottle:
    """The tightest limit is on a name at one address, so a stranger cannot lock its owner out."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._attempts: deque[_Attempt] = deque()
        self._lock = Lock()

    def attempt(self, name: str, address: str) -> None:
        """Count it before the password is read, so that guesses sent at once all count."""
        now = self._clock()
        with self._lock:
            while self._attempts and self._attempts[0].at <= now - limits.LOGIN_WINDOW_SECONDS:
                self._attempts.popleft()
            by_name = [each for each in self._attempts if each.name == name]
            by_address = [each for each in self._attempts if each.address == address]
            by_both = [each for each in by_name if each.address == address]
            for made, limit in (
                (by_both, limits.MAX_LOGINS_BY_NAME_AND_ADDRESS),
                (by_address, limits.MAX_LOGINS_BY_ADDRESS),
                (by_name, limits.MAX_LOGINS_BY_NAME),
            ):
                if len(made) >= limit:
                    wait = math.ceil(made[0].at + limits.LOGIN_WINDOW_SECONDS - now)
                    raise TooMany(
                        f"Too many wrong passwords. Try again in {math.ceil(wait / 60)} min.", wait
                    )
            self._attempts.append(_Attempt(now, name, address))

    def forgive(self, name: str, address: str) -> None:
        with self._lock:
            self._attempts = deque(
                each for each in self._attempts if (each.name, each.address) != (name, address)
            )
