"""How much of an exact search's result the sketched search finds, on the IPCC text's vectors."""

from statistics import mean

from common import benchmark_settings, open_library, read_claims

from climcheck.encoders.encoders import Encoders
from climcheck.library.dense import DenseIndex
from climcheck.library.store import Store

FOUND = 80


def main():
    settings = benchmark_settings()
    open_library(settings, quickly=False)
    store, encoders = Store(settings.home), Encoders(settings)
    embedded = list(store.vectors(store.corpora()["ipcc"].id, encoders.embedder_name))
    indexes = DenseIndex(embedded), DenseIndex(embedded, exact_rows=0)
    queries = encoders.embed([row["claim"] for row in read_claims("everyday")[::2]])
    results = [
        [each.search(query, FOUND, prominent=False) for each in indexes] for query in queries
    ]
    for best in (10, FOUND):
        share = mean(len({*exact[:best]} & {*sketched}) / best for exact, sketched in results)
        print(f"{share:.1%} of the exact best {best}, over {len(queries)} claims")


if __name__ == "__main__":
    main()
