"""Checks labelled claims."""

from collections.abc import Sequence
from pathlib import Path

from climcheck.debate.resuming import ClaimChecker, check_each
from climcheck.evaluation.scorecards import Result
from climcheck.progress import Progress, log
from climcheck.storage.checks.saved import SavedChecks


def check_all(
    rows: Sequence[Result], checker: ClaimChecker, home: Path, progress: Progress
) -> list[Result]:
    checks = check_each((row.claim or "" for row in rows), checker, SavedChecks(home))
    results = []
    with progress("Checking claims", len(rows)) as advance:
        for row, check in zip(rows, checks, strict=True):
            if check.verdict is None:
                log.warning("Line %d failed: %s", row.line, check.error)
            answer = {
                "predicted": check.verdict and check.verdict.value,
                "confidence": check.confidence,
                "error": check.error,
                "check": check.model_copy(update={"id": row.id}),
            }
            results.append(row.model_copy(update=answer))
            advance(1)
    return results
