"""The corpora: listing, searching, reading, and for admins, changing them."""

import shutil
from typing import Annotated

from fastapi import File, Form, Path, Query, Request, Response, UploadFile

from climcheck.desk.desk import Desk
from climcheck.errors import InputError
from climcheck.library.figures import Figure
from climcheck.library.library import CorpusInfo
from climcheck.records import SCHEMA_VERSION, Evidence, Record, Standing
from climcheck.web.jobs.job import Job
from climcheck.web.jobs.work import JobKind, Lane, RunningJob
from climcheck.web.refusals import NotFound
from climcheck.web.rendering import page, see_other
from climcheck.web.routes.fields import Body, Limit, Typed
from climcheck.web.routes.jobs import follow
from climcheck.web.site import CurrentSite, Site
from climcheck.web.uploads import chosen, without_folder
from climcheck.web.visitors import CurrentAdmin, api_router, pages_router

api = api_router("Library")
pages = pages_router()

Names = Annotated[list[str] | None, Query(alias="corpus", max_length=100)]
PassageId = Annotated[int, Path(ge=0, lt=2**53)]


class Found(Evidence):
    """With its corpus, `passage` names it until the corpus next changes."""

    passage: int


class DocumentsTask(Body):
    name: str
    standing: Standing | None


class Added(Record):
    schema_version: int = SCHEMA_VERSION
    corpus: str
    files_read: int
    files_unchanged: int
    passages_added: int
    passages_removed: int


def _run(task: DocumentsTask, work: RunningJob) -> Added:
    library = Desk(work.desk.settings, work.progress).library  # It reports to this job alone.
    folder = library.uploads_folder(task.name)
    shutil.copytree(work.uploads, folder, dirs_exist_ok=True)
    files = [folder / each.name for each in sorted(work.uploads.iterdir())]
    counts = vars(library.add(task.name, files, task.standing)).copy()
    failures = [without_folder(each, folder) for each in counts.pop("failures")]
    if not (counts["files_read"] or counts["files_unchanged"]):
        raise InputError("\n".join(failures))
    for failure in failures:
        work.warn(f"Skipped {failure}")
    library.embed(task.name)
    return Added(corpus=task.name.casefold(), **counts)


def _show(request: Request, job: Job) -> Response:
    return page(request, "added.html", job=job, added=Added.model_validate(job.result))


KIND = JobKind("documents", "/library", Lane.BULK, DocumentsTask, _run, _show)


@api.get("/corpora")
def list_corpora(site: CurrentSite) -> list[CorpusInfo]:
    return site.desk.library.describe()


@api.post("/corpora/{name}/documents", status_code=202)
def add_documents(
    name: str,
    files: list[UploadFile],
    site: CurrentSite,
    admin: CurrentAdmin,
    standing: Annotated[Standing | None, Form()] = None,
) -> Job:
    """A file takes the place of an earlier upload of the same name. A new corpus is literature."""
    site.desk.library.uploads_folder(name)  # Refuses a bad name.
    task = DocumentsTask(name=name, standing=standing)
    return site.jobs.submit(KIND, task, f"Documents for {name}", admin.name, files)


@api.delete("/corpora/{name}", status_code=204)
def remove_corpus(name: str, site: CurrentSite, admin: CurrentAdmin) -> None:
    site.desk.library.remove(name)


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
    try:
        found = search(q, site, corpora) if q.strip() else None
    except InputError as error:
        return _library_page(request, site, error, q)
    return _library_page(request, site, None, q, found, corpora)


@pages.post("/library")
def documents_form(
    request: Request,
    site: CurrentSite,
    admin: CurrentAdmin,
    name: Typed = "",
    standing: Annotated[Standing | None, Form()] = None,
    files: Annotated[list[UploadFile] | None, File()] = None,
) -> Response:
    try:
        if not (picked := chosen(files or ())):
            raise InputError("Choose the files to add.")
        return follow(add_documents(name.strip(), picked, site, admin, standing))
    except InputError as error:
        return _library_page(request, site, error)


@pages.post("/library/{name}/remove")
def remove_form(name: str, site: CurrentSite, admin: CurrentAdmin) -> Response:
    remove_corpus(name, site, admin)
    return see_other("/library")


@pages.get("/library/{name}/{passage}")
def passage_page(request: Request, name: str, passage: PassageId, site: CurrentSite) -> Response:
    return page(
        request, "passage.html", passages=passage_in_context(name, passage, site), key=passage
    )


def _library_page(
    request: Request,
    site: Site,
    error: InputError | None,
    query: str = "",
    found: list[Found] | None = None,
    within: list[str] | None = None,
) -> Response:
    return page(
        request,
        "library.html",
        error,
        corpora=list_corpora(site),
        query=query,
        found=found,
        within=within or [],
    )
