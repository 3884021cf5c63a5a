"""Checks claims against a library."""

from collections.abc import Sequence
from datetime import date
from functools import cached_property
from importlib.metadata import version
from typing import Protocol

from climcheck.chat.client import Chat
from climcheck.claims.reader import Claim, read_claim
from climcheck.debate.edition import rules_edition
from climcheck.debate.embedded.engine import EmbeddedEngine
from climcheck.debate.loop import Listener
from climcheck.debate.measuring import SeriesAdvocate
from climcheck.debate.online import AbstractSearch, OnlineAdvocate, disclosure, with_notice
from climcheck.debate.roles import Advocate
from climcheck.errors import InputError
from climcheck.language.foreign.identifying import ENGLISH
from climcheck.language.plain import tidy
from climcheck.library.library import Library
from climcheck.library.passages import digest
from climcheck.progress import log
from climcheck.records import Check
from climcheck.series.store import SeriesStore
from climcheck.settings import EMBEDDED, Settings
from climcheck.verdicts import Verdict

MAX_CLAIM_CHARACTERS = 2000


class Engine(Protocol):
    @property
    def edition(self) -> str: ...

    def check(self, claim: Claim, others: Sequence[Advocate], listener: Listener | None) -> Check:
        """`others` are the advocates that read no corpus."""


def valid_claim(claim: str) -> str:
    if len(claim := claim.strip()) > MAX_CLAIM_CHARACTERS:
        raise InputError(
            f"The claim has {len(claim):,} characters, and the limit is "
            f"{MAX_CLAIM_CHARACTERS:,}. Check one statement at a time."
        )
    if not tidy(claim).strip():
        raise InputError("The claim is empty. Give a statement about climate to check.")
    return claim.encode(errors="replace").decode()


class Checker:
    """Holds the chosen corpora as they stood when it was made, for any number of claims.

    With a chat model, `check` may raise `RunStopped`: put `whole_run` around the whole job.
    """

    def __init__(
        self,
        settings: Settings,
        library: Library,
        series: SeriesStore,
        chat: Chat,
        corpora: Sequence[str],
        neutral: bool,
    ) -> None:
        _check_options(settings, corpora)
        self.corpora = library.corpora(corpora)
        self._encoders = library.encoders
        self._series = None if corpora or settings.advocates == "general" else series
        self._engines: list[Engine] = []
        chatting = settings.model not in (None, EMBEDDED)
        if settings.escalate or not chatting:
            self._engines.append(EmbeddedEngine(library, self.corpora, settings.threshold, neutral))
        if chatting:
            from climcheck.debate.chatting.engine import ChatEngine

            self._engines.append(ChatEngine(library, self.corpora, settings, chat, neutral))
        self._online = AbstractSearch(settings, self._encoders) if settings.online else None
        if self._online:
            log.info("%s", disclosure(settings))
        searched = settings.online and settings.openalex_url
        self._options = (settings.threshold, settings.precision, neutral, searched)

    @property
    def fingerprint(self) -> str:
        """Changes with anything that could change a verdict, so saved work can be keyed by it."""
        return digest(repr((self._edition, self._series and self._series.edition)))

    @cached_property
    def _edition(self) -> str:
        sources = [(c.stored, c.count_unembedded(), len(c.inexact)) for c in self.corpora]
        editions = [rules_edition(), *(engine.edition for engine in self._engines)]
        return digest(repr((version("climcheck"), editions, sources, self._options)))

    @cached_property
    def _foreign(self) -> Engine:
        from climcheck.debate.foreign import ForeignEngine

        threshold, _, neutral, _ = self._options
        return ForeignEngine(self._encoders, self.corpora, threshold, neutral)

    def check(
        self, claim: str, listener: Listener | None = None, as_of: date | None = None
    ) -> Check:
        """`as_of` is the date on which the claim was made. With none, it is made today."""
        read = read_claim(valid_claim(claim), self._encoders, as_of)
        others: list[Advocate] = [OnlineAdvocate(self._online)] if self._online else []
        if self._series and (measuring := SeriesAdvocate(read, self._series)).findings:
            others.append(measuring)
        for engine in self._engines:
            if isinstance(engine, EmbeddedEngine) and read.language != ENGLISH:
                engine = self._foreign
            check = engine.check(read, others, listener)
            if check.verdict is not Verdict.NOT_ENOUGH_INFORMATION:
                break
        return with_notice(check).model_copy(update={"as_of": as_of, "language": read.language})


def _check_options(settings: Settings, corpora: Sequence[str]) -> None:
    """Say so where an option would silently do nothing."""
    if settings.model is None:
        for_chat = {
            "--base-url": settings.base_url,
            "--escalate": settings.escalate,
            "--advocates": settings.advocates != "all",
            "The roles table": settings.roles,
        }
        if option := next((name for name, value in for_chat.items() if value), None):
            raise InputError(f"{option} needs a chat model. Give --model, or the setting model.")
    elif settings.model != EMBEDDED and not settings.escalate:
        if corpora and settings.advocates == "general":
            raise InputError("--advocates general reads no corpus. Leave out --corpus.")
        if "threshold" in settings.model_fields_set:
            log.warning("With a chat model, the threshold applies only under --escalate.")
