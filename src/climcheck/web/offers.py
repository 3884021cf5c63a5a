"""Tells when what is in the claim box belongs on another page."""

import re
from dataclasses import dataclass

from climcheck.debate.checker import MAX_CLAIM_CHARACTERS
from climcheck.language.mood import is_question
from climcheck.language.plain import tidy

FEWEST_WORDS = 3  # Beside an address, that can be a claim of their own.
_ADDRESS = re.compile(
    r"""(?:https?://|\bwww\.)[^\s<>"“”]+"""
    r"|(?<!\S)(?:[a-z0-9-]+\.)+(?:com|org|net|gov|edu|int|[a-z]{2,}(?=/))(?:/\S*|(?!\S))",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Offer:
    """A button that posts `value`, as `field`, to another page's form."""

    reason: str
    label: str
    action: str
    field: str
    value: str
    can_be_checked: bool = True


def offer_for(text: str) -> Offer | None:
    if len(text := text.strip()) > MAX_CLAIM_CHARACTERS:
        reason = "This is too long for one claim. A review finds and checks each claim in it."
        return Offer(reason, "Review the text", "/review", "text", text, can_be_checked=False)
    words = tidy(_ADDRESS.sub(" ", text)).strip()
    count = len(re.findall(r"\w[\w'’]*", words))
    is_asked = bool(count) and is_question(words)
    if (found := _ADDRESS.search(text)) and (count < FEWEST_WORDS or is_asked):
        address = found[0].rstrip(".,;!?" if "(" in found[0] else ".,;!?)")
        address = address if "://" in address else f"https://{address}"
        reason = "This is a web address. A review finds and checks each claim on its page."
        return Offer(reason, "Review the page", "/review", "url", address, bool(count))
    if is_asked:
        reason = "This is a question, so it has no verdict. The library can answer it."
        return Offer(reason, "Ask it", "/ask", "question", text)
    return None
