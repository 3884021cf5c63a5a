"""Gives every word of a statement a meaning, or gives up."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from climcheck.language.amounts import Form
from climcheck.language.numerals import read_numeral, read_scale
from climcheck.language.places import find_places
from climcheck.language.plain import tidy
from climcheck.language.quantities import Bound, Quantity, find_quantities, find_warming_levels
from climcheck.language.units import DURATION, MULTIPLE, SHARE
from climcheck.series.questions import ClaimedFigure
from climcheck.series.reading.times import MONTHS, read_time

Meanings = tuple[tuple[str, Any], ...]
Reading = tuple[int, Meanings]  # Where some words end, and what they mean
_TRANSPARENT = (
    "do",
    "season",
    "about",
    "past",
    "only",
    "barely",
    "pronoun",
)  # A lead passes over these.
MAX_CHARACTERS = 300
_WORD = re.compile(r"[^\W_]+|[^\s\w'\"\-–—,.!:;()]")
_LONGEST_PHRASE = 10
# These change nothing inside a statement, but "global warming is over" needs its last word.
_DANGLING = ("over", "on", "in", "at", "for", "with", "of", "right", "well", "to", "by", "from")
_BREAK = re.compile(r"[,;:–—(]|\s-\s|\.\s")
_RESPELLINGS = (
    (re.compile(r"n't\b|(?<=\b[hiw]as)nt\b|(?<=\bis)nt\b|(?<=\bhave)nt\b", re.I), " not"),
    (re.compile(r"\bterawatt[- ]hours?\b", re.I), "TWh"),
    (re.compile(r"\b(\d\d) cents\b", re.I), r"$0.\1"),
    (re.compile(r"\b(tr|b|m)illions of (?=ton|acre|hectare)", re.I), r"over 1 \1illion "),
    (re.compile(r"\b(?:too|as well)(?=\W*$)", re.I), ""),
    (re.compile(r"\bU\.([SK])\.(?=\W|$)"), r"U\1"),
    (re.compile(r"\b(?:a|one) (?:quarter|fourth) of a century\b", re.I), "25 years"),
)
_ORDINALS = "second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_ORDINAL = re.compile(rf"(?:({_ORDINALS.replace(' ', '|')})|(\d{{1,3}})(?:st|nd|rd|th))\b")
_RANKED = re.compile(r"[- ](?:\w+est|most|worst|consecutive|straight|successive|year)\b")
# Shares in words, with the least that each allows
_MOST = (
    r"(?<!the )(?<!its )(?<!'s )most(?= of| new| cars| (?:\w+ )?(?:electricity|power)\b(?! than))"
)
_PORTIONS = {
    r"(?:almost|nearly|virtually|practically) (?:all|every|entirely)(?! (?:year|decade))": 0.88,
    r"(?:the )?(?:vast|great|overwhelming) majority": 0.7,
    rf"{_MOST}|mostly|mainly|predominantly|(?:the |a )?(?:majority|bulk)": 0.5,
    r"all(?= of its| its| of their| their)": 0.99,
}
_PORTION = re.compile("|".join(rf"({pattern})\b" for pattern in _PORTIONS))
_AVERAGE_PERSON = re.compile(r"\b(?:average|typical|each|every|an?|one) $")
_DEMONYM = re.compile(r"(?:[ai]n|ese|ish|ton|it|[^i]e|i)s?$")
_TOPIC_OF = {"temperature": "heat", "concentration": "air", "mass": "mass", "area": "area"}
_TOPIC_OF |= {"length": "level", "money": "price"}


@dataclass(frozen=True, slots=True)
class StatementToken:
    """`lead` is the preposition before it, and `start` its place in the statement."""

    kind: str
    value: Any
    lead: str
    start: int


def read_tokens(
    statement: str, this_year: int, names: Mapping[str, str]
) -> list[StatementToken] | None:
    """`names` holds the titles of users' own series, with the topic that each stands for."""
    text = tidy(statement)
    for pattern, spelling in _RESPELLINGS:
        text = pattern.sub(spelling, text)
    lower = text.lower()
    if len(lower) != len(text) or len(text) > MAX_CHARACTERS:
        return None
    words = list(_WORD.finditer(lower))
    if not words or words[-1][0] in _DANGLING:
        return None
    spans = dict(_figures(text)) | dict(_places(text))
    own = {tuple(_WORD.findall(name.lower())): (("topic", topic),) for name, topic in names.items()}
    tokens: list[StatementToken] = []
    position, lead = 0, ""
    for index, word in enumerate(words):
        if word.start() < position:
            continue
        start = word.start()
        if position and _BREAK.search(lower, position - 1, start):
            tokens += [StatementToken("since", None, "", start)] * (words[index - 1][0] == "since")
            tokens.append(StatementToken("comma", None, "", start))
        readings = [
            spans.get(start) or spans.get(start - 1) or spans.get(start + 1),
            _time(lower, start, this_year),
            _portion(lower, start),
            _phrase(words[index : index + _LONGEST_PHRASE], own),
            _ordinal(lower, start),
            _number(lower, start),
        ]
        if not (found := max(filter(None, readings), key=lambda each: each[0], default=None)):
            return None
        position, meanings = found
        for kind, value in meanings:
            if kind == "lead":
                lead = lead if lead and (value == "by" or lead == "from") else value
            elif kind != "-":
                tokens.append(StatementToken(kind, value, lead, start))
                lead = lead if kind in _TRANSPARENT else ""
    return tokens + [StatementToken("since", None, "", len(text))] * (words[-1][0] == "since")


