"""Whose claim a sentence makes: its author's, or one that the text only reports."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from climcheck.claims.rejections import UNTRUE, VIEW, corrects, only_rejects, rejects
from climcheck.language.mood import reports_a_view
from climcheck.reviewing.sentences import ArticleSentence

_DOUBTERS = (
    r"s[ck]eptics?|deniers?|denialists?|contrarians?|critics?|opponents?|alarmists?|doomers?"
    r"|activists?|bloggers?|posts?|memes?|videos?|tweets?"
)
# Only these are verbs of speech wherever they stand: heat "claims" lives, and coal "adds" carbon.
_SURELY_SAYS = (
    r"(?:says?|said|insist(?:s|ed)?|argue[sd]?|believe[sd]?|thinks?|(?:tells?|told) (?:us|you|me)"
    rf"|(?:(?i:{_DOUBTERS}|he|she|they|some|people)|\w+ly|often) claim(?:s|ed)?)"
)
_SAYS = (
    rf"(?:{_SURELY_SAYS}|saying|claim(?:s|ed|ing)?|arguing|assert(?:s|ed)?|allege[sd]?|reads"
    r"|contend(?:s|ed)?|maintain(?:s|ed)|suggest(?:s|ed)?|wr(?:ites?|ote)|warn(?:s|ed)?|add(?:s|ed)"
    r"|explain(?:s|ed)|state[sd]|declared|tweeted|posted|(?:tells?|told) (?:[\w']+ ){0,3}?[\w']+)"
)
_MYTH_LABEL = re.compile(
    r"(?:the |false )?(?:myth|claim|misconception|fiction|what (?:they say|was claimed))"
    r"(?: (?:number|no\.))?(?: ?#?\d+| one| two| three| four| five)?(?: ?[:.–—]| -|$) ?",
    re.IGNORECASE,
)
_FACT_LABEL = re.compile(r"(?:the )?(?:facts?|reality|truth)(?::| [-–—]) ", re.IGNORECASE)
_DISMISSED = re.compile(
    rf"(?:[\w'-]+ ){{0,3}}{VIEW} that (?P<view>.{{10,400}}?),? "
    rf"(?:is|are|was|has been|have been|does|do|has)(?: \w+){{0,2}}? ?{UNTRUE}"
    rf"|it(?: is|'s) ?(?:\w+ )?{UNTRUE} (?:to (?:say|claim) )?that (?P<denied>.+)",
    re.IGNORECASE,
)
_CONCESSION = re.compile(
    rf"(?:despite|contrary to) [^,]{{0,40}}?{VIEW} that (?P<view>[^,]{{10,300}}), ", re.IGNORECASE
)
_NAMED_VIEW = re.compile(
    r"(?P<frame>(?:it(?: is|'s) |there(?: is|'s) |(?![^.;]{0,80}\b(?:is|are) (?:just )?an? "
    rf"(?:\w+ )?{VIEW} that))[^.;]{{0,80}}?\b{VIEW}(?:(?: [\w' ]{{1,40}}?)? (?:is|holds|goes))?"
    r" that |you(?:'ve| have| may| might|'ll| will| often| probably)[\w ]{0,20} "
    r"(?:heard?|told)(?: it said)?(?: that)? "
    r"|(?:we|you)(?:'re| are| were|'ve been| have been| keep being) (?:\w+ )?told(?: that)? "
    r"|it(?: is|'s| has been) (?:\w+ )?(?:said|claimed|argued) that )(?P<view>.+?)"
    r"(?: (?:persists|(?:has|have|is|are) (?:been )?(?:circulating|spreading|widespread))\b.*)?",
    re.IGNORECASE,
)
_SAID_BEFORE = re.compile(
    rf"(?P<frame>(?:[^\s\"]+ ){{0,14}}?(?:{_SAYS}(?: (?:on|in|last|this) \w+)?(?: that |[:,] \"|: )"
    rf"|(?<!so ){_SURELY_SAYS} (?!(?:to|about|of|in|so|that|very|things)\b)(?=(?:\S+ ){{2}}))"
    r"|[Aa]ccording to [^,]{1,80}, )(?P<view>.+)"
)
_SAID_AFTER = re.compile(
    r"(?P<view>.+)(?:,\"?|[!?]\") "
    rf"(?P<frame>(?!which|and|but|so|as)(?:[^\s,\"]+ ){{1,10}}{_SAYS}"
    rf"(?: (?:on|in|at|last|this) [^,\"]{{1,40}})?|(?:says|said|according to) [^\"]{{1,100}})\W*"
)
_ASKED = re.compile(r"(?:did you know|(?:is|are) [\w ]{1,30} aware|isn't it true) that ", re.I)
_DOUBTED = re.compile(
    rf"\b(?:{_DOUBTERS}|^(?:some|many)(?= \w+ (?:that )?$)|(?:those|people) who|viral|falsely"
    r"|^(?:some |many |lots of )?people|used to|they tell us|wrongly|myths?"
    r"|misconceptions?|heard?|told us|(?:are|re|were|been) (?:\w+ )?told|have (?:us|you) believe"
    r"|often|commonly|(?:debunk|reject|refut|disput|challeng)\w*"
    r"|no (?:evidence|basis|truth|support))\b",
    re.IGNORECASE,
)
# "Nobody says that" and "97% of scientists believe that" are part of what is claimed.
_PART_OF_CLAIM = re.compile(
    r"\b(?:no|not|never|nobody|none|few|only|most|majority|per ?cent)\b|n't|%", re.IGNORECASE
)
_TURN = re.compile(r"[,;]\"? (?:but|yet|when in (?:fact|reality)|however,) | ?[–—] ?but ")


@dataclass(frozen=True)
class Voiced:
    """What is claimed, without the words that say who claims it."""

    words: str
    reported: bool


def voices(sentences: Sequence[ArticleSentence]) -> Iterator[tuple[ArticleSentence, list[Voiced]]]:
    """Each sentence with its one claim, or with a reported view and the author's answer to it."""
    quotation: list[tuple[ArticleSentence, list[Voiced]]] = []
    marks = 0
    for sentence, following in zip_longest(sentences, sentences[1:]):
        quotation.append((sentence, _voiced(sentence, following)))
        marks += sentence.words.count('"')
        if marks % 2 and following and following.block == sentence.block:
            continue
        # Who is quoted, and to what end, is said once for all the sentences of a quotation.
        is_reported = quotation[0][1][0].reported or quotation[-1][1][0].reported
        for each, (first, *rest) in quotation:
            yield each, [replace(first, reported=first.reported or is_reported), *rest]
        quotation, marks = [], 0


