"""Fits the weights for claims in other languages, and scores the verdicts in each.

bridge       from the multilingual embedder's vectors to the English one's, on the primer
names        whether an unknown word is a name, on Babel's places and the lexicon's other words
heads        whether a pair of texts decides, on the English pairs in claims/pairs.jsonl
confidence   on claims/languages_calibration.jsonl, which it scores by cross-validation
development  scores claims/languages.jsonl, on which the rules were made
held_out     scores claims/languages_held_out.jsonl. Never read it, nor its errors
"""

import json
import random

import numpy as np
from accuracy import agree, calibration_error
from common import WORK, read_claims
from fit import DIRECTIONS, STATE_SCALE, fold_of, run_steps, save
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from climcheck.claims import foreign as reading
from climcheck.claims.reader import parse_claim
from climcheck.debate import weighing
from climcheck.desk.check import open_checker
from climcheck.encoders import multilingual
from climcheck.encoders.encoders import unit
from climcheck.encoders.models import MULTILINGUAL_ENTAILMENT
from climcheck.grounding import foreign as grounding
from climcheck.grounding.heads import is_negated
from climcheck.language.foreign.identifying import TESTED, language_name
from climcheck.language.foreign.lexicon import entries
from climcheck.language.plain import plain_words
from climcheck.library.primer.files import findings
from climcheck.verdicts import Verdict

WORDS_OF_A_KIND = 200  # In each language.
# There are too few wrong verdicts to weigh any other sign.
SIGNS = ("bias", "strength")


def fit_bridge(desk):
    texts = [plain_words(text) for each in findings() for text in (each.text, *each.corrects)]
    ours, theirs = multilingual.meanings(desk.encoders, texts), unit(desk.encoders.embed(texts))
    model = Ridge(alpha=0.5, fit_intercept=False)
    guessed = unit(cross_val_predict(model, ours, theirs))
    print(f"bridge: mean cosine {(guessed * theirs).sum(1).mean():.2f}")
    np.save(multilingual.BRIDGE_FILE, model.fit(ours, theirs).coef_.T.astype(np.float16))


def fit_names(desk):
    words, are_names = [], []
    for language in TESTED:
        single = [e for e in entries(language) if not {*" *@"} & {*e.written} and e.written[1:]]
        for is_name in (True, False):
            # The lexicon is in lower case, so capitals would give the answer away.
            found = sorted({e.written.lower() for e in single if (e.kind == "places") == is_name})
            chosen = random.Random(0).sample(found, min(WORDS_OF_A_KIND, len(found)))
            words += chosen
            are_names += [is_name] * len(chosen)
    vectors, labels = multilingual.meanings(desk.encoders, words), np.array(are_names)
    model = LogisticRegression(C=10, max_iter=1000)
    said = cross_val_predict(model, vectors, labels, cv=PredefinedSplit([*map(fold_of, words)]))
    print(f"names: {said[labels].mean():.0%} found, and {said[~labels].mean():.0%} of other words")
    model.fit(vectors, labels)
    save(reading.NAMES_FILE, [*model.coef_[0].tolist(), float(model.intercept_[0])])


def fit_heads(desk):
    rows = read_claims("pairs")
    read = desk.encoders.entail([(row["a"], row["b"]) for row in rows], MULTILINGUAL_ENTAILMENT)
    a, b = (multilingual.meanings(desk.encoders, [row[side] for row in rows]) for side in "ab")
    readings = [
        grounding.CrossReading(each, float(cosine), is_negated(row["a"]) != is_negated(row["b"]))
        for row, each, cosine in zip(rows, read, (a * b).sum(1), strict=True)
    ]
    features = np.array([each.features for each in readings], float)
    states = np.array([each.state for each in read], float)
    variances, directions = np.linalg.eigh(np.cov(states.T))
    basis = STATE_SCALE * directions[:, -DIRECTIONS:] / variances[-DIRECTIONS:] ** 0.25
    values = np.hstack([features, (states - states.mean(0)) @ basis])
    heads = {}
    for head, label in ("entails", "supports"), ("contradicts", "refutes"), ("asserts", "asserts"):
        mine = [i for i, r in enumerate(rows) if (r["kind"] == "evidence") != (head == "asserts")]
        labels = np.array([rows[i]["label"] == label for i in mine])
        model = LogisticRegression(C=1, max_iter=2000)
        split = PredefinedSplit([fold_of(rows[i]["claim"]) for i in mine])
        said = cross_val_predict(model, values[mine], labels, cv=split)
        print(f"{head}: precision {labels[said].mean():.0%}, recall {said[labels].mean():.0%}")
        own, rest = np.split(model.fit(values[mine], labels).coef_[0], [features.shape[1]])
        bias = float(model.intercept_[0] - states.mean(0) @ basis @ rest)
        heads[head] = {"bias": bias, "features": own.tolist(), "state": (basis @ rest).tolist()}
    save(grounding.WEIGHTS_FILE, heads)


