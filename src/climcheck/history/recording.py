"""What becomes of a new check: it is kept, unless its user has opted out."""

from collections.abc import Callable

from pydantic import ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from climcheck.errors import ClimcheckError, InputError
from climcheck.history.history import FILE_NAME, History
from climcheck.progress import log
from climcheck.records import Check
from climcheck.settings import Settings


class _Preference(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CLIMCHECK_", env_ignore_empty=True)

    history: bool = True


def wants_history(option: bool | None) -> bool:
    try:
        return _Preference().history if option is None else option
    except ValidationError:
        raise InputError("CLIMCHECK_HISTORY must be on or off.") from None


def keeper(settings: Settings, keep: bool) -> Callable[[Check], Check]:
    """Gives a check its earlier fact-checks, and its key if it is kept.

    A history that cannot be used costs one warning, and never the verdict.
    """
    history: History | None = None
    usable = keep or (settings.home / FILE_NAME).exists()

    def finish(check: Check) -> Check:
        nonlocal history, usable
        if check.verdict is None or not usable:
            return check
        try:
            history = history or History(settings)
            return history.save(check) if keep else history.with_earlier(check)
        except (ClimcheckError, OSError) as error:
            log.warning("Going on without the history. %s", error)
            usable = False
            return check

    return finish
