"""Auditing an answer."""

from typing import Annotated

from fastapi import Form, Request, Response, UploadFile
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from climcheck.auditing.audit import Audit
from climcheck.auditing.parsing.inputs import answer_in_text
from climcheck.auditing.parsing.lines import visible
from climcheck.desk.audit import open_auditor
from climcheck.errors import InputError
from climcheck.reports.audit import audit_page, audit_view
from climcheck.web.jobs.job import Job
from climcheck.web.jobs.work import JobKind, Lane, RunningJob
from climcheck.web.rendering import page
from climcheck.web.routes.fields import AsOf, Body, Picked, Text, Ticked, Typed, TypedAsOf
from climcheck.web.routes.jobs import follow, recent
from climcheck.web.site import CurrentSite
from climcheck.web.uploads import chosen, file_name
from climcheck.web.visitors import CurrentVisitor, api_router, pages_router

api = api_router("Audit")
pages = pages_router()


class AuditRequest(Body):
    text: Text = Field(description="Markdown, HTML, text, a chat API's JSON, or references.")
    offline: bool = Field(False, description="Ask nobody, and use only the library.")
    registries: bool = Field(True, description="If false, only the cited sites are asked.")
    check: bool = Field(False, description="Give a verdict on each factual sentence.")
    as_of: AsOf = None


def _run(task: AuditRequest, work: RunningJob) -> Audit:
    auditor = work.desk.keep(
        open_auditor, offline=task.offline, registries=task.registries, check=task.check
    )
    if task.text:
        return auditor.audit_text(task.text, work.progress, task.as_of)
    return auditor.audit_file(work.upload, work.progress, task.as_of)


def _show(request: Request, job: Job) -> Response:
    return page(request, "audited.html", job=job, **audit_view(Audit.model_validate(job.result)))


def _as_page(request: Request, job: Job) -> str:
    return audit_page(Audit.model_validate(job.result))


KIND = JobKind("audit", "/audit", Lane.DOCUMENT, AuditRequest, _run, _show, {"html": _as_page})


@api.post("/jobs/audit", status_code=202)
def start_audit(body: AuditRequest, site: CurrentSite, visitor: CurrentVisitor) -> Job:
    """Its result is an Audit."""
    answer = answer_in_text(body.text)
    texts = (each.text for part in (answer.pieces, answer.citations.values()) for each in part)
    opening = next(filter(None, map(visible, texts)), "An answer")
    return site.jobs.submit(KIND, body, opening[:120], visitor.name)


@api.post("/jobs/audit/file", status_code=202)
def start_audit_of_file(
    file: UploadFile,
    site: CurrentSite,
    visitor: CurrentVisitor,
    offline: Ticked = False,
    check: Ticked = False,
    registries: Annotated[bool, Form()] = True,
    as_of: TypedAsOf = None,
) -> Job:
    """Markdown, HTML, text, DOCX, PDF, a chat API's JSON, BibTeX, RIS or CSL-JSON."""
    task = AuditRequest(text="", offline=offline, registries=registries, check=check, as_of=as_of)
    return site.jobs.submit(KIND, task, file_name(file), visitor.name, [file])


@api.post("/audit")
async def audit(body: AuditRequest, site: CurrentSite, visitor: CurrentVisitor) -> Audit:
    """Wait for an audit."""
    job = await run_in_threadpool(start_audit, body, site, visitor)
    return Audit.model_validate(await site.jobs.outcome(job))


@pages.get("/audit")
def audit_start(request: Request, site: CurrentSite, visitor: CurrentVisitor) -> Response:
    return page(request, "audit_form.html", jobs=recent(site, visitor, KIND))


@pages.post("/audit")
def audit_form(
    site: CurrentSite,
    visitor: CurrentVisitor,
    text: Typed = "",
    file: Picked = None,
    offline: Ticked = False,
    check: Ticked = False,
) -> Response:
    files = chosen([file])
    if bool(text.strip()) == bool(files):
        raise InputError("Either paste the answer, or choose its file.")
    if files:
        return follow(start_audit_of_file(files[0], site, visitor, offline, check))
    return follow(start_audit(AuditRequest(text=text, offline=offline, check=check), site, visitor))
