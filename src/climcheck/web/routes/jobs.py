"""Any job: following it, stopping it, and taking its result away."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated, Any

from fastapi import Depends, Query, Request, Response
from fastapi.responses import JSONResponse, StreamingResponse

from climcheck.web.jobs.job import Job
from climcheck.web.jobs.rulings import with_rulings
from climcheck.web.jobs.work import JobKind
from climcheck.web.refusals import Conflict, NotFound
from climcheck.web.rendering import download, page, see_other
from climcheck.web.routes.fields import Limit, Offset
from climcheck.web.site import CurrentSite, Site
from climcheck.web.visitors import CurrentVisitor, Visitor, api_router, pages_router

api = api_router("Jobs")
pages = pages_router()

RECENT = 5


def _own_job(job_id: str, site: CurrentSite, visitor: CurrentVisitor) -> Job:
    return with_rulings(site.jobs.get(job_id, visitor.owners), site.desk.history)


OwnJob = Annotated[Job, Depends(_own_job)]


@api.get("/jobs")
def list_jobs(
    site: CurrentSite, visitor: CurrentVisitor, limit: Limit = 20, offset: Offset = 0
) -> list[Job]:
    """Your jobs, newest first, without their results."""
    return site.jobs.list(visitor.owners, site.jobs.kinds, limit, offset)


@api.get("/jobs/{job_id}")
def get_job(job: OwnJob) -> Job:
    return job


@api.get(
    "/jobs/{job_id}/events",
    response_class=StreamingResponse,
    responses={200: {"content": {"text/event-stream": {}}}},
)
def stream_job(job: OwnJob, site: CurrentSite) -> StreamingResponse:
    """Server-sent events: the whole job at each change, until it ends."""

    async def events() -> AsyncIterator[str]:
        with suppress(NotFound):
            async for now in site.jobs.watch(job):
                yield f"event: {now.state}\ndata: {now.model_dump_json()}\n\n"

    unbuffered = {"X-Accel-Buffering": "no"}
    return StreamingResponse(events(), media_type="text/event-stream", headers=unbuffered)


@api.post("/jobs/{job_id}/cancel")
def cancel_job(job: OwnJob, site: CurrentSite) -> Job:
    """Stop a job. One that has ended stays as it is."""
    site.jobs.cancel(job)
    return site.jobs.get(job.id, {job.owner})


@api.post("/jobs/{job_id}/retry")
def retry_job(job: OwnJob, site: CurrentSite) -> Job:
    """Queue a failed or cancelled job again. It goes on from the work that it had saved."""
    site.jobs.retry(job)
    return site.jobs.get(job.id, {job.owner})


@api.delete("/jobs/{job_id}", status_code=204)
def delete_job(job: OwnJob, site: CurrentSite) -> None:
    """Stop a job, and delete its uploads and result."""
    site.jobs.delete(job.id)


@api.get("/jobs/{job_id}/download", response_class=Response)
def download_result(
    request: Request,
    job: OwnJob,
    site: CurrentSite,
    suffix: Annotated[str, Query(alias="format", examples=["json", "html", "xlsx"])] = "json",
) -> Response:
    """The result as a file. Every job has json; a wrong format is answered with the others."""
    exports = site.jobs.kinds[job.kind].exports
    if job.state != "done":
        raise Conflict(f"This job is {job.state}, so it has no result.")
    if suffix in exports:
        content = exports[suffix](request, job)
    elif suffix == "json":
        content = bytes(JSONResponse(job.result).body)
    else:
        raise NotFound(f"This job's formats are: {', '.join(dict.fromkeys(['json', *exports]))}.")
    media_type = mimetypes.types_map.get(f".{suffix}", "application/octet-stream")
    return download(content, f"{job.kind} {job.title}", suffix, media_type)


@pages.get("/jobs/{job_id}")
def job_page(request: Request, job: OwnJob, site: CurrentSite) -> Response:
    kind = site.jobs.kinds[job.kind]
    if job.state == "done":
        return kind.show(request, job)
    return page(
        request, "job.html", job=job, section=kind.section, can_retry=site.jobs.can_retry(job)
    )


@pages.get("/jobs/{job_id}/progress")
def progress_fragment(request: Request, job: OwnJob) -> Response:
    if job.finished:
        return Response(status_code=204)
    return page(request, "progress.html", job=job)


@pages.post("/jobs/{job_id}/cancel")
def cancel_form(job: OwnJob, site: CurrentSite) -> Response:
    site.jobs.cancel(job)
    return follow(job)


@pages.post("/jobs/{job_id}/retry")
def retry_form(job: OwnJob, site: CurrentSite) -> Response:
    if job.state in ("failed", "cancelled"):  # Another tab may have resumed it.
        site.jobs.retry(job)
    return follow(job)


@pages.post("/jobs/{job_id}/delete")
def delete_form(job: OwnJob, site: CurrentSite) -> Response:
    site.jobs.delete(job.id)
    return see_other(site.jobs.kinds[job.kind].section)


def recent(site: Site, visitor: Visitor, kind: JobKind[Any]) -> list[Job]:
    return site.jobs.list(visitor.owners, [kind.name], RECENT)


def follow(job: Job) -> Response:
    return see_other(f"/jobs/{job.id}")