def _time(text: str, start: int, this_year: int) -> Reading | None:
    if not (time := read_time(text, start, this_year)):
        return None
    token = ("time", time.span) if time.span else ("recent", time.recent)
    lead, unit = [("lead", "since")] * time.since, [("unit", time.unit)] * bool(time.unit)
    return time.end, (*lead, token, *unit, *[("ago", None)] * text.endswith("ago", 0, time.end))


def _phrase(words: list[re.Match[str]], own: Mapping[tuple[str, ...], Meanings]) -> Reading | None:
    lexicon, spelled = _lexicon(), tuple(word[0] for word in words)
    for count in range(len(words), 0, -1):
        if meanings := own.get(spelled[:count]) or lexicon.get(spelled[:count]):
            return words[count - 1].end(), meanings
    return None


def _ordinal(text: str, start: int) -> Reading | None:
    if not (match := _ORDINAL.match(text, start)) or not _RANKED.match(text, match.end()):
        return None
    rank = _ORDINALS.split().index(match[1]) + 2 if match[1] else int(match[2])
    return match.end(), (("ordinal", rank),)


def _portion(text: str, start: int) -> Reading | None:
    if not (match := _PORTION.match(text, start)) or not match.lastindex:
        return None
    least = list(_PORTIONS.values())[match.lastindex - 1]
    return match.end(), (
        ("figure", ClaimedFigure(least, least, 0, Bound.AT_LEAST, SHARE, match[0])),
    )


def _number(text: str, start: int) -> Reading | None:
    if not (numeral := read_numeral(text, start)) or numeral.is_fraction:
        return None
    scale, end = read_scale(text, numeral.end)
    value, rounding = numeral.value * scale, numeral.tolerance * scale
    return end, (
        ("number", ClaimedFigure(value, value, rounding, Bound.EXACT, "", text[start:end])),
    )


def _places(text: str) -> Iterator[tuple[int, Reading]]:
    for mention in find_places(text):
        written = text[mention.start : mention.end]
        meanings: Meanings = (("place", mention.place),)
        is_people = written.lower() != mention.place.lower() and _DEMONYM.search(written)
        before = text[: mention.start].lower()
        if is_people and (_AVERAGE_PERSON.search(before) or written.endswith("s")):
            is_one = _AVERAGE_PERSON.search(before)
            meanings += (("topic", "person"),) if is_one else (("people", None),)
        yield mention.start, (mention.end, meanings)


def _figures(text: str) -> Iterator[tuple[int, Reading]]:
    for found in find_quantities(text) + find_warming_levels(text):
        dimension = found.dimension.replace(" per person", "")
        base = dimension.removesuffix(" per year")
        if base == DURATION or base.startswith(("count of", "people")):
            continue
        start, end = found.wording.hedged
        figure = ClaimedFigure(
            found.low, found.high, found.tolerance, found.bound, dimension, text[start:end]
        )
        meanings = [*_implied(found, figure.written.lower()), ("figure", figure)]
        if rate := found.wording.rate:
            meanings[-1] = (
                "figure",
                replace(figure, written=f"{figure.written}{text[slice(*rate)]}"),
            )
            yield rate[0] + 1, (rate[1], (("-", None),))
        if base == SHARE and text.startswith(" of ", end):
            meanings.append(("portion", None))
        if " per person" in found.dimension:
            meanings.append(("topic", "person"))
        if topic := _TOPIC_OF.get(base):
            meanings += [("topic", topic), *[("topic", "degrees")] * (topic == "heat")]
        yield start, (end, tuple(meanings))


def _implied(found: Quantity, written: str) -> Iterator[tuple[str, Any]]:
    """ "Doubled" and "halved" are a direction as well as a figure, and "above 400" is a level."""
    if re.search(r"(?:doubl|tripl|trebl|quadrupl|halv)(?:ed|ing)$", written):
        yield "move", 1 if found.dimension == MULTIPLE else -1
        yield from [("noun", None)] * written.endswith("ing")
    elif found.wording.form is Form.FIXED and written.endswith("fold"):
        yield "fold", None
    elif re.match(r"(?:\w+ )?(?:above|below|under|beyond) ", written):
        yield "lead", "to"


@cache
def _lexicon() -> dict[tuple[str, ...], Meanings]:
    text = (Path(__file__).parent / "lexicon.txt").read_text("utf-8")
    lexicon: dict[tuple[str, ...], Meanings] = {
        (month + ending,): (("season", month),) for month in MONTHS[1:] for ending in ("", "s")
    }
    for written, phrases in re.findall(r"^([^#\s][^:]*): (.*(?:\n  .*)*)", text, re.MULTILINE):
        meanings = tuple(map(_meaning, written.split()))
        for phrase in phrases.split(","):
            pieces = [piece.split("|") for piece in re.split("[()]", phrase)]
            lexicon |= {tuple("".join(each).split()): meanings for each in product(*pieces)}
    return lexicon


def _meaning(written: str) -> tuple[str, Any]:
    if written.startswith("+"):
        return "topic", written[1:]
    kind, _, value = written.partition("=")
    return kind, int(value) if value.lstrip("-").isdecimal() else value or None
