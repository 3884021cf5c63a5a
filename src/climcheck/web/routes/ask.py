"""Answering a question."""

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool

from climcheck.answering.answer import Answer
from climcheck.answering.questions import valid_question
from climcheck.desk.ask import open_answerer
from climcheck.library.figures import Figure
from climcheck.web.jobs.job import Job
from climcheck.web.jobs.work import JobKind, Lane, RunningJob
from climcheck.web.rendering import page
from climcheck.web.routes.fields import AsOf, Body, Corpora, Online, Text, Ticked, Typed
from climcheck.web.routes.jobs import follow, recent
from climcheck.web.site import CurrentSite
from climcheck.web.visitors import CurrentVisitor, api_router, pages_router

api = api_router("Ask")
pages = pages_router()

EXAMPLES = (
    "Why is the sea rising?",
    "How does warming change heavy rain?",
    "What would it take to limit warming to 1.5°C?",
)


class AskRequest(Body):
    question: Text
    corpora: Corpora = ()
    as_of: AsOf = None
    online: Online = False


def _address(figure: Figure) -> str:
    return f"figure:{figure.id}"


def _run(task: AskRequest, work: RunningJob) -> Answer:
    with work.progress("Reading the library", None):
        answerer = work.desk.keep(open_answerer, task.corpora, _address, task.online)
        return answerer.ask(task.question, task.as_of)


def _show(request: Request, job: Job) -> Response:
    return page(request, "answered.html", job=job, answer=Answer.model_validate(job.result))


def _as_markdown(request: Request, job: Job) -> str:
    return f"{Answer.model_validate(job.result).answer}\n"


KIND = JobKind("ask", "/ask", Lane.QUICK, AskRequest, _run, _show, {"md": _as_markdown})


@api.post("/jobs/ask", status_code=202)
def start_ask(body: AskRequest, site: CurrentSite, visitor: CurrentVisitor) -> Job:
    """Its result is an Answer."""
    return site.jobs.submit(KIND, body, valid_question(body.question), visitor.name)


@api.post("/ask")
async def ask(body: AskRequest, site: CurrentSite, visitor: CurrentVisitor) -> Answer:
    """Wait for an answer. An image at figure:ID is served at /api/v1/figures/ID."""
    job = await run_in_threadpool(start_ask, body, site, visitor)
    return Answer.model_validate(await site.jobs.outcome(job))


@pages.get("/ask")
def ask_start(request: Request, site: CurrentSite, visitor: CurrentVisitor) -> Response:
    return page(request, "ask_form.html", examples=EXAMPLES, jobs=recent(site, visitor, KIND))


@pages.post("/ask")
def ask_form(
    site: CurrentSite, visitor: CurrentVisitor, question: Typed = "", online: Ticked = False
) -> Response:
    return follow(start_ask(AskRequest(question=question, online=online), site, visitor))
