"""What the doors say of the stored series, and of an attempt to add some."""

from collections import Counter
from collections.abc import Sequence
from typing import get_args

from climcheck.reports.series_plot import time_name
from climcheck.reports.tables import counted
from climcheck.series.store import Listing, Outcome, Status


def stored_span(listing: Listing) -> str:
    first = listing.first or ""
    return f"{time_name(int(first)) if first.startswith('-') else first} to {listing.last}"


def tally(outcomes: Sequence[Outcome]) -> str:
    counts = Counter(each.status for each in outcomes)
    told = ", ".join(f"{counts[name]:,} {name}" for name in get_args(Status) if counts[name])
    return f"{counted(len(outcomes), 'file')}: {told}." if outcomes else "There were no files."


def troubles(outcomes: Sequence[Outcome]) -> list[str]:
    """A sentence for each file that was not taken. A dataset's files that fail alike share one."""
    alike: dict[tuple[str, str], list[Outcome]] = {}
    for each in outcomes:
        if not is_taken(each):
            key = each.name or each.origin, each.reason.replace(each.origin, "")
            alike.setdefault(key, []).append(each)
    return [
        f"{first.status.capitalize()}{f' {first.name}' * bool(first.name)}: {first.origin} "
        f"{first.reason.rstrip('.')}.{f' So with {len(more)} more of its files.' * bool(more)}"
        for first, *more in alike.values()
    ]


def is_taken(outcome: Outcome) -> bool:
    return outcome.status not in ("skipped", "failed")
