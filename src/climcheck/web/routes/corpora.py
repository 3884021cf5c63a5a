"""What the corpora are made of: listing their files, and for admins, changing them."""

from contextlib import closing
from typing import Annotated

from fastapi import File, Form, Request, Response, UploadFile

from climcheck.desk.desk import Desk
from climcheck.errors import ClimcheckError, InputError
from climcheck.library.adding import Addition
from climcheck.library.fetching.catalogue import PUBLISHERS, publisher_of
from climcheck.library.fetching.reports import ReportFetcher
from climcheck.library.files import CorpusFile
from climcheck.library.library import Library, own_name
from climcheck.net.http import Http
from climcheck.records import SCHEMA_VERSION, Record, Standing
from climcheck.web.jobs.job import Job
from climcheck.web.jobs.work import JobKind, Lane, RunningJob
from climcheck.web.refusals import NotFound
from climcheck.web.rendering import page, see_other
from climcheck.web.routes.fields import Body, Limit, Offset, Text, Ticked, Typed
from climcheck.web.routes.jobs import follow
from climcheck.web.site import CurrentSite
from climcheck.web.uploads import at_least_one
from climcheck.web.visitors import CurrentAdmin, CurrentVisitor, api_router, pages_router

api = api_router("Library")
pages = pages_router()

FILES_SHOWN = 100


class DocumentsTask(Body):
    name: str
    standing: Standing | None
    replace: bool = True


class ReportsRequest(Body):
    publisher: Text
    everything: bool = False


class Added(Record):
    schema_version: int = SCHEMA_VERSION
    corpus: str
    files_read: int
    files_unchanged: int
    passages_added: int
    passages_removed: int


def _library_of(work: RunningJob) -> Library:
    """It reports its progress to this job alone."""
    return Desk(work.desk.settings, work.progress).library


def _added(corpus: str, addition: Addition, refusal: type[ClimcheckError]) -> Added:
    counts = vars(addition).copy()
    failures = counts.pop("failures")
    if not (addition.files_read or addition.files_unchanged):
        raise refusal("\n".join(failures))
    return Added(corpus=corpus.casefold(), **counts)


def _upload(task: DocumentsTask, work: RunningJob) -> Added:
    files = sorted(work.uploads.iterdir())
    addition = _library_of(work).upload(task.name, files, task.standing, replace=task.replace)
    added = _added(task.name, addition, InputError)
    for failure in addition.failures:
        work.warn(f"Skipped {failure}")
    return added


def _fetch(task: ReportsRequest, work: RunningJob) -> Added:
    library, publisher = _library_of(work), publisher_of(task.publisher)
    mirror = getattr(work.desk.settings, f"{publisher.corpus}_url")
    wanted = publisher.wanted(task.everything)
    with closing(Http()) as http, library.filling(publisher.corpus, publisher.standing) as store:
        fetcher = ReportFetcher(store, http, publisher, mirror, work.progress)
        missing = fetcher.missing(wanted)
        addition = fetcher.fetch(missing)
    addition.files_unchanged = len(wanted) - len(missing)
    if addition.failures:
        work.warn("Fetch again later, or save those PDFs with your browser and upload them.")
    added = _added(publisher.corpus, addition, ClimcheckError)
    library.embed(publisher.corpus, quickly=True)
    return added


def _show(request: Request, job: Job) -> Response:
    return page(request, "added.html", job=job, added=Added.model_validate(job.result))


UPLOAD = JobKind(
    "documents", "/library", Lane.BULK, DocumentsTask, _upload, _show, keeps_uploads=False
)
FETCH = JobKind("reports", "/library", Lane.BULK, ReportsRequest, _fetch, _show)


@api.post("/corpora/{name}/documents", status_code=202)
def add_documents(
    name: str,
    files: list[UploadFile],
    site: CurrentSite,
    admin: CurrentAdmin,
    standing: Annotated[Standing | None, Form()] = None,
    replace: Ticked = True,
) -> Job:
    """A file takes the place of an earlier upload of its name, unless `replace` is false.

    A new corpus is literature.
    """
    own_name(name)
    task = DocumentsTask(name=name, standing=standing, replace=replace)
    return site.jobs.submit(UPLOAD, task, f"Documents for {name}", admin.name, files)


@api.post("/jobs/reports", status_code=202)
def fetch_reports(body: ReportsRequest, site: CurrentSite, admin: CurrentAdmin) -> Job:
    """Download the reports of ipcc, wmo or nipcc. With `everything`, the IPCC's chapters too."""
    if body.publisher not in PUBLISHERS:
        raise InputError(f"The publishers are: {', '.join(PUBLISHERS)}.")
    return site.jobs.submit(FETCH, body, f"The {body.publisher.upper()}’s reports", admin.name)


@api.get("/corpora/{name}/files")
def list_files(
    name: str,
    site: CurrentSite,
    visitor: CurrentVisitor,
    limit: Limit = FILES_SHOWN,
    offset: Offset = 0,
) -> list[CorpusFile]:
    """The newest first. Only an admin is told their paths on the server."""
    hidden = {} if visitor.admin else {"path": None}
    return [each.model_copy(update=hidden) for each in site.desk.library.files(name, limit, offset)]


@api.delete("/corpora/{name}/files/{file_id}", status_code=204)
def remove_file(name: str, file_id: str, site: CurrentSite, admin: CurrentAdmin) -> None:
    """One that was added by path stays on disk. A corpus goes with its last file."""
    site.desk.library.remove_file(name, file_id)


@api.delete("/corpora/{name}", status_code=204)
def remove_corpus(name: str, site: CurrentSite, admin: CurrentAdmin) -> None:
    site.desk.library.remove(name)


@pages.post("/library")
def documents_form(
    site: CurrentSite,
    admin: CurrentAdmin,
    name: Typed = "",
    standing: Annotated[Standing | None, Form()] = None,
    replace: Ticked = False,
    files: Annotated[list[UploadFile] | None, File()] = None,
) -> Response:
    return follow(add_documents(name.strip(), at_least_one(files), site, admin, standing, replace))


@pages.post("/library/{name}/fetch")
def reports_form(
    name: str, site: CurrentSite, admin: CurrentAdmin, everything: Ticked = False
) -> Response:
    return follow(fetch_reports(ReportsRequest(publisher=name, everything=everything), site, admin))


@pages.get("/library/{name}")
def corpus_page(
    request: Request, name: str, site: CurrentSite, visitor: CurrentVisitor, offset: Offset = 0
) -> Response:
    name = name.casefold()
    if name not in site.desk.library.stored():
        raise NotFound("The library has no such corpus of files. It may have been removed.")
    (corpus,) = site.desk.library.corpora([name])
    offset = min(offset, max(corpus.size.files - 1, 0) // FILES_SHOWN * FILES_SHOWN)
    files = list_files(name, site, visitor, FILES_SHOWN, offset)
    return page(request, "corpus.html", corpus=corpus, files=files, offset=offset, step=FILES_SHOWN)


@pages.post("/library/{name}/files/{file_id}/remove")
def remove_file_form(name: str, file_id: str, site: CurrentSite, admin: CurrentAdmin) -> Response:
    remove_file(name, file_id, site, admin)
    is_left = name.casefold() in site.desk.library.stored()
    return see_other(f"/library/{name}" if is_left else "/library")


@pages.post("/library/{name}/remove")
def remove_form(name: str, site: CurrentSite, admin: CurrentAdmin) -> Response:
    remove_corpus(name, site, admin)
    return see_other("/library")
