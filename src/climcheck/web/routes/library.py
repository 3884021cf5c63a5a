"""The corpora: listing, searching and reading them."""

from typing import Annotated

from fastapi import Path, Query, Request, Response

from climcheck.errors import InputError
from climcheck.library.fetching.catalogue import PUBLISHERS, publisher_of
from climcheck.library.figures import Figure
from climcheck.library.library import CorpusInfo
from climcheck.records import Evidence
from climcheck.web.refusals import NotFound
from climcheck.web.rendering import page
from climcheck.web.routes.fields import Limit
from climcheck.web.site import CurrentSite
from climcheck.web.visitors import api_router, pages_router

api = api_router("Library")
pages = pages_router()

Names = Annotated[list[str] | None, Query(alias="corpus", max_length=100)]
PassageId = Annotated[int, Path(ge=0, lt=2**53)]


class Found(Evidence):
    """With its corpus, `passage` names it until the corpus next changes."""

    passage: int


@api.get("/corpora")
def list_corpora(site: CurrentSite) -> list[CorpusInfo]:
    return site.desk.library.describe()


@api.get("/search")
def search(q: str, site: CurrentSite, corpora: Names = None, limit: Limit = 10) -> list[Found]:
    """The best sentence of each of the best passages."""
    hits = site.desk.library.hits(q, [name for name in corpora or () if name], limit)
    return [Found(**dict(hit.evidence()), passage=hit.key[0]) for hit in hits]


@api.get("/corpora/{name}/passages/{passage}")
def passage_in_context(name: str, passage: PassageId, site: CurrentSite) -> list[Found]:
    """A whole passage among its neighbours, in their order."""
    (corpus,) = site.desk.library.corpora([name])
    if not (found := corpus.around(passage)):
        raise NotFound("The corpus has no such passage. It may have changed. Search again.")
    return [Found(**dict(each.whole(corpus.name)), passage=key) for key, each in found.items()]


@api.get("/figures")
def list_figures(site: CurrentSite, q: str | None = None, limit: Limit = 10) -> list[Figure]:
    """The figures whose captions best fit `q`, or with none, all of them."""
    return site.desk.library.figures(q, limit=limit)


@api.get("/figures/{figure_id}", response_class=Response)
def get_picture(figure_id: str, site: CurrentSite) -> Response:
    if (found := site.desk.library.gallery.picture(figure_id)) is None:
        raise NotFound("The library has no such figure.")
    return Response(
        found[0], media_type=found[1], headers={"Cache-Control": "private, max-age=3600"}
    )


@pages.get("/library")
def library_page(
    request: Request, site: CurrentSite, q: str = "", corpora: Names = None
) -> Response:
    found = error = None
    try:
        found = search(q, site, corpora) if q.strip() else None
    except InputError as refusal:
        error = refusal
    return page(
        request,
        "library.html",
        error,
        corpora=list_corpora(site),
        publishers=list(map(publisher_of, PUBLISHERS)),
        query=q,
        found=found,
        within=corpora or [],
    )


@pages.get("/library/{name}/{passage}")
def passage_page(request: Request, name: str, passage: PassageId, site: CurrentSite) -> Response:
    return page(
        request, "passage.html", passages=passage_in_context(name, passage, site), key=passage
    )
