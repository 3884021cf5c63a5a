"""The debate as small encoders hold it, with no key and no GPU."""

from collections.abc import Sequence
from datetime import date
from functools import cached_property
from pathlib import Path

from climcheck.debate.embedded.advocate import EmbeddedAdvocate
from climcheck.debate.embedded.case import Case
from climcheck.debate.embedded.combiner import WEIGHTS_FILE, Combiner, shipped_combiner
from climcheck.debate.embedded.mediator import EmbeddedMediator
from climcheck.debate.loop import Listener, debate
from climcheck.language.plain import tidy
from climcheck.language.voice import is_english, is_question
from climcheck.library.corpus import Corpus
from climcheck.library.library import Library
from climcheck.library.passages import digest
from climcheck.records import Check
from climcheck.verdicts import Verdict


class EmbeddedEngine:
    def __init__(
        self,
        library: Library,
        corpora: Sequence[Corpus],
        threshold: float,
        neutral: bool,
        combiner: Combiner | None = None,
    ) -> None:
        self._library = library
        self._corpora = corpora
        self._threshold = threshold
        self._neutral = neutral
        self._combiner = combiner or shipped_combiner()

    @cached_property
    def edition(self) -> str:
        """Changes with the engine's weights or rules."""
        files = [WEIGHTS_FILE, *sorted(Path(__file__).parent.glob("*.py"))]
        return digest("".join(file.read_text("utf-8") for file in files))

    def check(
        self, claim: str, listener: Listener | None = None, as_of: date | None = None
    ) -> Check:
        if reason := _why_unreadable(tidy(claim)):
            return Check(claim=claim, verdict=Verdict.NOT_ENOUGH_INFORMATION, summary=reason)
        case = Case(claim, self._library, self._combiner, self._threshold)
        advocates = [EmbeddedAdvocate(corpus, case) for corpus in self._corpora]
        return debate(claim, advocates, EmbeddedMediator(case, self._neutral), listener=listener)


def _why_unreadable(claim: str) -> str | None:
    if not any(character.isalpha() for character in claim):
        return "This has no words to check."
    if not is_english(claim):
        return "This does not seem to be in English, the only language that is read. Translate it."
    if is_question(claim):
        return "This is a question. Put it as a statement to have it checked."
    return None
