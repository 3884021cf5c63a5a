"""An article or transcript as one text, with the page, speaker and time of every part of it."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

from climcheck.formats import prose
from climcheck.formats.documents import Document
from climcheck.formats.subtitles import CLOCK, SPEAKER, SpokenLine, seconds_of
from climcheck.reviewing.review import Block, OcrReading, Place
from climcheck.reviewing.speech import is_unpunctuated, utterances

LONG_TURN = 600  # Characters, after which a turn gets a new paragraph.

_STAMP = rf"[\[(]?{CLOCK}[\])]?"
_LABEL = re.compile(
    rf"(?:(?P<before>{_STAMP})(?:\s+|$))?"
    rf"(?:\*{{0,2}}(?P<name>{SPEAKER})\*{{0,2}}(?: \([^()\d]{{1,60}}\))?"
    rf"(?:[ \t]+(?P<after>{_STAMP})(?::|[ \t]*(?=\n|$))|:)\*{{0,2}}(?:\s+|$))?"
)
_NO_SPEAKER = re.compile(
    r"(?:The )?(?:myth|fact|claim|reality|truth|verdict|rating|false|true|misconception|fiction"
    r"|note|source|update|correction|photo|image|credit|related|read|contact|title|date|figure"
    r"|table|step|tip|summary|conclusion|breaking|example|warning|opinion|analysis)s?\b",
    re.IGNORECASE,
)
_ROLE = re.compile(r"(?i:host|presenter|interviewer|moderator|narrator|speaker|guest)\b|Q$")
_HEADING_MARK = re.compile(r"#{1,6} +")
_WIDEST_WRAP = 130


@dataclass(frozen=True)
class Article:
    """`cues` say where each subtitle starts in the text, and its time."""

    text: str
    blocks: tuple[Block, ...]
    cues: tuple[tuple[int, float], ...] = ()
    title: str | None = None
    source: str | None = None
    warnings: tuple[str, ...] = ()
    published: date | None = None
    ocr: OcrReading | None = None

    def place(self, start: int, end: int) -> Place:
        number = bisect_right(self.blocks, start, key=lambda block: block.start)
        block = self.blocks[max(number - 1, 0)]
        cue = bisect_right(self.cues, start, key=lambda cue: cue[0])
        time = self.cues[cue - 1][1] if cue else block.time
        return Place(start=start, end=end, page=block.page, speaker=block.speaker, time=time)


def of_plain_text(text: str) -> Article:
    """The text is kept as it is, so that places in it are places in the user's own copy."""
    blocks = []
    for start, end in _paragraph_spans(text):
        if mark := _HEADING_MARK.match(text, start, end):
            blocks.append(Block(start=mark.end(), end=end, kind="heading"))
        elif bullet := prose.BULLET.match(text, start, end):
            blocks.append(Block(start=bullet.end(), end=end))
        else:
            kind = "heading" if _looks_like_heading(text[start:end]) else "paragraph"
            blocks.append(Block(start=start, end=end, kind=kind))
    title = (
        text[blocks[0].start : blocks[0].end] if blocks and blocks[0].kind == "heading" else None
    )
    return _with_utterances(Article(text, _with_speakers(text, blocks), title=title))


def of_document(document: Document) -> Article:
    parts: list[str] = []
    blocks = []
    start = 0
    for words, is_heading, page in _headed_paragraphs(document):
        kind = "heading" if is_heading else "paragraph"
        blocks.append(Block(start=start, end=start + len(words), kind=kind, page=page))
        parts.append(words)
        start += len(words) + 2
    text = "\n\n".join(parts)
    return _with_utterances(Article(text, _with_speakers(text, blocks), title=document.title))


def of_subtitles(lines: Sequence[SpokenLine]) -> Article:
    """Cues are joined into turns, since a sentence often runs over several."""
    parts: list[str] = []
    blocks = []
    cues = []
    start = 0
    for turn in _turns(lines):
        parts.append(" ".join(line.text for line in turn))
        end = start + len(parts[-1])
        blocks.append(Block(start=start, end=end, speaker=turn[0].speaker, time=turn[0].seconds))
        for line in turn:
            cues.append((start, line.seconds))
            start += len(line.text) + 1
        start = end + 2
    return _with_utterances(Article("\n\n".join(parts), tuple(blocks), tuple(cues)))


