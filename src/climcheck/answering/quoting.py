"""Cuts a quotation that makes sense away from its paragraph, or finds that there is none."""

import re

from climcheck.language.mood import reports_a_view
from climcheck.library.passages import Passage, Prominence

FEWEST_WORDS = 6
MOST_WORDS = 75

_LEANS_BACK = re.compile(
    r"(?:this|these|they|such|its|their|those|that|he|she|both|each|here|another|others?"
    r"|there(?! (?:is|are|has|have|will))|it(?! (?:is|will be) (?:\w+ ){1,3}(?:that|to)\b)"
    r"|but|yet|and|so|hence|moreover|furthermore|further,|additionally|in addition,|similarly"
    r"|likewise|conversely|instead|nevertheless|nonetheless|consequently|accordingly|as such"
    r"|as a result,|for (?:example|instance)|on the other hand|at the same time|meanwhile"
    r"|(?:in|by) (?:contrast|comparison|turn|other words|particular|fact|summary|short),"
    r"|(?:first|second|third)(?:ly)?,|finally|lastly|next|then|examples?|yes|no[,.]|still|indeed"
    r"|rather|specifically|the (?:former|latter|other|same|first|second|results?|study|authors)"
    r")(?!\w)",
    re.IGNORECASE,
)
_POINTS_BACK = re.compile(
    r"(?:\S+ ){0,7}(?:these|those(?! who| that| in| with| of)|this(?! century| decade)|such(?! as)"
    r"|however|therefore|thus|also|the term(?= [a-z]+s\b))\b",
    re.IGNORECASE,
)
_ABOUT_THE_REPORT = re.compile(
    r"\b(?i:(?:this|the next|the previous) (?:chapter|(?:sub-?)?section|box|report|FAQ))"
    r"|\b(?:Figures?|Tables?|Sections?|Chapters?|Box|Annex|FAQ|[Pp]anel) \(?[A-Z\d]|\bet al\b"
    r"|\b(?:see|\w+ed|shown) (?:above|below|here)(?=[,.;)]| is| are)|\bas follows|\bthe following\b"
    r"|\b(?:AR[45]|SR1\.?5|SROCC|SRCCL|WG ?I+)\b"
)
_BRACKETS = re.compile(r"\([^()]*\)|\{[^{}]*\}")
_LABEL = re.compile(r"(?:[•–-]|Summary:|[A-Z]{1,2}(?:\.\d+){1,3})\s+")
_ENDS = re.compile(r"[.!]['\"”’)]?(?: ?[({][^(){}]*[)}]){0,3}$")
_POINTER = r"et al|[A-Za-z],? (?:19|20)\d\d[a-z]?[;)]|Figure|Table|Section|Box|Chapter|FAQ"
_TRAILING_POINTERS = re.compile(
    rf"\s?(?:\{{[^{{}}]*\}}|\((?=[^()]*(?:{_POINTER}))(?![^()]*confidence)[^()]*\))\.?$"
)


def quotation(passage: Passage, sentence: int) -> str | None:
    """That sentence, with the one before it if it leans on that. Always a slice of the passage."""
    if passage.prominence is Prominence.ASIDE:
        return None
    start, end = passage.spans[sentence]
    if sentence and _leans_back(passage.text[start:end]):
        start = passage.spans[sentence - 1][0]
    text = passage.text[start:end]
    if label := _LABEL.match(text):
        text = text[label.end() :]
    is_whole = _ENDS.search(text) and not text[0].islower()
    while (trimmed := _TRAILING_POINTERS.sub("", text)) != text:
        text = trimmed
    prose = _BRACKETS.sub("", text)
    stands_alone = not (_leans_back(text) or _ABOUT_THE_REPORT.search(prose))
    fits = len(prose.split()) >= FEWEST_WORDS and len(text.split()) <= MOST_WORDS
    is_finding = "?" not in text and not reports_a_view(text)
    return text if is_whole and stands_alone and fits and is_finding else None


def _leans_back(sentence: str) -> bool:
    return bool(_LEANS_BACK.match(sentence) or _POINTS_BACK.match(sentence))
