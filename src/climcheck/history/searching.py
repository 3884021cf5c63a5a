"""Finding one's own work by whole words, their parts, their other forms and their synonyms."""

import re
from itertools import filterfalse

import tantivy
from sqlalchemy import ColumnElement, and_, false, func, or_
from tantivy import Filter

from climcheck.errors import InputError
from climcheck.formats.decoding import mend
from climcheck.language.plain import tidy, written_out
from climcheck.language.vocabulary import in_report_terms

MAX_QUERY_CHARACTERS = 2000
MOST_WORDS = 200  # SQLite limits the depth of an expression.
# Shorter parts would find too much: "ice" in "price", and "US" in "use".
LEAST_START, LEAST_PART = 3, 4

_ASKING = re.compile(
    "an?|the|is|are|was|were|be|been|do|does|did|has|have|had|can|could|will|would|should|what|"
    "why|how|when|where|which|who|it|that|there|of|in|on|to|by|for|about|much|many|really|true|s"
)
_SPLITTER = (
    tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.regex(r"\d+(?:\.\d+)?|\p{L}[\p{L}\p{M}\d]*"))
    .filter(Filter.lowercase())
    .filter(Filter.ascii_fold())
    .build()
)
_STEMMER = (
    tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.whitespace())
    .filter(Filter.stemmer("english"))
    .build()
)


def searchable(text: str) -> str:
    """What a `Query` reads: each word as typed and in standard terms, with its stem."""
    words = dict.fromkeys(word for reading in _readings(text) for word in reading)
    return f" {' '.join(words | dict.fromkeys(_STEMMER.analyze(' '.join(words))))} "


class Query:
    """Asks for all of its words, but for those that only make it a question."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_QUERY_CHARACTERS:
            raise InputError(f"A query can have at most {MAX_QUERY_CHARACTERS:,} characters.")
        asked = (list(filterfalse(_ASKING.fullmatch, words)) or words for words in _readings(text))
        self._readings = [list(map(_traces, words[:MOST_WORDS])) for words in asked if words]

    def finds(self, text: str) -> bool:
        words = searchable(text)
        return any(
            all(any(trace in words for trace in traces) for traces in reading)
            for reading in self._readings
        )

    def condition(self, words: ColumnElement[str]) -> ColumnElement[bool]:
        """The same test in SQL, on what `searchable` gave."""
        return or_(
            false(),
            *(
                and_(*(or_(*(func.instr(words, t) > 0 for t in traces)) for traces in reading))
                for reading in self._readings
            ),
        )


def _readings(text: str) -> list[list[str]]:
    typed = tidy(mend(text))
    texts = dict.fromkeys((typed, written_out(typed), in_report_terms(written_out(typed))))
    return [list(dict.fromkeys(_SPLITTER.analyze(each))) for each in texts]


def _traces(word: str) -> list[str]:
    """Any of these shows that a text has the word. A figure is found only whole."""
    if word[0].isdigit() or len(word) < LEAST_START:
        return [f" {word} "]
    part = word if len(word) >= LEAST_PART else f" {word}"
    return [part, *(f" {stem} " for stem in _STEMMER.analyze(word))]
