"""Four-way macro-F1 on Climate-FEVER, with its five evidence sentences given for each claim.

The combiner never saw these claims. The two strengths at which a sentence counts as supporting or
refuting are chosen by five-fold cross-validation.
"""

import argparse
import random
from itertools import product

import numpy as np
from common import benchmark_settings, cache_model_scores, read_claims
from sklearn.metrics import f1_score

from climcheck.debate.embedded.combiner import shipped_combiner
from climcheck.debate.embedded.readings import WHOLE, Dossier
from climcheck.desk.desk import Desk
from climcheck.encoders.encoders import unit
from climcheck.language.plain import plain_words
from climcheck.library.corpus import Hit
from climcheck.library.lexical import coverage
from climcheck.library.passages import Passage

LABELS = ("NOT_ENOUGH_INFO", "SUPPORTS", "REFUTES", "DISPUTED")
CUTS = np.geomspace(0.05, 3, 18)


def strongest(library, row):
    dossier = Dossier(row["claim"], library)
    claim = dossier.claim.whole
    texts = [plain_words(each["evidence"]) for each in row["evidences"]]
    vectors = unit(library.encoders.embed([claim, *texts]))
    relevance = library.encoders.rerank([(claim, text) for text in texts])
    rarities = library.primer.lexical.rarities(claim)
    hits = [
        Hit(
            corpus="given",
            key=(number, 0),
            passage=Passage(text=text, spans=((0, len(text)),)),
            plain=text,
            relevance=relevance[number],
            similarity=float(vectors[number + 1] @ vectors[0]),
            coverage=coverage(rarities, text),
            guided=False,
        )
        for number, text in enumerate(texts)
    ]
    weighed = [shipped_combiner().weigh(each) for each in dossier.read([(WHOLE, h) for h in hits])]
    return max(each.support for each in weighed), max(each.refutation for each in weighed)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=500, help="the size of the seeded sample")
    rows = read_claims("climate_fever")
    random.Random(0).shuffle(rows)
    rows = rows[: parser.parse_args().claims]
    library = Desk(benchmark_settings()).library
    library.corpora(["primer"])
    cache_model_scores()
    strengths = np.array([strongest(library, row) for row in rows])
    truth = np.array([LABELS.index(row["claim_label"]) for row in rows])

    options = [(strengths >= cuts) @ [1, 2] for cuts in product(CUTS, CUTS)]
    folds = np.arange(len(rows)) % 5
    predicted = np.zeros_like(truth)
    for fold in range(5):
        seen = folds != fold
        scores = [f1_score(truth[seen], option[seen], average="macro") for option in options]
        predicted[~seen] = options[np.argmax(scores)][~seen]
    print(f"Macro-F1 {f1_score(truth, predicted, average='macro'):.3f} on {len(rows)} claims.")


if __name__ == "__main__":
    main()
