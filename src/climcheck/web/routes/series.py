"""The measured series: listing, showing, and for admins, adding and removing them."""

from collections.abc import Sequence
from typing import Annotated, Literal

from fastapi import File, Query, Request, Response, UploadFile
from pydantic import Field

from climcheck.errors import ClimcheckError, InputError
from climcheck.records import SCHEMA_VERSION, Evidence, Record
from climcheck.reports.series import is_taken, stored_span, tally, troubles
from climcheck.reports.series_files import FORMATS
from climcheck.series.store import Listing, Outcome
from climcheck.web.jobs.job import Job
from climcheck.web.jobs.work import JobKind, Lane, RunningJob
from climcheck.web.refusals import NotFound
from climcheck.web.rendering import download, page, see_other
from climcheck.web.routes.fields import Body, Text, Typed
from climcheck.web.routes.jobs import follow
from climcheck.web.site import CurrentSite, Site
from climcheck.web.uploads import at_least_one
from climcheck.web.visitors import CurrentAdmin, api_router, pages_router

api = api_router("Series")
pages = pages_router()

_MEDIA_TYPES = {"svg": "image/svg+xml", "png": "image/png", "html": "text/html", "csv": "text/csv"}


class FetchRequest(Body):
    names: tuple[Text, ...] = Field(
        (), max_length=200, description="Datasets or quantities. Default: all."
    )


class FilesTask(Body):
    """With these, the file is a table of one's own."""

    name: Text
    unit: Text
    source: Text


class Fetched(Record):
    schema_version: int = SCHEMA_VERSION
    outcomes: tuple[Outcome, ...]


def _run(task: FetchRequest, work: RunningJob) -> Fetched:
    outcomes = work.desk.series.fetch(task.names, work.progress)
    if not any(map(is_taken, outcomes)):
        raise ClimcheckError("\n".join(["Nothing was fetched.", *troubles(outcomes)]))
    return _reported(outcomes, work)


def _add(task: FilesTask, work: RunningJob) -> Fetched:
    if task.name or task.unit or task.source:
        outcomes = [work.desk.series.add_table(work.upload, **dict(task))]
    else:
        outcomes = [*work.desk.series.add([work.uploads], work.progress)]
    outcomes = [each.model_copy(update={"origin": work.shown(each.origin)}) for each in outcomes]
    if not any(map(is_taken, outcomes)):
        raise InputError("\n".join(["Nothing was added.", *troubles(outcomes)]))
    return _reported(outcomes, work)


def _reported(outcomes: Sequence[Outcome], work: RunningJob) -> Fetched:
    for trouble in troubles(outcomes):
        work.warn(trouble)
    return Fetched(outcomes=tuple(outcomes))


def _show(request: Request, job: Job) -> Response:
    outcomes = Fetched.model_validate(job.result).outcomes
    return page(request, "series_fetched.html", job=job, tally=tally(outcomes))


KIND = JobKind("series", "/series", Lane.BULK, FetchRequest, _run, _show)
UPLOAD = JobKind("series_files", "/series", Lane.BULK, FilesTask, _add, _show, keeps_uploads=False)


@api.get("/series")
def list_series(site: CurrentSite) -> list[Listing]:
    """Every dataset of the catalogue, stored or not, and then those added from tables."""
    return [*site.desk.series.list()]


@api.post("/jobs/series", status_code=202)
def fetch_series(body: FetchRequest, site: CurrentSite, admin: CurrentAdmin) -> Job:
    """Download the publishers' files. What fails keeps its last good copy."""
    title = f"Fetch {', '.join(body.names) or 'all the series'}"
    return site.jobs.submit(KIND, body, title, admin.name)


@api.post("/jobs/series/files", status_code=202)
def add_series(
    files: list[UploadFile],
    site: CurrentSite,
    admin: CurrentAdmin,
    name: Typed = "",
    unit: Typed = "",
    source: Typed = "",
) -> Job:
    """Publishers' files, or with a name, unit and source, one table of dates and values."""
    task = FilesTask(name=name.strip(), unit=unit.strip(), source=source.strip())
    if any(given := dict(task).values()) and (files[1:] or not all(given)):
        raise InputError("Your own table is one file, with a name, a unit and a source.")
    return site.jobs.submit(UPLOAD, task, f"Add {task.name or 'series'}", admin.name, files)


@api.get("/series/{name}")
def get_series(name: str, site: CurrentSite, place: str | None = None) -> Evidence:
    """A dataset, or all those of a quantity, as a sentence with the points to plot."""
    _stored(site, name)
    return site.desk.series.show(name, place)


@api.get("/series/{name}/export", response_class=Response)
def export_series(
    name: str,
    site: CurrentSite,
    place: str | None = None,
    suffix: Annotated[Literal["csv", "svg", "png", "html"], Query(alias="format")] = "csv",
) -> Response:
    content = FORMATS[suffix](get_series(name, site, place))
    return download(content, f"{name} {place or ''}", suffix, _MEDIA_TYPES[suffix])


@api.delete("/series/{name}", status_code=204)
def remove_series(name: str, site: CurrentSite, admin: CurrentAdmin) -> None:
    _stored(site, name)
    site.desk.series.remove(name)


@pages.get("/series")
def all_series_page(request: Request, site: CurrentSite) -> Response:
    return page(request, "series_all.html", listings=list_series(site), span=stored_span)


@pages.post("/series/files")
def series_files_form(
    site: CurrentSite,
    admin: CurrentAdmin,
    files: Annotated[list[UploadFile] | None, File()] = None,
    name: Typed = "",
    unit: Typed = "",
    source: Typed = "",
) -> Response:
    return follow(add_series(at_least_one(files), site, admin, name, unit, source))


@pages.post("/series")
def fetch_form(site: CurrentSite, admin: CurrentAdmin, name: Typed = "") -> Response:
    return follow(fetch_series(FetchRequest(names=(name,) if name else ()), site, admin))


@pages.get("/series/{name}")
def series_page(request: Request, name: str, site: CurrentSite, place: str = "") -> Response:
    listings, evidence, error = _stored(site, name), None, None
    try:
        evidence = site.desk.series.show(name, place)
    except InputError as refusal:
        error = refusal
    shown = {"name": name, "listings": listings, "item": evidence, "span": stored_span}
    return page(request, "series_one.html", error, status=200, **shown)


@pages.post("/series/{name}/remove")
def remove_series_form(name: str, site: CurrentSite, admin: CurrentAdmin) -> Response:
    remove_series(name, site, admin)
    return see_other("/series")


def _stored(site: Site, name: str) -> list[Listing]:
    stored = (each for each in site.desk.series.list() if each.stored)
    if found := [each for each in stored if name.lower() in (each.name, *each.quantities)]:
        return found
    raise NotFound("No such series is stored. The library's Series page lists them.")
