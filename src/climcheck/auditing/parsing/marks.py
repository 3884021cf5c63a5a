"""Finds the citations in a paragraph, and takes their marks out of its text."""

import re
from dataclasses import dataclass

from climcheck.auditing.parsing.bibliography import Bibliography, is_source
from climcheck.auditing.parsing.citations import CAPITAL, PARTICLE
from climcheck.auditing.parsing.entries import LOWERED, RAISED_DIGITS
from climcheck.auditing.parsing.lines import IMAGE, LINK
from climcheck.auditing.parsing.locators import find_locators, locator_of
from climcheck.errors import InputError
from climcheck.formats import prose
from climcheck.formats.metadata import YEAR

MAX_PARAGRAPH_MARKS = 10_000
LONGEST_RANGE = 30

# While a paragraph is worked on, one private-use character stands for each citation.
_FIRST_TOKEN = 0xF0000
_TOKEN = "[\U000f0000-\U000fffff]"
_TOKENS = rf"{_TOKEN}(?:(?:[,;|·–-]| |and|&){{0,6}}{_TOKEN})*"
_LEAD_IN = r"(?i:(?:see(?: also)?|e\.g\.,?|cf\.|via|sources?|refs?\.?|read more|available at):? )?"
_BRACKETED = re.compile(rf"[(\[] ?{_LEAD_IN}({_TOKENS})\.? ?[)\]]")
_TRAILING = re.compile(
    rf"(?:(?<=[.!?])|(?<=[.!?][\"”’)])|^) ?{_LEAD_IN}({_TOKENS})(?:\.? ?$|\.?(?= [A-Z“\"]))"
)
_NUMBERS = r"\d{1,3}(?: ?[,;–-] ?\^?\d{1,3}){0,30}"
_NUMBERED = re.compile(
    rf"\[(?P<named>\^|(?i:cite|citation|web|source|ref\.?|doc)s?:? ?)?(?P<square>{_NUMBERS})"
    r"(?:\^|, pp?\. ?[\d–-]{1,12})?\]"
    r"|\[\^(?P<note>[^\]\s]{1,40})\]"
    r"|【(?P<wide>\d{1,3})(?:[:†][^】]{0,100})?】"
    rf"|(?P<raised>[{RAISED_DIGITS}]{{1,3}}(?:[,˒⁻][{RAISED_DIGITS}]{{1,3}}){{0,30}})"
    rf"|\((?i:(?:refs?\.?|sources?) )?(?P<round>{_NUMBERS})\)(?=[.,;]|$|(?<=[.]\(.\)))"
    rf"|(?:(?<=[a-z)%]{{2}}[.,])|(?<=[a-z]\^)|(?<=\.\^))(?P<bare>{_NUMBERS})\^?(?= |$)"
)
# What is left of a chatbot's own citations when its answer is copied.
_LEFT_OVER = re.compile(
    r"\ue200cite\ue202[^\ue201]{0,300}\ue201|\bcite(?:turn\d+[a-z]+\d+)+"
    r"|:?contentReference\[oaicite:\d+\](?:\{index=\d+\})?"
)
_NAME = rf"{PARTICLE}{{0,2}}{CAPITAL}[\w'’‐-]{{1,40}}"
_YEARS = rf"{YEAR}[a-z]?(?:, ?{YEAR}[a-z]?){{0,5}}"
_PLACE = r"(?:[,:] ?(?:pp?\.|[Cc]h|Sec|SPM|Fig|Tab|\d)[^;()]{0,30})?"
_ASIDE = re.compile(r"[(\[]([^()\[\]]{6,600})[)\]]")
_AUTHOR_YEAR = re.compile(
    rf"{_LEAD_IN}(?P<author>{_NAME}(?: (?:(?:on|of|for) )?{_NAME}){{0,5}})"
    rf"(?P<others> et al\.?|(?:, {_NAME}){{0,4}},? (?:and|&) {_NAME})?(?P<comma>,)? "
    rf"(?P<years>{_YEARS}){_PLACE}"
)
_NARRATIVE = re.compile(
    rf"(?<![\w-])(?P<author>{_NAME})(?P<others> et al\.?| and colleagues| (?:and|&) {_NAME})?"
    rf"(?:['’]s)? \((?P<years>{_YEARS}){_PLACE}\)"
)
_MONTH = re.compile(r"(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}")
_PUBLISHER = re.compile(r"IPCC|IPBES|NASA|NOAA|NSIDC|WMO|WHO|IEA|IRENA|UNEP|FAO|EPA")
_ONLY_A_POINTER = re.compile(r"\W*(?:(?:source|link|ref|web:)? ?\^?(\d{1,3})?)\W*", re.IGNORECASE)


@dataclass(frozen=True)
class CitationMark:
    position: int
    sources: list[int]


def find_marks(text: str, bibliography: Bibliography, place: int) -> tuple[str, list[CitationMark]]:
    """The text of the paragraph that is at `place` among the prose, and its citations."""
    finder = _Finder(bibliography, place)
    text = LINK.sub(finder.link, IMAGE.sub("", text)).replace("[cite_start]", "")
    text = _LEFT_OVER.sub(finder.left_over, finder.addresses(text))
    text = _NUMBERED.sub(finder.numbers, text)
    text = _NARRATIVE.sub(finder.narrative, _ASIDE.sub(finder.aside, text))
    text = _TRAILING.sub(finder.silence, _BRACKETED.sub(finder.silence, text))
    return finder.plain(text)


