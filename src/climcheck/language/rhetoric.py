"""Strips a claim of its packaging: quotation marks, headline case and "a study finds"."""

import re

from climcheck.language.plain import plain_words

_SPEAKER = (
    r"(?:stud(?:y|ies)|research(?:ers)?|scientists?|experts?|reports?|papers?|analysis|data|"
    r"records|satellites?|evidence|physicists?|NASA|NOAA|IPCC|UN)"
)
_SAYS = (
    r"(?:finds?|found|shows?|showed|says?|said|confirms?|confirmed|proves?|proved|reveals?|"
    r"revealed|admits?|admitted|warns?|warned|suggests?|concludes?|concluded)"
)
_OPENINGS = re.compile(
    rf"^(?:(?:(?!no |not |few )[\w'.-]+ ){{0,4}}{_SPEAKER} (?:(?:\w+ly|now|just|have|has) ){{0,2}}"
    rf"{_SAYS}(?: that|:|,)? (?=(?:\S+ ){{3}})(?!no |an? |little )"
    rf"|(?:[\w'-]+ ){{0,2}}(?:{_SPEAKER}|breaking|bombshell|fact|reminder|exposed): "
    r"|according to [^,]{1,60}, "
    r"|(?:yes|yeah|no|nope|well|look|sorry|relax|honestly|actually|obviously|sure|ok|okay|folks|"
    r"in fact|of course|frankly|face it|let's face it|guess what|meanwhile|however)[,:!] "
    r"|(?:the (?:fact|truth|reality) is|it is (?:a fact|clear|true)|everyone knows)(?: that|,) )+",
    re.IGNORECASE,
)
_CLOSINGS = re.compile(
    rf", (?:(?:[\w'-]+ ){{0,3}}{_SPEAKER} {_SAYS}|according to [^,.]{{1,60}}|folks|period)(?=\W*$)",
    re.IGNORECASE,
)
_NONSENSE = r"(?:a |an |just |simply |pure |plain |utter )*" + (
    r"(?:myth|lie|absurd|false|wrong|nonsense|ridiculous|laughable|untrue|rubbish|not true)"
)
_DENIALS = re.compile(
    rf"^(?:the (?:idea|notion|claim|myth|belief|theory) that (?P<view>.{{5,300}}?) is {_NONSENSE}"
    rf"|it(?: is|'s) {_NONSENSE} (?:to say )?that (?P<denied>.{{5,300}}?))\W*$",
    re.IGNORECASE,
)


def clean_claim(claim: str) -> str:
    """The claim in plain words and ordinary case, without quotation marks."""
    text = re.sub(r'["\[\]]|(?<!\w)\'|\'(?!\w)(?<!s\')', "", plain_words(claim))
    text = re.sub(r"\.? ?(?:\.\.\.+|\. \. \.) ?(\w?)", _join_at_ellipsis, text)
    return _ordinary_case(" ".join(text.split()))


def bare_statement(sentence: str) -> str:
    """What a sentence asserts, as a sentence of its own."""
    text = _CLOSINGS.sub("", _OPENINGS.sub("", sentence.strip(" ,;:-–—")))
    if denial := _DENIALS.match(text):
        text = f"It is not true that {denial['view'] or denial['denied']}"
    text = text.rstrip(" ,;:.!")
    return f"{text[:1].upper()}{text[1:]}{'' if text.endswith('?') else '.'}"


def _join_at_ellipsis(match: re.Match[str]) -> str:
    return f". {match[1]}" if match[1].isupper() else f"... {match[1]}"


def _ordinary_case(text: str) -> str:
    """The entailment model takes capitals for names, so undo headlines and shouting."""
    words = re.findall(r"[A-Za-z']{4,}", text.replace("carbon dioxide", ""))
    if len(words) >= 3 and sum(word[0].isupper() for word in words) >= 0.85 * len(words):
        lowered = text.lower().replace("°c", "°C").replace("°f", "°F")
        return re.sub(r"(?:^|[.!?] )\w", lambda start: start[0].upper(), lowered)
    return text
