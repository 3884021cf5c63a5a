"""Tells English from other languages."""

import re

from climcheck.language.plain import with_short_words

_PLAINLY_ENGLISH = re.compile(
    r"\b(?:the|and|are|have|been|that|with|from|than|not|this|warming|climate)\b", re.IGNORECASE
)
_CLEAR_LEAD = 15  # In log likelihood. A few English words often look a little like another tongue.


def is_english(text: str) -> bool:
    if _PLAINLY_ENGLISH.search(text):  # Saves loading the identifier for nearly every claim.
        return True
    import py3langid

    likelihoods = dict(py3langid.rank(with_short_words(text).lower()))
    return bool(max(likelihoods.values()) - likelihoods["en"] < _CLEAR_LEAD)