def _voiced(sentence: ArticleSentence, following: ArticleSentence | None) -> list[Voiced]:
    words = sentence.words
    if label := _MYTH_LABEL.match(words):
        return [Voiced(_without_frame(words[label.end() :])[1], True)]
    if label := _FACT_LABEL.match(words) or _ASKED.match(words):
        return [Voiced(words[label.end() :].removesuffix("?"), False)]
    if dismissed := _DISMISSED.match(words):
        return [Voiced(dismissed["view"] or dismissed["denied"], True)]
    if conceded := _CONCESSION.match(words):
        return [Voiced(conceded["view"], True), Voiced(words[conceded.end() :], False)]
    frame, view = _without_frame(words)
    is_doubted = bool(_DOUBTED.search(frame))
    if frame and (turn := _TURN.search(view)):
        answer = view[turn.end() :]
        if is_doubted or rejects(answer) or corrects(f"but {answer}"):
            return [Voiced(view[: turn.start()], True), Voiced(answer, False)]
    is_reported = (
        is_doubted or _is_shown_as_myth(sentence) or _is_rejected(sentence, frame, following)
    )
    return [Voiced(view, is_reported)]


def _without_frame(words: str) -> tuple[str, str]:
    for pattern in (_SAID_AFTER, _NAMED_VIEW, _SAID_BEFORE):
        match = pattern.fullmatch(words)
        if match and (_DOUBTED.search(match["frame"]) or not _PART_OF_CLAIM.search(match["frame"])):
            return match["frame"], match["view"]
    return "", words


def _is_shown_as_myth(sentence: ArticleSentence) -> bool:
    """A heading in quotation marks, or what comes straight after a heading such as "Myth 2"."""
    if sentence.is_heading and re.fullmatch(r'"[^"]+"', sentence.words):
        return True
    return sentence.opens_section and bool(_MYTH_LABEL.fullmatch(sentence.heading or ""))


def _is_rejected(sentence: ArticleSentence, frame: str, answer: ArticleSentence | None) -> bool:
    if answer is None:
        return False
    words = sentence.words
    if frame or words.startswith('"') or words.endswith('"') or reports_a_view(words):
        # After a source that is merely cited, "in fact" goes on to agree.
        is_disputed = re.search("claim|insist|allege|argue", frame) and answer.words.startswith(
            ("In fact", "Actually")
        )
        return bool(is_disputed) or rejects(answer.words) or corrects(answer.words)
    # Being contradicted by someone else does not make a speaker's claim any less their own.
    return answer.block.speaker == sentence.block.speaker and only_rejects(answer.words)
