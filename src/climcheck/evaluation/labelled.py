"""Reads a table of labelled claims, with its predictions if it has any."""

import re
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from climcheck.errors import InputError
from climcheck.evaluation.labels import at_level, parse_label
from climcheck.evaluation.scorecards import Result
from climcheck.formats.rows import Row, column_key
from climcheck.formats.tables import read_rows
from climcheck.progress import log

MAX_ROWS = 100_000

_CLAIM = ("claim", "statement", "text")
_LABEL = ("verdict", "label")
_PREDICTED = ("predicted", "prediction")
_CONFIDENCE = re.compile(r"(\d+(?:[.,]\d*)?|[.,]\d+)(e-\d+)?\s*(%?)", re.IGNORECASE)


@dataclass(frozen=True)
class Labelled:
    """Without a `predicted_column`, the results still wait for their answers."""

    name: str
    predicted_column: str | None
    results: tuple[Result, ...]


def read_labelled(path: Path, label: str | None = None, predicted: str | None = None) -> Labelled:
    """Read the whole table, so that a bad label is found before any claim is checked."""
    labels = [label] if label else list(_LABEL)
    predictions = [predicted] if predicted else list(_PREDICTED)
    rows = _whole_rows(path, {*labels, *predictions, *_CLAIM})
    columns = {column_key(name): name for row in rows for name in row.cells}

    def present(*names: str) -> list[str]:
        return [columns[key] for key in map(column_key, names) if key in columns]

    def missing(what: str) -> InputError:
        seen = ", ".join(repr(name[:40]) for name in islice(columns.values(), 30))
        return InputError(f"{path}: needs {what}. Columns seen: {seen}.")

    labels = [name for name in present(*labels) if not predicted or name not in present(predicted)]
    answers = next((name for name in present(*predictions) if name not in labels), None)
    if not labels:
        raise missing(
            f"a column of labels named {label!r}, apart from the predictions"
            if label
            else "a column of labels named verdict or label, or named with --label"
        )
    if predicted and not answers:
        raise missing(f"a column named {predicted!r}")
    if not answers and not present(*_CLAIM):
        raise missing("a column named claim to check, or one named predicted to score")

    labelled = [row for row in rows if row.get(*labels)]
    if not labelled:
        raise InputError(f"{path}: no row has a label under {labels[0]!r}.")
    if unlabelled := [row.line for row in rows if not row.get(*labels)]:
        log.warning(
            "Rows left out for having no label: %d, from line %d.", len(unlabelled), unlabelled[0]
        )
    _warn_of_rival_labels(labelled, labels)
    return Labelled(path.name, answers, tuple(_result(path, r, labels, answers) for r in labelled))


def _whole_rows(path: Path, wanted: set[str]) -> list[Row]:
    rows = list(islice(read_rows(path, wanted), MAX_ROWS + 1))
    if not rows:
        raise InputError(f"{path}: holds no rows.")
    if len(rows) > MAX_ROWS:
        raise InputError(f"{path}: has over {MAX_ROWS:,} rows. Split it into smaller files.")
    for row in rows:
        if row.problem:
            raise InputError(f"{path}: line {row.line} {row.problem}.")
    return rows


def _warn_of_rival_labels(rows: list[Row], columns: list[str]) -> None:
    """In a table of checks with labels added, `verdict` is the prediction."""
    for row in rows:
        sides = at_level([parse_label(row.get(column) or "") for column in columns], 4)
        if len(set(sides) - {None}) > 1:
            log.warning(
                "The columns %r and %r disagree on line %d. The first is taken as the label; "
                "choose with --label or --predicted.",
                *columns,
                row.line,
            )
            return


def _result(path: Path, row: Row, labels: list[str], answers: str | None) -> Result:
    place = f"{path}: line {row.line}"
    answer = row.get(answers) if answers else None
    return Result(
        line=row.line,
        id=row.get("id", "claim_id"),
        claim=row.get(*_CLAIM),
        label=_label(row.get(*labels) or "", f"{place} has the label"),
        predicted=answer and _label(answer, f"{place} has the prediction"),
        confidence=_confidence(row.get("confidence"), place) if answer else None,
        error="The row has no prediction." if answers and not answer else None,
    )


def _label(text: str, place: str) -> str:
    if label := parse_label(text):
        return label
    raise InputError(
        f"{place} {text[:60]!r}, which is not known. Use a verdict (such as mostly accurate), "
        "very high to very low, credible or not credible, or not enough information."
    )


def _confidence(text: str | None, place: str) -> float | None:
    if text is None or text.casefold() in ("na", "n/a", "nan"):
        return None
    if match := _CONFIDENCE.fullmatch(text):
        number = float(match[1].replace(",", ".") + (match[2] or "")) / (100 if match[3] else 1)
        if number <= 1:
            return number
    raise InputError(
        f"{place} has the confidence {text[:60]!r}. Write it from 0 to 1, or with a % sign."
    )
