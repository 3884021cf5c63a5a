"""Gives a sentence the subject or the condition that the text around it carries."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from climcheck.claims.clauses import is_clause, subject_of, with_subject
from climcheck.language.places import places_named

LONGEST_NAME = 5  # words
LONGEST_CONDITION = 20


@dataclass(frozen=True, kw_only=True)
class SentenceInText:
    """`heading` is the last heading, a list's lead-in, or the name of a table's column."""

    words: str
    paragraph: int
    heading: str | None = None
    row_name: str | None = None
    speaker: str | None = None
    is_heading: bool = False
    opens_section: bool = False
    is_alone: bool = False  # In its paragraph, as the item of a list is.


Sentence = TypeVar("Sentence", bound=SentenceInText)

_CONDITION = re.compile(
    r"(?:(?:what happens|what to expect) )?(?P<words>(?:(?:even )?if|unless|when|under|assuming"
    r"|without|with|by|at|in|since|between|after|before|during|over the)\b.+?)[.:?…]*",
    re.IGNORECASE,
)
_LIMITS = re.compile(r"^(?:even|if|unless|assuming|without)\b|\d|scenario|emission|polic", re.I)
_SCENARIO = re.compile(r"\b(?:scenario|pathway|business.as.usual|(?:worst|best).case)s?\b", re.I)
_LOOKS_AHEAD = re.compile(r"\b(?:will|won't|would|could|may|might|expected|projected)\b")
_LOOKS_BACK = re.compile(r"\b(?:has|have|had|was|were)\b")
_INTRODUCED = re.compile(
    r"(?:consider|take|look at|what about|think (?:of|about)|then there(?:'s| is| are)) "
    r"((?:[\w-]+ ){0,3}[\w-]+)[.?]",
    re.IGNORECASE,
)
# Words that open a sentence and name nothing, and those who speak rather than are spoken of.
_NO_THING = re.compile(
    r"(?:nor|neither|so|or|not|no|none|only|then|now|here|these|those|its|their|he|she|what|who"
    r"|how|why|as|in|on|at|by|to|for|since|before|after|because|while|\w*(?:body|one|thing)"
    r"|my|our|his|her|some|many|most|\w+ly)\b"
    r"|.*\b(?:\w+ists?|researchers?|experts?|people|officials?|authors?|team|stud(?:y|ies)"
    r"|reports?|paper|background|introduction|summary|overview|conclusions?|results|answer)$",
    re.IGNORECASE,
)
_NO_REFERENT = re.compile(
    r"it(?:'s| is| was| will be| would be) (?:\w+ )?(?:\w+(?<!ed)(?<!ing)(?<!likely) to|time|late"
    r"|the [\w ]{1,20} who)\b|it (?:takes|took|costs|seems|turns out|appears|rain|snow)"
    r"|they(?:'re|'ve|'ll)? (?:\w+ ){0,2}(?:say|said|claim|want|think|know|tell|told|believe)",
    re.IGNORECASE,
)
_PERFECT = re.compile(r"^It's(?= (?:\w+ )?(?:been|lost|risen|fallen|grown|shrunk|\w+ed by \d))")
_MEASURE = re.compile(
    r"(?:the )?(?:\w+ )?(?:numbers|populations?|extent|area|volume|mass|thickness|levels?|rate"
    r"|concentrations?|costs?|prices?|loss(?:es)?|decline|rise|frequency|intensity)",
    re.IGNORECASE,
)


def under_lead_ins(sentences: Sequence[Sentence]) -> list[Sentence]:
    """A line such as "At 2°C:" is the heading of the items that follow it."""
    headed = []
    lead_in = None
    for each in sentences:
        lead_in = lead_in if each.is_alone and not each.is_heading else None
        headed.append(replace(each, heading=lead_in) if lead_in else each)
        if each.words.endswith(":"):
            lead_in = each.words if condition_in(each.words) else None
    return headed


def with_referent(words: str, sentence: SentenceInText, before: Sequence[str]) -> str:
    """`before` holds the last few statements, nearest first, with their own pronouns resolved."""
    is_near_heading = sentence.opens_section or f"{sentence.heading}." in before
    title = sentence.row_name or (sentence.heading if is_near_heading else None)
    names = [*map(_topic, before)]
    names.insert(0 if sentence.opens_section else 1, title if title and _is_name(title) else None)
    name = next(filter(None, names), None)
    if name is None or _NO_REFERENT.match(words):
        return words
    owner = re.match(r"(Its|Their) ", words)
    if owner and (owner[1] == "Their") == name.endswith("s"):
        return f"{name}'{'s' * (owner[1] == 'Its')} {words[owner.end() :]}"
    return with_subject(_PERFECT.sub("It has", words), name)


def with_heading(words: str, sentence: SentenceInText) -> str:
    """With the condition, period, place or subject that stands over the sentence."""
    heading = sentence.row_name or sentence.heading
    if not heading or sentence.is_heading:
        return words
    is_under_it = sentence.is_alone or sentence.opens_section
    if condition := condition_in(heading):
        is_supposed = not re.match(r"(?i)in|since|between|before|during|over", condition)
        is_bound = is_under_it and not (is_supposed and _LOOKS_BACK.search(words))
        if is_bound or (is_supposed and _LOOKS_AHEAD.search(words)):
            return f"{condition}, {_in_sentence(words)}"
    elif is_under_it and _is_name(name := heading.rstrip(":")) and name not in words:
        subject = subject_of(words)
        is_bare = _MEASURE.fullmatch(subject) if subject else not is_clause(words)
        has_place = places_named(name) and not places_named(words)
        if has_place or (is_bare and (subject or re.search(r"\d", words))):
            return f"{name}: {words}"
    return words


def condition_in(heading: str) -> str | None:
    """A heading that says when, where or on what terms, and asserts nothing itself."""
    if len(heading.split()) > LONGEST_CONDITION:
        return None
    if not (match := _CONDITION.fullmatch(heading)):
        is_scenario = _SCENARIO.search(heading) and not is_clause(heading)
        return f"Under the {_in_sentence(heading.rstrip(':'))}" if is_scenario else None
    words = match["words"]
    is_conjunction = re.match(r"(?i)even|if|unless|when|assuming", words)
    if is_clause(words.partition(", ")[2] if is_conjunction else words):
        return None
    is_limit = _LIMITS.search(words) or places_named(words)
    return f"{words[0].upper()}{words[1:]}" if is_limit else None


def _topic(statement: str) -> str | None:
    introduced = _INTRODUCED.fullmatch(statement)
    name = introduced[1] if introduced else subject_of(statement)
    name = name and re.sub(r"(?: (?:also|now|still|already|never|often|\w+ly))+$", "", name)
    return name if name and not _NO_THING.match(name) else None


def _is_name(heading: str) -> bool:
    is_short = len(heading.split()) <= LONGEST_NAME and heading[-1:].isalnum()
    is_short = is_short and not re.match(r"\w+ing (?:\w+$|an? |the )", heading)
    return is_short and not (is_clause(heading) or _NO_THING.match(heading) or ":" in heading)


def _in_sentence(words: str) -> str:
    """In lower case, unless it opens with a name."""
    first = " ".join(words.split()[:1])
    is_name = not first[1:].islower() or places_named(first)
    return words if is_name and first != "A" else words[:1].lower() + words[1:]
