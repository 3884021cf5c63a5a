"""The sentences of an article, each with what is needed to read it in its place."""

import re
from dataclasses import dataclass

from climcheck.language.plain import tidy
from climcheck.language.sentences import sentence_spans
from climcheck.reviewing.articles import Article
from climcheck.reviewing.review import Block

_MARKUP = re.compile(r"\*+|(?<!\w)_+|_+(?!\w)|(?<=\])\(http[^()\s]*\)|\[\d{1,3}\]|^\d{1,2}[.)] ")


@dataclass(frozen=True)
class ArticleSentence:
    """`words` is the text from `start` to `end`, tidied. `heading` is the last before it."""

    start: int
    end: int
    words: str
    block: Block
    heading: str | None
    opens_section: bool

    @property
    def is_heading(self) -> bool:
        return self.block.kind == "heading"


@dataclass(frozen=True)
class FoundClaim:
    """A claim's place in the text, and its wording as it stands alone."""

    start: int
    end: int
    claim: str
    reported: bool


def sentences_of(article: Article) -> list[ArticleSentence]:
    sentences: list[ArticleSentence] = []
    heading: str | None = None
    for block in article.blocks:
        unwrapped = re.sub(r"\s", " ", article.text[block.start : block.end])
        for start, end in sentence_spans(unwrapped):
            if words := _MARKUP.sub("", tidy(unwrapped[start:end])).strip():
                opens = bool(sentences) and sentences[-1].is_heading
                span = (block.start + start, block.start + end)
                sentences.append(ArticleSentence(*span, words, block, heading, opens))
        if block.kind == "heading":
            heading = _MARKUP.sub("", tidy(unwrapped))
    return sentences
