"""Tells English from other languages."""

import re

from climcheck.language.plain import with_short_words

_PLAINLY_ENGLISH = re.compile(
    r"\b(?:the|and|are|have|been|that|with|from|than|not|this|warming|climate)\b", re.IGNORECASE
)
CLEAR_LEAD = 15  # In log likelihood. A few English words often look a little like another tongue.
LEAST_PLAIN_SHARE = 0.02  # Of a long text's words. One in any language may quote an English title.


def is_english(text: str) -> bool:
    odds = likelihoods(text)
    return not odds or max(odds.values()) - odds["en"] < CLEAR_LEAD


def likelihoods(text: str) -> dict[str, float]:
    """By language. Empty for plain English, which saves loading the identifier for most claims."""
    if len(_PLAINLY_ENGLISH.findall(text)) > LEAST_PLAIN_SHARE * text.count(" "):
        return {}
    import py3langid

    shortened = with_short_words(text) if text.isascii() else text
    return {code: float(odds) for code, odds in py3langid.rank(shortened.lower())}
