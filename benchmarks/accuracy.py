"""The embedded engine's accuracy, by cross-validation: no claim is judged by weights that saw it.

Every check is also written to checks.jsonl in the benchmarks' cache folder, for reading errors.
"""

import argparse
import json

import numpy as np
from common import WORK, benchmark_settings, cache_model_scores, open_library
from training import FOLDS, Training

from climcheck.debate.embedded.combiner import Combiner
from climcheck.debate.embedded.engine import EmbeddedEngine
from climcheck.verdicts import Verdict

REFERENCE_SETS = ("everyday", "climate_feedback", "cherry_picked")
# Each has its corpora, and whether the mediator is neutral.
SET_UPS = {
    "both": (["primer", "ipcc"], False),
    "primer": (["primer"], False),
    "ipcc": (["ipcc"], False),
    "contrarian": (["primer", "ipcc", "contrarian"], False),
    "neutral": (["primer", "ipcc", "contrarian"], True),
}


def share(flags):
    flags = list(flags)
    return f"{np.mean(flags):.1%} ({sum(flags)}/{len(flags)})" if flags else "none"


def agree(row, check, level):
    return check.verdict.at_level(level) == Verdict(row["verdict"]).at_level(level)


def calibration_error(results):
    answered = [(row, check) for row, check in results if check.credibility]
    confidence = np.array([check.confidence for _, check in answered])
    right = np.array([agree(row, check, 3) for row, check in answered])
    bins = np.minimum(confidence * 10, 9).astype(int)
    return np.abs(np.bincount(bins, confidence - right)).sum() / len(answered)


def report(name, results):
    checkable = [(row, check) for row, check in results if Verdict(row["verdict"]).credibility]
    answered = [(row, check) for row, check in checkable if check.credibility]
    uncheckable = [check for row, check in results if not Verdict(row["verdict"]).credibility]
    true = [pair for pair in checkable if Verdict(pair[0]["verdict"]).at_level(4) == "credible"]
    figures = {
        "answers": share(bool(check.credibility) for _, check in checkable),
        "right": share(agree(*pair, 4) for pair in answered),
        "right at level 2": share(agree(*pair, 2) for pair in answered),
        "credible called so": share(agree(*pair, 4) for pair in true),
        "abstains on uncheckable": share(not check.credibility for check in uncheckable),
    }
    shown = (f"{label} {figure}" for label, figure in figures.items() if figure != "none")
    error = f"; calibration error {calibration_error(results):.3f}" if answered else ""
    print(f"  {name}: {'; '.join(shown)}{error}", flush=True)


def report_changes(before, after):
    earlier = {row["id"]: check for row, check in before}
    right = [(row, check) for row, check in after if agree(row, earlier[row["id"]], 4)]
    right = [(row, check) for row, check in right if Verdict(row["verdict"]).credibility]
    wrong = share(bool(check.credibility) and not agree(row, check, 4) for row, check in right)
    print(f"  right verdicts that became wrong: {wrong}", end="; ")
    print(f"withheld: {share(not check.credibility for _, check in right)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SET_UPS, default=list(SET_UPS))
    chosen = parser.parse_args().only
    settings = benchmark_settings()
    library = open_library(settings)
    cache_model_scores()
    training = Training(library)
    combiners = [Combiner(training.weights(held_out=fold)) for fold in range(FOLDS)]

    results = {}
    with (WORK / "checks.jsonl").open("w") as log:
        for set_up in dict.fromkeys(["both", *chosen]):
            names, neutral = SET_UPS[set_up]
            engines = [
                EmbeddedEngine(library, library.corpora(names), settings.threshold, neutral, each)
                for each in combiners
            ]
            results[set_up] = done = [
                (row, engines[fold].check(row["claim"]))
                for row, fold in zip(training.rows, training.folds, strict=False)
                if set_up == "both" or row["set"] in REFERENCE_SETS
            ]
            for row, check in done:
                entry = {"set_up": set_up, "row": row, "check": check.model_dump(mode="json")}
                print(json.dumps(entry), file=log, flush=True)
            print(f"{' + '.join(names)}{', neutral' if neutral else ''}")
            for name in dict.fromkeys(row["set"] for row, _ in done):
                report(name, [pair for pair in done if pair[0]["set"] == name])
            report("reference sets", [pair for pair in done if pair[0]["set"] in REFERENCE_SETS])
            if "contrarian" in names:
                report_changes(results["both"], done)


if __name__ == "__main__":
    main()
