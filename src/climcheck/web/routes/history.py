"""Kept checks: finding them, an editor's verdict, and the exports."""

from typing import Annotated, Literal

from fastapi import Form, Query, Request, Response, UploadFile

from climcheck.errors import InputError
from climcheck.history.claimreview import read_fact_checks
from climcheck.records import Check, Record
from climcheck.reports import publishing
from climcheck.verdicts import Verdict
from climcheck.web.refusals import Forbidden
from climcheck.web.rendering import download, page, see_other
from climcheck.web.routes.fields import Body, Limit, Offset, Text, Typed
from climcheck.web.site import CurrentSite, Site
from climcheck.web.uploads import named_bytes
from climcheck.web.visitors import CurrentAdmin, CurrentVisitor, Visitor, api_router, pages_router

api = api_router("History")
pages = pages_router()

PAGE_SIZE = 20
LISTED_JOBS = ("review", "audit", "ask", "spreadsheet", "documents")


class Ruling(Body):
    """With no verdict, it withdraws the editor's. A signed-in editor is named by their account."""

    verdict: Verdict | None
    note: Text = ""
    name: Text | None = None


class Imported(Record):
    read: int
    new: int


@api.get("/checks")
def list_checks(
    site: CurrentSite, visitor: CurrentVisitor, q: str = "", limit: Limit = 20, offset: Offset = 0
) -> list[Check]:
    """Your checks that have all the words of `q`, newest first. An admin gets everyone's."""
    owner = None if visitor.admin else visitor.name
    return site.desk.history.search(q, owner=owner, limit=limit, offset=offset)


@api.get("/checks/{key}")
def get_check(key: str, site: CurrentSite) -> Check:
    """Whoever can use the server and has the key may open it."""
    return site.desk.history.get(key)


@api.put("/checks/{key}/verdict")
def set_verdict(key: str, body: Ruling, site: CurrentSite, visitor: CurrentVisitor) -> Check:
    return site.desk.history.set_verdict(key, body.verdict, body.note, visitor.name or body.name)


@api.delete("/checks/{key}", status_code=204)
def delete_check(key: str, site: CurrentSite, visitor: CurrentVisitor) -> None:
    if not _may_delete(site, visitor, key):
        raise Forbidden("Only whoever made a check, or an admin, can delete it.")
    site.desk.history.delete([key])
    site.jobs.delete_check(key)


@api.get("/checks/{key}/export", response_class=Response)
def export_check(
    key: str,
    site: CurrentSite,
    form: Annotated[Literal["markdown", "claimreview", "html"], Query(alias="format")] = "markdown",
    publisher: str | None = None,
    url: str | None = None,
) -> Response:
    """`publisher` and `url` go into a ClaimReview."""
    check = site.desk.history.get(key)
    if form == "claimreview":
        review = publishing.claim_review_json(check, publisher, url)
        return download(review, check.claim, "jsonld", "application/ld+json")
    if form == "html":
        return download(publishing.check_page(check), check.claim, "html", "text/html")
    return download(publishing.markdown(check), check.claim, "md", "text/markdown")


@api.post("/fact-checks")
def import_fact_checks(file: UploadFile, site: CurrentSite, admin: CurrentAdmin) -> Imported:
    """Import ClaimReview records, so that a check of the same claim points to them."""
    found = read_fact_checks(named_bytes(file))
    return Imported(read=len(found), new=site.desk.history.add_fact_checks(found))


@pages.get("/history")
def history_page(
    request: Request, site: CurrentSite, visitor: CurrentVisitor, q: str = "", offset: Offset = 0
) -> Response:
    checks = list_checks(site, visitor, q, PAGE_SIZE + 1, offset)
    return page(
        request,
        "history.html",
        query=q,
        checks=checks[:PAGE_SIZE],
        older=offset + PAGE_SIZE if checks[PAGE_SIZE:] else None,
        jobs=[] if q or offset else site.jobs.list(visitor.owners, site.jobs.kinds, 200),
        listed=LISTED_JOBS,
    )


@pages.get("/checks/{key}")
def kept_page(request: Request, key: str, site: CurrentSite, visitor: CurrentVisitor) -> Response:
    return _kept_page(request, key, site, visitor)


@pages.post("/checks/{key}/verdict")
def verdict_form(
    request: Request,
    key: str,
    site: CurrentSite,
    visitor: CurrentVisitor,
    verdict: Annotated[Verdict | None, Form()] = None,
    note: Typed = "",
    name: Typed = "",
) -> Response:
    try:
        set_verdict(key, Ruling(verdict=verdict, note=note, name=name), site, visitor)
    except InputError as error:
        return _kept_page(request, key, site, visitor, error, note)
    return see_other(f"/checks/{site.desk.history.get(key).key}")


@pages.post("/checks/{key}/delete")
def delete_check_form(key: str, site: CurrentSite, visitor: CurrentVisitor) -> Response:
    delete_check(key, site, visitor)
    return see_other("/history")


def _may_delete(site: Site, visitor: Visitor, key: str) -> bool:
    return site.desk.history.owner_of(key) == visitor.name or visitor.admin


def _kept_page(
    request: Request,
    key: str,
    site: Site,
    visitor: Visitor,
    error: InputError | None = None,
    note: str = "",
) -> Response:
    check = site.desk.history.get(key)
    return page(
        request,
        "kept.html",
        error=error,
        check=check,
        note=note or (check.editor.note if check.editor else ""),
        verdicts=list(Verdict),
        may_delete=_may_delete(site, visitor, key),
        primer_only=not site.desk.library.stored(),
    )
