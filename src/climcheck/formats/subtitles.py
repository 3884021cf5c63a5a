"""Subtitles (SRT and WebVTT) as the words spoken, with who spoke and when."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from climcheck.formats import prose

CLOCK = r"(?:\d{1,3}:)?\d{1,3}:\d\d(?:[.,]\d{1,3})?"
SPEAKER = r"[A-ZÀ-Þ][\w.'’-]{0,30}(?: (?:[A-ZÀ-Þ\d][\w.'’-]{0,30}|of|for|the|van|de)){0,4}"

_TIMING = re.compile(rf"^[ \t]*({CLOCK})[ \t]*--?>[ \t]*{CLOCK}.*$", re.MULTILINE)
_NEXT_NAME = re.compile(r"\n(?:[ \t]*\n.+|[ \t]*\d+[ \t]*)\n\Z")
_UNSPOKEN = re.compile(r"\n[ \t]*\n(?:NOTE|STYLE|REGION)\s")
_VOICE = re.compile(r"<v(?:\.[\w.-]{1,80})?[ \t]([^<>]{1,80})>")
_TAG = re.compile(r"</?[A-Za-z][^<>]{0,200}>|<\d[\d:.]{4,14}>|\{\\[^{}]{0,200}\}")
_NEW_VOICE = re.compile(r"(?=<v[ .\t])|(?<=\s)(?=>>|&gt;&gt;)")
_TURN = re.compile(
    rf"(?P<change>>>+ ?|[-–] ?(?=[A-Z\[]))?"
    rf"(?:(?:(?P<name>{SPEAKER})|(?P<lower>[^\W\d][\w.'’-]{{0,30}}(?: [\w.'’-]{{1,30}}){{0,2}}))"
    rf"(?: ?[(\[][^()\[\]]{{1,60}}[)\]]|, [A-Z][^:,]{{1,40}})?:(?: |$)"
    rf"|\[(?P<bracketed>{SPEAKER})\]:? (?=[A-Z]))?"
)
# Words that lead up to a colon, and are nobody's name.
NO_SPEAKER = re.compile(
    r"(?:(?:the|fun|one|key|my|our|first|next|final|bottom|spoiler) )?(?:myth|fact|claim|reality"
    r"|truth|verdict|rating|false|true|misconception|fiction|note|source|update|correction|photo"
    r"|image|credit|related|read|contact|title|date|figure|table|step|tip|summary|conclusion"
    r"|breaking|example|warning|opinion|analysis|remember|listen|look|imagine|question|answer"
    r"|result|reason|problem|point|line|alert|first|second|third|finally|translation|quote)s?\b",
    re.IGNORECASE,
)
_SENTENCE_WORD = re.compile(
    r"\b(?:is|are|was|were|this|that|these|it|and|but|so|to|in|i|we|you|said|says?|follows|like)\b"
)
_SOUND = re.compile(r"\[[^\[\]]{0,80}\]|^\([^()]{0,80}\)$|\([A-Z ]{4,40}\)|[♪♫]")
_NOISES = re.compile(r"music|applause|laugh|silence|inaudible|noise", re.IGNORECASE)
_MOST_ROLLED = 8

_Line = tuple[str | None, str]  # A voice tag's name, and the words.


@dataclass(frozen=True)
class SpokenLine:
    """`speaker` is None where the file does not name one. `seconds` is when its cue appears."""

    text: str
    seconds: float
    speaker: str | None
    starts_turn: bool


def seconds_of(clock: str) -> float:
    parts = reversed(clock.replace(",", ".").split(":"))
    return round(sum(float(part) * 60.0**place for place, part in enumerate(parts)), 3)


def has_cues(source: str) -> bool:
    return bool(_TIMING.search(source))


def spoken_lines(source: str) -> Iterator[SpokenLine]:
    """A speaker goes on until another is named, or a dash or ">>" marks a change."""
    lines = [(seconds, voice, _turn(text)) for seconds, voice, text in _new_lines(source)]
    lower = Counter(turn["lower"] for _, _, turn in lines)
    speaker = None
    starts_turn = ended = True
    for seconds, voice, turn in lines:
        label = turn["name"] or turn["bracketed"] or turn["lower"]
        # Words in lower case may be the middle of a sentence, unless they recur or none is open.
        is_text = turn["lower"] and (
            _SENTENCE_WORD.search(label.lower()) or not (ended or lower[label] > 1)
        )
        if label and (is_text or NO_SPEAKER.match(label) or (voice and label != voice)):
            label, start = None, len(turn["change"] or "")
        else:
            start = turn.end()
        name = voice or label
        if name and _NOISES.match(name):
            name = None
        if (name and name != speaker) or (turn["change"] and not name):
            speaker, starts_turn = name, True
        if words := prose.tidy(_SOUND.sub("", turn.string[start:])):
            yield SpokenLine(words, seconds, speaker, starts_turn)
            starts_turn, ended = False, prose.ends_sentence(words)


def _turn(text: str) -> re.Match[str]:
    turn = _TURN.match(text)
    assert turn  # Every part of it is optional.
    return turn


def _new_lines(source: str) -> Iterator[tuple[float, str | None, str]]:
    """Live captions roll: each cue opens with the last lines of the one before."""
    before: list[_Line] = []
    for seconds, body in _cues(source):
        pieces = (piece for line in body.splitlines() for piece in _NEW_VOICE.split(line))
        lines = [line for line in map(_line, pieces) if any(line)]
        for voice, text in _beyond(before[-_MOST_ROLLED:], lines):
            yield seconds, voice, text
        before = lines or before


def _line(marked: str) -> _Line:
    voice = _VOICE.search(marked)
    text = prose.tidy(html.unescape(_TAG.sub("", marked)))
    return voice and prose.tidy(html.unescape(voice[1])), text


def _beyond(before: list[_Line], lines: list[_Line]) -> list[_Line]:
    for count in range(min(len(before), len(lines)), 0, -1):
        (voice, last), (same_voice, text) = before[-1], lines[count - 1]
        if before[-count:-1] != lines[: count - 1] or same_voice not in (voice, None):
            continue
        if text == last and not (count == 1 and text.startswith("-")):  # "- Yes." may be a reply.
            return lines[count:]
        is_open = count > 1 or (" " in last and not prose.ends_sentence(last))
        if is_open and text.startswith(f"{last} "):  # The line grows word by word.
            return [(voice, text[len(last) + 1 :]), *lines[count:]]
    return lines


def _cues(source: str) -> Iterator[tuple[float, str]]:
    _, *pieces = _TIMING.split(source)
    for number in range(0, len(pieces), 2):
        body = pieces[number + 1]
        if number + 2 < len(pieces):
            body = _NEXT_NAME.sub("", body)
        yield seconds_of(pieces[number]), _UNSPOKEN.split(body, maxsplit=1)[0]
