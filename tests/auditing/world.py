"""Made-up sites, registries and an archive, all on one loopback server.

The registries' replies are synthetic, in the shape of the recorded ones.
"""

import io
from urllib.parse import quote

from net.loopback import Answer, as_json
from PIL import Image

LAKES = (
    "The lakes of the northern forest now freeze twelve days later than they did in 1950. "
    "Their ice also breaks up earlier in spring. "
    "Fishing through the ice has become dangerous in several districts."
)


def html(body=LAKES, title="Lake ice survey", status=200, head="", headers=None):
    text = f"<html><head><title>{title}</title>{head}</head><body><p>{body}</p></body></html>"
    return Answer(text.encode(), status, {"Content-Type": "text/html", **(headers or {})})


def redirect(target):
    return Answer(status=302, headers={"Location": target})


def picture(kind="PNG"):
    saved = io.BytesIO()
    Image.effect_noise((40, 40), 50).save(saved, kind)
    return saved.getvalue()


def meta(**fields):
    return "".join(f'<meta name="citation_{name}" content="{v}">' for name, v in fields.items())


class World:
    def __init__(self, site):
        self.site, self.url = site, site.url
        self.papers, self.handles = [], set()
        site.routes["/"] = html("Welcome to the lake institute.", "Lake institute")
        site.routes["/works"] = self._search
        plain = site.answer
        site.answer = lambda request: self._unregistered(request, plain(request))

    def page(self, path, answer=None, archived=False):
        url = f"{self.url}{path}"
        if answer:
            self.site.routes[path] = answer
        if archived:
            self.site.routes[f"/web/{url}"] = redirect(f"/web/2019/{url}")
        return url

    def paper(self, doi, title, author="Aalto", year=2019, journal="Boreal Hydrology", **fields):
        record = {
            "DOI": doi,
            "type": "journal-article",
            "title": [title],
            "author": [{"family": author}, {"family": "Berg"}] if author else [],
            "issued": {"date-parts": [[year, 3]]},
            "container-title": [journal],
            **fields,
        }
        self.papers.append(record)
        self.site.routes[f"/works/{quote(doi.lower())}"] = as_json({"message": record})
        return doi

    def indexed(self, doi, title, abstract="", **fields):
        words = {}
        for place, word in enumerate(abstract.split()):
            words.setdefault(word, []).append(place)
        record = {"id": "W1", "doi": f"https://doi.org/{doi}", "title": title, **fields}
        record["abstract_inverted_index"] = words or None
        self.site.routes[f"/works/doi:{quote(doi.lower())}"] = as_json(record)

    def deposit(self, doi, title):
        record = {"doi": doi.lower(), "titles": [{"title": title}], "publicationYear": 2021}
        self.site.routes[f"/dois/{quote(doi.lower())}"] = as_json({"data": {"attributes": record}})

    def handle(self, doi, url):
        values = [{"type": "URL", "data": {"value": url}}]
        self.site.routes[f"/api/handles/{quote(doi)}"] = as_json(
            {"responseCode": 1, "values": values}
        )

    def outage(self, *paths):
        self.site.routes.update(dict.fromkeys(paths, Answer(b"<html>Down</html>", 503)))

    def asked(self):
        return [request.path for request in self.site.requests]

    def _search(self, request):
        """Crossref always finds something."""
        if "query.bibliographic" in request.query:
            return as_json({"message": {"items": self.papers}})
        return as_json({"meta": {"count": 0}, "results": []})

    def _unregistered(self, request, answer):
        if request.path.startswith("/api/handles/") and request.path not in self.site.routes:
            return as_json({"responseCode": 100}, 404)
        return answer
