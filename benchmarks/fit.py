"""Fits the engine's three sets of weights.

subjects     what sort of statement a text is
pairs        lists the pairs that the engine reads and claims/pairs.jsonl has no label for
heads        whether a pair of texts decides, from claims/pairs.jsonl
confidence   the chance that a verdict is on the right side
"""

import argparse
import json
import zlib

import numpy as np
from accuracy import agree, report
from common import WORK, benchmark_settings, cache_model_scores, read_claims
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from climcheck.claims import subjects
from climcheck.claims.cleaning import as_model_reads, clean_claim
from climcheck.claims.reader import read_claim
from climcheck.debate import weighing
from climcheck.desk.check import open_checker
from climcheck.desk.desk import Desk
from climcheck.encoders.encoders import unit
from climcheck.grounding import heads, witness
from climcheck.language.vocabulary import with_report_terms
from climcheck.library.primer.files import findings
from climcheck.verdicts import Verdict

FITTING_SETS = ("close_calls", "viral")
SUBJECT_SETS = (*FITTING_SETS, "rhetorical", "plain", "uncheckable", "scope")
# Of the reference data. Only the confidence is fitted on these.
DEVELOPMENT_SETS = (
    "near_misses",
    "circulating",
    "politifact",
    "cherry_picked",
    "climate_feedback",
    "everyday",
)
FOLDS = 5
DIRECTIONS = 200  # Of the model's hidden state, that a head may use.
STATE_SCALE = 0.12  # The smaller, the more a head must pay to lean on that state.
_SUBJECT_OF_KIND = {
    "non_climate": "off_topic",
    "local_or_company": "local",
    "local_fact": "local",
    "prediction": "local",
    **{subject: subject for subject in subjects.SUBJECTS},
}


def save(path, weights):
    rounded = json.loads(json.dumps(weights), parse_float=lambda text: round(float(text), 4))
    path.write_text(json.dumps(rounded) + "\n", "utf-8")


def fold_of(text):
    return zlib.crc32(text.encode()) % FOLDS


def fit_subjects(desk):
    labelled = [
        (row["claim"], _SUBJECT_OF_KIND.get(row.get("kind"), "checkable"))
        for name in SUBJECT_SETS
        for row in read_claims(name)
        if row.get("kind") in _SUBJECT_OF_KIND or row["verdict"] != "not_enough_information"
    ]
    myths = [myth for finding in findings() for myth in finding.corrects]
    labelled += [(myth, "checkable") for myth in myths[::4]]  # For the breadth of its subjects.
    texts = [as_model_reads(clean_claim(text)) for text, _ in labelled]
    model = LogisticRegression(C=10, max_iter=1000)
    model.fit(unit(desk.encoders.embed(texts)), [subjects.SUBJECTS.index(s) for _, s in labelled])
    save(subjects.WEIGHTS_FILE, np.column_stack([model.coef_, model.intercept_]).tolist())


def list_pairs(desk):
    known = {(row["a"], row["b"]) for row in read_claims("pairs")}
    read_pairs, read_assertions = witness.read_pairs, witness.read_assertions
    with (WORK / "unlabelled.jsonl").open("w") as out:

        def note(**pair):
            if (pair["a"], pair["b"]) not in known:
                known.add((pair["a"], pair["b"]))
                print(json.dumps({"claim": row["id"], **pair}), file=out, flush=True)

        def noting_pairs(encoders, pairs):
            for pair in pairs:
                note(kind="evidence", a=pair.premise.text, b=pair.statement)
            return read_pairs(encoders, pairs)

        def noting_assertions(encoders, pairs):
            for statement, misconception, _ in pairs:
                note(kind="misconception", a=statement, b=misconception)
            return read_assertions(encoders, pairs)

        witness.read_pairs, witness.read_assertions = noting_pairs, noting_assertions
        checker = open_checker(desk, ["primer"])
        for row in (row for name in FITTING_SETS for row in read_claims(name)):
            checker.check(row["claim"])


def labelled_readings(encoders):
    """For each head: the readings, whether each decides, and the claim that it came from."""
    examples = {head: [] for head in ("entails", "contradicts", "asserts")}
    for row in read_claims("pairs"):
        if row["kind"] == "misconception":
            (relevance,) = encoders.rerank([(with_report_terms(row["a"]), row["b"])])
            (reading,) = witness.read_assertions(encoders, [(row["a"], row["b"], relevance)])
            examples["asserts"].append((reading, row["label"] == "asserts", row["claim"]))
            continue
        (relevance,) = encoders.rerank([(with_report_terms(row["b"]), row["a"])])
        pair = witness.pair_up(row["b"], witness.Premise(row["a"]), relevance)
        (reading,) = witness.read_pairs(encoders, [pair])
        wanted = "refutes" if reading.corrected else "supports"
        examples["entails"].append((reading, row["label"] == wanted, row["claim"]))
        if not reading.corrected:
            examples["contradicts"].append((reading, row["label"] == "refutes", row["claim"]))
    return examples


