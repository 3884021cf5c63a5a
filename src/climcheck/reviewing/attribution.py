"""Whose claim a sentence makes: its author's, or one that the text only reports."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from climcheck.language.voice import reports_a_view
from climcheck.reviewing.sentences import Sentence

_SAYS = (
    r"(?:says?|said|saying|claim(?:s|ed|ing)?|argu(?:es?|ed|ing)|insist(?:s|ed)?|assert(?:s|ed)?"
    r"|alleg(?:es?|ed)|contend(?:s|ed)?|maintain(?:s|ed)|believed?s?|thinks?|suggest(?:s|ed)?"
    r"|wr(?:ites?|ote)|reads|warn(?:s|ed)?|add(?:s|ed)|explain(?:s|ed)|stat(?:es|ed)|declared"
    r"|predicted|promised|tweeted|posted|(?:tells?|told|telling) (?:us|you|me|the \w+|\w+s)"
    r"|have (?:us|you) believe)"
)
_VIEW = r"(?:myth|misconception|claim|idea|notion|belief|argument|assertion|suggestion|lie|line)s?"
_UNTRUE = (
    r"(?:false|untrue|wrong|incorrect|inaccurate|misleading|mistaken|nonsense|rubbish|baseless"
    r"|unfounded|absurd|bogus|debunked|disproved|refuted|a (?:\w+ )?(?:myth|lie|misconception)"
    r"|(?:not|n't) (?:\w+ )?(?:true|so\b|the case|right|correct|accurate|supported|borne out|"
    r"hold (?:up|water)|stand up|add up|what the \w+ shows?)|no (?:evidence|basis|truth))"
)
_MYTH_LABEL = re.compile(
    r"(?:the |false )?(?:myth|claim|misconception|fiction|what (?:they say|was claimed))"
    r"(?: (?:number|no\.))?(?: ?#?\d+| one| two| three| four| five)?(?: ?[:.–—]| -|$) ?",
    re.IGNORECASE,
)
_FACT_LABEL = re.compile(
    r"(?:the )?(?:facts?|reality|truth|verdict|our verdict)(?::| [-–—]) ", re.IGNORECASE
)
_DISMISSED = re.compile(
    rf"(?:[\w'-]+ ){{1,3}}{_VIEW} that (?P<view>.{{10,400}}?),? "
    rf"(?:is|are|was|has been|have been|does|do|has)(?: \w+){{0,2}}? ?{_UNTRUE}"
    rf"|(?:it(?: is|'s)|that(?: is|'s)) (?:\w+ )?{_UNTRUE} (?:to (?:say|claim) )?that (?P<denied>.+)",
    re.IGNORECASE,
)
_NAMED_VIEW = re.compile(
    rf"(?P<frame>[^.;]{{0,80}}?\b{_VIEW}(?: [\w' ]{{1,40}}?)?(?: (?:is|holds|goes|says))? that "
    r"|you(?:'ve| have| may| might|'ll| will| often| probably)[\w ]{0,20} "
    r"(?:heard?|read|seen|told)(?: it said)?(?: that)? "
    r"|(?:we|you)(?:'re| are| were|'ve been| have been| keep being) (?:\w+ )?told(?: that)? "
    r"|it(?: is|'s| has been) (?:\w+ )?(?:said|claimed|argued) that )(?P<view>.+)",
    re.IGNORECASE,
)
_SAID_BEFORE = re.compile(
    rf"(?P<frame>(?:[^\s\"]+ ){{1,14}}?{_SAYS}(?: (?:on|in|last|this) \w+)?"
    rf"(?: that |[:,] \"?| \"| (?=(?:\S+ ){{3}}))|[Aa]ccording to [^,]{{1,80}}, )(?P<view>.+)"
)
_SAID_AFTER = re.compile(
    rf"(?P<view>.+)(?:,\"?|[!?]\") (?P<frame>(?:[^\s,\"]+ ){{1,10}}{_SAYS}(?: [^,\"]{{1,40}})?"
    rf"|(?:{_SAYS}|according to) [^\"]{{1,100}})\W*"
)
_DOUBTED = re.compile(
    r"\b(?:s[ck]eptics?|deniers?|contrarians?|critics?|opponents?|alarmists?|doomers?|activists?"
    r"|some(?: people)?(?= \w+ $| \w+ that)|those who|viral|posts?|memes?|videos?|bloggers?"
    r"|falsely|wrongly|myths?|misconceptions?|heard?|told us|(?:are|'re|were|been) (?:\w+ )?told"
    r"|have (?:us|you) believe|often|commonly)\b",
    re.IGNORECASE,
)
_REJECTION = re.compile(
    rf"(?:(?:but|yet|however|well|no|sorry|unfortunately),? )?"
    rf"(?:(?:this|that|it|they|he|she|these|those|both|none|neither|there|I|the {_VIEW}|the posts?)"
    rf"\b[^.]{{0,60}}?{_UNTRUE}"
    rf"|(?:verdict: |rating: )?(?:\w+ )?(?:{_UNTRUE}|nope|no|hardly|not (?:quite|really))\W*$"
    r"|(?:it|they|he|she) (?:\w+n't|won't|\w+ not|cannot)\W*$)",
    re.IGNORECASE,
)
_CORRECTION = re.compile(
    r"(?:but,? )?(?:in (?:fact|reality|truth)|actually|the (?:truth|reality|fact) is"
    r"|on the contrary)\b",
    re.IGNORECASE,
)
_TURN = re.compile(r"[,;]\"? (?:but|yet|when in (?:fact|reality)|however,) | ?[–—] ?but ")
_CONCESSION = re.compile(
    rf"(?:despite|contrary to|although|though|while) [^,]{{0,40}}?(?:{_VIEW}|{_SAYS}) that "
    r"(?P<view>[^,]{10,300}), ",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Voiced:
    """What is claimed, without the words that say who claims it."""

    words: str
    reported: bool


def voiced(sentence: Sentence, following: Sequence[Sentence]) -> list[Voiced]:
    """The sentence's one claim, or a reported view and then the author's answer to it."""
    words = sentence.words
    if label := _MYTH_LABEL.match(words):
        return [Voiced(_without_frame(words[label.end() :])[1], True)]
    if label := _FACT_LABEL.match(words):
        return [Voiced(words[label.end() :], False)]
    if dismissed := _DISMISSED.match(words):
        return [Voiced(dismissed["view"] or dismissed["denied"], True)]
    if conceded := _CONCESSION.match(words):
        return [Voiced(conceded["view"], True), Voiced(words[conceded.end() :], False)]
    frame, view = _without_frame(words)
    doubted = bool(_DOUBTED.search(frame))
    if (turn := _TURN.search(view)) and frame:
        answer = view[turn.end() :]
        if doubted or _REJECTION.match(answer) or _CORRECTION.match(answer):
            return [Voiced(view[: turn.start()], True), Voiced(answer, False)]
    is_attributed = bool(frame) or words.startswith('"') or reports_a_view(words)
    is_listed_myth = _MYTH_LABEL.fullmatch(sentence.heading or "") and (
        sentence.start == sentence.block.start
    )
    rejected = _is_rejected(sentence, following, is_attributed)
    return [Voiced(view, doubted or rejected or bool(is_listed_myth))]


def is_rejection(words: str) -> bool:
    """Whether the words only say that something else is untrue."""
    return bool(_REJECTION.match(words)) and len(words.split()) <= 12


def _without_frame(words: str) -> tuple[str, str]:
    for pattern in (_SAID_AFTER, _NAMED_VIEW, _SAID_BEFORE):
        if match := pattern.fullmatch(words):
            return match["frame"], match["view"]
    return "", words


def _is_rejected(sentence: Sentence, following: Sequence[Sentence], is_attributed: bool) -> bool:
    if not following or following[0].is_heading:
        return False
    answer = following[0]
    if is_attributed:
        return bool(_REJECTION.match(answer.words) or _CORRECTION.match(answer.words))
    # Being contradicted by someone else does not make a speaker's claim any less their own.
    return answer.block.speaker == sentence.block.speaker and is_rejection(answer.words)
