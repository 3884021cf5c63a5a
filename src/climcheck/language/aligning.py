"""Rewrites a claim's figure in the terms of the evidence, keeping the sentence grammatical."""

import math
import re
from decimal import Decimal

from climcheck.language.amounts import Form, words_before
from climcheck.language.quantities import Quantity, Span
from climcheck.language.units import MULTIPLE

Edit = tuple[Span, str]

_ARTICLE = re.compile(r"\b(an?|the) $", re.IGNORECASE)
_VOWEL_SOUND = re.compile(r"8|1[18](?!\d)|eight|eleven")
_SINGULAR = re.compile(r"(degree|metre|meter|inch|mile|tonne|ton|year|decade|hectare|dollar)\b")
_NEEDS_NO_OF = re.compile(
    r"$|[^ ]| (?:of|as|more|less|\w+er|since|by|in|from|over|between|and|or|to|at|within|compared"
    r"|is|are|was|were|has|have|will|comes?|goes)\b"
)


def in_words_of(claim: str, claimed: Quantity, evidence: str, found: Quantity) -> list[Edit]:
    """Edits that put the evidence's figure, with its hedge, in place of the claim's."""
    if not _fits(claim, claimed, found) or found.wording.suffix.startswith("-"):
        return []
    target, source = claimed.wording.hedged, found.wording.hedged
    before = words_before(claim, target[0])
    if _ARTICLE.search(before) or before.endswith(("past ", "last ")):
        source = found.wording.number  # "A 40% fall" has no room for "about".
    words = evidence[slice(*source)] + (found.wording.suffix if found.wording.borrows_unit else "")
    if _ARTICLE.search(before) and words.lower().startswith(("a ", "an ", "half ")):
        return []
    if words.lower().startswith("between") and before.endswith((" a ", " an ", "from ", "to ")):
        words = words[len("between ") :].replace(" and ", " to ", 1)
    if words[:1].isupper() and words[1:2].islower():
        words = words[0].lower() + words[1:]
    return _edits(claim, claimed, target, words) + _rate_edits(claimed, evidence, found)


def converted(claim: str, claimed: Quantity, evidence: str, found: Quantity) -> list[Edit]:
    """Edits that give the claim's own figure in the evidence's unit."""
    ours, theirs = claimed.wording, found.wording
    if theirs.form is not Form.NUMBER or not _fits(claim, claimed, found):
        return []
    size = theirs.unit_size * theirs.rate_size
    shift = math.log10(size / (ours.unit_size * ours.rate_size))
    is_exact = math.isclose(shift, round(shift), abs_tol=1e-9) and ours.form is Form.NUMBER
    values = (claimed.low, claimed.high) if claimed.central is None else (claimed.central,)
    written = claim[slice(*ours.number)]
    sign = -1 if written.startswith(("-", "–")) and claimed.low > 0 else 1
    numbers = [_digits(sign * value / size, 6 if is_exact else 2) for value in values]
    is_between = written.lower().startswith("between")
    joined = (" and " if is_between else " to ").join(numbers)
    unit = _plural(re.sub("^-| more ", " ", theirs.suffix))
    unit = re.sub(" percentage points?", "%", unit)
    words = f"{'between ' if is_between else ''}{theirs.prefix}{joined}{unit}"
    return _edits(claim, claimed, ours.number, words) + _rate_edits(claimed, evidence, found)


def apply_edits(text: str, edits: list[Edit]) -> str:
    parts, position = [], 0
    for (start, end), words in sorted(dict(edits).items()):
        if start >= position:
            parts += [text[position:start], words]
            position = end
    return "".join(parts) + text[position:]


def _fits(claim: str, claimed: Quantity, found: Quantity) -> bool:
    """Whether the evidence's way of putting the figure can stand where the claim's does."""
    ours, theirs = claimed.wording, found.wording
    if Form.FIXED in (ours.form, theirs.form):
        return False
    if claimed.dimension == MULTIPLE:
        return ours.form is theirs.form
    before = words_before(claim, ours.hedged[0])
    if theirs.form is Form.FRACTION:
        return before.endswith("by ") or claim.startswith(" of ", ours.hedged[1])
    is_spread = claimed.central is None and before.endswith("from ")
    return not is_spread or found.central is None


def _edits(claim: str, claimed: Quantity, span: Span, words: str) -> list[Edit]:
    start, end = span
    if claimed.wording.form is Form.FRACTION and not _NEEDS_NO_OF.match(claim, end):
        words += " of"  # "Half the world" becomes "47% of the world".
    article = _ARTICLE.search(words_before(claim, start))
    if article and article[1].lower() != "the":
        start -= len(article[0])
        words = f"{article[1][0]}{'n' if _VOWEL_SOUND.match(words) else ''} {words}"
    return [((start, end), words[0].upper() + words[1:] if start == 0 else words)]


def _rate_edits(claimed: Quantity, evidence: str, found: Quantity) -> list[Edit]:
    ours, theirs = claimed.wording.rate, found.wording.rate
    return [(ours, evidence[slice(*theirs)])] if ours and theirs else []


def _plural(unit: str) -> str:
    return _SINGULAR.sub(r"\1s", unit).replace("foot", "feet").replace("inchs", "inches")


def _digits(value: float, significant: int) -> str:
    rounded = Decimal(f"{value:.{significant}g}")
    return f"{rounded:,f}" if abs(value) >= 10_000 else f"{rounded:f}"
