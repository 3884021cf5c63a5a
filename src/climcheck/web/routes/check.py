"""Checking one claim."""

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool

from climcheck.debate.checker import valid_claim
from climcheck.errors import InputError
from climcheck.records import Check
from climcheck.web.jobs.job import Job
from climcheck.web.jobs.work import JobKind, Lane, RunningJob
from climcheck.web.rendering import page, see_other
from climcheck.web.routes.fields import Body, Corpora, Neutral, Text, Ticked, TickedCorpora, Typed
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


def _run(task: CheckRequest, work: RunningJob) -> Check:
    with work.progress("The advocates are reading their sources", None):
        check = work.workshop.checker(task.corpora, task.neutral).check(task.claim, work.hear)
    work.stop_if_asked()
    return work.workshop.history.save(check, work.owner)


def _show(request: Request, job: Job) -> Response:
    return see_other(f"/checks/{Check.model_validate(job.result).key}")


KIND = JobKind("check", "/", Lane.QUICK, CheckRequest, _run, _show)


@api.post("/jobs/check", status_code=202)
def start_check(body: CheckRequest, site: CurrentSite, visitor: CurrentVisitor) -> Job:
    """Its result is a Check."""
    return site.jobs.submit(KIND, body, valid_claim(body.claim), visitor.name)


@api.post("/check")
async def check(body: CheckRequest, site: CurrentSite, visitor: CurrentVisitor) -> Check:
    """Wait for the verdict on a claim. It is kept in the history."""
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
) -> Response:
    body = CheckRequest(claim=claim, corpora=tuple(corpora or ()), neutral=neutral)
    try:
        return follow(start_check(body, site, visitor))
    except InputError as error:
        return _form(request, site, visitor, body, error)


def _form(
    request: Request,
    site: Site,
    visitor: Visitor,
    sent: CheckRequest,
    error: InputError | None = None,
) -> Response:
    return page(
        request,
        "front.html",
        error=error,
        sent=sent,
        examples=EXAMPLES,
        corpora=site.workshop.corpus_names(),
        recent=site.workshop.history.search(owner=visitor.name, limit=RECENT),
    )
