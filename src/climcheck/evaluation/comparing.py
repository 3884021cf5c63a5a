"""Compares two saved runs, claim by claim."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from climcheck.errors import InputError
from climcheck.evaluation.labels import LEVELS, NO_VERDICT, at_level, classes_of
from climcheck.evaluation.scorecards import (
    ChangedClaim,
    Difference,
    Evaluation,
    LevelComparison,
    Result,
    RunComparison,
)
from climcheck.evaluation.scoring import numbered
from climcheck.formats.decoding import MEGABYTE, check_size, opening
from climcheck.records import SCHEMA_VERSION, Record
from climcheck.stats.bootstrap import Counts, Floats, estimate, resampled
from climcheck.stats.classification import accuracy, answered_only, macro

MAX_RUN_BYTES = 2000 * MEGABYTE

# A claim's place among the results of run A, and among those of run B.
Pair = tuple[int, int]


class _Versioned(Record):
    schema_version: int


def read_run(path: Path) -> Evaluation:
    with opening(path):
        check_size(path, MAX_RUN_BYTES, "Evaluate the table in parts.")
        data = path.read_bytes()
    try:
        saved = json.loads(data)
        if _Versioned.model_validate(saved).schema_version <= SCHEMA_VERSION:
            return Evaluation.model_validate(saved)
    except (ValueError, RecursionError):
        raise InputError(
            f"{path}: is not a saved run. Make one with `climcheck evaluate TABLE --out RUN.json`."
        ) from None
    raise InputError(f"{path}: was written by a newer climcheck. Upgrade to read it.")


def compare_runs(a: Evaluation, b: Evaluation) -> RunComparison:
    shared = _matched(a.results, b.results)
    pairs = [(i, j) for i, j in shared if a.results[i].predicted and b.results[j].predicted]
    if not pairs:
        raise InputError("The two runs share no claim that both have checked.")
    levels = [_level(level, a.results, b.results, pairs) for level in LEVELS]
    both = [(a.results[i], b.results[j]) for i, j in pairs]
    return RunComparison(
        claims=len(pairs),
        failed=len(shared) - len(pairs),
        only_in_a=len(a.results) - len(shared),
        only_in_b=len(b.results) - len(shared),
        abstention=_abstention(both),
        levels=tuple(level for level in levels if level),
        changed=_changed(a.results, b.results, pairs),
    )


def _matched(a: Sequence[Result], b: Sequence[Result]) -> list[Pair]:
    """Pair by the claim's words; without those by id; without ids by position."""
    for field in ("claim", "id"):
        if all(any(getattr(result, field) for result in run) for run in (a, b)):
            first, second = _places(a, field), _places(b, field)
            return sorted((place, second[key]) for key, place in first.items() if key in second)
    if len(a) != len(b):
        raise InputError(
            "The runs differ in length, and have neither claims nor ids in common to match by."
        )
    return [(place, place) for place in range(len(a))]


def _places(results: Sequence[Result], field: str) -> dict[tuple[str, int], int]:
    """A claim that is repeated pairs off with its repeats, in the order of their labels."""
    seen: Counter[str] = Counter()
    places = {}
    for place, result in sorted(enumerate(results), key=lambda item: item[1].label):
        if name := " ".join((getattr(result, field) or "").split()):
            seen[name] += 1
            places[name, seen[name]] = place
    return places


def _side_by_side(
    level: int, a: Sequence[str | None], b: Sequence[str | None], pairs: Sequence[Pair]
) -> tuple[list[str | None], list[str | None]]:
    first, second = at_level(a, level), at_level(b, level)
    return [first[i] for i, _ in pairs], [second[j] for _, j in pairs]


def _level(
    level: int, a: Sequence[Result], b: Sequence[Result], pairs: Sequence[Pair]
) -> LevelComparison | None:
    truths = _side_by_side(level, [r.label for r in a], [r.label for r in b], pairs)
    for (i, j), first, second in zip(pairs, *truths, strict=True):
        if first and second and first != second:
            raise InputError(
                f"The claim on line {a[i].line} is labelled {a[i].label} in the first run and "
                f"{b[j].label} in the second. Evaluate both against the same labels."
            )
    answers = _side_by_side(level, [r.predicted for r in a], [r.predicted for r in b], pairs)
    rows = numbered(level, *truths, *answers)
    if not len(rows):
        return None
    # Both runs' matrices come from the same resamples, which is what pairs the interval.
    kinds, counts = np.unique(rows, axis=0, return_counts=True)
    draws, size = resampled(counts), len(classes_of(level))
    runs = [_matrices(draws, kinds[:, 0], kinds[:, column], size) for column in (2, 3)]
    answered = [answered_only(run) for run in runs]
    return LevelComparison(
        level=level,
        claims=len(rows),
        coverage=_difference(*(run.sum((1, 2)) / len(rows) for run in answered)),
        accuracy=_difference(*map(accuracy, runs)),
        accuracy_answered=(
            _difference(*map(accuracy, answered)) if all(run.any() for run in answered) else None
        ),
        macro_f1=_difference(*(macro(run).f1 for run in runs)),
    )


def _matrices(draws: Counts, truths: Counts, answers: Counts, size: int) -> Counts:
    matrices = np.zeros((size, size + 1, len(draws)), dtype=np.int64)
    np.add.at(matrices, (truths, answers), draws.T)
    return matrices.transpose(2, 0, 1)


def _abstention(both: Sequence[tuple[Result, Result]]) -> Difference | None:
    rows = [
        [r.predicted == NO_VERDICT for r in pair] for pair in both if pair[0].label == NO_VERDICT
    ]
    if not rows:
        return None
    kinds, counts = np.unique(rows, axis=0, return_counts=True)
    return _difference(*(resampled(counts) @ kinds / len(rows)).T)


def _difference(a: Floats, b: Floats) -> Difference:
    return Difference(a=a[0], b=b[0], change=estimate(b - a))


def _changed(
    a: Sequence[Result], b: Sequence[Result], pairs: Sequence[Pair]
) -> tuple[ChangedClaim, ...]:
    """One answer given at two levels, such as "false" and "incorrect", is not a change."""
    moved: set[Pair] = set()
    for level in LEVELS:
        answers = _side_by_side(level, [r.predicted for r in a], [r.predicted for r in b], pairs)
        moved.update(pair for pair, x, y in zip(pairs, *answers, strict=True) if x and y and x != y)
    return tuple(
        ChangedClaim(
            line=first.line,
            id=first.id or second.id,
            claim=first.claim or second.claim,
            label=first.label,
            a=first.predicted,
            b=second.predicted,
            outcome_a=first.outcome,
            outcome_b=second.outcome,
        )
        for first, second in ((a[i], b[j]) for i, j in sorted(moved))
    )
