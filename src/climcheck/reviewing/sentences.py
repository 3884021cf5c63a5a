"""The sentences of an article, each with what is needed to read it in its place."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from climcheck.claims.context import SentenceInText, under_lead_ins
from climcheck.language.foreign.identifying import ENGLISH
from climcheck.language.foreign.sentences import sentence_spans as foreign_spans
from climcheck.language.plain import tidy
from climcheck.language.sentences import sentence_spans
from climcheck.reviewing.articles import Article
from climcheck.reviewing.review import Block

_MARKUP = re.compile(
    r"\*+|(?<!\w)_+|_+(?!\w)|(?<=\])\(http[^()\s]*\)|\[\d{1,3}\]|^\d{1,2}[.)] "
    r"|^[A-Z]{4}[^.]{0,50} \(\w+\) [-–—]+ "  # An agency's dateline.
)
_CELL = re.compile(r"[^|]+")


@dataclass(frozen=True, kw_only=True)
class ArticleSentence(SentenceInText):
    """Its `words` are the text from `start` to `end`, tidied."""

    start: int
    end: int
    block: Block


@dataclass(frozen=True)
class FoundClaim:
    """A claim's place in the text, and its wording as it stands alone."""

    start: int
    end: int
    claim: str
    reported: bool
    rejected: bool = False


def sentences_of(article: Article, language: str = ENGLISH) -> list[ArticleSentence]:
    """A table's row is read cell by cell, each under the name of its column."""
    sentences: list[ArticleSentence] = []
    heading = None
    columns: Sequence[str] = ()
    opens = False
    for number, block in enumerate(article.blocks):
        unwrapped = re.sub(r"\s", " ", article.text[block.start : block.end])
        cells = list(_CELL.finditer(unwrapped))
        names = [_words(cell[0]) for cell in cells]
        is_row = len(cells) > 1 and block.kind != "heading"
        for column, cell in enumerate(cells):
            spans = list(_spans(cell[0], language))
            is_named = is_row and column < len(columns)
            for index, (start, end, words) in enumerate(spans):
                sentence = ArticleSentence(
                    start=block.start + cell.start() + start,
                    end=block.start + cell.start() + end,
                    block=block,
                    words=words,
                    paragraph=number,
                    heading=columns[column] if is_named else heading,
                    row_name=names[0] if is_row and column else None,
                    speaker=block.speaker,
                    is_heading=block.kind == "heading",
                    opens_section=is_named or (opens and not index),
                    is_alone=len(spans) == 1,
                )
                sentences.append(sentence)
        columns = (columns or names) if is_row else ()
        opens = block.kind == "heading"
        if opens:
            heading = _words(unwrapped)
    return under_lead_ins(sentences)


def _spans(text: str, language: str) -> Iterator[tuple[int, int, str]]:
    for start, end in sentence_spans(text) if language == ENGLISH else foreign_spans(text):
        if re.search(r"\w", words := _words(text[start:end])):
            yield start, end, words


def _words(text: str) -> str:
    return _MARKUP.sub("", tidy(text)).strip()
