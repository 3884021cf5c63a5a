"""Chooses the test that a statement calls for."""

from collections.abc import Mapping
from dataclasses import replace

from climcheck.series.catalogue import SeriesQuantity
from climcheck.series.questions import SeriesQuestion, Test
from climcheck.series.reading.amounts import read_amount, read_comparison
from climcheck.series.reading.courses import is_about_pace, read_pace, read_streak, read_trend
from climcheck.series.reading.halves import halves
from climcheck.series.reading.rankings import read_rank
from climcheck.series.reading.sides import UnreadError, require
from climcheck.series.reading.statement import ParsedStatement, read_statement
from climcheck.series.reading.subjects import subject_of
from climcheck.series.reading.tokens import StatementToken


def read_questions(
    tokens: list[StatementToken], known: Mapping[str, SeriesQuantity]
) -> list[SeriesQuestion]:
    """All that the statement asserts, or nothing where any of it is not understood."""
    if questions := _read(tokens, known):
        return questions
    for first, second in halves(tokens):
        if (head := _read(first, known)) and (tail := _read(second, known, "inferred")):
            return head + tail
    return []


def _read(
    tokens: list[StatementToken], known: Mapping[str, SeriesQuantity], *shades: str
) -> list[SeriesQuestion]:
    try:
        statement = read_statement(tokens, known)
        statement.shades.update(shades)
        questions = _questions(statement)
        statement.take("unit", "plural", "combined", "noun")
        require(not statement.left.tokens and not statement.right.tokens)
    except UnreadError:
        return []
    return [replace(question, shades=frozenset(statement.shades)) for question in questions]


def _questions(it: ParsedStatement) -> list[SeriesQuestion]:
    left = it.left
    is_of_each = (
        left.has("every") and left.has("unit") and not (left.has("figure") and left.has("move"))
    )
    if left.has("row") or (is_of_each and (not left.has("most") or "then" in it.shades)):
        return read_streak(it)
    if left.take("peak"):
        return [SeriesQuestion(Test.PEAK, subject_of(it))]
    than_ever = it.right.has("ever", "record") and not it.right.has("place", "part")
    if left.has("most") or (left.has("more") and (than_ever or it.right.has("any"))):
        return read_rank(it)
    if is_about_pace(it):
        return read_pace(it)
    if it.compares:
        return read_comparison(it)
    return read_amount(it) if left.has("figure") else read_trend(it)
