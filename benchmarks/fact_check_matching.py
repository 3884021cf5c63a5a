"""How often an earlier fact-check is shown for a rewording, a near twin and an unrelated claim.

The rewordings are model-written. Each names a line of the published fact-checks, which are all
imported, and under `also` the other lines that a model judged to be about the same matter. Any
other that is shown counts as unrelated. Twins are the everyday set's pairs, one credible and one
not, also model-written.
"""

import json
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from common import ROOT, benchmark_settings, cache_model_scores, read_claims

from climcheck.encoders.encoders import Encoders
from climcheck.history.feed import is_about_climate
from climcheck.history.history import History
from climcheck.history.matching import same_claims
from climcheck.records import Check, FactCheck

REWORDINGS = ROOT / "benchmarks" / "fact_checks" / "rewordings.jsonl"


def main():
    cache_model_scores()
    encoders = Encoders(benchmark_settings())
    published = [FactCheck(**row) for row in read_claims("published_fact_checks")]
    kept = sum(map(is_about_climate, published))
    print(f"The feed's filter keeps {kept} of {len(published)} fact-checks on climate and energy.")
    with TemporaryDirectory() as home:
        history = History(Path(home), encoders)
        history.fact_checks.add(published)
        rows = [json.loads(line) for line in REWORDINGS.read_text("utf-8").splitlines()]
        for half in ("tuning", "held_out"):
            print(f"{half}: {tally(history, published, [r for r in rows if r['half'] == half])}")
        off_topic = [r["claim"] for r in read_claims("uncheckable") if r["kind"] == "off_topic"]
        shown = sum(bool(look_up(history, claim).related) for claim in off_topic)
        print(f"Claims on other subjects: {shown} of {len(off_topic)} are shown a related one.")
    twins = defaultdict(list)
    for row in read_claims("everyday"):
        twins[row["pair"]].append(row["claim"])
    pairs = [pair for name, pair in twins.items() if name and len(pair) == 2]
    matched = sum(bool(same_claims(one, [other], encoders)) for one, other in pairs)
    print(f"Near twins: {matched} of {len(pairs)} are taken for the same claim.")


def look_up(history, claim):
    return history.fact_checks.with_earlier(Check(claim=claim, verdict=None))


def tally(history, published, rows):
    same = found = shown = unrelated = 0
    for row in rows:
        check = look_up(history, row["rewording"])
        wanted, *also = (published[line - 1] for line in (row["line"], *row.get("also", ())))
        listed = (*check.earlier, *check.related)
        same += wanted in check.earlier
        found += wanted in listed
        shown += len(listed)
        unrelated += sum(each not in (wanted, *also) for each in listed)
    return (
        f"{found} of {len(rows)} rewordings find their fact-check, {same} as the same claim. "
        f"Of {shown} shown, {unrelated} are unrelated."
    )


if __name__ == "__main__":
    main()
