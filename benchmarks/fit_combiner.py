"""Fit the combiner on all the labelled claims, and write the weights that ship."""

import json

from common import benchmark_settings, cache_model_scores, open_library
from training import Training

from climcheck.debate.embedded.combiner import WEIGHTS_FILE


def main():
    library = open_library(benchmark_settings())
    cache_model_scores()
    weights = Training(library).weights()
    rounded = json.loads(json.dumps(weights), parse_float=lambda text: round(float(text), 4))
    lines = (f"  {json.dumps(name)}: {json.dumps(value)}" for name, value in rounded.items())
    WEIGHTS_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
