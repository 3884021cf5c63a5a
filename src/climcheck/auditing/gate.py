"""`--fail-on`: which findings make an audit fail."""

from collections import Counter
from collections.abc import Iterable

from climcheck.auditing.audit import STATUSES, SUPPORTS, Audit
from climcheck.errors import InputError

TRUTH_FAULTS = ("not_credible", "neutral", "unsettled")
FAULTS = (*(n for n in (*STATUSES, *SUPPORTS) if n not in ("valid", "supported")), *TRUTH_FAULTS)


def fault_names(given: Iterable[str]) -> list[str]:
    """Each may be a list with commas, in any case, with dashes or spaces for underscores."""
    parts = (part.strip().lower() for each in given for part in each.split(","))
    names = [part.replace("-", "_").replace(" ", "_") for part in parts]
    for name in names:
        if name not in FAULTS:
            raise InputError(f"--fail-on does not know {name[:40]!r}. Use: {', '.join(FAULTS)}.")
    return names


def faults_in(audit: Audit, names: Iterable[str]) -> dict[str, int]:
    """How often each occurs among references, images and sentences, if it does."""
    found: Counter[str] = Counter(each.status for each in (*audit.references, *audit.images))
    found.update(each.support for each in audit.sentences)
    found.update(each.truth for each in audit.sentences if each.truth)
    return {name: found[name] for name in names if found[name]}
