"""The sentences of an article, each with what is needed to read it in its place."""

import re
from dataclasses import dataclass

from climcheck.language.plain import tidy
from climcheck.language.sentences import sentence_spans
from climcheck.reviewing.articles import Article
from climcheck.reviewing.records import Block

_MARKUP = re.compile(r"\*+|(?<!\w)_+|_+(?!\w)|(?<=\])\(http[^()\s]*\)|\[\d{1,3}\]|^\d{1,2}[.)] ")


@dataclass(frozen=True)
class Sentence:
    """`words` is the text from `start` to `end`, tidied. `heading` is the one that it is under."""

    start: int
    end: int
    words: str
    block: Block
    heading: str | None

    @property
    def is_heading(self) -> bool:
        return self.block.kind == "heading"


@dataclass(frozen=True)
class Found:
    """A claim's place in the text, and its wording as it stands alone."""

    start: int
    end: int
    claim: str
    reported: bool


def sentences_of(article: Article) -> list[Sentence]:
    sentences = []
    heading = None
    for block in article.blocks:
        unwrapped = re.sub(r"\s", " ", article.text[block.start : block.end])
        above = None if block.kind == "heading" else heading
        for start, end in sentence_spans(unwrapped):
            if words := _MARKUP.sub("", tidy(unwrapped[start:end])).strip():
                sentences.append(
                    Sentence(block.start + start, block.start + end, words, block, above)
                )
        if block.kind == "heading":
            heading = _MARKUP.sub("", tidy(unwrapped))
    return sentences
