"""Checks labelled claims."""

from collections.abc import Sequence

from climcheck.debate.resuming import Batch, DatedClaim
from climcheck.evaluation.scorecards import Result
from climcheck.progress import Progress, log


def check_all(rows: Sequence[Result], batch: Batch, progress: Progress) -> list[Result]:
    checks = batch.check_each(DatedClaim(row.claim or "") for row in rows)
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
    batch.finish(row.claim or "" for row in rows)
    return results
