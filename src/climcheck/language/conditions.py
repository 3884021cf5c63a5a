"""Tells a figure that a sentence reports from one that only sets its scene."""

from enum import Enum, auto

from climcheck.language.amounts import Amount, Form, words_before
from climcheck.language.plain import caseless
from climcheck.language.units import DURATION, MULTIPLE, SHARE, TEMPERATURE


class Role(Enum):
    MEASURED = auto()
    WARMING_LEVEL = auto()
    INCIDENTAL = auto()


_WARMING = r"(?:of )?(?:global |mean |average |further |additional ){0,3}(?:warming|heating)"
_NEAR = r"(?:(?:about|around|roughly|approximately|just|only|even|well|over|above|below|under) )"
_LEVEL_LEAD = caseless(
    rf"\b(?:at|for|under(?= a| {_WARMING})|beyond|past) {_NEAR}{{0,2}}(?:an? |the )?"
    rf"(?:{_WARMING} (?:levels? )?(?:of )?{_NEAR}{{0,2}}|between )?$"
    rf"|\b(?:with|above|in) (?:an? )?{_WARMING} (?:levels? )?(?:of )?{_NEAR}{{0,2}}$"
    rf"|\bwarming levels? (?:of |\([>≥]?)?{_NEAR}{{0,2}}$"
    r"|\b(?:consistent|compatible|in line) with $"
    r"|\b(?:limit|restrict|hold|held|keep|kept|stay|remain|return|stabili[sz]|cap|constrain)\w*"
    rf" (?:[\w-]+ ){{0,6}}(?:to|below|under|within|at|near) (?:less than )?{_NEAR}{{0,2}}$"
    r"|\b(?:if|when|once|unless) [^,;]{1,45}$|\b(?:goal|target|limit|threshold) of $"
    r"|\b(?:routes?|paths?|pathways?) to $|\bwarming (?:goes|going) from $|Report on [\w ]{1,20}$"
    r"|\bovershoot(?:s|ing)? (?:of )?$|(?:^|[,;] )(?:above|below|exceeding|passing) $"
)
_REPORTING = caseless(
    r"\b(?:estimated?|stands?|stood|is|are|was|were|now|peak\w*|put|responsible|account\w*|track"
    rf"|course|head\w+|blame|set) (?:at|for) {_NEAR}{{0,2}}$"
)
_PREPOSITION = caseless(rf"\b(?:with|under|above|below|from|after|between|by) {_NEAR}{{0,2}}$")
_OF_WARMING = caseless(rf" (?:or (?:more|higher|above) )?{_WARMING}")
_LEVEL_FOLLOWER = caseless(
    rf"(?: {_WARMING})?[- ](?:warmer |hotter )?(?:pathways?|scenarios?|worlds?|futures?|targets?"
    r"|goals?|limits?|thresholds?|levels?|consistent|compatible|(?:carbon )?budgets?)\b"
    rf"|(?: {_WARMING})?,? (?:would|will|could|may|means|is projected)\b"
)
_CHAIN = caseless(
    rf"(?: {_WARMING})?(?:,|,? (?:and|or|to|(?:rather )?than|versus|vs\.?|instead of"
    r"|compared (?:to|with)))(?: (?:at|for|with|under|to))? "
)
_EACH = caseless(r"\b(?:each|every|per) (?:(?:additional|extra|further) )?$")
_OTHER_SENSE_OF_DEGREE = caseless(r" (?:of (?!(?:global )?(?:warm|cool|heat))|or )")
_VAGUE_PARTS = ("ths of ", "fraction of ", "fractions of ")
_HIGHEST_LEVEL = 8

