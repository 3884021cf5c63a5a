"""Reviewing an article or transcript."""

from dataclasses import replace
from typing import Annotated, Self

from fastapi import Request, Response, UploadFile
from fastapi.concurrency import run_in_threadpool
from pydantic import Field, model_validator

from climcheck.desk.review import open_reviewer
from climcheck.errors import InputError
from climcheck.records import Record
from climcheck.reports.review import review_page, review_view
from climcheck.reviewing import inputs
from climcheck.reviewing.review import OcrReading, Review
from climcheck.web.jobs.job import Job
from climcheck.web.jobs.work import JobKind, Lane, RunningJob
from climcheck.web.rendering import page
from climcheck.web.routes.fields import (
    AsOf,
    Body,
    Corpora,
    Picked,
    Text,
    Ticked,
    TickedCorpora,
    Typed,
    TypedAsOf,
)
from climcheck.web.routes.jobs import follow, recent
from climcheck.web.site import CurrentSite
from climcheck.web.uploads import chosen, file_name
from climcheck.web.visitors import CurrentVisitor, api_router, pages_router

api = api_router("Review")
pages = pages_router()


class ReviewTask(Body):
    text: Text = ""
    url: Text = ""
    corpora: Corpora = ()
    as_of: AsOf = None
    from_picture: Annotated[
        bool, Field(description="The text came from a picture. The review then says so.")
    ] = False


class ReviewRequest(ReviewTask):
    """Either the text itself, or a public web address."""

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if bool(self.text.strip()) == bool(self.url.strip()):
            raise ValueError("Give either text or url")
        return self


class PictureText(Record):
    text: str
    ocr: OcrReading | None
    warnings: tuple[str, ...]


def _run(task: ReviewTask, work: RunningJob) -> Review:
    with work.progress("Reading the text", None):
        if task.url.strip():
            article = inputs.from_url(task.url.strip(), work.progress)
        elif task.text.strip():
            article = inputs.from_text(task.text)
            article = replace(article, ocr=inputs.PICTURE if task.from_picture else None)
        else:
            article = inputs.from_file(work.upload, work.progress)
    article = replace(article, warnings=tuple(map(work.shown, article.warnings)))
    return open_reviewer(work.desk, task.corpora).review(article, work.progress, task.as_of)


def _show(request: Request, job: Job) -> Response:
    return page(
        request, "reviewed.html", job=job, view=review_view(Review.model_validate(job.result))
    )


def _as_page(request: Request, job: Job) -> str:
    return review_page(Review.model_validate(job.result))


def _read_picture(task: Body, work: RunningJob) -> PictureText:
    article = inputs.from_picture(work.upload)
    warnings = tuple(map(work.shown, article.warnings))
    return PictureText(text=article.text, ocr=article.ocr, warnings=warnings)


def _show_picture_text(request: Request, job: Job) -> Response:
    text = PictureText.model_validate(job.result).text
    return page(request, "review_form.html", text=text, from_picture=True, jobs=[])


PICTURE_KIND = JobKind(
    "picture", "/review", Lane.QUICK, Body, _read_picture, _show_picture_text, keeps_uploads=False
)
KIND = JobKind("review", "/review", Lane.DOCUMENT, ReviewTask, _run, _show, {"html": _as_page})


@api.post("/jobs/review", status_code=202)
def start_review(body: ReviewRequest, site: CurrentSite, visitor: CurrentVisitor) -> Job:
    """Its result is a Review."""
    if body.text.strip():
        inputs.from_text(body.text)
    return site.jobs.submit(KIND, body, body.url.strip() or body.text.strip()[:120], visitor.name)


@api.post("/jobs/review/file", status_code=202)
def start_review_of_file(
    file: UploadFile,
    site: CurrentSite,
    visitor: CurrentVisitor,
    corpora: TickedCorpora = None,
    as_of: TypedAsOf = None,
) -> Job:
    """HTML, PDF, DOCX, Markdown, text, SRT, VTT or a screenshot."""
    task = ReviewTask(corpora=tuple(corpora or ()), as_of=as_of)
    return site.jobs.submit(KIND, task, file_name(file), visitor.name, [file])


@api.post("/review")
async def review(body: ReviewRequest, site: CurrentSite, visitor: CurrentVisitor) -> Review:
    """Wait for a review. An article takes a minute or so."""
    job = await run_in_threadpool(start_review, body, site, visitor)
    return Review.model_validate(await site.jobs.outcome(job))


@api.post("/review/picture")
async def read_picture(file: UploadFile, site: CurrentSite, visitor: CurrentVisitor) -> PictureText:
    """The text of a screenshot, to correct before it is reviewed. The picture is not kept."""
    job = await run_in_threadpool(
        site.jobs.submit, PICTURE_KIND, Body(), file_name(file), visitor.name, [file]
    )
    return PictureText.model_validate(await site.jobs.outcome(job))


@pages.get("/review")
def review_start(request: Request, site: CurrentSite, visitor: CurrentVisitor) -> Response:
    return page(request, "review_form.html", text="", jobs=recent(site, visitor, KIND))


@pages.post("/review")
def review_form(
    site: CurrentSite,
    visitor: CurrentVisitor,
    text: Typed = "",
    url: Typed = "",
    file: Picked = None,
    from_picture: Ticked = False,
) -> Response:
    files = chosen([file])
    if sum(map(bool, (text.strip(), url.strip(), files))) != 1:
        raise InputError("Give one of the three: a text, a file or a web address.")
    if files:
        return follow(start_review_of_file(files[0], site, visitor))
    body = ReviewRequest(text=text, url=url, from_picture=from_picture)
    return follow(start_review(body, site, visitor))
