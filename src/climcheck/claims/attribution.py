"""Whose claim a sentence of a longer text makes: its author's, or one that it only reports."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from climcheck.claims.clauses import clauses, is_clause, may_have_verb, subject_of
from climcheck.claims.context import SentenceInText
from climcheck.claims.frames import unframed
from climcheck.claims.rejections import UNTRUE, VIEW, corrects, only_rejects, rejects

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
    rf"(?:{_SURELY_SAYS}|saying|(?<!the )claim(?:s|ed|ing)?|arguing|assert(?:s|ed)?|allege[sd]?"
    r"|reads?|heard?|contend(?:s|ed)?|maintain(?:s|ed)|suggest(?:s|ed)?|wr(?:ites?|ote)|declared"
    r"|warn(?:s|ed)?|add(?:s|ed)|explain(?:s|ed)|state[sd]|tweeted|posted|repl(?:y|ies|ied)|found"
    r"|conclude[sd]|estimate[sd]|reported|note[sd]|(?:tells?|told)(?: [\w']+){0,4}?)"
)
_SPEAKER = rf"(?!which|and|but|so|as|that\b)(?:[^\s,\"]+ ){{1,10}}{_SAYS}"
_SAID_BEFORE = re.compile(
    rf"(?P<frame>(?:[^\s\"]+ ){{0,14}}?(?:{_SAYS}(?: (?:on|in|last|this) \w+)?(?: that |[:,] \"|: )"
    rf"|(?<!so ){_SURELY_SAYS} (?!(?:to|about|of|in|so|that|very|things)\b)(?=(?:\S+ ){{2}})"
    rf"|{VIEW}(?: [\w' ]{{1,40}}?)? (?:is|holds|goes) that |"
    rf"(?:(?!is |was |are )\w+ ){{3}}(?<!just a ){VIEW} that )"
    r"|(?:[Aa]ccording to|As \w+ (?:by|in)) [^,]{1,80}(?:, \d{4}\))?, )(?P<view>.+)"
)
_SAID_AFTER = re.compile(
    rf"(?P<view>.+)(?:,\"?|[!?]\") (?P<frame>{_SPEAKER}(?: (?:on|in|at|last|this) [^,\"]{{1,40}})?"
    r"|(?:says|said|according to) (?:(?!, (?:but|and|adding) )[^\"]){1,100})\W*"
)
_SAID_WITHIN = re.compile(
    rf"(?P<view>.+?),\"? (?P<frame>{_SPEAKER}|(?:says|said) [^,\"]{{1,60}}), \"?(?P<rest>.+)"
)
_SECOND_THAT = re.compile(r"(?:(?<=\bbut )|(?<=\band ))(?:added )?that (?=((?:\S+ ?){1,8}))")
_LOOSE_END = re.compile(
    r"^(?:nor|or|which|to|of|is|was|are|were|has|have)\b"
    r"|\b(?:but|and|or|nor|the|an?|which|(?:but|and) that)\W*$",
    re.I,
)
_MYTH_LABEL = re.compile(
    r"(?:the |false )?(?:(?P<false>myth|misconception|fiction)|claim|what (?:they say|was claimed))"
    r"s?(?: (?:number|no\.))?(?: ?#?\d+| one| two| three| four| five)?(?: ?[:.–—]| -|$) ?",
    re.IGNORECASE,
)
_CONCESSION = re.compile(
    rf"(?:despite|contrary to) [^,]{{0,40}}?{VIEW} that (?P<view>[^,]{{10,300}}), ", re.IGNORECASE
)
_NAMED_VIEW = re.compile(
    rf"(?:(?!is |was |are )[\w'-]+ ){{0,3}}"
    rf"(?:{VIEW} that (?P<view>.{{10,400}}?),? (?:is|was|has been|does|has)"
    rf"(?: (?!not)\w+){{0,2}}? ?{UNTRUE}|(?:myth|misconception) that )",
    re.IGNORECASE,
)
_ASKED = re.compile(r"(?:did you know|(?:is|are) [\w ]{1,30} aware|isn't it true) that ", re.I)
_DOUBTED = re.compile(
    rf"\b(?:{_DOUBTERS}|^(?:some|many)(?= \w+ (?:that )?$)|(?:those|people) who|viral|falsely"
    r"|(?:^|some |many |lots? of )people|used to|they tell us|wrongly|myths?"
    r"|misconceptions?|heard?|told us|(?:are|re|were|been) (?:\w+ )?told|have (?:us|you) believe"
    r"|often|commonly|(?:debunk|reject|refut|disput|challeng)\w*"
    r"|no (?:evidence|basis|truth|support))\b",
    re.IGNORECASE,
)
# "Nobody says that" and "97% of scientists believe that" are part of what is claimed.
_PART_OF_CLAIM = re.compile(
    r"\b(?:no|not|nor|never|nobody|none|neither|few|little|only|most|majority|per ?cent|if"
    rf"|{UNTRUE})\b|n't|%",
    re.IGNORECASE,
)
_TURN = re.compile(r"[,;]\"? (?:but|yet|when in (?:fact|reality)|however,) | ?[–—] ?but ")


@dataclass(frozen=True)
class Voiced:
    """What is claimed, less who claims it. What is `rejected`, the author calls untrue."""

    words: str
    reported: bool = False
    rejected: bool = False


def voices(sentences: Sequence[SentenceInText]) -> Iterator[list[Voiced]]:
    """For each sentence, its one claim, or a reported view and the author's answer to it."""
    quotation: list[list[Voiced]] = []
    marks = 0
    for sentence, following in zip_longest(sentences, sentences[1:]):
        quotation.append(_voiced(sentence, following))
        marks += sentence.words.count('"')
        if marks % 2 and following and following.paragraph == sentence.paragraph:
            continue
        # Who is quoted, and to what end, is said once for all the sentences of a quotation.
        is_reported = quotation[0][0].reported or quotation[-1][0].reported
        for first, *rest in quotation:
            yield [replace(first, reported=first.reported or is_reported), *rest]
        quotation, marks = [], 0


