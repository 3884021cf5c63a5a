"""A finished job shows the editors' verdicts as they stand now, and not as they stood then."""

from datetime import date
from typing import Any

from climcheck.history.history import History
from climcheck.web.jobs.job import Job


def with_rulings(job: Job, history: History) -> Job:
    """The result stays as it was stored in all else, whichever release stored it."""
    job = job.model_copy(deep=True)
    for check in _checks_in(job.kind, job.result) if job.result else ():
        as_of = date.fromisoformat(check["as_of"]) if check.get("as_of") else None
        ruling = history.ruling_on(
            check["claim"], as_of, (job.finished_at or job.created_at).date()
        )
        check["editor"] = ruling and ruling.model_dump(mode="json")
    return job


def _checks_in(kind: str, result: Any) -> list[dict[str, Any]]:
    match kind:
        case "check":
            return [result]
        case "review":
            return list(result["claims"])
        case "audit":
            return [each["check"] for each in result["sentences"] if each.get("check")]
    return []
