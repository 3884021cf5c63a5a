"""Importing the fact-checks that others have published."""

from fastapi import Request, Response, UploadFile

from climcheck.errors import InputError
from climcheck.formats.files import File
from climcheck.history.claimreview import read_fact_checks
from climcheck.history.history import History
from climcheck.records import Record
from climcheck.web.jobs.job import Job
from climcheck.web.jobs.work import JobKind, Lane, RunningJob
from climcheck.web.rendering import page
from climcheck.web.routes.fields import Body, Picked
from climcheck.web.routes.jobs import follow
from climcheck.web.site import CurrentSite
from climcheck.web.uploads import chosen, file_name, named_bytes
from climcheck.web.visitors import CurrentAdmin, api_router, pages_router

api = api_router("History")
pages = pages_router()


class Imported(Record):
    read: int
    new: int


def _import(file: File, history: History) -> Imported:
    found = read_fact_checks(file)
    return Imported(read=len(found), new=history.fact_checks.add(found))


def _run(task: Body, work: RunningJob) -> Imported:
    with work.progress("Reading fact-checks", None):
        imported = _import(work.upload, work.desk.history)
    work.desk.history.fact_checks.embed(work.progress)
    return imported


def _show(request: Request, job: Job) -> Response:
    return page(request, "imported.html", job=job, imported=Imported.model_validate(job.result))


KIND = JobKind("import", "/history", Lane.BULK, Body, _run, _show, keeps_uploads=False)


@api.post("/fact-checks")
def import_fact_checks(file: UploadFile, site: CurrentSite, admin: CurrentAdmin) -> Imported:
    """Import ClaimReview records, so that a check of the same claim points to them."""
    return _import(named_bytes(file), site.desk.history)


@pages.post("/history/import")
def import_form(site: CurrentSite, admin: CurrentAdmin, file: Picked = None) -> Response:
    if not (files := chosen([file])):
        raise InputError("Choose a file of fact-checks.")
    return follow(site.jobs.submit(KIND, Body(), file_name(files[0]), admin.name, files))