def fit_head(examples):
    readings = [reading for reading, _, _ in examples]
    names = list(readings[0].features)
    features = np.array([list(each.features.values()) for each in readings], float)
    states = np.array([each.entailment.state for each in readings], float)
    mean = states.mean(0)
    variances, directions = np.linalg.eigh(np.cov(states.T))
    # Half-way to whitened: weak directions may count, but cost more.
    basis = STATE_SCALE * directions[:, -DIRECTIONS:] / variances[-DIRECTIONS:] ** 0.25
    model = LogisticRegression(C=3, max_iter=2000)
    model.fit(np.hstack([features, (states - mean) @ basis]), [label for _, label, _ in examples])
    on_state = basis @ model.coef_[0, len(names) :]
    return {
        "bias": float(model.intercept_[0] - mean @ on_state),
        "features": dict(zip(names, model.coef_[0].tolist(), strict=False)),
        "state": on_state.tolist(),
    }


def heads_of_each_fold(examples):
    """Heads that saw no pair from a fold's claims."""
    return [
        {
            head: fit_head([each for each in found if fold_of(each[2]) != fold])
            for head, found in examples.items()
        }
        for fold in range(FOLDS)
    ]


def fit_heads(desk):
    examples = labelled_readings(desk.encoders)
    folds = heads_of_each_fold(examples)
    for head, found in examples.items():
        said, labels = [], np.array([label for _, label, _ in found])
        for reading, _, claim in found:
            heads.shipped_heads = lambda claim=claim: folds[fold_of(claim)]
            said.append(reading.chance(head) >= 0.5)
        right = (labels & said).sum()
        print(f"{head}: precision {right / sum(said):.1%}, recall {right / labels.sum():.1%}")
    save(heads.WEIGHTS_FILE, {head: fit_head(found) for head, found in examples.items()})
    save(WORK / "heads_of_each_fold.json", folds)


def fit_confidence(desk):
    """Also prints each set's figures, with heads and confidence that saw none of its fold."""
    shipped = heads.shipped_heads()
    folds = json.loads((WORK / "heads_of_each_fold.json").read_text("utf-8"))
    checker, results = open_checker(desk.using(threshold=0), ["primer"]), []
    for name in (*FITTING_SETS, *DEVELOPMENT_SETS):
        for row in read_claims(name):
            chosen = folds[fold_of(row["id"])] if name in FITTING_SETS else shipped
            heads.shipped_heads = lambda chosen=chosen: chosen
            results.append([row | {"set": name}, checker.check(row["claim"])])
    decided = [each for each in results if each[1].credibility]
    signs = [
        weighing.weigh(
            read_claim(c.claim, desk.encoders), c.rounds[-1].assessments[0].findings
        ).signs
        for _, c in decided
    ]
    values = np.array([list(each.values()) for each in signs], float)
    right = [agree(row, check) for row, check in decided]
    model = LogisticRegression(C=2, fit_intercept=False)
    split = PredefinedSplit([fold_of(row["id"]) for row, _ in decided])
    chances = cross_val_predict(model, values, right, cv=split, method="predict_proba")[:, 1]
    withheld = {"verdict": Verdict.NOT_ENOUGH_INFORMATION, "credibility": None}
    for each, chance in zip(decided, chances, strict=True):
        is_given = chance >= desk.settings.threshold
        given = {"confidence": min(chance, weighing.SUREST)}
        each[1] = each[1].model_copy(update=given if is_given else withheld)
    for name in (*FITTING_SETS, *DEVELOPMENT_SETS):
        report(name, [each for each in results if each[0]["set"] == name])
    weights = model.fit(values, right).coef_[0].tolist()
    save(weighing.WEIGHTS_FILE, dict(zip(signs[0], weights, strict=True)))


def run_steps(description, **steps):
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("steps", nargs="+", choices=steps)
    chosen = parser.parse_args().steps
    cache_model_scores()
    for step in chosen:
        steps[step](Desk(benchmark_settings()))


if __name__ == "__main__":
    run_steps(
        __doc__, subjects=fit_subjects, pairs=list_pairs, heads=fit_heads, confidence=fit_confidence
    )
