"""Which checks are of one claim, and so share a ruling. In doubt they are not.

Subjects are stored, so a change to these rules needs a migration that works them out again.
"""

import re
from datetime import date

from climcheck.language.plain import tidy
from climcheck.library.passages import digest

# What folding would lose: 10² is not 102, and a milliwatt is not a megawatt.
_POWER = re.compile(r"(?<=\d)(?=[⁺⁻⁰¹²³⁴-⁹])")
_MILLI = re.compile(r"(?<![^\W\d])m(?=[WJ]h?\b)")
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—", "-"))
_HYPHEN = re.compile(r"(?<=[^\W\d])-(?=[^\W\d])")
_TOKEN = re.compile(r"(?:(?<!\w)-)?\.?\d+(?:[.,]\d+)*|[^\W\d]+|\S")
_OPENERS, _CLOSERS = "\"'«„ ", "\"'».!。 "
_OF_THE_DAY = re.compile(r"\b(?:yesterday|tomorrow|(?:last|this|next) (?:night|week|weekend))\b")
_OF_THE_MONTH = re.compile(r"\b(?:last|this|next) month\b")
_OF_THE_YEAR = re.compile(r"\b(?:last|this|next) (?:year|winter|spring|summer|autumn|fall)\b")
_SO_FAR = re.compile(
    r"\b(?:record(?:ed|s)?|ever|yet|so far|to date|in history|now|today|current(?:ly)?"
    r"|(?:past|last|next) (?:\w+ )?(?:years?|decades?))\b"
)


def subject_of(claim: str, as_of: date | None, asked: date) -> str:
    """The same whatever the claim's case, spacing, hyphens, outer quotes and full stop.

    Every other word and mark counts: "No, it is warming" is not "No it is warming". It is a
    digest, so that a ruling does not hold the words of a check that was deleted.
    """
    text = tidy(_MILLI.sub("milli", _POWER.sub("^", claim))).translate(_DASHES).casefold()
    text = re.sub(r"\bco2\b", "carbon dioxide", _HYPHEN.sub(" ", text))
    words = " ".join(_TOKEN.findall(text.lstrip(_OPENERS).rstrip(_CLOSERS) or text))
    return digest(repr((words, _time_meant(words, as_of or asked, asked))))


def _time_meant(words: str, said: date, asked: date) -> str:
    """Said at another time, "last year" and "the hottest on record" make another claim."""
    if _OF_THE_DAY.search(words):
        return said.isoformat()
    if _OF_THE_MONTH.search(words):
        return f"{said.year}-{said.month}"
    if _OF_THE_YEAR.search(words) or (said.year != asked.year and _SO_FAR.search(words)):
        return str(said.year)
    return ""
