"""Puts scientific prose and claims into the same plain words before a model reads them."""

import re
import unicodedata

_CONFIDENCE = (
    r"(?:very high|high|medium|very low|low)(?: to (?:very high|high|medium))? confidence"
    r"|virtually certain|(?:extremely|very) (?:un)?likely(?! range)|exceptionally unlikely"
)
_CONFIDENCE_TERM = re.compile(rf"\b(?:{_CONFIDENCE})\b", re.IGNORECASE)
# Brackets that hold citations, cross-references or confidence terms tell a reader nothing.
_BRACKETS = re.compile(r" ?(?:\([^()]{1,400}\)|\{[^{}]{0,400}\})")
_APPARATUS = re.compile(
    r"^ ?\{|et al\b|[A-Za-z],? (?:19|20)\d\d[a-z]?(?:;|\)$)|confidence\b|evidence\b|agreement\b"
    r"|\b(?:Figures?|Tables?|Sections?|Box|Chapters?|FAQ|Annex|Glossary)\b"
    r"|^ ?\([A-Z][A-Za-z]{1,5}\)$|^ ?\((?:very |extremely )?likely\)|^ ?\(virtually certain\)"
)
_DENIAL = re.compile(r"\b(?:no|not|never|zero|false|wrong)\b|n't", re.IGNORECASE)
_YEARS_IN_WORDS = re.compile(r"\b(?:in|by|to|since|from|and|until|of) (?:19|20)\d\d\)$")

_GLOSSARY = {
    "CO2": "carbon dioxide",
    "CH4": "methane",
    "N2O": "nitrous oxide",
    "GHG": "greenhouse gas",
    "GHGs": "greenhouse gases",
    "GMSL": "global mean sea level",
    "SLR": "sea level rise",
    "GMST": "global surface temperature",
    "GSAT": "global surface temperature",
    "SST": "sea surface temperature",
    "SSTs": "sea surface temperatures",
    "GWL": "global warming level",
    "GWLs": "global warming levels",
    "ECS": "climate sensitivity",
    "ERF": "radiative forcing",
    "ENSO": "El Niño",
    "AMOC": "Atlantic overturning circulation",
    "GrIS": "Greenland Ice Sheet",
    "AIS": "Antarctic Ice Sheet",
    "WAIS": "West Antarctic Ice Sheet",
    "TCs": "tropical cyclones",
    "AFOLU": "agriculture, forestry and land use",
    "LULUCF": "land use and forestry",
    "CDR": "carbon removal",
    "CCS": "carbon capture and storage",
    "SRM": "solar geoengineering",
    "NDCs": "national climate pledges",
    "EV": "electric vehicle",
    "EVs": "electric vehicles",
    "BEVs": "battery electric vehicles",
    "LDCs": "least developed countries",
    "SIDS": "small island states",
    "GtCO2": "billion tonnes of carbon dioxide",
    "GtCO2-eq": "billion tonnes of carbon dioxide equivalent",
    "ppm": "parts per million",
    "ppb": "parts per billion",
    "yr–1": "per year",
    "yr-1": "per year",
    "anthropogenic": "human-caused",
    "Anthropogenic": "Human-caused",
}
_JARGON = re.compile(
    rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(_GLOSSARY, key=len, reverse=True)))})(?!\w)"
)
_ANY_CASE_JARGON = re.compile(_JARGON.pattern, re.IGNORECASE)
_ANY_CASE_GLOSSARY = {short.lower(): long for short, long in _GLOSSARY.items()}
_UNSPACED = r"\u0e00-\u109f\u1780-\u17ff\u3005-\u9fff"  # Thai, Chinese and others run words on.
# Longer than any real word or figure. A model would read it as hundreds of tokens.
_OVERLONG = re.compile(rf"\d(?:[.,]?\d){{30,}}|[^\W_]{{300,}}|[^\W_{_UNSPACED}]{{50,}}")
_SAME_WORDS = 0.65
_TYPOGRAPHY = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "º": "°", "−": "-"})


def tidy(text: str) -> str:
    """One spelling of quotation marks, subscripts and spaces, and no invisible characters."""
    text = unicodedata.normalize("NFKC", " ".join(text.split()).translate(_TYPOGRAPHY))
    return text if text.isprintable() else "".join(filter(str.isprintable, text))


def plain_words(text: str) -> str:
    """The text without its scholarly apparatus, and with common abbreviations written out."""
    text = _BRACKETS.sub(_unless_apparatus, tidy(text))
    text = re.sub(r"\b[Cc][Oo0]2\b", "CO2", text)
    return _JARGON.sub(lambda match: _GLOSSARY[match[0]], text).strip()


def written_out(text: str) -> str:
    """The text with its abbreviations written out whatever their case, for searching only."""
    return _ANY_CASE_JARGON.sub(
        lambda found: _ANY_CASE_GLOSSARY.get(found[0].lower(), found[0]), text
    )


def has_overlong_word(text: str) -> bool:
    return bool(_OVERLONG.search(text))


def with_short_words(text: str) -> str:
    """The text with each overlong word or figure cut to its start."""
    return _OVERLONG.sub(lambda word: f"{word[0][:12]}...", text)


def confidence_term(text: str) -> str | None:
    """The IPCC's calibrated terms in the text, in order."""
    terms = dict.fromkeys(term.lower() for term in _CONFIDENCE_TERM.findall(text))
    return ", ".join(terms) or None


def says_the_same(one: str, other: str) -> bool:
    """Whether two sentences have nearly the same words, and the same figures."""
    words = [set(re.findall(r"\w{3,}", text.lower())) for text in (one, other)]
    figures = [set(re.findall(r"\d+", text)) for text in (one, other)]
    shared = len(words[0] & words[1])
    return figures[0] == figures[1] and shared >= _SAME_WORDS * max(map(len, words))


def _unless_apparatus(match: re.Match[str]) -> str:
    is_apparatus = _APPARATUS.search(match[0]) and not _YEARS_IN_WORDS.search(match[0])
    return "" if is_apparatus and not _DENIAL.search(match[0]) else match[0]


def caseless(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)
