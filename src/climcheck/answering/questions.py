"""A question, as it is checked and as it is searched for."""

import re

from climcheck.errors import InputError
from climcheck.language.plain import plain_words, tidy

MAX_QUESTION_CHARACTERS = 2000

_COURTESY = re.compile(
    r"^(?:(?:hi|hello|please|(?:can|could) you|tell me|explain(?: to me)?)\b[,!:]? )+"
    r"|,? (?:please|thanks|in simple (?:terms|words))(?=[?.!]?$)",
    re.IGNORECASE,
)
_WARMING = r"(?:climate change|global warming|the climate (?:crisis|emergency))"
# Reports never speak of fighting climate change, of what "I" can do, or of the average person.
_REWORDINGS = [
    (re.compile(asks, re.IGNORECASE), terms)
    for asks, terms in {
        r"\b(?:can|should) (?:I|one person|individuals|an individual) (?:do|help)\b": (
            "individual choices that cut a person's carbon footprint"
        ),
        rf"\b(?:fight|tackl|combat|stop|solv|slow|prevent|fix|do about)\w* {_WARMING}": (
            "cut greenhouse gas emissions"
        ),
        r"\b(?:(?:average|typical|each) (?:person|citizen)|per head)\b": "per person, per capita",
    }.items()
]
_ASKING = re.compile(
    r"\b(?:what|which|who|why|when|where|how|much|many|do|does|did|can|could|should|would|has|have"
    r"|were|we|our|us|you|i|my|really|still)\b",
    re.IGNORECASE,
)


def valid_question(question: str) -> str:
    if len(question := question.strip()) > MAX_QUESTION_CHARACTERS:
        raise InputError(
            f"The question has {len(question):,} characters, and the limit is "
            f"{MAX_QUESTION_CHARACTERS:,}. Ask one thing at a time."
        )
    if not tidy(question).strip():
        raise InputError("The question is empty. Ask something about climate.")
    return question.encode(errors="replace").decode()


def query_for(question: str) -> str:
    query = _COURTESY.sub("", plain_words(question))
    terms = next((terms for asks, terms in _REWORDINGS if asks.search(query)), None)
    return f"{query} ({terms})" if terms else query


def subject_of(query: str) -> str:
    """The words that an answer should have, without those that only make it a question."""
    return _ASKING.sub("", query)
