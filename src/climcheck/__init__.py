"""Check statements about climate against the science, with evidence you can look up."""

from climcheck.desk.ask import ask
from climcheck.desk.audit import audit
from climcheck.desk.check import check
from climcheck.desk.rank import rank
from climcheck.desk.review import review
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
