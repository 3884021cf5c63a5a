"""One spelling for matching words, and how each language inflects them."""

import re
import unicodedata
from dataclasses import dataclass

LETTER = r"(?:[^\W\d_]|[\u0900-\u0963])"  # Devanagari's vowel signs are no letters to `re`.
_VIRAMA = "\u094d"
_VARIANTS = str.maketrans({"ة": "ه", "ى": "ي", "ـ": None, "ँ": "ं", "٪": "%", "٬": ","})


@dataclass(frozen=True)
class Spelling:
    """Patterns, for folded text but for `future`, which is tried on a word as it was written."""

    before: str = ""  # What may be joined to the front of any word.
    after: str = ""
    ending: str = rf"{LETTER}{{0,7}}"  # What a lexicon's "*" stands for.
    future: str = "(?!)"
    has_capitals: bool = False  # Within a sentence, a capital marks a name.


_PLURAL = "(?:e?s|x)?"
SPELLINGS = {
    "es": Spelling(after=_PLURAL, future=r"..[aeid]r(?:án?|emos|ían?)$", has_capitals=True),
    "fr": Spelling(after=_PLURAL, future=r"..[eidt]r(?:a|ont|ait|aient)$", has_capitals=True),
    "pt": Spelling(after=_PLURAL, future=r"..[aei]r(?:á|ão|emos|iam?)$", has_capitals=True),
    "it": Spelling(future=r".r(?:à|anno|ebbe|ebbero)$", has_capitals=True),
    "de": Spelling(
        after="s?",
        ending="(?:lich|isch|i[gk]|z?ier|ung|e?st|end|[kh]eit|l?er|k?tion|al){0,3}(?:e?te?|e)?[nrsm]?",
    ),
    "zh": Spelling(),
    "hi": Spelling(future="[ेए]ं?ग[ाीे]$"),
    "ar": Spelling(
        before="[وف]?(?:[بك]?ال|لل|[بلك]|س?[يتن])?",
        after="(?:ي?(?:ات|ه|ا|ون|ين)|ي|ت?(?:ها|هم|ه|نا)|وا|ت)?",
        future="^[وف]?س[يت](?!ار|ول|ئ|ناريو)...",
    ),
}


def folded(text: str) -> str:
    return "".join(map(fold, text))


def fold(character: str) -> str:
    """No case, accents or optional marks, and the digits 0 to 9. It may give none, or two."""
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    parts = unicodedata.normalize("NFD", character.casefold())
    kept = (each for each in parts if each == _VIRAMA or not unicodedata.combining(each))
    return "".join(kept).translate(_VARIANTS)


def word_end(text: str, start: int) -> int:
    word = re.compile(f"{LETTER}+").match(text, start)
    return word.end() if word else start
