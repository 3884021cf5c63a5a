"""Turns the keys that a model picked into evidence, and checks each sentence against them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from climcheck.debate.chatting.replies import CitingSentence, ReasoningSentence
from climcheck.encoders.encoders import Encoders
from climcheck.grounding.passages import Support, bear_out
from climcheck.language.plain import confidence_term
from climcheck.records import Backing, Basis, Evidence, Stance, Statement

# Keys that a model writes into its text would pass for the reader's numbers, which differ.
_KEYS = r"\d{1,3}(?:(?:, ?| and )\d{1,3}){0,9}"
_BRACKETED_KEYS = re.compile(rf" ?[\[(]passages? {_KEYS}[\])]| ?\[{_KEYS}\]", re.IGNORECASE)
_NAMED_KEYS = re.compile(rf"\bpassages? ({_KEYS})\b", re.IGNORECASE)
_NAME = r"(?!(?:January|February|March|April|May|June|July|August|\w+[mo]ber)\b)[A-Z][\w'’-]{1,30}"
_OUTSIDE_WORK = re.compile(
    r"(?:https?://|\b10\.\d{4,9}/)\S{0,300}[\w/]"
    rf"|\b{_NAME} et al\b\.?(?:,? (?:\d{{4}}|\(\d{{4}}\)))?"
    rf"|(?<=\(){_NAME}(?: (?:and|&) {_NAME})?, \d{{4}}(?=\))"
)
_MARKS: dict[Backing, str] = {
    "contradicted": "the cited passage seems to contradict this",
    "not_in_source": "not confirmed by the cited passage",
}


@dataclass(frozen=True)
class ShownPassage:
    """A passage as a model is shown it, and the record of its most relevant sentence."""

    text: str
    evidence: Evidence
    until: int | None = None  # The last year that it observed.
    out_of_scope: tuple[str, ...] = ()
    corrects: str | None = None  # The misconception that it was found by.

    def shown(self, key: int, *, titled: bool = True) -> dict[str, object]:
        evidence = self.evidence
        kind = "model-written summary" if evidence.kind == "summary" else evidence.kind
        title = {"title": evidence.title} if titled else {}
        known = {
            "data_until": evidence.measurement.span[1] if evidence.measurement else self.until,
            "out_of_scope": self.out_of_scope,
            "corrects": self.corrects,
        }
        notes = {name: value for name, value in known.items() if value}
        return {
            "key": key,
            "kind": kind,
            **title,
            "year": evidence.year,
            "text": self.text,
            **notes,
        }

    def quoting(self, quote: str) -> Evidence:
        if self.evidence.kind != "quotation":
            return self.evidence
        terms = confidence_term(quote)
        return self.evidence.model_copy(update={"text": quote, "source_confidence": terms})


@dataclass(frozen=True)
class Reasoning:
    statements: tuple[Statement, ...]
    evidence: tuple[Evidence, ...]
    cited: tuple[ShownPassage, ...]

    @property
    def text(self) -> str:
        return " ".join(map(_with_marks, self.statements))


@dataclass(frozen=True)
class _Checked:
    text: str
    stance: Stance
    readings: list[tuple[ShownPassage, Support]]
    not_given: tuple[str, ...]
    basis: Basis | None

    @property
    def backing(self) -> Backing:
        if any(support.holds for _, support in self.readings):
            return "supported"
        if any(support.contradicted for _, support in self.readings):
            return "contradicted"
        return "not_in_source" if self.readings else "uncited"

    def quotes(self) -> Iterator[tuple[Evidence, bool]]:
        for source, support in self.readings:
            deciding = support.holds or support.contradicted
            yield source.quoting(support.quote) if deciding else source.evidence, support.holds


def cite(
    sentences: Sequence[CitingSentence], sources: Sequence[ShownPassage], encoders: Encoders
) -> Reasoning:
    """Keys count from 1. Evidence that bears out a sentence comes first, and has its stance."""
    keyed = dict(enumerate(sources, 1))
    distinct = {(each.text, *each.passages): each for each in sentences}  # Small models loop.
    checked = [_check(sentence, keyed, encoders) for sentence in distinct.values()]
    stances: dict[Evidence, Stance] = {}
    for each in checked:
        for quote, holds in each.quotes():
            if holds and stances.get(quote, "context") == "context":
                stances[quote] = each.stance
    for each in checked:
        for quote, _ in each.quotes():
            stances.setdefault(quote, "context")
    numbers = {quote: number for number, quote in enumerate(stances, 1)}
    return Reasoning(
        statements=tuple(
            Statement(
                text=each.text,
                references=tuple(sorted({numbers[quote] for quote, _ in each.quotes()})),
                support=each.backing,
                not_given=each.not_given,
                basis=each.basis,
            )
            for each in checked
        ),
        evidence=tuple(quote.model_copy(update={"stance": s}) for quote, s in stances.items()),
        cited=tuple(dict.fromkeys(source for each in checked for source, _ in each.readings)),
    )


def _check(
    sentence: CitingSentence, sources: Mapping[int, ShownPassage], encoders: Encoders
) -> _Checked:
    keys = list(sentence.passages)

    def lifted(match: re.Match[str]) -> str:
        keys.extend(map(int, re.findall(r"\d+", match[0])))
        if match.re is _BRACKETED_KEYS:
            return ""
        words = "the cited passage" if match[1].isdigit() else "the cited passages"
        return words.capitalize() if match.start() == 0 else words

    text = " ".join(sentence.text.split())
    text = _NAMED_KEYS.sub(lifted, _BRACKETED_KEYS.sub(lifted, text)).strip()
    keys = list(dict.fromkeys(keys))
    cited = [sources[key] for key in keys if key in sources]
    supports = bear_out(encoders, [(source.text, text) for source in cited])
    not_given = [f"passage {key}" for key in keys if key not in sources]
    not_given += [work for work in _OUTSIDE_WORK.findall(text) if not _was_given(work, sources)]
    readings = list(zip(cited, supports, strict=True))
    return _Checked(text, sentence.stance, readings, (*not_given,), _basis(sentence, bool(cited)))


def _basis(sentence: CitingSentence, cites: bool) -> Basis | None:
    """A fact that cites no passage is the model's own, whatever the model calls it."""
    if not isinstance(sentence, ReasoningSentence):
        return None
    if cites:
        return "passages"
    return "conclusion" if sentence.basis == "conclusion" else "own_knowledge"


def _was_given(work: str, sources: Mapping[int, ShownPassage]) -> bool:
    """An address must occur in a source, and so must a paper's first author and its year."""
    first, *rest = work.replace(",", " ").split()
    parts = [first, *re.findall(r"\d{4}", " ".join(rest))]
    described = (
        f"{s.text} {s.evidence.authors} {s.evidence.title} {s.evidence.year} {s.evidence.url}"
        for s in sources.values()
    )
    return any(all(part in each for part in parts) for each in described)


def _with_marks(statement: Statement) -> str:
    marks = [", ".join(map(str, statement.references)), _MARKS.get(statement.support)]
    notes = [": ".join(filter(None, marks))]
    if statement.not_given:
        notes.append(f"cites what it was not given: {'; '.join(statement.not_given)}")
    elif statement.basis == "own_knowledge":
        notes.append("unsourced")
    return " ".join([statement.text, *(f"[{note}]" for note in notes if note)])
