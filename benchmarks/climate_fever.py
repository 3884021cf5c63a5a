"""Four-way macro-F1 on Climate-FEVER, with its five evidence sentences given for each claim.

Nothing was fitted on these claims.
"""

import argparse
import random

from common import benchmark_settings, cache_model_scores, read_claims
from sklearn.metrics import f1_score

from climcheck.claims.cleaning import clean_claim
from climcheck.desk.desk import Desk
from climcheck.grounding.scope import Premise
from climcheck.grounding.witness import ground, pair_up
from climcheck.language.plain import plain_words

LABELS = ("NOT_ENOUGH_INFO", "SUPPORTS", "REFUTES", "DISPUTED")


def label(encoders, row):
    claim = clean_claim(row["claim"])
    texts = [plain_words(each["evidence"]) for each in row["evidences"]]
    relevances = encoders.rerank([(claim, text) for text in texts])
    pairs = [pair_up(claim, Premise(t), r) for t, r in zip(texts, relevances, strict=True)]
    stances = {each.stance for each in ground(encoders, pairs)}
    return LABELS[("supports" in stances) + 2 * ("refutes" in stances)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=500, help="the size of the seeded sample")
    rows = read_claims("climate_fever")
    random.Random(0).shuffle(rows)
    rows = rows[: parser.parse_args().claims]
    cache_model_scores()
    encoders = Desk(benchmark_settings()).encoders
    truth, given = [row["claim_label"] for row in rows], [label(encoders, row) for row in rows]
    print(f"Macro-F1 {f1_score(truth, given, average='macro'):.3f} on {len(rows)} claims.")


if __name__ == "__main__":
    main()
