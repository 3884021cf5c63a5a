"""Takes from a claim what is only its dress: addresses, emoji, quotation marks and shouting."""

import re
import unicodedata

from climcheck.language.plain import plain_words, tidy, with_short_words

_ADDRESS = re.compile(r"(?:https?://|www\.)\S+|\b[\w.-]+\.(?:com|org|net|gov)\b\S*", re.IGNORECASE)
_TAGS = re.compile(r"^(?:(?:RT )?@\w+:? )+|(?: [#@]\w+)+ ?$|[#@*_]")
_QUOTES = re.compile(r"""["«»„\[\]]|(?<!\w)'|'(?!\w)(?<!s')|(?<=s)'(?=\W*$)""")
_ELLIPSIS = re.compile(r"\.? ?(?:\.\.\.+|\. \. \.) ?")
_NO_APOSTROPHE = re.compile(
    r"\b(?:(do|does|did|is|are|was|were|has|have|ca|wo|could|would)n(?=t\b)|(that|there)(?=s\b)"
    r"|it(?=s (?:the|an?|all|not|just|only)\b))",
    re.IGNORECASE,
)
_UNITED_STATES = re.compile(r"\bU\.S\.(?:A\.)?|\bUS\b(?! ?\$)|(?i:\busa\b|(?<=\bthe )us\b)")
_LOS_ANGELES = re.compile(r"\bL\.A\.|\bLA\b(?![ -](?:[A-Z]|ni[nñ]a))")  # Not LA NINA or LA PAZ.
_ACRONYMS = {
    name.lower(): name
    for name in "AMOC CCS CH4 CO2 EU EV EVs GHG GHGs I IEA IPCC NASA NOAA UK UN WMO ppb ppm".split()  # noqa: SIM905
}
_WORD = re.compile(r"[A-Za-z][A-Za-z\d]*")
_DEGREES = re.compile(r"(?:(?<=°)|(?<=° )|(?<=\d)|(?<=degrees ))[cf]\b")
_SENTENCE_START = re.compile(r"(?:^|(?<=[!?] )|(?<=\w\w\. )(?<!vs\. )|(?<=[\d%CF]\. ))[a-z]")
_EMPHASIS = re.compile(
    r"(?<!not )(?<!n't )\b(?:actually|literally|honestly|basically|obviously|clearly|simply|really"
    r"|genuinely|officially|a whopping|a staggering) | whatsoever\b"
)
HEADLINE_SHARE = 0.8  # Of the longer words, that a headline capitalises.


def clean_claim(claim: str) -> str:
    """The claim in plain words and ordinary case."""
    text = "".join(" " if _is_picture(character) else character for character in tidy(claim))
    text = " ".join(_ADDRESS.sub(" ", text).split())
    text = _ELLIPSIS.sub("... ", _QUOTES.sub("", _TAGS.sub("", text)))
    text = _NO_APOSTROPHE.sub(r"\g<0>'", _ordinary_case(_LOS_ANGELES.sub("Los Angeles", text)))
    text = plain_words(_UNITED_STATES.sub("United States", text))
    text = re.sub(r" (?=[,.!?;:](?: |$))", "", text)
    return _SENTENCE_START.sub(lambda start: start[0].upper(), text)


def as_model_reads(statement: str) -> str:
    """One case for all, so that no capital letter can change a verdict.

    The model takes even a word of emphasis for a fact that the evidence must hold.
    """
    lowered = _EMPHASIS.sub("", with_short_words(statement).lower())
    lowered = _DEGREES.sub(lambda unit: unit[0].upper(), lowered)
    return lowered[:1].upper() + lowered[1:]


def _is_picture(character: str) -> bool:
    is_symbol = unicodedata.category(character) in ("So", "Sk", "Me") and character != "°"
    return is_symbol or character == "\N{VARIATION SELECTOR-16}"


def _ordinary_case(text: str) -> str:
    words = re.findall(r"[A-Za-z']{4,}", text)
    capitalised = sum(word[0].isupper() for word in words)
    is_headline = len(words) >= 3 and capitalised >= HEADLINE_SHARE * len(words)
    if text.isupper():
        text = text.lower()

    def recased(match: re.Match[str]) -> str:
        word = match[0]
        is_loud = is_headline or (word.isupper() and len(word) > 1 and word.isalpha())
        return _ACRONYMS.get(word.lower(), word.lower() if is_loud and word != "US" else word)

    return _DEGREES.sub(lambda unit: unit[0].upper(), _WORD.sub(recased, text))
