"""A stored paragraph with its provenance, and the sentences by which it is found."""

import re
from datetime import date
from enum import IntEnum
from hashlib import blake2b

from climcheck.formats.documents import Document, Paragraph
from climcheck.language.plain import confidence_term, plain_words
from climcheck.language.sentences import Span, sentence_spans
from climcheck.records import Evidence, Record
from climcheck.verdicts import Verdict

_SUMMARY_TITLE = re.compile(r"summary for policy ?makers", re.IGNORECASE)
_DIGEST_PART = re.compile(
    r"(?:executive|technical) summary|\bFAQ|key (?:points|findings|messages)|synthesis report",
    re.IGNORECASE,
)
_LEANS_ON_LAST = re.compile(
    r"(?:However, |In turn, )?(?:this|these|they|such|its?|their|those)\b(?! is (?:very |\w+ly )?"
    r"(?:likely|certain|unlikely|unequivocal))",
    re.IGNORECASE,
)


SentenceKey = tuple[int, int]  # A passage's id, and the number of a sentence in it.


class Prominence(IntEnum):
    """How far a passage speaks for its whole report."""

    ASIDE = 0
    BODY = 1
    DIGEST = 2
    HEADLINE = 3


class Passage(Record):
    text: str
    spans: tuple[Span, ...]
    kind: str = "text"
    source_id: str | None = None
    title: str | None = None
    authors: str | None = None
    year: int | None = None
    section: str | None = None
    heading: str | None = None
    page: int | None = None
    url: str | None = None
    ocr: bool = False
    # Only the primer has these.
    written: date | None = None
    confidence: str | None = None
    summarises: str | None = None
    corrects: tuple[str, ...] = ()
    verdict: Verdict | None = None
    until: int | None = None  # The last year of the observations behind it.
    replaced_by: str | None = None
    defines: tuple[str, ...] = ()

    @property
    def text_digest(self) -> str:
        return digest(f"{self.spans}{self.text}")

    @property
    def prominence(self) -> Prominence:
        if self.kind in ("table", "caption", "footnote"):
            return Prominence.ASIDE
        if self.written or _SUMMARY_TITLE.search(self.title or ""):
            return Prominence.HEADLINE
        place = f"{self.title} {self.section} {self.heading}"
        if self.kind in ("statement", "exec_summary", "faq") or _DIGEST_PART.search(place):
            return Prominence.DIGEST
        return Prominence.BODY

    def is_summary_of(self, other: "Passage") -> bool:
        if self.summarises is not None and self.summarises == other.source_id:
            return True
        return other.kind == "statement" and (self.section, self.year) == (
            other.section,
            other.year,
        )

    def plain_sentence(self, number: int) -> str:
        return plain_words(self.text[slice(*self.spans[number])])

    def plain_sentences(self) -> list[str]:
        return [self.plain_sentence(number) for number in range(len(self.spans))]

    def quote(self, sentence: int) -> str:
        """That sentence, with the one before it where it would not stand alone."""
        start, end = self.spans[sentence]
        if sentence and _LEANS_ON_LAST.match(self.text, start):
            start = self.spans[sentence - 1][0]
        return self.text[start:end]

    def whole(self, corpus: str) -> Evidence:
        return self.model_copy(update={"spans": ((0, len(self.text)),)}).evidence(corpus, 0)

    def evidence(self, corpus: str, sentence: int) -> Evidence:
        quote = self.quote(sentence)
        near = self.spans[max(sentence - 1, 0) : sentence + 2]
        context = self.text[near[0][0] : near[-1][1]]
        return Evidence(
            corpus=corpus,
            kind="summary" if self.written else "quotation",
            text=quote,
            source_id=self.source_id,
            title=self.title,
            authors=self.authors,
            year=self.year,
            section=self.section or self.heading,
            page=self.page,
            url=self.url,
            source_confidence=self.confidence if self.written else confidence_term(quote),
            written=self.written,
            context=None if self.written or context == quote else context,
            ocr=self.ocr,
        )


def passage_of(paragraph: Paragraph, document: Document, file_name: str) -> Passage:
    doi_address = document.doi and f"https://doi.org/{document.doi}"
    return Passage(
        text=paragraph.text,
        spans=tuple(sentence_spans(paragraph.text)),
        kind=paragraph.kind,
        source_id=paragraph.source_id,
        title=document.title or file_name,
        authors=document.authors,
        year=document.year,
        section=paragraph.section,
        heading=paragraph.heading,
        page=paragraph.page,
        url=paragraph.url or document.url or doi_address,
        ocr=paragraph.ocr,
    )


def digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=16).hexdigest()
