"""How well the audit tells a supported sentence from the rest.

    python benchmarks/audit_support.py [--long | --fever PAIRS]

Each everyday claim is cited to its first `basis` paragraph, and each true one also to the
paragraph of another claim. With `--long`, each is cited to the whole summary or chapter instead.
With `--fever`, that many CLIMATE-FEVER claims of each label are cited to a sentence so labelled.
"""

import json
import random
import sys
from collections import Counter, defaultdict
from functools import cache

from common import DATA, benchmark_settings, cache_model_scores, read_claims

from climcheck.auditing.backing import Text, read_sentence
from climcheck.auditing.checking.findings import CITED, SourceText
from climcheck.encoders.encoders import Encoders
from climcheck.records import Evidence


def source(texts):
    passages = tuple(Evidence(corpus=CITED, kind="quotation", text=each) for each in texts)
    return Text(SourceText(kind="page", passages=passages, is_whole=True))


def on_climate_fever(encoders, size):
    """Only pairs on which two or more people voted, all alike."""
    pairs = defaultdict(list)
    for claim in read_claims("climate_fever"):
        for each in claim["evidences"]:
            votes = list(filter(None, each["votes"]))
            if votes[1:] and len(set(votes)) == 1:
                pairs[each["evidence_label"]].append((claim["claim"], each["evidence"]))
    for label, rows in sorted(pairs.items()):
        sample = random.Random(0).sample(rows, size)
        found = Counter(read_sentence(encoders, c, {"1": source([e])})[0] for c, e in sample)
        print(f"{label}: {dict(found.most_common())}")


def main():
    cache_model_scores()
    encoders = Encoders(benchmark_settings())
    if "--fever" in sys.argv:
        on_climate_fever(encoders, int(sys.argv[-1]))
        return
    is_long = "--long" in sys.argv
    sources = defaultdict(list)

    def source_of(paragraph):
        return paragraph.rpartition("/")[0] if is_long else paragraph

    for path in (DATA / "corpora" / "ipcc").glob("*.jsonl"):
        for row in map(json.loads, path.read_text("utf-8").splitlines()):
            sources[source_of(row["id"])].append(row["text"])

    @cache
    def text(name):
        return source(sources[name])

    def support(claim, paragraph):
        return read_sentence(encoders, claim["claim"], {"1": text(source_of(paragraph))})[0]

    claims = [claim for claim in read_claims("everyday") if claim["basis"]]
    paragraphs = sorted({claim["basis"][0] for claim in claims})
    chooser = random.Random(0)
    counts = defaultdict(Counter)
    for claim in claims:
        counts[claim["label"]][support(claim, claim["basis"][0])] += 1
        if claim["label"] == "credible" and not is_long:
            other = chooser.choice([each for each in paragraphs if each not in claim["basis"]])
            counts["credible, other paragraph"][support(claim, other)] += 1
    for label, found in counts.items():
        print(f"{label} ({found.total()}): {dict(found.most_common())}")
    true, false = (counts[k]["supported"] / counts[k].total() for k in ("credible", "not_credible"))
    print(f"Balanced accuracy {(true + 1 - false) / 2:.1%}; false claims supported {false:.1%}")


if __name__ == "__main__":
    main()
