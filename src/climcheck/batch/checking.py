"""From a table's rows to their checks, in order."""

from collections.abc import Iterator
from datetime import date
from itertools import tee

from climcheck.batch.claims import JSON_START, ClaimTable
from climcheck.debate.resuming import Batch, DatedClaim
from climcheck.formats.rows import Row
from climcheck.records import Check


class CheckedRow(Check):
    """A check, with the line and the cells of the row that it came from."""

    line: int
    columns: dict[str, str]


def check_table(table: ClaimTable, batch: Batch, as_of: date | None) -> Iterator[tuple[Row, Check]]:
    """Only the rows under way are in memory. A bad row has a check with an `error`."""
    rows, ahead = tee(table.rows())
    checks = batch.check_each(_task(table, row, as_of) for row in ahead)
    for check, row in zip(checks, rows, strict=True):
        yield row, check.model_copy(update={"id": row.get("id", "claim_id")})


def checked_row(row: Row, check: Check) -> CheckedRow:
    return CheckedRow(**dict(check), line=row.line, columns=dict(row.cells))


def _task(table: ClaimTable, row: Row, as_of: date | None) -> DatedClaim | Check:
    claim = table.claim(row)
    if problem := row.problem or (not claim and f"has nothing under {table.claim_column!r}"):
        return Check(claim=claim, verdict=None, error=f"The row {problem}.")
    if JSON_START.match(claim):
        return Check(claim=claim, verdict=None, error="The row has JSON in place of a claim.")
    return DatedClaim(claim, as_of or table.as_of(row))
