"""How often `corpus search` puts a paragraph that settles an everyday claim in its top five."""

from common import benchmark_settings, cache_model_scores, open_library, read_claims

TOP = 5


def main():
    library = open_library(benchmark_settings())
    cache_model_scores()
    claims = [row for row in read_claims("everyday") if row["basis"]]
    found = sum(
        any(each.source_id in row["basis"] for each in library.search(row["claim"], ["ipcc"], TOP))
        for row in claims
    )
    print(f"A basis paragraph is in the top {TOP} for {found} of {len(claims)} claims", end=" ")
    print(f"({found / len(claims):.0%}).")


if __name__ == "__main__":
    main()
