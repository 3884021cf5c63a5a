"""Checking each row of a table."""

from collections.abc import Iterator
from datetime import date

from climcheck.batch.checking import CheckedRow, check_table, checked_row
from climcheck.batch.claims import ClaimTable
from climcheck.debate.resuming import Batch
from climcheck.desk.check import recorder
from climcheck.desk.desk import Desk


def checked_rows(
    desk: Desk, batch: Batch, table: ClaimTable, as_of: date | None, owner: str | None = None
) -> Iterator[CheckedRow]:
    record = recorder(desk, owner)
    for row, check in check_table(table, batch, as_of):
        yield checked_row(row, record(check))
    batch.finish(map(table.claim, table.rows()))
