"""An answer's sentences, with the references of each, and its images."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from climcheck.auditing.parsing.bibliography import Bibliography
from climcheck.auditing.parsing.citations import Citation
from climcheck.auditing.parsing.entries import split_entries
from climcheck.auditing.parsing.lines import IMAGE, MarkdownLine, visible
from climcheck.auditing.parsing.locators import is_cut_address
from climcheck.auditing.parsing.marks import CitationMark, find_marks
from climcheck.errors import InputError
from climcheck.formats import prose
from climcheck.language.sentences import sentence_spans

MAX_SENTENCES = 10_000
MAX_IMAGES = 500
_SHORT_LINE = 45  # characters
# What is left of a line break after a DOI's prefix, once a page or an editor has joined the lines.
_SPACE_IN_DOI = re.compile(r"(?:(?<=\b10\.\d{4}/)|(?<=\b10\.\d{5}/)|(?<=doi\.org/)) (?=\S*\d)")
_CREDIT = re.compile(
    r"\W*(?:sources?|references?|citations?|see(?: also)?|read more)\W*(?::|$)", re.I
)


@dataclass(frozen=True)
class AnswerImage:
    alt: str
    url: str


@dataclass(frozen=True)
class AnswerSentence:
    """A sentence or a heading, and the ids of its references."""

    text: str
    references: tuple[str, ...]
    paragraph: int
    heading: str | None
    is_heading: bool


@dataclass(frozen=True)
class ParsedAnswer:
    pieces: Sequence[AnswerSentence]
    citations: dict[str, Citation]
    images: Sequence[AnswerImage]
    warnings: tuple[str, ...] = ()

    @property
    def claims(self) -> list[AnswerSentence]:
        return [each for each in self.pieces if not each.is_heading]


@dataclass
class _ParsedSentence:
    text: str
    paragraph: int
    heading: str | None
    sources: list[int] = field(default_factory=list)
    is_heading: bool = False


def parse_answer(lines: Sequence[MarkdownLine]) -> ParsedAnswer:
    text, entries = split_entries(_with_whole_addresses(lines))
    bibliography = Bibliography(entries)
    sentences: list[_ParsedSentence] = []
    heading = None
    for number, (place, line) in enumerate(_paragraphs(text)):
        words, marks = find_marks(line.text, bibliography, place)
        if line.kind == "heading" or (not marks and _is_heading(words, line)):
            heading = words.strip(" :")
            sentences.append(_ParsedSentence(heading, number, heading, is_heading=True))
        else:
            _add_sentences(sentences, words, marks, number, heading)
        if len(sentences) > MAX_SENTENCES:
            raise InputError(f"The answer has over {MAX_SENTENCES:,} sentences. Audit it in parts.")
    ids = bibliography.ids()
    claims = [
        AnswerSentence(
            s.text,
            tuple(ids[at] for at in dict.fromkeys(s.sources)),
            s.paragraph,
            s.heading,
            s.is_heading,
        )
        for s in sentences
    ]
    return ParsedAnswer(claims, dict(zip(ids, bibliography.citations, strict=True)), _images(lines))


def _with_whole_addresses(lines: Sequence[MarkdownLine]) -> list[MarkdownLine]:
    joined: list[MarkdownLine] = []
    for line in lines:
        if joined and not line.opens and is_cut_address(joined[-1].text, line.text):
            line = replace(joined[-1], text=joined.pop().text + line.text)
        joined.append(replace(line, text=_SPACE_IN_DOI.sub("", line.text)))
    return joined


def _paragraphs(lines: Sequence[MarkdownLine]) -> Iterator[tuple[int, MarkdownLine]]:
    """Join wrapped lines. Each paragraph comes with the place of its first line."""
    starts = [
        place
        for place, line in enumerate(lines)
        if line.opens or not place or not _is_wrapped(visible(lines[place - 1].text), line.text)
    ]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        text = " ".join(line.text for line in lines[start:end])
        opening = prose.BULLET.match(text) or prose.ITEM.match(text)
        kind = "item" if opening else lines[start].kind
        yield start, MarkdownLine(text[opening.end() :] if opening else text, kind)


def _is_wrapped(above: str, line: str) -> bool:
    if prose.BULLET.match(line) or re.match(r"\d{1,2}[.)] [A-Z]", line) or _CREDIT.match(line):
        return False
    return line[0].islower() or len(above) > _SHORT_LINE


def _is_heading(words: str, line: MarkdownLine) -> bool:
    """Headings are often only bold, or only short."""
    is_titled = (
        words[:1].isupper() and not prose.ends_sentence(words) and not re.search(r"\d", words)
    )
    return line.kind == "text" and is_titled and len(words.split()) <= 5


def _add_sentences(
    sentences: list[_ParsedSentence],
    text: str,
    marks: list[CitationMark],
    number: int,
    heading: str | None,
) -> None:
    spans = sentence_spans(text)
    cited: list[list[int]] = [[] for _ in range(len(spans) or 1)]
    starts = [start for start, _ in spans]
    for mark in marks:
        cited[max(bisect_left(starts, mark.position) - 1, 0)] += mark.sources
    texts = [text[start:end].strip(" |") for start, end in spans] or [""]
    _share_within_quotations(texts, cited)
    for words, sources in zip(texts, cited, strict=True):
        # "Source: ..." says nothing itself, and gives the source of what is before it.
        if re.search(r"\w", words) and not (sources and _CREDIT.match(words)):
            sentences.append(_ParsedSentence(" ".join(words.split()), number, heading, sources))
        elif last := next((each for each in reversed(sentences) if not each.is_heading), None):
            last.sources += sources


def _share_within_quotations(texts: list[str], cited: list[list[int]]) -> None:
    """The citation after a quotation is that of all its sentences."""
    opened = depth = 0
    for index, text in enumerate(texts):
        opened = opened if depth else index
        depth = max(0, depth + text.count("“") - text.count("”"))
        if not depth:
            for earlier in range(opened, index):
                cited[earlier] = cited[earlier] or list(cited[index])


def _images(lines: Sequence[MarkdownLine]) -> list[AnswerImage]:
    found: dict[str, AnswerImage] = {}
    for line in lines:
        for image in IMAGE.finditer(line.text):
            found.setdefault(image["source"], AnswerImage(image["alt"].strip(), image["source"]))
    if len(found) > MAX_IMAGES:
        raise InputError(f"The answer has over {MAX_IMAGES} images. Audit it in parts.")
    return list(found.values())
