"""Answers questions from a library."""

from collections.abc import Callable, Sequence
from functools import cached_property
from importlib.metadata import version

from climcheck.answering.composing import compose
from climcheck.answering.excerpts import find_excerpts
from climcheck.answering.markdown import to_markdown
from climcheck.answering.records import Answer
from climcheck.answering.writing import Writer
from climcheck.errors import InputError
from climcheck.language.plain import tidy
from climcheck.library.figures import Figure
from climcheck.library.library import Library
from climcheck.library.passages import digest
from climcheck.progress import Progress, no_progress
from climcheck.settings import EMBEDDED, Settings

MAX_QUESTION_CHARACTERS = 2000


def valid_question(question: str) -> str:
    if len(question := question.strip()) > MAX_QUESTION_CHARACTERS:
        raise InputError(
            f"The question has {len(question):,} characters, and the limit is "
            f"{MAX_QUESTION_CHARACTERS:,}. Ask one thing at a time."
        )
    if not tidy(question).strip():
        raise InputError("The question is empty. Ask something about climate.")
    return question.encode(errors="replace").decode()


class Answerer:
    """Holds the chosen corpora as they stood when it was made, for any number of questions.

    A contrarian corpus is used only if it is named. `figure_address` says where the Markdown
    finds a figure's picture; by default that is a file in the home folder.

    With a chat model, `ask` may raise `RunStopped`: put `whole_run` around the whole job.
    """

    def __init__(
        self,
        settings: Settings,
        corpora: Sequence[str] = (),
        progress: Progress = no_progress,
        figure_address: Callable[[Figure], str] | None = None,
    ) -> None:
        if settings.model is None and settings.base_url:
            raise InputError("--base-url needs a chat model. Give --model, or the setting model.")
        self.library = Library(settings, progress)
        chatting = settings.model != EMBEDDED and (settings.model or "writer" in settings.roles)
        self._writer = Writer(settings, self.library.encoders) if chatting else None
        self.corpora = [
            corpus
            for corpus in self.library.corpora(corpora)
            if corpora or corpus.standing != "contrarian"
        ]
        self._contrarian = {each.name for each in self.corpora if each.standing == "contrarian"}
        self._figure_address = figure_address
        self._precision = settings.precision

    @cached_property
    def fingerprint(self) -> str:
        """Changes with anything that could change an answer, so saved work can be keyed by it."""
        sources = [(corpus.stored, corpus.count_unembedded()) for corpus in self.corpora]
        writer = self._writer and self._writer.edition
        return digest(repr((version("climcheck"), writer, sources, self._precision)))

    def ask(self, question: str) -> Answer:
        question = valid_question(question)
        excerpts = find_excerpts(self.library, self.corpora, question)
        if self._writer and excerpts:
            draft = self._writer.write(question, excerpts, self._contrarian)
        else:
            draft = compose(question, excerpts, self.library.encoders)
        return Answer(
            question=question,
            answer=to_markdown(draft, None, self._contrarian),
            answered=draft.answered,
            statements=draft.statements,
            evidence=draft.evidence,
            calls=draft.calls,
        )
