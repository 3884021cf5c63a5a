"""Check statements about climate against the science, with evidence you can look up."""

from climcheck._api.answering import ask
from climcheck._api.auditing import audit
from climcheck._api.checking import check
from climcheck._api.ranking import rank
from climcheck._api.reviewing import review
from climcheck.errors import ClimcheckError, InputError
from climcheck.records import Check, Evidence
from climcheck.verdicts import Credibility, Verdict

__all__ = [
    "Check",
    "ClimcheckError",
    "Credibility",
    "Evidence",
    "InputError",
    "Verdict",
    "ask",
    "audit",
    "check",
    "rank",
    "review",
]