def checked(desk, name):
    checker = open_checker(desk, ["primer"])
    results = [[row, checker.check(row["claim"])] for row in read_claims(name)]
    lines = (json.dumps({"row": r, "check": c.model_dump(mode="json")}) for r, c in results)
    (WORK / f"{name}.jsonl").write_text("\n".join(lines), "utf-8")
    return results


def fit_confidence(desk):
    """The rules were mended until the development set had too few errors to learn from."""
    results = checked(desk.using(threshold=0), "languages_calibration")
    decided = [each for each in results if each[1].credibility]
    signs = [
        weighing.weigh(
            reading.read_foreign(parse_claim(check.claim), desk.encoders),
            check.rounds[-1].assessments[0].findings,
        ).signs
        for _, check in decided
    ]
    values = np.array([[each[name] for name in SIGNS] for each in signs], float)
    right = [agree(row, check) for row, check in decided]
    model = LogisticRegression(C=1, fit_intercept=False)
    split = PredefinedSplit([fold_of(row["id"]) for row, _ in decided])
    chances = cross_val_predict(model, values, right, cv=split, method="predict_proba")[:, 1]
    withheld = {"verdict": Verdict.NOT_ENOUGH_INFORMATION, "credibility": None}
    for each, chance in zip(decided, chances, strict=True):
        given = {"confidence": min(chance, weighing.FOREIGN_SUREST)}
        is_given = chance >= desk.settings.threshold
        each[1] = each[1].model_copy(update=given if is_given else withheld)
    report(results)
    weights = dict(zip(SIGNS, model.fit(values, right).coef_[0].tolist(), strict=True))
    save(weighing.FOREIGN_WEIGHTS_FILE, dict.fromkeys(signs[0], 0.0) | weights)


def report(results):
    """A verdict on a claim that no source covers is a wrong one."""
    groups = {language_name(c): [x for x in results if x[0]["language"] == c] for c in TESTED}
    kinds = {
        k: [x for x in results if x[0]["kind"] == k]
        for k in ("plain", "figure", "negation", "place")
    }
    print(
        "| Claims | Right verdict | True claims confirmed | Uncovered left alone | Wrong verdict |"
    )
    for name, pairs in (groups | {"All": results} | kinds).items():
        covered = [(row, check) for row, check in pairs if row["kind"] != "uncovered"]
        columns = (
            [agree(*each) for each in covered],
            [agree(*each) for each in covered if each[0]["verdict"] == "accurate"],
            [not check.credibility for row, check in pairs if row["kind"] == "uncovered"],
            [bool(check.credibility) and not agree(row, check) for row, check in pairs],
        )
        print(f"| {name} | {' | '.join(f'{sum(flags)} of {len(flags)}' for flags in columns)} |")
    answered = [each for each in results if each[1].credibility]
    sure = [agree(*each) for each in answered if each[1].confidence >= 0.95]
    print(f"Right when 95% sure: {sum(sure)} of {len(sure)}")
    print(f"Calibration error: {calibration_error(answered)}")
    print(f"Language identified: {sum(r['language'] == c.language for r, c in results)}")


if __name__ == "__main__":
    run_steps(
        __doc__,
        bridge=fit_bridge,
        names=fit_names,
        heads=fit_heads,
        confidence=fit_confidence,
        development=lambda desk: report(checked(desk, "languages")),
        held_out=lambda desk: report(checked(desk, "languages_held_out")),
    )
