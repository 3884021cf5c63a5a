"""Checks labelled claims, saving each check so that no work is done twice."""

from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import Protocol

from pydantic import ValidationError

from climcheck.errors import ClimcheckError
from climcheck.evaluation.records import Result
from climcheck.progress import Progress, log
from climcheck.records import Check


class ClaimChecker(Protocol):
    @property
    def fingerprint(self) -> str:
        """Changes whenever the same claim might get another answer."""

    def check(self, claim: str, *, id: str | None = None) -> Check: ...


def check_all(
    rows: Sequence[Result], checker: ClaimChecker, home: Path, progress: Progress
) -> list[Result]:
    folder = home / "evaluations" / _digest(checker.fingerprint)
    results = []
    with progress("Checking claims", len(rows)) as advance:
        for row in rows:
            path = folder / f"{_digest(row.claim or '')}.json"
            check = _saved(path) or _fresh(row, checker, path)
            answer = {
                "predicted": check.verdict and check.verdict.value,
                "confidence": check.confidence,
                "error": check.error,
                "check": check.model_copy(update={"id": row.id}),
            }
            results.append(row.model_copy(update=answer))
            advance(1)
    return results


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:32]


def _saved(path: Path) -> Check | None:
    """A file cut short by a killed run counts as missing."""
    try:
        return Check.model_validate_json(path.read_bytes())
    except (OSError, ValidationError):
        return None


def _fresh(row: Result, checker: ClaimChecker, path: Path) -> Check:
    claim = row.claim or ""
    try:
        check = checker.check(claim, id=row.id)
    except ClimcheckError as error:
        check = Check(claim=claim, verdict=None, error=str(error))
    if check.verdict is None:
        log.warning("Line %d failed: %s", row.line, check.error)
    # A verdict reached without one of the advocates is scored, and tried again next time.
    elif not any(answer.error for round in check.rounds for answer in round.assessments):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(check.model_dump_json(), encoding="utf-8")
        except OSError as error:
            raise ClimcheckError(f"Could not save to {path.parent}: {error.strerror}.") from error
    return check
