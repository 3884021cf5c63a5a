"""Reads the words around a statement: who is behind it, and whether they affirm or deny it."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from climcheck.claims.clauses import SHORTEST_CLAUSE, is_clause
from climcheck.language.plain import caseless


class Voice(Enum):
    AUTHOR = auto()
    HEARSAY = auto()  # "They say ...", which the author goes on to answer.
    STUDY = auto()  # One named study, which our sources cannot vouch for.
    NAMED = auto()  # The claim is that someone said or believes it.


@dataclass(frozen=True)
class Framed:
    text: str
    denied: bool = False
    voice: Voice = Voice.AUTHOR


_SCIENCE = (
    r"(?:stud(?:y|ies)|research(?:ers)?|scien(?:ce|ti\w+)|experts?|reports?|papers?|analysis|data"
    r"|records?|satellites?|evidence|measurements|observations|gauges|thermometers|cores|physics"
    r"|NASA|NOAA|IPCC|UN|WMO|IEA|Met Office)"
)
_UNTRUE = (
    r"(?:myth|lie|hoax|absurd|false|wrong|nonsense|ridiculous|laughable|untrue|rubbish|fiction"
    r"|baseless|debunked|misconception|fake news|unlikely)"
)
# The word before "that" decides how the words before it are read.
_KEYS = {
    # What follows is taken as true whoever does or does not do this.
    "known": r"mentions?|admit(?:s|ted)?|reali[sz]es?|knows?|forgets?|ignores?|remember|tells? you",
    "shown": r"show(?:s|ed|n|ing)?|prove[sdn]?|proving|finds?|found|confirm(?:s|ed)?"
    r"|reveal(?:s|ed)?|suggests?|indicates?|true|clear|certain|obvious|fact|evidence|proof|sign"
    r"|case|correct|right",
    "denied": rf"{_UNTRUE}|lied|lying|doubts?|den(?:y|ies|ying|ied)|disputes?|question|pretends?"
    r"|disprove[sd]?",
    "said": r"says?|said|saying|claim(?:s|ed|ing)?|conclude[sd]?|believe[sd]?|thinks?|thought"
    r"|agrees?|warn(?:s|ed)?|insist(?:s|ed)?|argue[sd]?|estimates?|report(?:s|ed)|tweeted|wrote"
    r"|testified|declared|(?:tells?|telling|told)(?: [\w']+){1,3}?",
}
_FRAME = caseless(
    rf"(?P<lead>(?:[^\s,;]+ ){{0,12}}?)(?:{'|'.join(f'(?P<{n}>{w})' for n, w in _KEYS.items())})"
    r"(?P<joint> that|[:,])? (?P<rest>.+)"
)
_NEGATION = caseless(
    r"\b(?:no|not|never|zero|none|neither|nobody|nothing|cannot|little|hardly"
    r"|fail(?:s|ed)? to)\b|n't"
)
_IN_ERROR = caseless(
    rf"\b(?:wrongly|falsely|mistakenly|incorrectly|lied|lying|(?:{_UNTRUE}|mistake) (?:to|in))\b"
)
# "97% of scientists agree" and "some studies show" are themselves what is claimed.
_COUNTS = caseless(r"%|\b(?:per ?cent|\d+ (?:in|out of|of)|most|majority|half|few|some|many|all)\b")
_NEEDS_NEGATION = caseless(r"\b(?<!than )(?:any\w*|very much|at all)\b")
_IS_SCIENCE = caseless(rf"\b{_SCIENCE}\b")
_ONE_STUDY = re.compile(
    r"(?i:\b(?:universit|institut|professor|dr\b))"
    r"|(?<=. )(?!NASA|NOAA|IPCC|UN|WMO|IEA|Met|Office)[A-Z]"
)
_IMPERSONAL = caseless(r"(?:it|there|I|we|you|no|nobody|everyone|everybody|don't|do not|never)\b|$")
_RUMOUR = caseless(
    r"(?:they|some|people|critics|s[ck]eptics|deniers|alarmists|activists|the media|pundits"
    r"|politicians|doomers|(?:we|you)(?:'re|'ve| are| were| have| keep))\b"
)
_SURELY_SPEECH = caseless(r"say|said|believe|think|tweeted|wrote|testified|told|insist")

_OPENER = caseless(
    r"(?:(?:yes|yeah|no|nope|well|look|sorry|relax|honestly|actually|obviously|sure|ok|okay|folks"
    r"|in fact|of course|frankly|(?:let's )?face it|guess what|meanwhile|however|apparently|btw"
    r"|ugh|fyi"
    r"|(?:so )?here's the thing|the (?:fact|truth|reality) is|remember|listen|wow|lol)[,:!] "
    rf"|(?:[\w'-]+ ){{0,2}}(?:{_SCIENCE}|breaking|bombshell|facts?|reminder|exposed|news|psa): "
    rf"|according to [^,]{{0,40}}{_SCIENCE}, |(?:it )?turns out,? (?:that )?|actually "
    r"|says\.? (?:that )?"
    r"|(?:and|but|yet|also|although|while),? |the (?:fact|truth|reality) is that )+"
)
_CLOSER = caseless(
    rf",? (?:according to [^,]{{0,40}}{_SCIENCE}|lol|lmao|smh|btw|fyi)$"
    rf"|, (?:(?!not?\b|few\b|some\b)(?:[\w'-]+ ){{0,3}}{_SCIENCE} "
    rf"(?:{_KEYS['shown']}|says?|said|warns?|estimates?|concedes?|admits?)"
    r"|folks|people|guys|mate|period|full stop|right|actually|by the way|you know"
    r"|(?:is|are|was|do|does|did|has|have|can|will)(?:n?'t)? (?:it|they|there|we))$"
)
_DISMISSED = caseless(
    r"(?:the|this) (?:idea|notion|claim|myth|belief|theory|story) that (?P<view>.{5,400}?) "
    rf"(?:is|was|has been) (?:(?!not|no\b)\w+ ){{0,3}}(?:{_UNTRUE}|not true)"
    rf"|(?:those|people|anyone) who (?:says?|claims?|thinks?) (?:that )?(?P<said>.+) "
    rf"(?:is|are) {_UNTRUE}"
    rf"|(?:myth|false|fake news|lie): (?P<labelled>.+)|(?P<tagged>.+), which is (?:an? )?{_UNTRUE}"
)


def unframed(clause: str) -> Framed:
    """The statement inside any number of frames, such as "It is false that nobody doubts that"."""
    text, denied, voice = _trimmed(clause), False, Voice.AUTHOR
    while inner := _opened(text):
        if inner.voice in (Voice.HEARSAY, Voice.NAMED):
            return Framed(text, denied, inner.voice)
        text, denied = _trimmed(inner.text), denied != inner.denied
        voice = inner.voice if inner.voice is Voice.STUDY else voice
    return Framed(text, denied, voice)


def _trimmed(text: str) -> str:
    text = text.strip(" ,;:.!?-–—")
    opener = _OPENER.match(text)
    return _CLOSER.sub("", text[opener.end() :] if opener else text)


def _opened(text: str) -> Framed | None:
    if dismissed := _DISMISSED.fullmatch(text):
        return Framed(dismissed[dismissed.lastindex or 0], denied=True)
    start = 0
    # "Scientists have found no evidence that" has two keys, and only the last opens a clause.
    while (frame := _FRAME.fullmatch(text, start)) and start < 100:
        start = frame.start("rest")
        key = next(name for name in _KEYS if frame[name])
        lead = text[: frame.start(key)]
        later = _FRAME.fullmatch(text, start)
        if not frame["joint"] and later and later["joint"] and len(later["lead"].split()) < 3:
            continue
        if not re.search(r",|\b(?:that|who)\b", lead) and (framed := _read(lead, key, frame)):
            return framed
    return None


def _read(lead: str, key: str, frame: re.Match[str]) -> Framed | None:
    rest, has_that = frame["rest"], frame["joint"] == " that"
    is_science, is_impersonal = _IS_SCIENCE.search(lead), _IMPERSONAL.match(lead)
    is_speech = key == "said" and lead and (has_that or _SURELY_SPEECH.match(frame[key]))
    is_speech = is_speech and len(rest.split()) >= SHORTEST_CLAUSE
    opens_clause = is_clause(rest) and (has_that or is_science or is_speech or key == "known")
    if (_COUNTS.search(lead) and is_science) or re.match(r"(?:if|whether|how|wh\w+) ", rest):
        return None
    is_negated = len(_NEGATION.findall(lead)) % 2 == 1
    if opens_clause and (_IN_ERROR.search(lead) or frame[key].lower() in ("lied", "lying")):
        return Framed(
            rest, denied=is_negated == (key == "denied" and not frame[key].startswith("l"))
        )
    if is_science and opens_clause and _ONE_STUDY.search(lead) and not is_negated:
        return Framed(rest, denied=key == "denied", voice=Voice.STUDY)
    if is_science or (is_impersonal and not _RUMOUR.match(lead)):
        # That a scientist never said a thing does not make it false.
        if not opens_clause or (key == "said" and is_negated and is_science):
            return None
        if key == "shown" and is_negated and _NEEDS_NEGATION.search(rest):
            return None
        return Framed(rest, denied=key != "known" and is_negated != (key == "denied"))
    if key == "known" and opens_clause and (frame["joint"] or _RUMOUR.match(lead)):
        return Framed(rest)
    if is_speech or (key == "denied" and has_that and _RUMOUR.match(lead)):
        return Framed(rest, voice=Voice.HEARSAY if _RUMOUR.match(lead) else Voice.NAMED)
    if has_that and re.match(r"doubts|denie[sd]", frame[key]):
        return Framed(rest, voice=Voice.NAMED)
    return None
