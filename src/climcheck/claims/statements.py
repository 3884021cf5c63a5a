"""The statements of a longer text, each worded so that it can be checked alone."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from climcheck.claims.attribution import Voiced, voices
from climcheck.claims.clauses import is_clause, may_have_verb
from climcheck.claims.context import (
    LONGEST_NAME,
    SentenceInText,
    condition_in,
    with_heading,
    with_referent,
)
from climcheck.claims.rejections import only_rejects
from climcheck.language.mood import is_question

SHORTEST_STATEMENT = 3  # words
REMEMBERED = 2  # Sentences in which a pronoun's subject is looked for.

_FILLER = re.compile(r"\b(?:u[hm]+|erm)\b,? ?|\b(?:you know|I mean), ", re.IGNORECASE)
_STUTTER = re.compile(r"\b(?!had|that)([A-Za-z]+),? (?=\1 )")
_LINK = re.compile(
    r"^(?:(?:and|but|yet|meanwhile|however|in fact|in reality|actually)\b,? "
    r"|(?:so|well|yes|no|now|look|still|also|first|second|third|finally|honestly), "
    r"|(?:the )?(?:facts?|reality|truth)(?::| [-–—]) )+",
    re.IGNORECASE,
)
_POINTS_BACK = re.compile(r"(?:This|That)(?:'s| (?:is|was|has|will|would|could|can|\w+[^s]s)\b)")
_TITLE = re.compile(r"(?:how|why|what|where|when|who)\b", re.IGNORECASE)


@dataclass(frozen=True)
class WrittenStatement:
    """`words` have their pronoun resolved, and `under_heading` adds a heading's condition.

    `claim` also has the sentence before, where a "this" points to it.
    """

    voiced: Voiced
    words: str
    under_heading: str
    claim: str


def statements_of(sentences: Sequence[SentenceInText]) -> Iterator[list[WrittenStatement]]:
    """Those of each sentence. A question, a title or a bare "That is false" has none."""
    before: deque[str] = deque(maxlen=REMEMBERED)
    follows_report = False
    for sentence, parts in zip(sentences, voices(sentences), strict=True):
        if sentence.is_heading:
            before.clear()
        found = []
        for part in parts:
            bare = _LINK.sub("", _STUTTER.sub("", _FILLER.sub("", part.words.replace('"', ""))))
            bare = bare.strip(" ,;:")
            is_statement = _is_statement(bare, sentence)
            words = _as_sentence(with_referent(bare, sentence, before) if is_statement else bare)
            points_back = before and before[0].endswith(".") and _POINTS_BACK.match(words)
            if is_statement and not (points_back and follows_report and not part.reported):
                headed = with_heading(words, sentence)
                claim = f"{before[0]} {words}" if points_back else headed
                found.append(WrittenStatement(part, words, headed, claim))
            before.appendleft(found[-1].under_heading if is_statement and found else words)
            follows_report = part.reported
        yield found


def _as_sentence(words: str) -> str:
    stop = "" if words.endswith((".", "!", "?")) else "."
    return f"{words[:1].upper()}{words[1:]}{stop}"


def _is_statement(words: str, sentence: SentenceInText) -> bool:
    if len(words.split()) < SHORTEST_STATEMENT or only_rejects(words):
        return False
    if is_question(_as_sentence(words)):
        return False
    if sentence.is_heading or sentence.words.endswith(":"):
        is_headline = is_clause(words) or re.search(
            r"\w+s (?:(?:a|the|no|not|more|less) |\d)", words
        )
        return bool(is_headline) and not (_TITLE.match(words) or condition_in(words))
    return (
        may_have_verb(words) or len(words.split()) > LONGEST_NAME or bool(re.search(r"\d", words))
    )