_WINDOW = caseless(r"\b(?:past|last|next|coming|previous|recent|first|following|final) $")
_LONGEST_WINDOW = 200
_STATISTIC = caseless(r" (?:confidence|uncertainty|credible|ranges?|intervals?|percentiles?)\b")
_ODDS = caseless(r"\([<>≥≤]$")
_ORDINAL_LEAD = caseless(
    r"\b(?:first|second|latter|other|past|last|top|bottom|richest|poorest|upper|lower|\w+ern|the)"
    r"[- ]$"
)
_AFTER_FRACTION = caseless(
    r"$|[.,;:!?)]| (?:of|the|all|our|its|their|as|more|less|\w+er|since|by|in|from|over|between"
    r"|and|or|to|is|are|was|were|has|have|comes?|goes|will|at|within|compared|what|that)\b"
)
_COMPARISON = caseless(
    r" (?:as|the|that|those|what|more|less|its|our|their|today's|\w+er)\b(?<!ver)(?<!per)(?<!fter)"
)
_GROWTH = caseless(r"\b(?:by|increased?|grown?|grew|risen|rose|multiplied) (?:\w+ ){0,2}$")
_OF_CARBON = caseless(r" (?:of |in )?(?:the |atmospheric |pre-?industrial )*carbon dioxide")
_CARBON_LEAD = caseless(r"\b(?:if|when|for|per|each|every)\b[^,;]*$|carbon dioxide $")


def assign_roles(text: str, amounts: list[Amount]) -> list[Role]:
    roles = [_role(text, amount) for amount in amounts]
    # In "at 1.5°C, 2°C and 3°C" or "1.5°C and 2°C pathways", one marker serves the whole list.
    links = [i for i in range(len(amounts) - 1) if _chained(text, amounts[i], amounts[i + 1])]
    for i in [*links, *reversed(links)]:
        if Role.WARMING_LEVEL in roles[i : i + 2]:
            roles[i] = roles[i + 1] = Role.WARMING_LEVEL
    return roles


def _chained(text: str, first: Amount, second: Amount) -> bool:
    are_levels = _could_be_level(first) and _could_be_level(second)
    return are_levels and bool(_CHAIN.fullmatch(text, first.end, second.start))


def _could_be_level(amount: Amount) -> bool:
    return amount.dimension == TEMPERATURE and 1 <= amount.high * amount.size <= _HIGHEST_LEVEL


def _role(text: str, amount: Amount) -> Role:
    before = words_before(text, amount.start, 80)
    if _is_incidental(text, amount, before):
        return Role.INCIDENTAL
    if _could_be_level(amount) and _is_level(text, amount, before):
        return Role.WARMING_LEVEL
    return Role.MEASURED


def _is_level(text: str, amount: Amount, before: str) -> bool:
    if _LEVEL_FOLLOWER.match(text, amount.end):
        return True
    if _REPORTING.search(before):
        return False
    if _OF_WARMING.match(text, amount.end) and (
        _PREPOSITION.search(before) or text[amount.start : amount.end].lower().startswith("between")
    ):
        return True
    return bool(_LEVEL_LEAD.search(before))


def _is_incidental(text: str, amount: Amount, before: str) -> bool:
    written = text[amount.start : amount.end].lower()
    if amount.dimension == TEMPERATURE:
        if _EACH.search(before):
            return True
        is_vague = before.endswith(_VAGUE_PARTS) or _OTHER_SENSE_OF_DEGREE.match(text, amount.end)
        return written == "a degree" and bool(is_vague)
    if amount.dimension == DURATION:
        is_dating = _WINDOW.search(before) or text.startswith(" ago", amount.end)
        is_recent = amount.high * amount.size < _LONGEST_WINDOW
        return bool(is_dating and is_recent) or amount.suffix.startswith("-")
    if amount.form is Form.FRACTION:
        is_ratio = " in " in written or " out of " in written
        return bool(_ORDINAL_LEAD.search(before)) or not (
            is_ratio or before.endswith("by ") or _AFTER_FRACTION.match(text, amount.end)
        )
    if amount.dimension == SHARE:
        return bool(_STATISTIC.match(text, amount.end) or _ODDS.search(before))
    if amount.form is Form.TIMES:  # "It flooded three times" counts occasions.
        return not (_COMPARISON.match(text, amount.end) or _GROWTH.search(before))
    if amount.dimension == MULTIPLE and written.startswith("doubl"):
        return _is_doubled_carbon(text, amount, before)
    return amount.dimension == "angle"


def _is_doubled_carbon(text: str, amount: Amount, before: str) -> bool:
    """Whether this is the doubling that defines climate sensitivity."""
    is_gerund = text[amount.end - 1] in "gG"
    is_supposed = _CARBON_LEAD.search(before) and (is_gerund or not before.endswith("dioxide "))
    if _OF_CARBON.match(text, amount.end):
        return bool(is_gerund or is_supposed or not before)
    return bool(is_supposed) and "carbon dioxide" in before
