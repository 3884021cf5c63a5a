"""Checking one claim."""

from datetime import date

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool

from climcheck.debate.checker import valid_claim
from climcheck.desk.check import open_checker, recorder
from climcheck.formats.as_of import valid_as_of
from climcheck.records import Check
from climcheck.web.jobs.job import Job
from climcheck.web.jobs.work import JobKind, Lane, RunningJob
from climcheck.web.offers import Offer, offer_for
from climcheck.web.rendering import page, see_other
from climcheck.web.routes.fields import (
    AsOf,
    Body,
    Corpora,
    Neutral,
    Online,
    Text,
    Ticked,
    TickedCorpora,
    Typed,
)
from climcheck.web.routes.jobs import follow
from climcheck.web.site import CurrentSite, Site
from climcheck.web.visitors import CurrentVisitor, Visitor, api_router, pages_router

api = api_router("Check")
pages = pages_router()

EXAMPLES = (
    "Humans are the main cause of recent global warming.",
    "Global warming stopped in 1998.",
    "Sea level is rising faster than it did a century ago.",
    "Volcanoes emit more carbon dioxide than people do.",
)
RECENT = 5


class CheckRequest(Body):
    claim: Text
    corpora: Corpora = ()
    neutral: Neutral = False
    as_of: AsOf = None
    online: Online = False


def _run(task: CheckRequest, work: RunningJob) -> Check:
    with work.progress("The advocates are reading their sources", None):
        checker = work.desk.keep(open_checker, task.corpora, task.neutral, task.online)
        check = checker.check(task.claim, work.hear, task.as_of)
    work.stop_if_asked()
    return recorder(work.desk, work.owner)(check)


def _show(request: Request, job: Job) -> Response:
    check = Check.model_validate(job.result)
    if check.key:
        return see_other(f"/checks/{check.key}")
    return page(request, "unkept.html", check=check)


KIND = JobKind("check", "/", Lane.QUICK, CheckRequest, _run, _show)


@api.post("/jobs/check", status_code=202)
def start_check(body: CheckRequest, site: CurrentSite, visitor: CurrentVisitor) -> Job:
    """Its result is a Check."""
    return site.jobs.submit(KIND, body, valid_claim(body.claim), visitor.name)


@api.post("/check")
async def check(body: CheckRequest, site: CurrentSite, visitor: CurrentVisitor) -> Check:
    """Wait for the verdict on a claim. It is kept in the history, unless that is off."""
    job = await run_in_threadpool(start_check, body, site, visitor)
    return Check.model_validate(await site.jobs.outcome(job))


@pages.get("/")
def check_page(request: Request, site: CurrentSite, visitor: CurrentVisitor) -> Response:
    return _form(request, site, visitor, CheckRequest(claim=""))


@pages.post("/")
def check_form(
    request: Request,
    site: CurrentSite,
    visitor: CurrentVisitor,
    claim: Typed = "",
    corpora: TickedCorpora = None,
    neutral: Ticked = False,
    online: Ticked = False,
    as_of: Typed = "",
    anyway: Ticked = False,
) -> Response:
    body = CheckRequest(claim=claim, corpora=tuple(corpora or ()), neutral=neutral, online=online)
    if not anyway and (offer := offer_for(claim)):
        return _form(request, site, visitor, body, as_of=as_of, offer=offer)
    dated = body.model_copy(update={"as_of": valid_as_of(as_of.strip() or None)})
    return follow(start_check(dated, site, visitor))


def _form(
    request: Request,
    site: Site,
    visitor: Visitor,
    sent: CheckRequest,
    as_of: str = "",
    offer: Offer | None = None,
) -> Response:
    return page(
        request,
        "front.html",
        sent=sent,
        as_of=as_of,
        offer=offer,
        today=date.today(),
        examples=EXAMPLES,
        corpora=list(site.desk.library.stored()),
        recent=site.desk.history.search(owner=visitor.name, limit=RECENT),
    )
