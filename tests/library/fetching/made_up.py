"""Made-up works, and a server that lists them by OpenAlex's filters and cursors."""

from math import inf

from net.loopback import as_json


def work(number, text=None, author=1, **fields):
    words = {}
    for place, word in enumerate((text or f"Lake {number} now freezes later in winter.").split()):
        words.setdefault(word, []).append(place)
    return {
        "id": f"https://openalex.org/W{number}",
        "doi": f"https://doi.org/10.5555/lake.{number}",
        "title": f"Lake {number}",
        "publication_year": 2020,
        "publication_date": "2020-06-01",
        "authorships": [{"author": {"id": f"https://openalex.org/{author_id(author)}"}}],
        "cited_by_count": 1,
        "is_retracted": False,
        "abstract_inverted_index": words,
    } | fields


def author_id(number):
    return f"A{5_000_000_000 + number}"


class Index:
    def __init__(self, works):
        self.works = list(works)
        self.credits = inf
        self.abstracts_sent = 0

    def __call__(self, request):
        if self.credits <= 0:
            return as_json({"error": "Rate limit exceeded"}, 429, {"Retry-After": "30000"})
        self.credits -= 1
        query = request.query
        filters = dict(part.split(":", 1) for part in query["filter"].split(","))
        authors = set(filter(None, filters.get("authorships.author.id", "").split("|")))
        cursor, size = query.get("cursor", "*").replace("*", "0"), int(query["per_page"])
        if not cursor.isdecimal() or size > 100 or len(authors) > 100 or len(request.target) > 4000:
            return as_json({"error": "Invalid query parameters error."}, 400)
        found = [
            each
            for each in self.works
            if str(each["is_retracted"]).lower() == filters["is_retracted"]
            and each["publication_date"] >= filters.get("from_publication_date", "")
            and (not authors or authors & {by["author"]["id"][21:] for by in each["authorships"]})
        ]
        end = int(cursor) + size
        fields = query["select"].split(",")
        page = [{name: each[name] for name in fields} for each in found[int(cursor) : end]]
        self.abstracts_sent += len(page) * ("abstract_inverted_index" in fields)
        meta = {"count": len(found), "next_cursor": str(end) if found[end:] else None}
        return as_json({"meta": meta, "results": page})


def stored(store, corpus):
    ids = sorted(number for number, _ in store.fingerprints(store.corpora()[corpus].id))
    return list(store.passages(ids).values())
