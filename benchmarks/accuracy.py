"""The embedded engine's accuracy on labelled claims. With no option, as on a fresh install.

Every check is also written to checks/ in the benchmarks' cache folder, for reading errors.
"""

import argparse
import json

import numpy as np
from common import CORPORA, DATA, WORK, benchmark_settings, cache_model_scores, read_claims

from climcheck.desk.check import open_checker
from climcheck.desk.desk import Desk
from climcheck.verdicts import Verdict

SETS = ("held_out", "measured")  # Nothing was fitted on these. fit.py cross-validates the others.


def share(flags):
    flags = list(flags)
    return f"{np.mean(flags):.0%} ({sum(flags)}/{len(flags)})" if flags else None


def agree(row, check, level=4):
    return check.verdict.at_level(level) == Verdict(row["verdict"]).at_level(level)


def calibration_error(answered):
    confidence = np.array([check.confidence for _, check in answered])
    right = np.array([agree(row, check, 3) for row, check in answered])
    bins = np.minimum(confidence * 10, 9).astype(int)
    return f"{np.abs(np.bincount(bins, confidence - right)).sum() / len(answered):.3f}"


def report(name, results):
    checkable = [(row, check) for row, check in results if Verdict(row["verdict"]).credibility]
    answered = [(row, check) for row, check in checkable if check.credibility]
    uncheckable = [check for row, check in results if not Verdict(row["verdict"]).credibility]
    true = [pair for pair in checkable if Verdict(pair[0]["verdict"]).at_level(4) == "credible"]
    figures = {
        "gets a verdict": share(bool(check.credibility) for _, check in checkable),
        "right side": share(agree(*pair) for pair in answered),
        "when 95% sure": share(agree(*pair) for pair in answered if pair[1].confidence >= 0.95),
        "true confirmed": share(agree(*pair) for pair in true),
        "uncheckable left alone": share(not check.credibility for check in uncheckable),
        "right at level 2": share(agree(*pair, 2) for pair in answered),
        "calibration error": answered and calibration_error(answered),
    }
    print(f"{name}: {'; '.join(f'{k} {v}' for k, v in figures.items() if v)}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=SETS)
    parser.add_argument("--corpus", action="append", choices=CORPORA, default=[])
    parser.add_argument("--words-only", action="store_true", help="do not embed those corpora")
    parser.add_argument("--series", action="store_true", help="add the measured series")
    parser.add_argument("--neutral", action="store_true")
    options = parser.parse_args()
    set_up = "-".join(["primer", *options.corpus, *["series"] * options.series])
    desk = Desk(benchmark_settings().model_copy(update={"home": WORK / set_up}))
    for name in options.corpus:
        desk.library.add(name, [CORPORA[name][0]], CORPORA[name][1])
        if not options.words_only:
            desk.library.embed(name, quickly=True)
    if options.series:
        desk.series.add([DATA / "series"])
    checker = open_checker(desk, neutral=options.neutral)
    cache_model_scores()
    (WORK / "checks").mkdir(exist_ok=True)
    for name in options.sets:
        results = [(row, checker.check(row["claim"])) for row in read_claims(name)]
        lines = (json.dumps({"row": r, "check": c.model_dump(mode="json")}) for r, c in results)
        (WORK / "checks" / f"{set_up}-{name}.jsonl").write_text("\n".join(lines), "utf-8")
        for part in dict.fromkeys(row.get("set") for row, _ in results):
            title = f"{name}, {part}" if part else name
            report(title, [pair for pair in results if pair[0].get("set") == part])


if __name__ == "__main__":
    main()
