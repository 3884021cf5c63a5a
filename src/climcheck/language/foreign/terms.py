"""Cuts a sentence into terms: numbers, words that the lexicon has, and words that it lacks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from climcheck.language.foreign.lexicon import Entry, Kind, entries
from climcheck.language.foreign.numbers import read_number
from climcheck.language.foreign.spelling import SPELLINGS, fold, folded, word_end

YEAR = re.compile(r"(?:1[5-9]|2[0-4])\d\d")
SHORTEST_PART = 3  # letters, of a German compound
MOST_PARTS = 4
LONGEST_WORD = 40
LOOK_AHEAD = 2  # "More than one degree": each of two words depends on the next.
_JOINT = re.compile(r"e?[sn]?")
_AFTER = {"since": YEAR, "by": YEAR, "ago": re.compile("years")}


@dataclass(frozen=True)
class Term:
    """`start` and `end` are its place in the sentence."""

    english: str
    start: int
    end: int
    kind: Kind | Literal["number", "unclear", "unknown", "mark"]
    follows: bool = False  # It comes after its figure, where English puts it before.
    is_stem: bool = False  # Only its beginning was recognised.

    @property
    def is_figure(self) -> bool:
        return self.kind in ("number", "unit", "scale")


def terms_of(sentence: str, language: str) -> list[Term]:
    return list(_Cutter(sentence, language).terms())


class _Cutter:
    """Works on the folded sentence, and takes the longest match at each word."""

    def __init__(self, sentence: str, language: str) -> None:
        self._sentence, self._language = sentence, language
        self._text = folded(sentence)
        self._origins = [i for i, character in enumerate(sentence) for _ in fold(character)]
        self._origins.append(len(sentence))
        self._entries = [e for e in entries(language) if e.stem.removeprefix("ال") in self._text]

    def terms(self) -> Iterator[Term]:
        position, figure = 0, ""
        while position < len(self._text):
            if self._text[position] == " ":
                position += 1
                continue
            found, position = self._at(position, figure, LOOK_AHEAD)
            yield from found
            last = found[-1]
            is_of_year = last.english == "years" and YEAR.fullmatch(figure)
            figure = figure if is_of_year else last.english if last.is_figure else ""

    def _at(self, start: int, figure: str, depth: int) -> tuple[list[Term], int]:
        """The terms that begin here, and their end. `figure` is the term before, if it is one."""
        matches = self._matches(start, figure, depth)
        whole = next(((e, end) for e, end in matches if self._ends_word(end)), None)
        number = read_number(self._text, start, self._language)
        is_counting = number and (not number.needs_unit or self._is_next(number.end, "unit", depth))
        if number and is_counting and not (whole and whole[1] > number.end):
            span = self._span(start, number.end)
            if number.value is None:
                return [Term("", *span, "unclear")], number.end
            percent = [Term("%", *span, "unit")] * number.is_percent
            return [Term(f"{number.value:f}", *span, "number"), *percent], number.end
        if whole:
            return [self._term(whole[0], start, whole[1])], whole[1]
        end = word_end(self._text, start)
        if end == start:
            return [Term(self._text[start], *self._span(start, start + 1), "mark")], start + 1
        if (
            self._language == "de"
            and end - start <= LONGEST_WORD
            and (parts := self._compound(start, end))
        ):
            return parts, end
        if self._is_han(start):
            end = start + 1
        elif self._language == "zh":
            end = next((i for i in range(start, end) if self._is_han(i)), end)
        return [Term("", *self._span(start, end), "unknown")], end

    def _matches(self, start: int, figure: str, depth: int) -> list[tuple[Entry, int]]:
        """The best first: the longest, the least left to a wildcard, and the same accents."""
        written = self._sentence[self._origins[start] :].lower()
        found = [
            (entry, match.end())
            for entry in self._entries
            if (match := entry.pattern.match(self._text, start))
            and self._fits(entry, match.end(), figure, depth)
        ]

        def rank(match: tuple[Entry, int]) -> tuple[int, int, bool, bool]:
            entry, end = match
            has_accents = written.startswith(re.split("[*@ ]", entry.written.lower())[0])
            return end, len(entry.letters), has_accents, bool(entry.side)

        return sorted(found, key=rank, reverse=True)

    def _fits(self, entry: Entry, end: int, figure: str, depth: int) -> bool:
        if entry.side == "<":
            wanted = _AFTER.get(entry.english)
            return bool(wanted.fullmatch(figure) if wanted else figure)
        if entry.side == ">":
            return self._is_next(end, "unit" if entry.english[0].isdigit() else "number", depth)
        return True

    def _is_next(self, position: int, kind: str, depth: int) -> bool:
        position += self._text.startswith(" ", position)
        if not depth or position >= len(self._text):
            return False
        (term, *_), _ = self._at(position, "1" * (kind == "unit"), depth - 1)
        return term.kind in (kind, "scale")

    def _compound(self, start: int, end: int, most: int = MOST_PARTS) -> list[Term]:
        """The parts of a word, if every one is known."""
        known = [
            entry
            for entry, _ in (self._matches(start, "", 0) if most else ())
            if entry.kind == "subjects"
            or (most == MOST_PARTS and (entry.kind == "places" or entry.english == "main"))
        ]
        for cut in range(end, start + SHORTEST_PART - 1, -1):
            for entry in (e for e in known if e.pattern.fullmatch(self._text, start, cut)):
                if cut == end:
                    return [self._term(entry, start, cut)]
                joint = _JOINT.match(self._text, cut)
                for rest in dict.fromkeys((cut, joint.end() if joint else cut)):
                    if parts := self._compound(rest, end, most - 1):
                        return [self._term(entry, start, cut), *parts]
                break
        return []

    def _term(self, entry: Entry, start: int, end: int) -> Term:
        is_number = entry.kind == "grammar" and re.fullmatch(
            r"[\d.]+(?:%| °C| metres)?", entry.english
        )
        is_inflected = "*" in entry.written or bool(SPELLINGS[self._language].before)
        return Term(
            entry.english,
            *self._span(start, end),
            "number" if is_number else entry.kind,
            follows=entry.side == "<" and entry.kind == "grammar" and entry.english != "ago",
            is_stem=is_inflected and end - start > len(entry.letters),
        )

    def _ends_word(self, end: int) -> bool:
        is_open = self._language == "zh" and (self._is_han(end - 1) or self._is_han(end))
        return is_open or self._text[end - 1] in "'-%" or word_end(self._text, end) == end

    def _is_han(self, position: int) -> bool:
        return "\u3400" <= self._text[position : position + 1] <= "\u9fff"

    def _span(self, start: int, end: int) -> tuple[int, int]:
        return self._origins[start], self._origins[end]
