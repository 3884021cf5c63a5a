"""`climcheck check --file`."""

import sys
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from climcheck.batch.checking import CheckedRow, check_table, checked_row
from climcheck.batch.claims import ClaimTable, open_claims
from climcheck.batch.cluster import RemoteChecker, connect
from climcheck.chat.errors import whole_run
from climcheck.cli import console
from climcheck.cli.verdicts import print_outline
from climcheck.debate.checker import Checker
from climcheck.debate.resuming import ClaimChecker, claims_at_once
from climcheck.errors import ClimcheckError, InputError
from climcheck.history.recording import keeper
from climcheck.progress import log, no_progress
from climcheck.reports.spreadsheets import check_destination, describe_tally, tally_name, write_rows
from climcheck.reports.tables import counted
from climcheck.settings import Settings
from climcheck.storage.checks.saved import SavedChecks

MOST_WARNINGS = 20


@dataclass(frozen=True)
class TableRun:
    settings: Settings
    corpora: Sequence[str]
    neutral: bool
    keep: bool
    as_json: bool
    out: Path | None
    dask: str | None

    def check(self, path: Path, column: str | None) -> None:
        table = open_claims(path, column)
        if self.out:
            check_destination(self.out, table)
        if self.dask is not None and self.settings.max_calls is not None:
            raise InputError("--max-calls cannot be counted across workers. Leave out --dask.")
        tally: Counter[str] = Counter()
        with whole_run(), ExitStack() as stack:
            checker, at_once = self._checker(stack)
            saved = SavedChecks(self.settings.home)
            rows = self._rows(table, checker, saved, at_once, tally)
            if self.out:
                write_rows(self.out, table, rows)
            else:
                deque(rows, maxlen=0)
        if not self.keep:
            saved.forget(map(table.claim, table.rows()))
        written = f" Wrote {self.out}." if self.out else ""
        log.info("%s: %s.%s", counted(table.size, "row"), describe_tally(tally), written)
        if tally["failed"]:
            raise ClimcheckError(
                f"{tally['failed']:,} of {table.size:,} rows failed, each with its own error."
            )

    def _checker(self, stack: ExitStack) -> tuple[ClaimChecker, int]:
        local = Checker(self.settings, self.corpora, self.neutral, console.progress)
        if self.dask is None:
            return local, claims_at_once(self.settings)
        cluster = stack.enter_context(connect(self.dask))
        remote = RemoteChecker(
            cluster, local.fingerprint, self.settings, self.corpora, self.neutral
        )
        return remote, cluster.at_once

    def _rows(
        self,
        table: ClaimTable,
        checker: ClaimChecker,
        saved: SavedChecks,
        at_once: int,
        tally: Counter[str],
    ) -> Iterator[CheckedRow]:
        finish = keeper(self.settings, self.keep)
        # Rows that are printed to the terminal are their own sign of progress.
        quiet = console.out.is_terminal and (self.as_json or not self.out)
        with (no_progress if quiet else console.progress)("Checking claims", table.size) as advance:
            for source, check in check_table(table, checker, saved, at_once):
                row = checked_row(source, finish(check))
                tally[tally_name(row)] += 1
                if self.as_json:
                    console.print_json(row)
                    sys.stdout.flush()
                elif not self.out:
                    print_outline(row, f"Line {row.line}")
                elif row.error and tally["failed"] <= MOST_WARNINGS:
                    log.warning("Line %d failed: %s", row.line, row.error)
                advance(1)
                yield row
