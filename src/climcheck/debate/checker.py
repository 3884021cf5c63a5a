"""Checks claims against a library."""

from collections.abc import Sequence
from functools import cached_property
from importlib.metadata import version

from climcheck.debate.embedded.engine import EmbeddedEngine
from climcheck.errors import InputError
from climcheck.language.plain import tidy
from climcheck.library.library import Library
from climcheck.library.passages import digest
from climcheck.progress import Progress, no_progress
from climcheck.records import Check
from climcheck.settings import Settings

MAX_CLAIM_CHARACTERS = 2000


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
    """Holds the chosen corpora as they stood when it was made, for any number of claims."""

    def __init__(
        self,
        settings: Settings,
        corpora: Sequence[str] = (),
        neutral: bool = False,
        progress: Progress = no_progress,
    ) -> None:
        self.library = Library(settings, progress)
        self.corpora = self.library.corpora(corpora)
        self._engine = EmbeddedEngine(self.library, self.corpora, settings.threshold, neutral)
        self._options = (settings.threshold, settings.precision, neutral)

    @cached_property
    def fingerprint(self) -> str:
        """Changes with anything that could change a verdict, so saved work can be keyed by it."""
        sources = [(corpus.stored, corpus.count_unembedded()) for corpus in self.corpora]
        return digest(repr((version("climcheck"), self._engine.edition, sources, self._options)))

    def check(self, claim: str, *, id: str | None = None) -> Check:
        return self._engine.check(valid_claim(claim)).model_copy(update={"id": id})
