"""Answers questions from a library."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import cache, cached_property, partial

from climcheck.answering.answer import Answer, AnswerDraft, AnswerLine
from climcheck.answering.composing import compose
from climcheck.answering.excerpts import Excerpt, Finder
from climcheck.answering.markdown import escaped, to_markdown
from climcheck.answering.questions import AskedQuestion, read_question, valid_question
from climcheck.answering.writing import Writer
from climcheck.chat.client import Chat
from climcheck.debate.checker import Checker
from climcheck.debate.online import AbstractSearch
from climcheck.errors import ClimcheckError, InputError
from climcheck.language.english import is_english
from climcheck.language.periods import observed_year
from climcheck.language.places import places_named
from climcheck.library.figures import Figure
from climcheck.library.library import Library
from climcheck.library.passages import digest
from climcheck.series.answering import answer as answer_from_series
from climcheck.series.store import SeriesStore
from climcheck.settings import EMBEDDED, Settings

WORTH_A_CALL = 2.0  # Below this score, no excerpt is even on the question's subject.
EXCERPTS_DATED = 10
ILLUSTRATES = 4.0  # The least score of a figure's caption.


class Answerer:
    """Holds the chosen corpora as they stood when it was made, for any number of questions.

    A contrarian corpus is used only if it is named, and the series only if no corpus is.
    `checker` judges premises and questions of yes or no. `figure_address` says where the Markdown
    finds a figure's picture; by default that is a file in the home folder.

    With a chat model, `ask` may raise `RunStopped`: put `whole_run` around the whole job.
    """

    def __init__(
        self,
        settings: Settings,
        library: Library,
        chat: Chat,
        checker: Checker,
        series: SeriesStore,
        corpora: Sequence[str],
        figure_address: Callable[[Figure], str] | None = None,
    ) -> None:
        if settings.model is None and settings.base_url:
            raise InputError("--base-url needs a chat model. Give --model, or the setting model.")
        self.library = library
        self._checker = checker
        self._series = None if corpora else series
        self._online = AbstractSearch(settings, library.encoders) if settings.online else None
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

    def _draft(self, text: str, question: AskedQuestion, as_of: date | None) -> AnswerDraft:
        """Measurements come first, then the library, and single studies only if both fail."""
        today = as_of or date.today()
        reply = answer_from_series(question.query, self._series, today) if self._series else None
        if reply and reply.evidence:
            return AnswerDraft(True, (AnswerLine(reply.sentence, reply.evidence),))
        judge = cache(partial(self._checker.check, as_of=as_of))

        def attempt(excerpts: Sequence[Excerpt]) -> AnswerDraft:
            if not excerpts or excerpts[0].score < WORTH_A_CALL:
                return AnswerDraft(answered=False)
            if year := _unseen_year(question.query, excerpts):
                return AnswerDraft(False, opening=f"Those that bear on it are older than {year}.")
            if self._writer:
                return self._writer.write(text, excerpts, self._contrarian)
            return compose(question, excerpts, self.library.encoders, judge, today)

        draft = attempt(self._finder.find(question, today))
        notes = [draft.opening, reply.hint if reply else None]
        if not draft.answered and not is_english(text):
            notes.append("Only questions in English are understood. Translate it, and ask again.")
        if self._online and not draft.answered:
            try:
                studies = self._finder.find_online(question, self._online, today)
            except ClimcheckError as error:
                studies = []
                notes.append(f"The online search failed. {escaped(str(error))}")
            if (found := attempt(studies)).answered or (found.lines and not draft.lines):
                draft = replace(found, calls=(*draft.calls, *found.calls))
        return draft if draft.answered else replace(draft, opening=" ".join(filter(None, notes)))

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
