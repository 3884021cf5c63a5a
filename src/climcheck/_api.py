"""The public functions. Each imports its machinery only when it is called."""

from collections.abc import Sequence

from climcheck.records import Check


def check(
    claim: str,
    *,
    corpora: Sequence[str] = (),
    neutral: bool = False,
    threshold: float | None = None,
) -> Check:
    """Give a verdict on a claim, with the evidence and the debate behind it.

    `corpora` names the corpora to use; the default is all. With `neutral`, the mediator is told
    no standings. Below the confidence `threshold`, the verdict is not enough information.

    Raises `InputError` for a bad claim or setting, and `ClimcheckError` if the run fails.
    """
    from climcheck.debate.checker import Checker, valid_claim
    from climcheck.settings import load_settings

    claim = valid_claim(claim)
    names = [corpora] if isinstance(corpora, str) else corpora
    return Checker(load_settings(threshold=threshold), names, neutral).check(claim)
