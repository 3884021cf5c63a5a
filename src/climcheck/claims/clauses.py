"""Splits a sentence into clauses, and tells a conclusion or a cause from a plain statement."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from climcheck.language.plain import caseless

SHORTEST_CLAUSE = 3  # words
LONGEST_SUBJECT = 4


class ClauseRole(Enum):
    STATEMENT = auto()
    CONCLUSION = auto()  # After "so".
    CAUSE = auto()  # A statement together with the "because" that explains it.


_AUXILIARY = (
    r"(?:is|are|was|were|has|have|had|will|would|can|cannot|could|may|might|must|do|does|did)"
    r"(?:n't)?|won't|can't"
)
_COMMON_VERB = (
    r"(?:absorb|account|add|affect|become|boost|bring|burn|catch|cause|come|contain|contribute|cool"
    r"|cost|create|depend|destroy|die|drive|emit|exist|expand|explain|fall|feed|generate|get|give|go"
    r"|grow|happen|harm|help|hold|keep|kill|last|lead|leave|lose|lower|make|mean|melt|need|occur"
    r"|prevent|produce|protect|provide|put|raise|reduce|reflect|release|remain|rise|run|save|show"
    r"|shrink|soak|stay|store|take|threaten|trap|use|work)(?:e?s)?|warms|heats|increases|changes"
    r"|set|ran|kept|lost|cut|fell|rose|grew|went|came|made|took|hit|got|saw|broke|shrank|sent|blew"
    r"|became|began|drove|(?-i:[a-z]{2,}[^e\s]ed)"
)
_VERB = caseless(rf"(?<=. )(?:{_AUXILIARY}|{_COMMON_VERB})\b|(?<=\w)'(?:re|ve|ll|s)\b")
_AFTER_PLURAL = caseless(
    r"\w\w[^\Wsau]s (?!(?:of|in|on|at|by|to|for|from|with|and|or|since|over)\b)\w"
)
_INFERENCE = (
    r"so(?! (?:far|much|many|long|that|too|-))|therefore|thus|hence|ergo"
    r"|(?:meaning|proving|suggesting)(?: that)?|it follows that|proof that"
    r"|(?:which|that|this) (?:means|shows|proves|tells (?:you|us))(?: that)?"
)
_JOINT = caseless(
    rf"(?:(?:[,;]| [-–—]|—|\.\.\.) ?(?:and )?|(?P<unmarked> (?=so |ergo )))"
    rf"(?P<inference>{_INFERENCE}),? "
    r"|(?P<stop>; ?|: | [-–—] |—|\.\.\. )(?:(?:and|but|yet) )?"
    r"|,? (?:but|yet|whereas|although|even though) "
    r"|, (?:and|while) "
    r"|(?P<bare> and |, (?!which|who|where|including|with))"
)
_BECAUSE = caseless(
    r",? (?:(?:and )?(?:mostly|mainly|largely|partly|only|all|just|entirely|simply) )?"
    r"(?:because|cos|cuz|due to|thanks to|as a result of|owing to|(?:which is|that's) why) "
)
_OPENS_WITH_INFERENCE = caseless(rf"(?:{_INFERENCE}),? ")
_OPENS_WITH_REASON = caseless(r"(?:because|since(?! \d| the \w+ \d)|given that) ([^,]+), ")
_OPENS_WITH_CONDITION = caseless(r"(?:even )?(?:if|unless|when|whether|once)\b")
_PRONOUN = caseless(r"(it|they)(?:('s|'re|'ve|'ll)|\b)(?! (?:\w+ ){1,4}that\b)")
_NO_SUBJECTS = ("it", "they", "there", "this", "that", "we", "you", "i", "if", "when")
_LONG_FORMS = {"'s": " is", "'re": " are", "'ve": " have", "'ll": " will", None: ""}


def clauses(sentence: str) -> Iterator[tuple[str, ClauseRole]]:
    for clause, concludes in _divided(sentence):
        because = _BECAUSE.search(clause)
        if concludes or not because or _OPENS_WITH_CONDITION.match(clause):
            yield clause, ClauseRole.CONCLUSION if concludes else ClauseRole.STATEMENT
            continue
        effect = clause[: because.start()]
        if is_clause(effect) and not re.search(
            rf"\b(?:{_AUXILIARY})$|n't\b|\b(?:not|only)\b", effect
        ):
            yield effect, ClauseRole.STATEMENT
        yield clause, ClauseRole.CAUSE


def is_clause(text: str) -> bool:
    return len(text.split()) >= SHORTEST_CLAUSE and bool(_VERB.search(text))


def may_have_verb(text: str) -> bool:
    """No list holds every verb, so any word after a plural may be one."""
    return bool(_VERB.search(text) or _AFTER_PLURAL.search(text))


def subject_of(clause: str) -> str | None:
    verb = _VERB.search(clause)
    words = clause[: verb.start()].rpartition(",")[2].split() if verb else []
    stands_alone = words and words[0].lower() not in _NO_SUBJECTS
    return " ".join(words) if stands_alone and len(words) <= LONGEST_SUBJECT else None


def with_subject(clause: str, subject: str | None) -> str:
    """The clause with an earlier subject in place of a pronoun, or of none."""
    if subject is None:
        return clause
    if re.match(rf"(?:{_AUXILIARY}) ", clause):
        return f"{subject} {clause}"
    pronoun = _PRONOUN.match(clause)
    if pronoun is None or (pronoun[1].lower() == "they") != subject.endswith("s"):
        return clause
    named = (word for word in re.findall(r"\w{3,}", subject.lower()) if word != "the")
    if any(word in clause.lower() for word in named):
        return clause  # The clause names that subject itself, so the pronoun is something else.
    return subject + _LONG_FORMS.get(pronoun[2], "") + clause[pronoun.end() :]


def _divided(sentence: str) -> Iterator[tuple[str, bool]]:
    start, concludes = 0, False
    if opening := _OPENS_WITH_INFERENCE.match(sentence):
        start, concludes = opening.end(), True
    elif (reason := _OPENS_WITH_REASON.match(sentence)) and is_clause(reason[1]):
        yield reason[1], False
        start, concludes = reason.end(), True
    joints = list(_JOINT.finditer(sentence, start))
    for number, joint in enumerate(joints):
        left = sentence[start : joint.start()]
        ends = (later.start() for later in joints[number + 1 :] if not later["bare"])
        right = sentence[joint.end() : next(ends, None)]
        if _divides(joint, left, right):
            yield left, concludes
            start, concludes = joint.end(), concludes or bool(joint["inference"])
    yield sentence[start:], concludes


def _divides(joint: re.Match[str], left: str, right: str) -> bool:
    if _OPENS_WITH_CONDITION.match(left) and not joint["stop"]:
        return False
    if joint["unmarked"]:  # Not "it is so small that ...".
        return is_clause(left) and is_clause(right) and not re.search(rf"\b(?:{_AUXILIARY})$", left)
    if joint["inference"] or joint[0].startswith(";"):
        return min(len(left.split()), len(right.split())) >= SHORTEST_CLAUSE
    if joint["bare"]:  # Mostly these join nouns, so ask for a clear sign of a new clause.
        opening = rf"(?:it|they|that's)\b|(?:\S+ ){{0,3}}(?:{_AUXILIARY}) "
        inside_clause = re.search(r"\b(?:that|which|who|between|both)\b", left)
        return bool(re.match(opening, right) and is_clause(left) and not inside_clause)
    if joint[0] == ", and " and "," not in left:  # Not the end of a list.
        return is_clause(left) and (is_clause(right) or len(right.split()) > 2 * SHORTEST_CLAUSE)
    return is_clause(left) and is_clause(right)
