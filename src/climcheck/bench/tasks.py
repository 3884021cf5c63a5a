"""A stage is a list of tasks. Each result is saved as it comes, so a stage can stop and go on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from multiprocessing.pool import ThreadPool

from climcheck.bench.entries import Entry
from climcheck.bench.store import Run
from climcheck.errors import ClimcheckError
from climcheck.progress import Progress, log
from climcheck.settings import RoleModel

FAILURES_SHOWN = 3


@dataclass(frozen=True)
class Task:
    """`blank` is the record without its result. A failure is saved in it, if it has an `error`.

    In a dry run, `stand_in` is saved instead, so that later stages can count their own work.
    """

    blank: Entry
    work: Callable[[], Entry]
    model: RoleModel | None = None
    calls: int = 1  # Where there is a model.
    stand_in: Entry | None = None


def carry_out(
    tasks: Sequence[Task], run: Run, at_once: int, description: str, progress: Progress
) -> int:
    """Returns the number that failed."""

    def attempt(task: Task) -> str | None:
        try:
            result = task.work()
        except ClimcheckError as error:
            if "error" in type(task.blank).model_fields:
                run.put([task.blank.model_copy(update={"error": str(error)})])
            return f"{', '.join(map(str, task.blank.key))}: {error}"
        run.put([result])
        return None

    failed = 0
    # Unlike an executor, this pool does not make Ctrl-C wait for a slow server.
    with progress(description, len(tasks)) as advance, ThreadPool(at_once) as pool:
        try:
            for failure in pool.imap_unordered(attempt, tasks):
                failed += bool(failure)
                if failure and failed <= FAILURES_SHOWN:
                    log.warning("%s failed for %s", description, failure)
                advance(1)
        except Exception:
            pool.terminate()
            pool.join()  # Calls that are under way have been paid for.
            raise
    return failed