def _with_utterances(article: Article) -> Article:
    """Speech with no full stops is cut into a block for each statement."""
    cues = [start for start, _ in article.cues]
    is_spoken = bool(cues) and is_unpunctuated(article.text)
    blocks = []
    for block in article.blocks:
        words = article.text[block.start : block.end]
        if not (is_spoken or (is_unpunctuated(words) and not re.search(r"[,;|] ", words))):
            blocks.append(block)
            continue
        inside = cues[bisect_right(cues, block.start) : bisect_right(cues, block.end)]
        for start, end in utterances(words, {cue - block.start for cue in inside}):
            blocks.append(Block(**dict(article.place(block.start + start, block.start + end))))
    return replace(article, blocks=tuple(blocks))


def _turns(lines: Sequence[SpokenLine]) -> Iterator[list[SpokenLine]]:
    turn: list[SpokenLine] = []
    size = 0
    for line in lines:
        is_full = size > LONG_TURN and prose.ends_sentence(turn[-1].text)
        if turn and (line.starts_turn or is_full):
            yield turn
            turn, size = [], 0
        turn.append(line)
        size += len(line.text)
    if turn:
        yield turn


def _headed_paragraphs(document: Document) -> Iterator[tuple[str, bool, int | None]]:
    """Headings go back into the text: a headline is often the boldest claim in it."""
    first = document.paragraphs[0]
    title = document.title
    if title and not any(each and each[:60] in title for each in (first.heading, first.text)):
        yield title, True, first.page
    heading = None
    for paragraph in document.paragraphs:
        if paragraph.heading and paragraph.heading != heading:
            yield paragraph.heading, True, paragraph.page
        heading = paragraph.heading
        yield paragraph.text, False, paragraph.page


def _paragraph_spans(text: str) -> Iterator[tuple[int, int]]:
    for chunk in re.finditer(r"\S.*(?:\n[^\S\n]*\S.*)*", text):
        lines = list(re.compile(r"\S(?:.*\S)?").finditer(text, *chunk.span()))
        is_wrapped = all(len(line[0]) < _WIDEST_WRAP for line in lines) and any(
            _runs_on(above[0], line[0], prose.ends_sentence(lines[-1][0]))
            for above, line in pairwise(lines)
        )
        start = lines[0].start()
        for above, line in pairwise(lines):
            stands_apart = _HEADING_MARK.match(above[0]) or _opens_paragraph(line[0])
            goes_on = line[0][0].islower() or (is_wrapped and len(above[0]) > 45)
            if stands_apart or not goes_on:
                yield start, above.end()
                start = line.start()
        yield start, lines[-1].end()


def _runs_on(above: str, line: str, has_full_stops: bool) -> bool:
    return not prose.ends_sentence(above) and (
        line[0].islower() or (has_full_stops and len(above) > 65)
    )


def _opens_paragraph(line: str) -> bool:
    marks = (_LABEL, _HEADING_MARK, prose.BULLET, prose.ITEM)
    return any((match := mark.match(line)) and match[0] for mark in marks)


def _looks_like_heading(words: str) -> bool:
    return len(words.split()) <= 10 and words[0].isupper() and words[-1].isalnum()


def _with_speakers(text: str, blocks: Sequence[Block]) -> tuple[Block, ...]:
    """Take "Host:" and "[01:20]" off the front of a transcript's paragraphs."""
    labels = [_label(text, block) for block in blocks]
    names = Counter(label["name"] for label in labels if label and label["name"])
    stamps = sum(bool(label["before"] or label["after"]) for label in labels if label)
    if stamps < 2 and not _are_speakers(names):
        return tuple(blocks)
    return tuple(_spoken(zip(blocks, labels, strict=True), names))


def _label(text: str, block: Block) -> re.Match[str] | None:
    label = _LABEL.match(text, block.start, block.end)
    return label if label and label[0] and not _NO_SPEAKER.match(label["name"] or "") else None


def _are_speakers(names: Counter[str]) -> bool:
    """An article may open a paragraph with "Greenland:", but it does not take turns."""
    return any(count > 1 or _ROLE.match(name) for name, count in names.items()) or (
        len(names) > 1 and all(name.isupper() for name in names)
    )


def _spoken(
    labelled: Iterable[tuple[Block, re.Match[str] | None]], names: Counter[str]
) -> Iterator[Block]:
    speaker = time = None
    for block, label in labelled:
        if block.kind == "heading" and speaker is None and time is None:
            name = label and label["name"]
            is_turn = name and (names[name] > 1 or name.isupper() or _ROLE.match(name))
            if not (is_turn or (label and (label["before"] or label["after"]))):
                yield block
                continue
        start = block.start
        if label:
            stamp = label["before"] or label["after"]
            time = seconds_of(stamp.strip("[]()")) if stamp else None
            speaker, start = label["name"] or speaker, label.end()
        if start < block.end:
            yield Block(start=start, end=block.end, page=block.page, speaker=speaker, time=time)