class _Finder:
    def __init__(self, bibliography: Bibliography, place: int) -> None:
        self._bibliography = bibliography
        self._place = place
        self._sources: list[list[int]] = []
        self._words: list[str] = []  # What stays of each citation in its sentence.

    def link(self, match: re.Match[str]) -> str:
        anchor, target = match["anchor"], match["target"]
        pointer = _ONLY_A_POINTER.fullmatch(anchor[:100].translate(LOWERED))
        label = pointer[1] if pointer else None
        if is_source(target):
            text = target if pointer else anchor
            sources = [self._bibliography.located(text, locator_of(target), label)]
        elif (noted := self._bibliography.target_of(target[1:])) is not None:
            sources = noted
        else:
            return f"[{label}]" if label else anchor
        return self._token(sources, "" if pointer else anchor)

    def addresses(self, text: str) -> str:
        pieces, done = [], 0
        for start, end, locator in find_locators(text):
            source = self._bibliography.located(text[start:end], locator)
            pieces += [text[done:start], self._token([source], text[start:end])]
            done = end
        return "".join([*pieces, text[done:]])

    def left_over(self, match: re.Match[str]) -> str:
        return self._token([self._bibliography.unlisted(re.sub("[\ue200-\ue202]", "", match[0]))])

    def numbers(self, match: re.Match[str]) -> str:
        form = match.lastgroup or ""
        before = match.string[max(match.start() - 8, 0) : match.start()]
        written = match[form].translate(LOWERED)
        labels = [written] if form == "note" else _expanded(written)
        after = match.string[match.end() : match.end() + 8]
        if form == "raised" and (before.endswith("⁻") or prose.superscript(before, written, after)):
            return match[0]
        if form == "square" and _is_range_of_figure(before, written):
            return match[0]
        is_plainly_a_mark = form in ("square", "note", "wide") and "0" not in labels
        if not labels or not (is_plainly_a_mark or all(map(self._bibliography.has, labels))):
            return match[0]
        found = (self._bibliography.numbered(label, self._place) for label in labels)
        return self._token([source for sources in found for source in sources])

    def aside(self, match: re.Match[str]) -> str:
        parts = (_AUTHOR_YEAR.fullmatch(part.strip()) for part in match[1].split(";"))
        sources = [source for part in parts if part for source in self._dated(part, part["comma"])]
        return match[0] + (self._token(sources) if sources else "")

    def narrative(self, match: re.Match[str]) -> str:
        rest = match.string[match.end() : match.end() + 400]
        if re.match(rf"(?:(?!\. ).)*?{_TOKEN}", rest) and not self._listed(match):
            return match[0]  # The link or number that follows is its reference.
        sources = self._dated(match, None)
        return match[0] + (self._token(sources) if sources else "")

    def silence(self, match: re.Match[str]) -> str:
        """Citations that stand apart from the grammar of a sentence leave no words in it."""
        tokens = re.findall(_TOKEN, match[1])
        for token in tokens:
            self._words[ord(token) - _FIRST_TOKEN] = ""
        return "".join(tokens)

    def plain(self, text: str) -> tuple[str, list[CitationMark]]:
        pieces: list[str] = []
        marks: list[CitationMark] = []
        length = 0
        first, *others = re.split(f"({_TOKEN})", text)
        before = first
        for token, after in zip(others[::2], others[1::2], strict=True):
            index = ord(token) - _FIRST_TOKEN
            if words := self._words[index]:
                before += words
            elif marks and not self._words[index - 1] and not before.strip(" ,;–-"):
                before = ""
            else:
                before = before.rstrip(" ^")
            pieces.append(before)
            length += len(before)
            marks.append(CitationMark(length, self._sources[index]))
            before = f" {after}" if after[:1].isalpha() and not words else after
        return "".join([*pieces, before]), marks

    def _listed(self, match: re.Match[str]) -> bool:
        return self._bibliography.dated(match["author"], match["years"][:4]) is not None

    def _dated(self, match: re.Match[str], comma: str | None) -> list[int]:
        """Unless it is listed, "Katrina (2005)" is no citation, and "Li et al. (2005)" is one."""
        author, others = match["author"], match["others"] or ""
        is_plain = (
            re.search("et al|&|colleagues", others)
            or _PUBLISHER.match(author)
            or (comma and not _MONTH.fullmatch(author) and " " not in author)
        )
        sources = []
        for year in re.split(", ?", match["years"]):
            source = self._bibliography.dated(author, year)
            if source is None and is_plain:
                source = self._bibliography.unlisted(f"{author}{others} ({year})")
            if source is not None:
                sources.append(source)
        return sources

    def _token(self, sources: list[int], words: str = "") -> str:
        if len(self._sources) >= MAX_PARAGRAPH_MARKS:
            raise InputError(f"A paragraph has over {MAX_PARAGRAPH_MARKS:,} citations.")
        self._sources.append(sources)
        self._words.append(words)
        return chr(_FIRST_TOKEN + len(self._sources) - 1)


def _is_range_of_figure(before: str, numbers: str) -> bool:
    """As in "rose by 20 [15-25] cm"."""
    figure = re.search(r"(\d+)(?:\.\d+)? ?\S{0,3} $", before)
    ends = re.fullmatch(r"(\d+) ?[–-] ?(\d+)", numbers)
    return bool(figure and ends and int(ends[1]) <= int(figure[1]) <= int(ends[2]))


def _expanded(numbers: str) -> list[str]:
    """Nothing, if a range runs backwards or is too long for citations."""
    labels: list[str] = []
    for part in re.split("[,;]", numbers):
        first, *others = map(int, re.findall(r"\d+", part))
        last = others[-1] if others else first
        if not 0 <= last - first <= LONGEST_RANGE:
            return []
        labels += map(str, range(first, last + 1))
    return labels
