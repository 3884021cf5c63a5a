"""Puts a sentence into English word by word.

A gloss is no translation. It lets the rules about English read a sentence's
figures, places, periods and quantities, and it gives words to search by.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from difflib import SequenceMatcher
from functools import lru_cache

from climcheck.language.aligning import apply_edits
from climcheck.language.foreign.numbers import in_english
from climcheck.language.foreign.spelling import SPELLINGS
from climcheck.language.foreign.terms import YEAR, Term, terms_of

HEADLINE_SHARE = 0.7  # Of the longer words, that a headline capitalises.
_RATES = ("per year", "per decade", "per person")
_HAN_JOINTS = "的了在是不没和与将比也都很"
_GERMAN_FUTURE = re.compile(
    r"\b(?:wird|werden)\b[^,]* (?!(?:an|auf|aus|ab|ein|frei|vor)?ge)[a-zäöü]+(?:en|ern|sein)\W*$"
)


@dataclass(frozen=True)
class Gloss:
    sentence: str
    terms: tuple[Term, ...]  # In the order of the English.
    names: tuple[str, ...]  # Words that are written as names, and are no known place.

    @property
    def text(self) -> str:
        return " ".join(word for word, _ in self._words())

    @property
    def unknown(self) -> list[str]:
        return self.written("unknown")

    @property
    def share_read(self) -> float:
        lengths = [(t.end - t.start, t.kind == "unknown") for t in self.terms if t.kind != "mark"]
        unread = sum(length for length, is_unknown in lengths if is_unknown)
        return 1 - unread / sum(length for length, _ in lengths) if lengths else 0.0

    def has(self, *english: str) -> bool:
        return any(term.english in english for term in self.terms)

    def written(self, kind: str) -> list[str]:
        return [self.sentence[t.start : t.end] for t in self.terms if t.kind == kind]

    def restated(self, edited: str) -> str:
        """The sentence, with the changes that turned this gloss's text into `edited`."""
        ours, theirs = list(self._words()), edited.split()
        matcher = SequenceMatcher(None, [w.lower() for w, _ in ours], edited.lower().split(), False)
        edits = []
        for change, first, last, start, end in matcher.get_opcodes():
            if change in ("replace", "delete"):
                changed = [term for _, term in ours[first:last]]
                # A term is replaced whole, though only one of its words may have changed.
                lead = [word for word, term in ours[:first] if term is changed[0]]
                tail = [word for word, term in ours[last:] if term is changed[-1]]
                span = min(t.start for t in changed), max(t.end for t in changed)
                edits.append((span, " ".join([*lead, *theirs[start:end], *tail])))
        return apply_edits(self.sentence, edits)

    def _words(self) -> Iterator[tuple[str, Term]]:
        return ((word, term) for term in self.terms for word in term.english.split())


@lru_cache(maxsize=256)
def gloss(sentence: str, language: str) -> Gloss:
    """`sentence` has been through `tidy`."""
    terms = terms_of(sentence, language)
    if language == "zh":
        terms = _with_whole_words(terms, sentence)
    names = [term for term in terms if _is_written_as_name(term, terms, sentence, language)]
    terms = [replace(t, english="", kind="unknown") if t in names else t for t in terms]
    ahead = [Term("will", 0, 0, "grammar")] * _looks_ahead(terms, sentence, language)
    terms = _with_rates_last(_with_hedges_first(_with_whole_figures(terms)))
    return Gloss(sentence, (*terms, *ahead), tuple(sentence[t.start : t.end] for t in names))


def _with_whole_words(terms: Sequence[Term], sentence: str) -> list[Term]:
    """Chinese has no spaces. A lone unknown character most often makes a word with the next."""
    joined: list[Term] = []
    for term in terms:
        if joined and joined[-1].end == term.start:
            pair = (joined[-1], term)
            unknown = [each for each in pair if each.kind == "unknown"]
            are_loose = all(
                each.end - each.start == 1
                and each.kind in ("unknown", "grammar", "subjects")
                and sentence[each.start] not in _HAN_JOINTS
                and each.english not in ("not", "village", "my", "says")
                for each in pair
            )
            if len(unknown) == 2 or (unknown and are_loose):
                term = Term("", joined.pop().start, term.end, "unknown")
        joined.append(term)
    return joined


