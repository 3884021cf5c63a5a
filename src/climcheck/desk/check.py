"""`climcheck.check`."""

from collections.abc import Sequence
from typing import Literal

from climcheck.records import Check


def check(
    claim: str,
    *,
    corpora: Sequence[str] = (),
    neutral: bool = False,
    threshold: float | None = None,
    model: str | None = None,
    base_url: str | None = None,
    advocates: Literal["all", "corpora", "general"] | None = None,
    escalate: bool | None = None,
    max_calls: int | None = None,
    history: bool | None = None,
) -> Check:
    """Give a verdict on a claim, with the evidence and the debate behind it.

    `corpora` names the corpora to use; the default is all. With `neutral`, the mediator is told
    no standings. Below the confidence `threshold`, the verdict is not enough information.

    With `model`, such as "ollama/llama3.1", or a plain name and its server's `base_url`, a chat
    model holds the debate. The options after it are those of `climcheck check`.

    The check is kept in the history, unless `history` is False or CLIMCHECK_HISTORY is off.

    Raises `InputError` for a bad claim or setting, and `ClimcheckError` if the run fails.
    """
    from climcheck.chat.errors import whole_run
    from climcheck.debate.checker import Checker, valid_claim
    from climcheck.history.recording import keeper, wants_history
    from climcheck.settings import load_settings

    claim = valid_claim(claim)
    names = [corpora] if isinstance(corpora, str) else corpora
    settings = load_settings(
        threshold=threshold,
        model=model,
        base_url=base_url,
        advocates=advocates,
        escalate=escalate,
        max_calls=max_calls,
    )
    finish = keeper(settings, wants_history(history))
    with whole_run():
        return finish(Checker(settings, names, neutral).check(claim))
