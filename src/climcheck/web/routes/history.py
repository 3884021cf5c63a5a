"""Kept checks: finding them, and the exports."""

from typing import Annotated, Literal
from urllib.parse import urlencode, urlsplit

from fastapi import Query, Request, Response

from climcheck.history.listing import Filters
from climcheck.history.searching import Query as Words
from climcheck.records import Check
from climcheck.reports import publishing
from climcheck.verdicts import Verdict
from climcheck.web.jobs.job import Job
from climcheck.web.refusals import Forbidden
from climcheck.web.rendering import download, page, see_other
from climcheck.web.routes.fields import Limit, Offset
from climcheck.web.site import CurrentSite, Site
from climcheck.web.visitors import CurrentVisitor, Visitor, api_router, pages_router

api = api_router("History")
pages = pages_router()

PAGE_SIZE = 20
LISTED_JOBS = ("review", "audit", "ask", "spreadsheet", "documents", "import")
JOBS_SHOWN, JOBS_SEARCHED = 200, 2000


@api.get("/checks")
def list_checks(
    site: CurrentSite,
    visitor: CurrentVisitor,
    q: str = "",
    limit: Limit = 20,
    offset: Offset = 0,
    verdict: Annotated[
        Verdict | None, Query(description="The editor's, or else the automated one.")
    ] = None,
    ruled: Annotated[bool | None, Query(description="Whether an editor's verdict stands.")] = None,
    ruled_by: Annotated[str | None, Query(description="An editor who ruled on the claim.")] = None,
) -> list[Check]:
    """Your checks, and those that you ruled on, that have all the words of `q`, newest first.

    An admin gets everyone's.
    """
    filters = _filters(visitor, verdict, ruled, ruled_by)
    return site.desk.history.search(q, limit=limit, offset=offset, **filters)


@api.get("/checks/{key}")
def get_check(key: str, site: CurrentSite) -> Check:
    """Whoever can use the server and has the key may open it."""
    return site.desk.history.get(key)


@api.delete("/checks/{key}", status_code=204)
def delete_check(key: str, site: CurrentSite, visitor: CurrentVisitor) -> None:
    """An editor's verdict stays with the claim."""
    if not _may_delete(site, visitor, key):
        raise Forbidden("Only whoever made a check, or an admin, can delete it.")
    site.desk.history.delete([key])
    site.jobs.delete_check(key)


@api.get("/checks/{key}/export", response_class=Response)
def export_check(
    request: Request,
    key: str,
    site: CurrentSite,
    form: Annotated[Literal["markdown", "claimreview", "html"], Query(alias="format")] = "markdown",
    publisher: str | None = None,
    url: str | None = None,
) -> Response:
    """`publisher` and `url` go into a ClaimReview. Default: this site, and the check's page."""
    check = site.desk.history.get(key)
    if form == "claimreview":
        own_name, own_page = _published_as(request, site, check)
        review = publishing.claim_review_json(
            check, (publisher or "").strip() or own_name, (url or "").strip() or own_page
        )
        return download(review, check.claim, "jsonld", "application/ld+json")
    if form == "html":
        return download(publishing.check_page(check), check.claim, "html", "text/html")
    return download(publishing.markdown(check), check.claim, "md", "text/markdown")


@pages.get("/history")
def history_page(
    request: Request,
    site: CurrentSite,
    visitor: CurrentVisitor,
    q: str = "",
    offset: Offset = 0,
    verdict: Verdict | Literal[""] = "",
    ruled: Literal["", "yes", "no", "mine"] = "",
) -> Response:
    stands = {"yes": True, "no": False}.get(ruled)
    filters = _filters(visitor, verdict or None, stands, visitor.name if ruled == "mine" else None)
    total = site.desk.history.count(q, **filters)

    def address(start: int) -> str:
        asked = {"q": q, "verdict": verdict, "ruled": ruled, "offset": start}
        return f"/history?{urlencode({name: v for name, v in asked.items() if v})}".rstrip("?")

    if offset and offset >= total:
        return see_other(address(max(total - 1, 0) // PAGE_SIZE * PAGE_SIZE))
    return page(
        request,
        "history.html",
        query=q,
        verdict=verdict,
        ruled=ruled,
        verdicts=list(Verdict),
        checks=site.desk.history.search(q, limit=PAGE_SIZE, offset=offset, **filters),
        offset=offset,
        total=total,
        newer=offset and address(max(offset - PAGE_SIZE, 0)),
        older=offset + PAGE_SIZE < total and address(offset + PAGE_SIZE),
        jobs=[] if offset or verdict or ruled else _other_work(site, visitor, q),
        imported=site.desk.history.fact_checks.count(),
    )


@pages.get("/checks/{key}")
def kept_page(request: Request, key: str, site: CurrentSite, visitor: CurrentVisitor) -> Response:
    check = site.desk.history.get(key)
    publisher, url = _published_as(request, site, check)
    return page(
        request,
        "kept.html",
        check=check,
        versions=site.desk.history.rulings(key),
        verdicts=list(Verdict),
        publisher=publisher,
        url=url,
        may_delete=_may_delete(site, visitor, key),
        primer_only=not site.desk.library.stored(),
    )


@pages.post("/checks/{key}/delete")
def delete_check_form(key: str, site: CurrentSite, visitor: CurrentVisitor) -> Response:
    delete_check(key, site, visitor)
    return see_other("/history")


def _filters(
    visitor: Visitor, verdict: Verdict | None, ruled: bool | None, ruled_by: str | None
) -> Filters:
    owner = None if visitor.admin else visitor.name
    return Filters(owner=owner, and_ruled_on=True, verdict=verdict, ruled=ruled, ruled_by=ruled_by)


def _other_work(site: Site, visitor: Visitor, query: str) -> list[Job]:
    """Questions, reviews and the like are found by their titles."""
    if query.strip():
        words, jobs = Words(query), site.jobs.list(visitor.owners, LISTED_JOBS, JOBS_SEARCHED)
        return [job for job in jobs if words.finds(job.title)][:JOBS_SHOWN]
    rest = site.jobs.list(visitor.owners, site.jobs.kinds.keys() - LISTED_JOBS, JOBS_SHOWN)
    unfinished = [job for job in rest if not job.finished]
    return site.jobs.list(visitor.owners, LISTED_JOBS, JOBS_SHOWN) + unfinished


def _published_as(request: Request, site: Site, check: Check) -> tuple[str | None, str]:
    """The publisher and the page's address, where nobody gives others."""
    public = site.exposure.public_url
    publisher = site.settings.publisher or urlsplit(public or "").hostname
    return publisher, f"{public or str(request.base_url).rstrip('/')}/checks/{check.key}"


def _may_delete(site: Site, visitor: Visitor, key: str) -> bool:
    return site.desk.history.owner_of(key) == visitor.name or visitor.admin
