"""`climcheck check --file`."""

import sys
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from climcheck.batch.checking import CheckedRow
from climcheck.batch.claims import NO_DATES, ClaimTable, TableChoice, open_claims
from climcheck.chat.errors import whole_run
from climcheck.cli import console
from climcheck.cli.verdicts import print_outline
from climcheck.debate.resuming import Batch
from climcheck.desk.check import open_batch
from climcheck.desk.cluster import RemoteChecker, connect
from climcheck.desk.desk import Desk
from climcheck.desk.table import checked_rows
from climcheck.errors import ClimcheckError, InputError
from climcheck.formats.saving import reserved
from climcheck.progress import log, no_progress
from climcheck.reports.spreadsheets import check_destination, describe_tally, tally_name, write_rows
from climcheck.reports.tables import counted

MOST_WARNINGS = 20


@dataclass(frozen=True)
class TableRun:
    desk: Desk
    corpora: Sequence[str]
    neutral: bool
    as_of: date | None
    as_json: bool
    out: Path | None
    dask: str | None

    def check(self, path: Path, choice: TableChoice) -> None:
        if self.as_of and choice.date_column:
            raise InputError("Give either --as-of for every row, or --date-column.")
        table = open_claims(path, replace(choice, date_column=NO_DATES) if self.as_of else choice)
        if self.out:
            check_destination(self.out, table)
        if self.dask is not None and self.desk.settings.max_calls is not None:
            raise InputError("--max-calls cannot be counted across workers. Leave out --dask.")
        log.info("%s To change that, see --column, --header and --sheet.", table.describe())
        for warning in table.warnings():
            log.warning("%s", warning)
        tally: Counter[str] = Counter()
        failed: list[int] = []  # Even a line whose claim an editor has ruled on.
        with whole_run(), ExitStack() as stack:
            if self.out:
                stack.enter_context(reserved(self.out))
            rows = self._rows(table, self._batch(stack), tally, failed)
            if self.out:
                write_rows(self.out, table, rows)
            else:
                deque(rows, maxlen=0)
        written = f" Wrote {self.out}." if self.out else ""
        log.info("%s: %s.%s", counted(table.size, "row"), describe_tally(tally), written)
        if failed:
            raise ClimcheckError(
                f"{len(failed):,} of {table.size:,} rows failed, each with its own error."
            )

    def _batch(self, stack: ExitStack) -> Batch:
        local = open_batch(self.desk, self.corpora, self.neutral)
        if self.dask is None:
            return local
        cluster = stack.enter_context(connect(self.dask))
        _ = self.desk.library.primer  # The workers copy its index.
        remote = RemoteChecker(
            cluster, local.checker.fingerprint, self.desk.settings, self.corpora, self.neutral
        )
        return replace(local, checker=remote, at_once=cluster.at_once)

    def _rows(
        self, table: ClaimTable, batch: Batch, tally: Counter[str], failed: list[int]
    ) -> Iterator[CheckedRow]:
        # Rows that are printed to the terminal are their own sign of progress.
        quiet = console.out.is_terminal and (self.as_json or not self.out)
        with (no_progress if quiet else console.progress)("Checking claims", table.size) as advance:
            for row in checked_rows(self.desk, batch, table, self.as_of):
                tally[tally_name(row.final_verdict)] += 1
                if row.verdict is None:
                    failed.append(row.line)
                if self.as_json:
                    console.print_json(row)
                    sys.stdout.flush()
                elif not self.out:
                    print_outline(row, f"Line {row.line}")
                elif row.error and len(failed) <= MOST_WARNINGS:
                    log.warning("Line %d failed: %s", row.line, row.error)
                advance(1)
                yield row
