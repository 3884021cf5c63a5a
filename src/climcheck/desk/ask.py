"""`climcheck.ask`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from climcheck.answering.answer import Answer


def ask(
    question: str,
    *,
    corpora: Sequence[str] = (),
    model: str | None = None,
    base_url: str | None = None,
    max_calls: int | None = None,
) -> "Answer":
    """Answer a question from the library, in Markdown with numbered references.

    `corpora` names the corpora to use; the default is all but the contrarian ones. With `model`,
    such as "ollama/llama3.1", or a plain name and its server's `base_url`, a chat model writes
    the answer, and each sentence is checked against what it cites.

    Raises `InputError` for a bad question or setting, and `ClimcheckError` if the run fails.
    """
    from climcheck.answering.answerer import Answerer
    from climcheck.answering.questions import valid_question
    from climcheck.chat.errors import whole_run
    from climcheck.settings import load_settings

    question = valid_question(question)
    names = [corpora] if isinstance(corpora, str) else corpora
    settings = load_settings(model=model, base_url=base_url, max_calls=max_calls)
    with whole_run():
        return Answerer(settings, names).ask(question)