def _is_written_as_name(term: Term, terms: Sequence[Term], sentence: str, language: str) -> bool:
    if term.kind == "unknown" and _is_where(term, terms, sentence, language):
        return True
    if not sentence[term.start].isupper() or term.kind == "places":
        return False
    if not SPELLINGS[language].has_capitals:
        return language != "de" and term.kind == "unknown"
    words = re.findall(r"[^\W\d]{4,}", sentence)
    is_headline = sum(word[0].isupper() for word in words) > max(HEADLINE_SHARE * len(words), 2)
    is_inside = any(each.kind != "mark" and each.start < term.start for each in terms)
    return is_inside and not is_headline and (term.kind == "unknown" or term.is_stem)


def _is_where(term: Term, terms: Sequence[Term], sentence: str, language: str) -> bool:
    """Whether it stands where a place would: beside "in", or at the head of a Chinese sentence."""
    before, after = ("", *(t.english for t in terms), "")[terms.index(term) :][:3:2]
    if language == "zh" and term.start == 0:
        return sentence.startswith("的", term.end)
    return (after if language == "hi" else before) == "in"


def _looks_ahead(terms: Sequence[Term], sentence: str, language: str) -> bool:
    verbs = (sentence[t.start : t.end].lower() for t in terms if t.is_stem or t.kind == "unknown")
    is_inflected = any(re.search(SPELLINGS[language].future, word) for word in verbs)
    return is_inflected or bool(_GERMAN_FUTURE.search(sentence))


def _with_whole_figures(terms: Sequence[Term]) -> list[Term]:
    """Multiplies out "40 mil millones de toneladas", and drops the "year" beside a date."""
    whole: list[Term] = []
    for term in terms:
        last = whole[-1] if whole else term
        counts = bool(whole) and last.kind == "number" and last.english[-1].isdigit()
        is_date = counts and YEAR.fullmatch(last.english)
        if term.kind == "scale" and counts:
            value = Decimal(whole.pop().english) * Decimal(term.english)
            term = Term(f"{value.normalize():f}", last.start, term.end, "number")
        elif term.kind == "scale":
            term = replace(term, kind="number")
        elif term.english == "years" and is_date:
            continue
        elif (last.english == "years" and YEAR.fullmatch(term.english)) or (
            term.kind == "unit" and last.english == "of" and whole[1:] and whole[-2].is_figure
        ):
            whole.pop()
        elif term.english == "%" and counts:
            term = Term(f"{whole.pop().english}%", last.start, term.end, "number")
        whole.append(term)
    return [
        replace(t, english=in_english(Decimal(t.english)))
        if t.kind == "number" and t.english[-1].isdigit()
        else t
        for t in whole
    ]


def _with_hedges_first(terms: Sequence[Term]) -> list[Term]:
    ordered: list[Term] = []
    for term in terms:
        numbers = [i for i, each in enumerate(ordered) if each.kind == "number"]
        # Arabic puts "exceeded" before the subject, and so apart from its figure.
        if term.kind == "number" and not numbers and ordered and ordered[0].english == "more than":
            ordered.append(ordered.pop(0))
        ordered.insert(numbers[-1] if term.follows and numbers else len(ordered), term)
    return ordered


def _with_rates_last(terms: list[Term]) -> list[Term]:
    """English reads a rate only straight after its unit."""
    rates = sorted(
        (t for t in terms if t.english in _RATES), key=lambda t: t.english != "per person"
    )
    others = [term for term in terms if term not in rates]
    units = [i for i, t in enumerate(others) if t.kind == "unit" and t.english != "years" and i]
    if len(units) != 1 or others[units[0] - 1].kind != "number":
        return terms
    return [*others[: units[0] + 1], *rates, *others[units[0] + 1 :]]
