"""Scores one column of answers against one column of labels."""

from collections.abc import Sequence

import numpy as np

from climcheck.evaluation.labels import LEVELS, NO_VERDICT, at_level, classes_of
from climcheck.evaluation.scorecards import (
    Average,
    Calibration,
    ClassScore,
    Confusion,
    Constant,
    Level,
    Result,
    Scorecard,
    Scores,
)
from climcheck.stats import classification
from climcheck.stats.bootstrap import Counts, estimate, resampled, share, share_of
from climcheck.stats.calibration import coverage_curve, expected_calibration_error, reliability


def score(labels: Sequence[str], answers: Sequence[str | None]) -> Scorecard:
    """An answer of None is a failure, and is left out of every figure."""
    done = [(label, answer) for label, answer in zip(labels, answers, strict=True) if answer]
    levels = (_level(level, labels, answers) for level in LEVELS)
    return Scorecard(
        failed=len(labels) - len(done),
        coverage=share_of([answer != NO_VERDICT for label, answer in done if label != NO_VERDICT]),
        abstention=share_of(
            [answer == NO_VERDICT for label, answer in done if label == NO_VERDICT]
        ),
        levels=tuple(level for level in levels if level),
    )


def calibrate(results: Sequence[Result]) -> Calibration | None:
    """At level 3, which confidence speaks of, or at level 4 where the table allows no more."""
    for level in (3, 4):
        truths = at_level([result.label for result in results], level)
        answers = at_level([result.predicted for result in results], level)
        checkable = [
            (result.confidence, truth, answer)
            for result, truth, answer in zip(results, truths, answers, strict=True)
            if answer and truth not in (None, NO_VERDICT)
        ]
        confidences, right = [], []
        for confidence, truth, answer in checkable:
            if confidence is not None and answer != NO_VERDICT:
                confidences.append(confidence)
                right.append(truth == answer)
        if confidences:
            bins = reliability(confidences, right)
            return Calibration(
                level=level,
                expected_error=expected_calibration_error(bins),
                bins=bins,
                curve=coverage_curve(confidences, right, len(checkable)),
            )
    return None


def numbered(level: int, *columns: Sequence[str | None]) -> Counts:
    """Columns of classes, truths first, as numbers. Only checkable, complete rows are kept."""
    numbers = {name: number for number, name in enumerate([*classes_of(level), NO_VERDICT])}
    rows = [
        [numbers[name] for name in row]
        for row in zip(*columns, strict=True)
        if all(row) and row[0] != NO_VERDICT
    ]
    return np.array(rows, dtype=np.int64).reshape(-1, len(columns))


def _level(level: int, labels: Sequence[str], answers: Sequence[str | None]) -> Level | None:
    pairs = numbered(level, at_level(labels, level), at_level(answers, level))
    if not len(pairs):
        return None
    names = classes_of(level)
    matrix = classification.confusion(pairs[:, 0], pairs[:, 1], len(names))
    used = _used(matrix)
    answered = classification.answered_only(matrix)
    return Level(
        level=level,
        overall=_scores(matrix, names),
        answered=_scores(answered, names) if answered.any() else None,
        confusion=Confusion(
            labels=tuple(names[number] for number in used),
            answers=(*(names[number] for number in used), NO_VERDICT),
            counts=matrix[np.ix_(used, [*used, -1])].tolist(),
        ),
    )


def _used(matrix: Counts) -> list[int]:
    return [n for n in range(len(matrix)) if matrix[n].any() or matrix[:, n].any()]


def _scores(matrix: Counts, names: Sequence[str]) -> Scores:
    tables = resampled(matrix)
    each = classification.per_class(matrix)
    return Scores(
        accuracy=share(int(matrix.trace()), int(matrix.sum())),
        macro=_average(classification.macro(tables)),
        weighted=_average(classification.weighted(tables)),
        constant=_constant(matrix, names),
        classes=tuple(
            ClassScore(
                name=names[number],
                claims=int(matrix[number].sum()),
                precision=each.precision[number],
                recall=each.recall[number],
                f1=each.f1[number],
            )
            for number in _used(matrix)
        ),
    )


def _average(measures: classification.Measures) -> Average:
    precision, recall, f1 = map(estimate, measures)
    return Average(precision=precision, recall=recall, f1=f1)


def _constant(matrix: Counts, names: Sequence[str]) -> Constant:
    sizes = matrix.sum(axis=1)
    commonest = int(sizes.argmax())
    always = np.zeros_like(matrix)
    always[:, commonest] = sizes
    return Constant(
        answer=names[commonest],
        accuracy=float(classification.accuracy(always)),
        macro_f1=float(classification.macro(always).f1),
        weighted_f1=float(classification.weighted(always).f1),
    )
