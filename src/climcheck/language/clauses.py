"""Splits a compound claim into parts that can each be checked."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from climcheck.language.rhetoric import bare_statement, clean_claim
from climcheck.language.sentences import split_sentences

SHORTEST_PART = 3  # words

_AUXILIARY = (
    r"(?:is|are|was|were|has|have|had|will|would|can|cannot|could|may|might|must|do|does|did)"
    r"(?:n't)?|won't|can't"
)
_COMMON_VERB = (
    r"(?:absorb|account|add|bring|cause|come|contribute|drive|emit|explain|fall|give|go|grow|help|"
    r"keep|kill|last|make|mean|need|produce|raise|reduce|remain|show|stay|take|threaten|trap)"
    r"(?:e?s)?|set|ran|kept|lost|cut|fell|rose|grew|went|came|made|took|hit|got|gets|[a-z]{2,}[^e\s]ed"
)
_VERB = re.compile(rf"\b(?:{_AUXILIARY}|{_COMMON_VERB})\b|(?<=it|at|re)'s\b|'(?:re|ve|ll)\b")
_INFERENCE = (
    r"so(?! (?:far|much|many|long|that|too|-))|therefore|thus|hence"
    r"|(?:meaning|proving|suggesting)(?: that)?|it follows that"
    r"|(?:which|that|this) (?:means|shows|proves|tells (?:you|us))(?: that)?"
)
_JOINT = re.compile(
    rf"(?:[,;]| [-–—]|—|\.\.\.) ?(?:and )?(?P<inference>{_INFERENCE}),? "
    r"|(?P<stop>; ?|: | [-–—] |—|\.\.\. )(?:(?:and|but|yet) )?"
    r"|,? (?:but|yet|whereas|although|even though|because|which is why) (?!of )"
    r"|, (?:and|while|since) "
    r"|(?P<bare> and |, (?=(?:it|they|the|there|we)\b))"
)
_OPENS_WITH_INFERENCE = re.compile(rf"(?:{_INFERENCE}),? ", re.IGNORECASE)
_OPENS_WITH_REASON = re.compile(r"(?:because|since(?! \d| the \w+ \d)|given that) ([^,]+), ", re.I)
_OPENS_WITH_CONDITION = re.compile(r"(?:even )?(?:if|unless|when|whether)\b", re.IGNORECASE)
_OPENS_WITH_LINK = re.compile(r"^(?:and|but|yet|also|although|while),? ", re.IGNORECASE)
_PRONOUN = re.compile(r"^(it|they)(?:('s|'re|'ve|'ll)|\b)(?! \w+ \w+ that\b)", re.IGNORECASE)
_NO_SUBJECTS = ("it", "they", "there", "this", "that", "we", "you", "i")
_LONG_FORMS = {"'s": " is", "'re": " are", "'ve": " have", "'ll": " will", None: ""}
_HEARSAY = re.compile(
    r"^(?:they|some(?: people)?|people|critics|s[ck]eptics|deniers|alarmists|activists|the media|"
    r"pundits|politicians) (?:\w+ )?(?:say|said|saying|claim|claimed|insist|tell us|told us)\b"
    r"|^(?:we are|we're|we were|you've been|we've been) told\b"
    r"|, (?:the \S+|they|critics|s[ck]eptics|deniers) (?:says?|insists?|claims?)\W*$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Part:
    text: str
    is_conclusion: bool = False


@dataclass(frozen=True)
class ParsedClaim:
    """`parts` is empty for a claim that says one thing."""

    whole: str
    parts: tuple[Part, ...]


def parse_claim(claim: str) -> ParsedClaim:
    sentences = [bare_statement(text) for text in split_sentences(clean_claim(claim))]
    parts: list[Part] = []
    subject = None
    for sentence in sentences:
        for clause, is_conclusion in _clauses(sentence):
            clause = _OPENS_WITH_LINK.sub("", clause).removeprefix("it follows that ")
            text = bare_statement(_with_subject(clause, subject))
            subject = _subject(text) or subject
            # What others are said to claim, or what is only asked, is not the author's claim.
            asserted = not (_HEARSAY.search(text) or text.endswith("?"))
            if asserted and len(text.split()) >= SHORTEST_PART:
                parts.append(Part(text, is_conclusion))
    whole = " ".join(sentences)
    if len(parts) == 1 and len(parts[0].text) > 0.7 * len(whole):
        return ParsedClaim(parts[0].text, ())
    return ParsedClaim(whole, tuple(dict.fromkeys(parts)))


def _clauses(sentence: str) -> Iterator[tuple[str, bool]]:
    start, concludes = 0, False
    if opening := _OPENS_WITH_INFERENCE.match(sentence):
        start, concludes = opening.end(), True
    elif (reason := _OPENS_WITH_REASON.match(sentence)) and _is_clause(reason[1]):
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
    if joint["inference"] or joint[0].startswith(";"):
        return min(len(left.split()), len(right.split())) >= SHORTEST_PART
    if joint["bare"]:  # Mostly these join nouns, so ask for a clear sign of a new clause.
        new_clause = re.match(rf"(?:(?:it|they)\b|(?:\S+ ){{0,2}}(?:{_AUXILIARY}) )", right)
        inside_clause = re.search(r"\b(?:that|which|who|between|both)\b", left)
        has_verb = re.search(rf"\b(?:{_AUXILIARY})\b", left)
        return bool(new_clause and has_verb and not inside_clause)
    if joint[0] == ", and " and "," not in left:  # Not the end of a list.
        return _is_clause(left) and (_is_clause(right) or len(right.split()) > 2 * SHORTEST_PART)
    return _is_clause(left) and _is_clause(right)


def _is_clause(text: str) -> bool:
    return len(text.split()) >= SHORTEST_PART and bool(_VERB.search(text))


def _subject(clause: str) -> str | None:
    verb = _VERB.search(clause)
    words = clause[: verb.start()].rpartition(",")[2].split() if verb else []
    stands_alone = words and words[0].lower() not in _NO_SUBJECTS
    return " ".join(words) if stands_alone and len(words) <= 6 else None


def _with_subject(clause: str, subject: str | None) -> str:
    if subject is None:
        return clause
    if re.match(rf"(?:{_AUXILIARY}) ", clause):
        return f"{subject} {clause}"
    pronoun = _PRONOUN.match(clause)
    if pronoun is None or (pronoun[1].lower() == "they") != subject.endswith("s"):
        return clause
    if any(word in clause for word in re.findall(r"\w{3,}", subject) if word.lower() != "the"):
        return clause  # The clause names that subject itself, so the pronoun is something else.
    return subject + _LONG_FORMS.get(pronoun[2], "") + clause[pronoun.end() :]
