"""Checking claims."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import TYPE_CHECKING, Literal

from climcheck.errors import ClimcheckError
from climcheck.progress import log
from climcheck.records import Check

if TYPE_CHECKING:
    from climcheck.debate.checker import Checker
    from climcheck.debate.resuming import Batch
    from climcheck.desk.desk import Desk
    from climcheck.history.history import History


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
    as_of: date | str | None = None,
    online: bool | None = None,
) -> Check:
    """Give a verdict on a claim, with the evidence and the debate behind it.

    `corpora` names the corpora to use; the default is all. With `neutral`, the mediator is told
    no standings. Below the confidence `threshold`, the verdict is not enough information.
    `as_of` is the date on which the claim was made, if not today. With `online`, the claim's main
    words are sent to OpenAlex, and the abstracts that it finds are heard too.

    With `model`, such as "ollama/llama3.1", or a plain name and its server's `base_url`, a chat
    model holds the debate. The options after it are those of `climcheck check`.

    The check is kept in the history, unless `history`, or the setting of that name, is off. Either
    way, `editor` holds any editor's verdict on the claim.

    Raises `InputError` for a bad claim or setting, and `ClimcheckError` if the run fails.
    """
    from climcheck.chat.errors import whole_run
    from climcheck.debate.checker import valid_claim
    from climcheck.desk.desk import Desk
    from climcheck.formats.as_of import valid_as_of
    from climcheck.settings import load_settings

    claim, day = valid_claim(claim), valid_as_of(as_of)
    settings = load_settings(
        threshold=threshold,
        model=model,
        base_url=base_url,
        advocates=advocates,
        escalate=escalate,
        max_calls=max_calls,
        history=history,
        online=online,
    )
    desk = Desk(settings)
    with whole_run():
        return recorder(desk)(open_checker(desk, corpora, neutral).check(claim, as_of=day))


def open_checker(
    desk: "Desk", corpora: Sequence[str] = (), neutral: bool = False, online: bool | None = None
) -> "Checker":
    """`online`, if given, takes the place of that setting."""
    from climcheck.debate.checker import Checker

    names = [corpora] if isinstance(corpora, str) else corpora
    settings = desk.settings.model_copy(update={} if online is None else {"online": online})
    return Checker(settings, desk.library, desk.series, desk.chat, names, neutral)


def open_batch(desk: "Desk", corpora: Sequence[str] = (), neutral: bool = False) -> "Batch":
    from climcheck.debate.resuming import Batch, claims_at_once
    from climcheck.storage.checks.saved import SavedChecks

    checker, settings = open_checker(desk, corpora, neutral), desk.settings
    ruled = _by_history(desk, lambda history, check: history.with_ruling(check))
    saved = SavedChecks(settings.home)
    return Batch(checker, saved, claims_at_once(settings), settings.history, ruled)


def recorder(desk: "Desk", owner: str | None = None) -> Callable[[Check], Check]:
    """Gives each check of one job its ruling, its earlier fact-checks and, if kept, its key."""
    keep = desk.settings.history

    def record(history: "History", check: Check) -> Check:
        if check.verdict is None:
            return check
        if keep:
            return history.save(check, owner)
        return history.with_ruling(history.fact_checks.with_earlier(check))

    return _by_history(desk, record, create=keep)


def _by_history(
    desk: "Desk", change: Callable[["History", Check], Check], create: bool = False
) -> Callable[[Check], Check]:
    """A history that cannot be used costs one warning, and never the verdict."""
    from climcheck.history.history import FILE_NAME

    usable = True

    def changed(check: Check) -> Check:
        nonlocal usable
        if not usable or not (create or (desk.settings.home / FILE_NAME).exists()):
            return check
        try:
            return change(desk.history, check)
        except (ClimcheckError, OSError) as error:
            log.warning("Going on without the history, and so without editors' verdicts. %s", error)
            usable = False
            return check

    return changed
