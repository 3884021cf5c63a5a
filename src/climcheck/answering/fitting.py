"""How well a sentence would serve in an answer, beyond how near it is to the question.

All amounts are in the reranker's log odds.
"""

import re

from climcheck.grounding.scope import Premise, mismatches
from climcheck.language.periods import Tense, tense
from climcheck.library.corpus import SIMILARITY_WEIGHT
from climcheck.library.passages import Passage, Prominence

# Above this, the reranker mostly rewards repeating the question's words.
CLEARLY_RELEVANT = 4.0
PROMINENCE_BONUS = {
    Prominence.ASIDE: -2.0,
    Prominence.BODY: 0.0,
    Prominence.DIGEST: 1.5,
    Prominence.HEADLINE: 2.0,
}
PLAIN_WORDS_BONUS = 0.7  # The primer's findings are written to be read alone.
RIGHT_KIND_BONUS = 2.0
OTHER_SCOPE_COST = 3.0
OTHER_TENSE_COST = 3.5
CLUTTER_COST = 0.5  # for each citation or unexplained abbreviation
WORD_COST = 0.04  # for each word past an easy length
EASY_WORDS = 30

_CLUTTER = re.compile(r"\d{4}[a-z]?[;)]|\b(?!CO2|IPCC|USA?\b)[A-Z]{3,}|\{|Section|Figure")
_OF_TODAY = re.compile(
    r"(?:(?:why|how)(?: \w+)? )?(?:ha(?:s|ve)\b|(?:is|are) .*\wing\b)"
    r"|.*\b(?:today|nowadays|currently|so far|ha(?:s|ve) \w+(?:ed|en|wn))\b",
    re.IGNORECASE,
)
# A kind of question, and the wording of a sentence that gives that kind of answer.
_KINDS = [
    (re.compile(asks, re.IGNORECASE), re.compile(gives))
    for asks, gives in {
        r"\bhow (?:much|many|fast|high|big|large|hot|warm|close)\b|\bwhat (?:share|percent)": (
            r"(?<![\w.])(?<!CO )(?!(?:1[789]|2[01])\d\d|1\.5°|2°)\d|\b(?:half|twice|third|quarter)"
        ),
        r"\bhow (?:long|soon)\b|^when\b": r"\b(?:years?|decades?|centuries|millennia|20\d\d)",
        r"^why\b|\bwhat (?:is )?caus": (
            r"(?<!-)\b(?:because|due to|caus\w+|driv\w+|results? (?:of|from))\b"
        ),
        r"^what (?:is|are) (?:an? )?(?:\S+ ){0,2}\S+$|\bmean(?:ing|t|s)?\b": (
            r"\b(?:refers? to|defined as|(?:known|referred to) as|called|means|is (?:the|an?))\b"
        ),
        r"^(?:which|what (?:are|can)|how can)\b": r"\b(?:includ\w+|such as)\b|, [^,]{1,40},? and ",
    }.items()
]


def nearness(relevance: float, similarity: float) -> float:
    damped = min(relevance, (relevance + CLEARLY_RELEVANT) / 2)
    return damped + SIMILARITY_WEIGHT * similarity


def kind_bonus(question: str, text: str) -> float:
    """For a figure where the question asks how much, a cause where it asks why, and so on."""
    fits = any(asks.search(question) and gives.search(text) for asks, gives in _KINDS)
    return RIGHT_KIND_BONUS * fits


def usefulness(question: str, text: str, passage: Passage) -> float:
    return (
        PROMINENCE_BONUS[passage.prominence]
        + PLAIN_WORDS_BONUS * bool(passage.written)
        + kind_bonus(question, text)
        - CLUTTER_COST * len(_CLUTTER.findall(text))
        - WORD_COST * max(0, len(text.split()) - EASY_WORDS)
    )


def scope_cost(question: str, text: str, passage: Passage) -> float:
    """A chapter on one region speaks of that region, whether or not the sentence says so."""
    scope = mismatches(question, Premise(f"{text} ({(passage.title or '').partition(': ')[2]})"))
    elsewhere, other_time = "place" in scope, "period" in scope
    asks_of_today = bool(_OF_TODAY.match(question)) and tense(question) is not Tense.PROJECTION
    other_tense = "tense" in scope or (asks_of_today and tense(text) is Tense.PROJECTION)
    return OTHER_SCOPE_COST * (elsewhere + other_time) + OTHER_TENSE_COST * other_tense
