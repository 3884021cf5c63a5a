"""Subtitles (SRT and WebVTT) as the words spoken, with who spoke and when."""

import html
import re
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
_TURN = re.compile(
    rf"(?P<change>>>+ ?|[-–] ?(?=[A-Z\[]))?"
    rf"(?:(?P<name>{SPEAKER}):(?: |$)|\[(?P<bracketed>{SPEAKER})\]:? (?=[A-Z]))?"
)
_SOUND = re.compile(r"\[[^\[\]]{0,80}\]|^\([^()]{0,80}\)$|\([A-Z ]{4,40}\)|[♪♫]")
_NOISES = re.compile(r"music|applause|laugh|silence|inaudible|noise", re.IGNORECASE)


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
    speaker = last = None
    starts_turn = True
    for seconds, marked in _cue_lines(source):
        text = prose.tidy(html.unescape(_TAG.sub("", marked)))
        turn = _TURN.match(text)
        assert turn  # Every part of it is optional.
        voice = _VOICE.search(marked)
        name = prose.tidy(html.unescape(voice[1])) if voice else turn["name"] or turn["bracketed"]
        if name and _NOISES.match(name):
            name = None
        if (name and name != speaker) or (turn["change"] and not name):
            speaker, starts_turn = name, True
        words = prose.tidy(_SOUND.sub("", text[0 if voice and turn["name"] else turn.end() :]))
        # Live captions roll: each cue opens with the last line of the one before.
        if words and (starts_turn or words != last):
            yield SpokenLine(words, seconds, speaker, starts_turn)
            last, starts_turn = words, False


def _cue_lines(source: str) -> Iterator[tuple[float, str]]:
    _, *pieces = _TIMING.split(source)
    for number in range(0, len(pieces), 2):
        body = pieces[number + 1]
        if number + 2 < len(pieces):
            body = _NEXT_NAME.sub("", body)
        for line in _UNSPOKEN.split(body, maxsplit=1)[0].splitlines():
            yield seconds_of(pieces[number]), line
