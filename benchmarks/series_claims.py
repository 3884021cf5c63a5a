"""How many claims the series decide by themselves, and how many of those wrongly.

    python benchmarks/series_claims.py [--show] [SET]...

With no set it runs them all. No model is loaded.
"""

import sys
import time
from collections import Counter
from datetime import date, datetime
from statistics import median

from common import DATA, ROOT, WORK, read_claims

from climcheck.series.measuring import measure
from climcheck.series.store import SeriesStore
from climcheck.verdicts import Verdict

TODAY = date(2026, 12, 29)  # The day as of which the undated claims were labelled


def dated(row):
    for form in ("%Y-%m-%d", "%B %d, %Y", "%d-%b-%y"):
        try:
            return datetime.strptime(row.get("date") or "", form).date()
        except ValueError:
            continue
    return TODAY


def score(name, store, show):
    counts, times = Counter(), []
    for row in read_claims(name):
        if "verdict" not in row:
            continue
        start = time.process_time()
        result = measure(row["claim"], store, dated(row))
        times.append(1000 * (time.process_time() - start))
        truth, given = Verdict(row["verdict"]).at_level(4), result and result.verdict.at_level(4)
        is_true = Verdict(row["verdict"]).at_level(3) == "high"
        is_wrong = bool(given) and given != truth
        counts.update(claims=1, checkable=bool(truth), decided=bool(given), wrong=is_wrong)
        counts.update(
            true=is_true, confirmed=is_true and bool(given) and result.verdict.at_level(3) == "high"
        )
        if is_wrong or (show and result):
            mark = "WRONG " if is_wrong else ""
            print(f"  {mark}[{row['verdict']}] {row['claim']}")
            print(f"    {result.verdict}: {result.summary}")
    if not times:
        return
    print(
        f"{name}: {counts['decided']} verdicts on {counts['claims']} claims"
        f" ({counts['checkable']} checkable), {counts['wrong']} wrong;"
        f" {counts['confirmed']} of {counts['true']} true ones confirmed;"
        f" median {median(times):.0f} ms, {sum(each > 100 for each in times)} over 100 ms"
    )


def main(arguments):
    store = SeriesStore(WORK / "series")
    if not store.edition:
        store.add([DATA / "series"])
    folders = (DATA / "claims", ROOT / "benchmarks" / "claims")
    names = [each for each in arguments if each != "--show"]
    for name in names or [path.stem for each in folders for path in sorted(each.glob("*.jsonl"))]:
        score(name, store, "--show" in arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
