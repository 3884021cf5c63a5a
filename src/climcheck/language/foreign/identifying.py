"""Tells which language a text is in."""

import re

from climcheck.language.english import CLEAR_LEAD, likelihoods

ENGLISH = "en"
TESTED = ("es", "fr", "de", "pt", "it", "zh", "hi", "ar")
# A short sentence often looks most like a neighbour, as Spanish does like Galician. So the
# identifier only proposes, and the share of the text that a lexicon can read decides.
PLAUSIBLE = 25  # In log likelihood, behind the likeliest.
READ_OF_A_RUNNER_UP = 0.8
SAMPLE = 1000  # characters
_KANA = re.compile("[\u3041-\u30fa]")


def language_of(text: str) -> str:
    """An ISO 639 code."""
    if not (odds := likelihoods(text)):
        return ENGLISH
    likeliest = max(odds, key=odds.__getitem__)
    if likeliest == ENGLISH:
        return ENGLISH
    if _KANA.search(text) and likeliest in ("ja", "zh"):
        return "ja"
    if likeliest == "wuu":  # It shares its script with standard Chinese, and is seldom written.
        return "zh"
    from climcheck.language.foreign.glossing import gloss

    plausible = [code for code in TESTED if odds[likeliest] - odds[code] < PLAUSIBLE]
    read = {code: gloss(text[:SAMPLE], code).share_read for code in plausible}
    best = max(read, key=lambda code: (round(read[code], 1), odds[code]), default=None)
    if best and read[best] >= READ_OF_A_RUNNER_UP and odds[best] > odds[ENGLISH]:
        return best
    return ENGLISH if odds[likeliest] - odds[ENGLISH] < CLEAR_LEAD else likeliest


def language_name(code: str) -> str:
    from babel import Locale

    return str(Locale(ENGLISH).languages.get(code, "another language"))


def untested(code: str) -> str:
    """Why text in this language is declined."""
    *most, last = map(language_name, (ENGLISH, *TESTED))
    return (
        f"This seems to be in {language_name(code)}, which has not been tested. "
        f"Translate it into {', '.join(most)} or {last}, or use a chat model."
    )
