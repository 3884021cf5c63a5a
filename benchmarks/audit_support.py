"""How well the audit tells a supported sentence from the rest.

    python benchmarks/audit_support.py [--long]

Each everyday claim is cited to its first `basis` paragraph, and each true one also to the
paragraph of another claim. With `--long`, each is cited to the whole summary or chapter instead.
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


def main():
    cache_model_scores()
    encoders = Encoders(benchmark_settings())
    is_long = "--long" in sys.argv
    sources = defaultdict(list)

    def source_of(paragraph):
        return paragraph.rpartition("/")[0] if is_long else paragraph

    for path in (DATA / "corpora" / "ipcc").glob("*.jsonl"):
        for row in map(json.loads, path.read_text("utf-8").splitlines()):
            sources[source_of(row["id"])].append(row["text"])

    @cache
    def text(name):
        passages = (Evidence(corpus=CITED, kind="quotation", text=each) for each in sources[name])
        return Text(SourceText(kind="page", passages=tuple(passages), is_whole=True))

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
