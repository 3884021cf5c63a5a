"""Answers a question about a measurement, by testing a statement with a blank in it."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import product

from climcheck.language.places import lies_within
from climcheck.language.quantities import Bound
from climcheck.language.units import SHARE
from climcheck.records import Evidence
from climcheck.series.catalogue import WORLD
from climcheck.series.finder import SeriesFinder
from climcheck.series.judging.findings import FALSE, NEARLY, TRUE, UNCLEAR
from climcheck.series.judging.leagues import entrants
from climcheck.series.measuring import Measured, measure, put
from climcheck.series.questions import ClaimedFigure, Period, SeriesQuestion, Test
from climcheck.series.reading.grammar import read_questions
from climcheck.series.reading.tokens import StatementToken, read_tokens
from climcheck.series.store import SeriesStore

_YES_OR_NO = re.compile(r"(?:is|are|was|were|has|have|did|does|do) (?!.*\b(?:or|not)\b)", re.I)
_OPENING = re.compile(
    r"(?:(?P<fast>how (?:fast|quickly|rapidly))|(?P<much>(?:by )?how (?:much|many|high|big|large))"
    r"|what(?: is|'s| was| are| were)?|which|who|(?:in )?which|when)\b",
    re.IGNORECASE,
)
_NAMES_A_VALUE = re.compile(
    r"\b(?:level|concentration|extent|share|percent\w*|proportion|fraction|current|latest|today"
    r"|now|\d{4})\b(?! rise)",
    re.IGNORECASE,
)
_STAND_INS = ("China", "Germany", "Egypt", "Canada", "Brazil", "Australia")  # One from each region
_PORTION = re.compile(r"\b(?:share|percent(?:age)?|proportion|fraction|how much of)\b", re.I)


@dataclass(frozen=True, slots=True)
class SeriesReply:
    """Where the series is not stored, there is no evidence, and `hint` says how to get it."""

    sentence: str
    evidence: tuple[Evidence, ...]
    hint: str | None = None


def answer(question: str, store: SeriesStore, as_of: date) -> SeriesReply | None:
    """None unless a series answers the whole question, as it stood on `as_of`."""
    text = question.strip().rstrip("?").replace("’", "'")
    if _YES_OR_NO.match(text):
        result = measure(text, store, as_of)
        words = {TRUE: "Yes. ", NEARLY: "Mostly, yes. ", FALSE: "No. "}
        return _reply(result, words.get(result.verdict) if result else None)
    if not (opening := _OPENING.match(text)):
        return None
    finder = SeriesFinder(store.shelf, as_of)
    rest = re.sub(r"\bpercent\b", "percentage", text[opening.end() :])
    tokens = read_tokens(rest, as_of.year, finder.names) or []
    kinds = {token.kind for token in tokens}
    if "most" in kinds:
        asked = _winners(tokens, opening[0].lower(), finder)
    elif opening[0].lower().startswith(("which", "who", "when", "in")) or {"figure", "not"} & kinds:
        return None
    elif not (opening["fast"] or opening["much"] or _NAMES_A_VALUE.search(text)):
        return None  # "What is CO2?"
    else:
        asked = _amounts(tokens, finder, bool(opening["fast"]), bool(_PORTION.search(text)))
    result = next((result for each in asked if (result := put(each, finder))), None)
    if result and result.verdict is UNCLEAR and result.evidence[1:]:
        texts = " ".join(each.text for each in result.evidence)
        result = replace(result, summary=f"The datasets differ. {texts}")
    return _reply(result, "" if result and result.verdict is not UNCLEAR else None)


def _reply(result: Measured | None, lead: str | None) -> SeriesReply | None:
    """With no `lead`, the summary is the answer: it says why there is no plain one."""
    if not result or not (result.evidence or result.hint):
        return None
    evidence = tuple(_without_a_claim(each) for each in result.evidence)
    sentence = result.summary if lead is None else lead + evidence[0].text
    return SeriesReply(sentence, evidence, result.hint)


def _without_a_claim(evidence: Evidence) -> Evidence:
    assert evidence.measurement
    marks = tuple(mark for mark in evidence.measurement.marks if mark.kind != "figure")
    measurement = evidence.measurement.model_copy(update={"marks": marks})
    return evidence.model_copy(update={"stance": "context", "measurement": measurement})


def _filled(
    tokens: list[StatementToken], finder: SeriesFinder, *blanks: tuple[str, object]
) -> Iterator[SeriesQuestion]:
    filler = [StatementToken(kind, value, "", -1) for kind, value in blanks]
    questions = read_questions(filler + tokens, finder.quantities)
    yield from questions if len(questions) == 1 else ()


def _amounts(
    tokens: list[StatementToken], finder: SeriesFinder, is_a_rate: bool, is_a_share: bool
) -> Iterator[SeriesQuestion]:
    """The blank is a figure that any value fits, so the plainest reading is the one shown."""
    if any(token.kind == "more" for token in tokens):
        return
    dimensions = [SHARE] if is_a_share else [each.dimension for each in finder.quantities.values()]
    # "How much ice is Greenland losing?" has no period, and so asks for a rate too.
    rates = (" per year",) if is_a_rate else ("", " per year")
    for rate, dimension in product(rates, dict.fromkeys(dimensions)):
        figure = ClaimedFigure(-math.inf, -math.inf, 0, Bound.AT_LEAST, dimension + rate, "")
        for question in _filled(tokens, finder, ("figure", figure)):
            is_its_own = (
                is_a_share or dimension == finder.quantities[question.subject.quantity].dimension
            )
            if is_its_own and question.test in (Test.LEVEL, Test.CHANGE, Test.RATE):
                yield question


def _winners(
    tokens: list[StatementToken], opening: str, finder: SeriesFinder
) -> Iterator[SeriesQuestion]:
    """The blank is a year, a country or a source. The one that comes first is put in it."""
    fields = {token.value for token in tokens if token.kind == "field"}
    if "source" in fields:
        blanks: list[tuple[str, object]] = [("part", "coal")]
    elif fields or opening == "who":
        regions = [
            token.value for token in tokens if token.kind == "place" and token.value != WORLD
        ]
        inside = (each for each in _STAND_INS if all(lies_within(each, area) for area in regions))
        blanks = [("place", next(inside, "")), ("field", "country")]
    else:
        blanks = [("time", (2000, 2000)), ("record", None)]
    for question in _filled(tokens, finder, *blanks):
        tracks = finder.tracks(question.subject)
        if question.count != 1 or question.test not in (Test.RECORD, Test.LEAGUE):
            continue
        if not tracks:
            yield question
        elif question.test is Test.LEAGUE:
            field = [replace(question, subject=each) for each in entrants(question, tracks[0])]
            yield max(field, key=_standing(finder), default=question)
        elif not question.scope and "decade" not in {token.value for token in tokens}:
            if question.subject.quantity == "sea-ice" and not question.subject.season:
                season = "minimum" if question.direction < 0 else "maximum"
                question = replace(question, subject=replace(question.subject, season=season))
            track = max(finder.tracks(question.subject), key=lambda each: each.last)
            year = max(
                track.within((1600, track.last)),
                key=lambda each: question.direction * track.years[each],
            )
            subject = replace(question.subject, period=Period((year, year)))
            yield replace(question, subject=subject, shades=question.shades - {"past", "then"})


def _standing(finder: SeriesFinder) -> Callable[[SeriesQuestion], tuple[int, float]]:
    def standing(question: SeriesQuestion) -> tuple[int, float]:
        start = question.subject.period.start
        for track in finder.tracks(question.subject):
            year = start[0] if start else track.last
            if year in track.years:
                return year, question.direction * track.years[year]
        return 0, 0

    return standing
