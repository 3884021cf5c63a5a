"""How often an earlier fact-check is shown for a near twin, and for a rewording.

Twins are the everyday set's pairs, one credible and one not. Rewordings are the first two wordings
of the primer's misconceptions, which are often only loosely the same. Both are model-written.
"""

from collections import defaultdict

from common import benchmark_settings, cache_model_scores, read_claims

from climcheck.encoders.encoders import Encoders
from climcheck.history.matching import same_claims
from climcheck.library.primer.files import findings


def main():
    cache_model_scores()
    encoders = Encoders(benchmark_settings())
    twins = defaultdict(list)
    for row in read_claims("everyday"):
        twins[row["pair"]].append(row["claim"])
    sets = {
        "Near twins": [pair for name, pair in twins.items() if name and len(pair) == 2],
        "Rewordings": [each.corrects[:2] for each in findings() if each.corrects[1:]][::8],
    }
    for name, pairs in sets.items():
        matched = [(one, other) for one, other in pairs if same_claims(one, [other], encoders)]
        print(f"{name}: {len(matched)} of {len(pairs)} taken for the same claim.")
        for one, other in matched:
            print(f"  {one} = {other}")


if __name__ == "__main__":
    main()
