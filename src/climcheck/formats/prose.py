"""What a piece of text looks like: a number, a caption, a sentence, a list of names."""

import re
from unicodedata import normalize

from climcheck.formats.metadata import YEAR

_DOTTED = r"(?:[A-Z]{1,3}\.?)?\d{1,2}(?:\.\d{1,2}){1,5}|[A-Z]{1,3}(?:\.[A-Z]{1,2})?\.\d{1,2}"
_LETTERED = r"[A-Z]{1,3}(?:\.[A-Z]{1,2})?(?:\.\d{1,2}){1,5}"
_NUMBER = rf"{_LETTERED}|{_DOTTED}"
_OPENING = r"(?=[A-Z‘“\"'(\[]|\d)"
_STATEMENT = re.compile(rf"(Box {_LETTERED}(?=:)|{_NUMBER})[.:]?\s+{_OPENING}")
_QUANTITY = re.compile(r"(?:[A-Z][a-z]?t|[A-Z][A-Z]?Wh?|[CFKW]|EJ|Pg|Sv|Million|Billion|\d+)\b|Gt")
_HEADING_NUMBER = re.compile(
    rf"(FAQ ?(?:{_NUMBER}|\d{{1,2}})|{_NUMBER}|\d{{1,2}}|[A-Z](?=[.:] ))"
    rf"(?:\s*[|:–—]\s*|\.?\s+){_OPENING}"
)
BOX = re.compile(r"(?:Cross-[\w ]{1,20} )?Box [A-Z.]*\d")
CAPTION = re.compile(
    r"(?:(?:Box|FAQ|Cross-\w+ Box) [\w.]+,? |Extended Data |Supplementary )?"
    r"(?P<of>Fig(?:ure|\.)?|FIG(?:URE|\.)?|Table|TABLE) ?(?:[A-Z]{1,3}[.-]?)?\d+(?:[.-]\d+)*[a-z]?"
    r"(?:\s*[|:–—]|\.\s|\.?$|\s+(?=[A-Z]|\(cont))"
)
BULLET = re.compile(r"[•●○◦▪■□‣►▶➢✓·\ue000-\uf8ff]\s*|[-–*]\s+")
ITEM = re.compile(r"\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)]\s")
REFERENCES = re.compile(
    r"(?:\d+\.?\s+)?(?:references(?: and notes| cited)?|bibliography|(?:literature|works) cited"
    r"|reference list)\W*",
    re.IGNORECASE,
)
_FIRST_AUTHOR = re.compile(
    r"(?:\[?\d{1,4}[.\]]?\s*)?(?:(?:[a-z]{2,3} ){0,2}[A-Z][\w’'-]+ ?){1,3},? "
    r"(?:[A-Z]\.[ -]?){1,3}(?:[,&:(]|et al|and )"
)
_DATED_ENTRY = re.compile(rf"(?:\d{{1,3}}\.? )?[A-Z]{{2}}[^.]{{0,80}}[.,] {YEAR}[a-z]?[.:] ")
_NAME_PARTICLES = re.compile(r"\b(?:and|of|for|the|van|von|de[nlr]?|d[aio]|la|[a-z])\b")
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_SENTENCE_END = re.compile(
    r"[.!?][”’\"')\]]*(?:\s*(?:\{[^{}]{0,600}\}|\([^()]{0,200}\)(?=\s*[{(])))*\s+"
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:e\.g|i\.e|al|cf|vs|ca|Figs?|Eqs?|Sect|No|Dr|Mr|Ms|Prof|St|approx)|(?<![°\w])[A-Z])$"
)
_UNIT = re.compile(r"(?:(?<![A-Za-z’'])(?:[kcdmµμn]?m|ft|mi|[Rrχσ])|Wm)$")
_ISOTOPE = re.compile(r"(?:[CHNO]|Be|Pb|Cl|Sr|Th|Cs|CO2?|CH4?)\b")


def tidy(text: str) -> str:
    text = re.sub("[º◦˚](?=[CF]\\b)", "°", normalize("NFC", text).translate(_SUBSCRIPTS))
    return " ".join(re.sub("[\u00ad\u200b\ufeff\0-\x08\x0e-\x1b\x7f]", "", text).split())


def statement_number(text: str) -> tuple[str | None, str]:
    """Take "A.1.1" or "2.3.1" off the front of a text, but leave "1.5 Gt"."""
    match = _STATEMENT.match(text)
    if match is None or re.match(r"(?:RCP|SSP|PM|SR)\d", text):
        return None, text
    rest = text[match.end() :]
    if re.fullmatch(r"\d+\.\d+", match[1]) and _QUANTITY.match(rest):
        return None, text
    return match[1], rest


def heading_number(text: str) -> tuple[str | None, str]:
    match = _HEADING_NUMBER.match(text)
    return (match[1], text[match.end() :]) if match else (None, text)


def ends_sentence(text: str) -> bool:
    """A sentence may be followed by brackets that point to its sources."""
    return bool(re.search(r"(?:[.!?。！？][”’\"')\]]*(?:\s*\([^()]*\))*|\})$", text[-400:]))


def next_sentence(text: str, offset: int) -> int:
    """Where the first sentence that starts at or after `offset` starts."""
    for end in _SENTENCE_END.finditer(text, max(0, offset - 800)):
        opening = text[end.end() : end.end() + 1]
        if (
            end.end() >= offset
            and not (opening.islower() or opening in "{(")
            and not _ABBREVIATION.search(text[max(0, end.start() - 8) : end.start()])
        ):
            return end.end()
    return len(text)


def is_name_list(text: str) -> bool:
    """Authors and their institutions: commas between capitalised words, and no verbs."""
    words = re.findall(r"[^\W\d_]+", _NAME_PARTICLES.sub("", re.sub(r"\{[^{}]*\}", "", text)))
    lower = sum(map(str.islower, words))
    if lower and len(re.findall(r"\([A-Z]|\b[A-Z]\.", text)) < 3:  # no countries or initials
        return False
    return (
        len(words) >= 6 and text.count(",") >= max(2, len(words) / 12) and lower < len(words) / 12
    )


def is_reference(text: str) -> bool:
    """An entry of a bibliography: a surname with initials, and later a year and a locator."""
    return bool(
        (_FIRST_AUTHOR.match(text[:120]) or _DATED_ENTRY.match(text))
        and re.search(YEAR, text)
        and re.search(r"doi|https?:|www\.|\bpp\b|\d[–-]\d|Press\b", text, re.IGNORECASE)
    )


def superscript(before: str, raised: str, after: str) -> str:
    """What to write for raised text: an exponent or a charge stays, a note's mark goes."""
    mark = raised.strip()
    if re.fullmatch(r"[-–−]?\d{1,2}", mark) and re.search(r"(?<![\d.,–-])10$", before[-4:]):
        return f"^{mark}"  # or ten to the sixth would read as 106
    if mark == "o" and before[-1:].isdigit():
        return "°"
    is_exponent = re.fullmatch(r"[-–−‑+]\s?[\d./]*|\d[-–−+]|st|nd|rd|th", mark) or (
        mark in ("2", "3") and _UNIT.search(before[-4:])
    )
    is_isotope = mark.isdigit() and before[-1:] in " (/δΔ" and _ISOTOPE.match(after)
    is_mark = re.fullmatch(r"(?:[\d\s,;*†‡§¶()\[\]–−-]|\b[a-z]\b)*", mark)
    return raised if is_exponent or is_isotope or not is_mark else ""
