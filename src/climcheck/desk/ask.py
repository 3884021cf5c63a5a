"""Answering questions."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from climcheck.answering.answer import Answer
    from climcheck.answering.answerer import Answerer
    from climcheck.desk.desk import Desk
    from climcheck.library.figures import Figure


def ask(
    question: str,
    *,
    corpora: Sequence[str] = (),
    model: str | None = None,
    base_url: str | None = None,
    max_calls: int | None = None,
    as_of: date | str | None = None,
    online: bool | None = None,
) -> "Answer":
    """Answer a question from the library, in Markdown with numbered references.

    `corpora` names the corpora to use; the default is all but the contrarian ones. With `model`,
    such as "ollama/llama3.1", or a plain name and its server's `base_url`, a chat model writes
    the answer, and each sentence is checked against what it cites. `as_of` is the date of the
    question, if not today. With `online`, the question's main words may be sent to OpenAlex, to
    search abstracts.

    Raises `InputError` for a bad question or setting, and `ClimcheckError` if the run fails.
    """
    from climcheck.answering.questions import valid_question
    from climcheck.chat.errors import whole_run
    from climcheck.desk.desk import Desk
    from climcheck.formats.as_of import valid_as_of
    from climcheck.settings import load_settings

    question, day = valid_question(question), valid_as_of(as_of)
    settings = load_settings(model=model, base_url=base_url, max_calls=max_calls, online=online)
    with whole_run():
        return open_answerer(Desk(settings), corpora, online=settings.online).ask(question, day)


def open_answerer(
    desk: "Desk",
    corpora: Sequence[str] = (),
    figure_address: "Callable[[Figure], str] | None" = None,
    online: bool = False,
) -> "Answerer":
    """Studies and benchmarks use it too, so the setting `online` alone sends nothing."""
    from climcheck.answering.answerer import Answerer
    from climcheck.desk.check import open_checker
    from climcheck.settings import EMBEDDED

    names = [corpora] if isinstance(corpora, str) else corpora
    checker = open_checker(desk.using(model=EMBEDDED), names, online=online)
    settings = desk.settings.model_copy(update={"online": online})
    return Answerer(settings, desk.library, desk.chat, checker, desk.series, names, figure_address)