def without_speaker(words: str) -> tuple[str, str]:
    """Who says it, and what. Where that would leave no whole sentence, nothing is taken off."""
    for pattern in (_SAID_AFTER, _SAID_WITHIN, _SAID_BEFORE):
        if not (match := pattern.fullmatch(words)):
            continue
        frame, view = match["frame"], match["view"]
        if rest := match.groupdict().get("rest"):
            view += ", " * is_clause(view) or " "
            view += re.sub(r"^(?:adding|noting|warning) that ", "and ", rest)
        is_only_frame = _DOUBTED.search(frame) or not _PART_OF_CLAIM.search(frame)
        # In "Seas are rising, and experts say that ...", the first words are a claim too.
        before, *after = re.split(r"[,;] | and | but ", frame, maxsplit=1)
        has_claim = after and is_clause(before) and not frame.startswith(("According", "As "))
        if is_only_frame and _is_whole(view) and not has_claim:
            return frame, _SECOND_THAT.sub(_unless_pronoun, view)
    return "", words


def _unless_pronoun(that: re.Match[str]) -> str:
    """In "but that seas are rising" it only repeats the frame. In "but that is all" it does not."""
    subject = subject_of(f"Something {that[1]}")
    return "" if subject and subject != "Something" else that[0]


def _is_whole(view: str) -> bool:
    is_long = len(view.split()) > 4
    return (is_long or may_have_verb(view)) and not _LOOSE_END.search(view)


def _voiced(sentence: SentenceInText, following: SentenceInText | None) -> list[Voiced]:
    words = sentence.words
    if label := _MYTH_LABEL.match(words):
        return [Voiced(without_speaker(words[label.end() :])[1], True, bool(label["false"]))]
    if sentence.opens_section and (label := _MYTH_LABEL.fullmatch(sentence.heading or "")):
        return [Voiced(without_speaker(words)[1], True, bool(label["false"]))]
    if asked := _ASKED.match(words):
        return [Voiced(words[asked.end() :].removesuffix("?"))]
    if conceded := _CONCESSION.match(words):
        return [Voiced(conceded["view"], True), Voiced(words[conceded.end() :])]
    if named := _NAMED_VIEW.match(words):
        return [Voiced(named["view"] or words, True, bool(named["view"]))]
    framed = unframed(words)
    is_dismissed = framed.denied and re.search(rf"\b{UNTRUE}", words.replace(framed.text, ""))
    if is_dismissed and len(list(clauses(framed.text))) == 1:
        return [Voiced(framed.text, True, True)]
    frame, view = without_speaker(words)
    is_doubted = bool(_DOUBTED.search(frame))
    if frame and (turn := _TURN.search(view)):
        answer = view[turn.end() :]
        if is_doubted or rejects(answer) or corrects(f"but {answer}"):
            return [Voiced(view[: turn.start()], True, only_rejects(answer)), Voiced(answer)]
    is_quoted_heading = sentence.is_heading and re.fullmatch(r'"[^"]+"', words)
    if following and _is_answered(sentence, frame, following):
        return [Voiced(view, True, only_rejects(following.words))]
    return [Voiced(view, bool(is_doubted or is_quoted_heading))]


def _is_answered(sentence: SentenceInText, frame: str, answer: SentenceInText) -> bool:
    if frame or sentence.words.startswith('"') or sentence.words.endswith('"'):
        # After a source that is merely cited, "in fact" goes on to agree.
        is_disputed = re.search("claim|insist|allege|argue", frame) and answer.words.startswith(
            ("In fact", "Actually")
        )
        return bool(is_disputed) or rejects(answer.words) or corrects(answer.words)
    # Being contradicted by someone else does not make a speaker's claim any less their own.
    return answer.speaker == sentence.speaker and only_rejects(answer.words)
