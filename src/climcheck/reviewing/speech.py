"""Finds where statements end in speech that was written down with no punctuation."""

import re
from collections.abc import Collection, Iterator

from climcheck.claims.clauses import is_clause, subject_of
from climcheck.language.sentences import Span

LONGEST_UTTERANCE = 40  # words
LONGEST_SUBJECT = 4
WORDS_AHEAD = 12

_PAUSE = (
    r"(?:anyway|okay|ok|alright|u[hm]+|erm|basically|here's the thing|I mean"
    r"|(?<!do )(?<!did )(?<!as )you know(?! that| how| why))"
)
_LINK = r"(?:and|but|so|well|now|also|then)"
_ASIDE = re.compile(rf"(?<!\S)(?:{_LINK} )*{_PAUSE}(?: (?:{_PAUSE}|{_LINK}))*(?!\S)", re.IGNORECASE)
_OPENER = re.compile(rf"(?:{_LINK} )+|(?=(?:the|i|we|they|it's|there's|that's)\b)", re.IGNORECASE)
_PRONOUN = re.compile(r"(?:i|we|you|they|it|it's|there|there's|that's|this is)\b", re.IGNORECASE)
_SUBORDINATE = r"that|which|who|because|if|when|than|whether|how|why|unless|until"
_BINDS = rf"{_SUBORDINATE}|of|in|on|at|by|to|for|from|with|about|around|since|over|as|or|and|like"
_NO_SUBJECT = re.compile(
    rf"^(?:{_BINDS})\b|\b(?:{_SUBORDINATE}|to)\b| (?:the|it|i|we|you|they|there|this)\b"
)
_SPEAKS = re.compile(r"(?:\S+ ){1,4}(?:says?|said|thinks?|claims?|believes?|shows?)\b")
_SOMEONE_DOES = re.compile(r"\b(?:i|we|they) \S+ \S", re.IGNORECASE)
_OUTCOME = re.compile(r"\b(?:will|won't|would|could|going to|\w+'ll)\b")
_UNFINISHED = re.compile(
    rf"\b(?:{_BINDS}|the|an?|but|so|is|are|was|were|has|have|had|will|can|not|\w+n't|more|most"
    r"|our|their|its|all|say|says|said|think|believe|know|claim|tell you|told|shows?|means?|true"
    r"|myth|lie)$",
    re.IGNORECASE,
)
_HALF_A_TERM = ("global", "climate", "carbon", "sea", "fossil", "greenhouse", "solar", "polar")


def is_unpunctuated(text: str) -> bool:
    return len(text.split()) > LONGEST_UTTERANCE / 2 * (len(re.findall(r"[.!?](?!\w)", text)) + 1)


def is_aside(words: str) -> bool:
    return bool(_ASIDE.fullmatch(words.rstrip(".")))


def utterances(text: str, line_starts: Collection[int] = ()) -> Iterator[Span]:
    """Spans that cover the text. Hesitations between two statements have one of their own."""
    text = re.sub(r"\s", " ", text)
    asides = {match.start(): match for match in _ASIDE.finditer(text)}
    words = list(re.finditer(r"\S+", text))
    first = 0
    for number, word in enumerate(words):
        if number < first:
            continue
        start, last = words[first].start(), words[min(number + WORDS_AHEAD, len(words) - 1)]
        said, ahead = text[start : word.start()].rstrip(), text[word.start() : last.end()]
        aside = asides.get(word.start())
        if aside and (not said or _is_finished(said)):
            yield from [(start, start + len(said))] * bool(said)
            yield aside.span()
            first = number + len(aside[0].split())
        elif said and _ends_before(said, ahead, word.start() in line_starts):
            yield start, start + len(said)
            first = number
    if words[first:]:
        yield words[first].start(), words[-1].end()


def _ends_before(said: str, ahead: str, is_new_line: bool) -> bool:
    length = len(said.split())
    if length >= LONGEST_UTTERANCE * (1 if is_new_line else 2):
        return True
    is_new_line = is_new_line and not said.endswith(_HALF_A_TERM)
    opener, is_condition = _OPENER.match(ahead), ahead.startswith("if ")
    if not (opener or is_new_line or is_condition) or not _is_finished(said):
        return False
    if is_condition:
        return bool(_OUTCOME.search(ahead)) and not _OUTCOME.search(said)
    rest = ahead[opener.end() :] if opener else ahead
    if _PRONOUN.match(rest) or (opener and opener[0] and _SPEAKS.match(rest)):
        return True
    subject = subject_of(rest) or ""
    return 0 < len(subject.split()) <= LONGEST_SUBJECT and not _NO_SUBJECT.search(subject)


def _is_finished(said: str) -> bool:
    """A clause that a word such as "that" opens needs a verb of its own, and "if" needs two."""
    last_clause = re.split(rf"\b(?:{_SUBORDINATE.replace('|than', '')}) ", said)[-1]
    is_condition = re.match(r"(?i)(?:\w+ )?(?:if|unless) ", said) and not _OUTCOME.search(said)
    has_verb = is_clause(f"it {last_clause}") or _SOMEONE_DOES.search(last_clause)
    return bool(has_verb) and not (is_condition or _UNFINISHED.search(said))
