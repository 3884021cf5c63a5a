"""Answers questions from a library."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import cached_property, partial

from climcheck.answering.answer import Answer, AnswerDraft
from climcheck.answering.composing import compose
from climcheck.answering.excerpts import Excerpt, Finder
from climcheck.answering.markdown import to_markdown
from climcheck.answering.questions import Question, read_question, valid_question
from climcheck.answering.writing import Writer
from climcheck.chat.client import Chat
from climcheck.debate.checker import Checker
from climcheck.errors import InputError
from climcheck.language.periods import observed_year
from climcheck.language.places import places_named
from climcheck.library.figures import Figure
from climcheck.library.library import Library
from climcheck.library.passages import digest
from climcheck.settings import EMBEDDED, Settings

WORTH_A_CALL = 2.0  # Below this score, no excerpt is even on the question's subject.
EXCERPTS_DATED = 10
ILLUSTRATES = 4.0  # The least score of a figure's caption.


class Answerer:
    """Holds the chosen corpora as they stood when it was made, for any number of questions.

    A contrarian corpus is used only if it is named. `figure_address` says where the Markdown
    finds a figure's picture; by default that is a file in the home folder.

    With a chat model, `ask` may raise `RunStopped`: put `whole_run` around the whole job.
    """

    def __init__(
        self,
        settings: Settings,
        library: Library,
        chat: Chat,
        checker: Checker,
        corpora: Sequence[str],
        figure_address: Callable[[Figure], str] | None = None,
    ) -> None:
        if settings.model is None and settings.base_url:
            raise InputError("--base-url needs a chat model. Give --model, or the setting model.")
        self.library = library
        self._checker = checker
        chatting = settings.model != EMBEDDED and (settings.model or "writer" in settings.roles)
        self._writer = Writer(settings, library.encoders, chat) if chatting else None
        self.corpora = [
            corpus
            for corpus in self.library.corpora(corpora)
            if corpora or corpus.standing != "contrarian"
        ]
        self._contrarian = {each.name for each in self.corpora if each.standing == "contrarian"}
        self._finder = Finder(self.library, self.corpora)
        self._figure_address = figure_address or self._file_address

    @cached_property
    def fingerprint(self) -> str:
        """Changes with anything that could change an answer, so saved work can be keyed by it."""
        writer = self._writer and self._writer.edition
        return digest(repr((writer, self._checker.fingerprint)))

    def ask(self, question: str, as_of: date | None = None) -> Answer:
        question = valid_question(question)
        asked = read_question(question)
        draft = self._draft(question, asked, as_of)
        figure = self._figure(asked.query) if draft.answered else None
        shown = (figure, self._figure_address(figure)) if figure else None
        return Answer(
            question=question,
            answer=to_markdown(draft, shown, self._contrarian),
            answered=draft.answered,
            statements=draft.statements,
            evidence=draft.evidence,
            figure=figure,
            calls=draft.calls,
        )

    def _draft(self, text: str, question: Question, as_of: date | None) -> AnswerDraft:
        today = as_of or date.today()
        excerpts = self._finder.find(question, today)
        if not excerpts or excerpts[0].score < WORTH_A_CALL:
            return AnswerDraft(answered=False)
        if year := _unseen_year(question.query, excerpts):
            return AnswerDraft(False, opening=f"Those that bear on it are older than {year}.")
        if self._writer:
            return self._writer.write(text, excerpts, self._contrarian)
        judge = partial(self._checker.check, as_of=as_of)
        return compose(question, excerpts, self.library.encoders, judge, today)

    def _figure(self, query: str) -> Figure | None:
        for hit in self.library.gallery.search(query, self.corpora):
            asked, shown = places_named(query), places_named(hit.gist)
            if hit.score >= ILLUSTRATES and not (asked and shown and asked.isdisjoint(shown)):
                return hit.figure
        return None

    def _file_address(self, figure: Figure) -> str:
        return self.library.gallery.file_of(figure).as_uri()


def _unseen_year(query: str, excerpts: Sequence[Excerpt]) -> int | None:
    """The past year that the question is about, if the best sources were all written before it."""
    year = observed_year(query)
    written = [each.evidence.year for each in excerpts[:EXCERPTS_DATED]]
    return year if year and all(each and each < year for each in written) else None
