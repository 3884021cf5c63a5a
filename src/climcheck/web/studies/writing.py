"""Writing an answer, with the assistant and the searches."""

from contextlib import suppress
from typing import Annotated

from fastapi import Path, Request, Response
from pydantic import Field, NonNegativeInt

from climcheck.answering.markdown import figure_blocks
from climcheck.auditing.audit import Audit
from climcheck.bench.plan import Plan, reader_for
from climcheck.desk.audit import open_auditor
from climcheck.desk.bench import open_tools
from climcheck.desk.studies import open_assistant, open_sources
from climcheck.errors import InputError
from climcheck.records import Record
from climcheck.reports.audit import audit_view
from climcheck.studies import citing, gathering, writing
from climcheck.studies.assistant import Doubt
from climcheck.studies.sources import Source
from climcheck.studies.study import Aid, Assistance, Draft, Revision, Search, StudyQuestion
from climcheck.web.jobs.job import Job
from climcheck.web.jobs.work import JobKind, Lane, RunningJob
from climcheck.web.refusals import NotFound, TooMany
from climcheck.web.routes.fields import Body, Text
from climcheck.web.studies.access import (
    AboutQuestion,
    Access,
    Finished,
    InStudy,
    QuestionTask,
    StudyTask,
    show_finished,
    study_page,
)
from climcheck.web.visitors import api_router, pages_router

api = api_router("Studies: writing")
pages = pages_router()

DRAFT = "/studies/{study_id}/drafts/{draft_id}"
Words = Annotated[Text, Field(max_length=2000)]


class OnRevision(Body):
    base: int = Field(description="The revision that you last saw. If it is outdated: 409.")


class Edit(OnRevision):
    outline: Text | None = None
    text: Text | None = None


class Insertion(OnRevision):
    """Places in the text count code points."""

    at: NonNegativeInt
    reference: Words | None = None
    figure: Words | None = None


class Inserted(Revision):
    cursor: int = Field(description="Where to go on: after a mark, or where you were.")


class AidRequest(OnRevision):
    """`start`, `end` and `request` say what to revise, and how."""

    aid: Assistance
    start: NonNegativeInt = 0
    end: NonNegativeInt = 0
    request: Words = ""


class SearchRequest(Body):
    where: Search
    query: Words


class AidTask(AidRequest, StudyTask):
    draft_id: str


class Advice(Finished):
    """The outline, the draft and a revised section come as a new `revision`."""

    revision: Revision | None = None
    doubts: tuple[Doubt, ...] | None = None
    audit: Audit | None = None


class RevisionInfo(Record):
    number: int
    words: int
    aid: str | None
    saved_at: str


def _assist(task: AidTask, work: RunningJob) -> Advice:
    studies, assistant = work.desk.studies, work.desk.keep(open_assistant)
    with studies.reading(task.study_id, task.user) as view:
        last = writing.newest(view, task.draft_id, task.base)
        asked = view.need(
            StudyQuestion, writing.own_draft(view, task.draft_id).question_id
        ).question
    page = DRAFT.format(study_id=task.study_id, draft_id=task.draft_id)
    outline = text = None
    with work.progress("The assistant is working", None):
        if task.aid == "outline":
            outline = assistant.outline(asked)
        elif task.aid == "draft":
            text = assistant.draft(asked, last.outline)
        elif task.aid == "revise":
            text = assistant.revise(asked, last.text, task.start, task.end, task.request.strip())
        else:
            audit = work.desk.keep(open_auditor).audit_text(last.text, work.progress)
            if task.aid == "audit":
                return Advice(page=page, audit=audit)
            return Advice(page=page, doubts=tuple(assistant.doubts(asked, last.text, audit)))
    work.stop_if_asked()
    with studies.writing(task.study_id, task.user) as view:
        saved = writing.save(view, task.draft_id, task.base, outline, text, task.aid)
    return Advice(page=page, revision=saved)


def _gather(task: QuestionTask, work: RunningJob) -> Finished:
    desk = work.desk
    with work.progress("Adding the model's answers", None):
        gathering.gather(
            desk.studies,
            task.study_id,
            task.user,
            task.question_id,
            desk.keep(open_assistant),
            open_tools(desk, Plan()),
        )
    return Finished(page=f"/studies/{task.study_id}")


ASSISTANCE = JobKind("assistance", "/studies", Lane.QUICK, AidTask, _assist, show_finished)
GATHERING = JobKind("gathering", "/studies", Lane.DOCUMENT, QuestionTask, _gather, show_finished)


@api.post("/studies/{study_id}/drafts")
def start_draft(body: AboutQuestion, access: InStudy) -> Draft:
    """Take one of a question's places, or get the draft that you have."""
    with access.writing() as view:
        return writing.start(view, body.question_id)


@api.get(DRAFT)
def get_draft(draft_id: str, access: InStudy) -> Revision:
    """The newest revision of your own draft."""
    with access.reading() as view:
        return writing.newest(view, draft_id)


@api.put(DRAFT)
def save_draft(draft_id: str, body: Edit, access: InStudy) -> Revision:
    with access.writing() as view:
        return writing.save(view, draft_id, body.base, body.outline, body.text)


@api.delete(DRAFT)
def give_draft_back(draft_id: str, access: InStudy) -> Draft:
    """Free your place for someone else. Your revisions are kept."""
    with access.writing() as view:
        return writing.give_back(view, draft_id)


@api.get(f"{DRAFT}/revisions")
def list_revisions(draft_id: str, access: InStudy) -> list[RevisionInfo]:
    """Newest first."""
    with access.reading() as view:
        revisions = view.all(Revision, writing.own_draft(view, draft_id).id)
    return [
        RevisionInfo(
            number=each.number,
            words=len(each.text.split()),
            aid=each.aid,
            saved_at=each.saved_at.isoformat(),
        )
        for each in reversed(revisions)
    ]


@api.get(f"{DRAFT}/revisions/{{number}}")
def get_revision(draft_id: str, number: Annotated[int, Path(ge=1)], access: InStudy) -> Revision:
    with access.reading() as view:
        return view.need(Revision, writing.own_draft(view, draft_id).id, number)


@api.post(f"{DRAFT}/assist", status_code=202)
def ask_assistant(draft_id: str, body: AidRequest, access: InStudy) -> Job:
    """Its result is an Advice."""
    with access.writing() as view:
        writing.newest(view, draft_id, body.base)
        writing.count_use(view, draft_id, body.aid)
    task = AidTask(**dict(body), study_id=access.study_id, user=access.user, draft_id=draft_id)
    return access.site.jobs.submit(ASSISTANCE, task, f"Help with a draft: {body.aid}", access.user)


@api.post(f"{DRAFT}/search")
def search_sources(draft_id: str, body: SearchRequest, access: InStudy) -> list[Source]:
    """`lookup` takes a DOI or a public web address."""
    with access.writing() as view:
        writing.count_use(view, draft_id, body.where)
    return access.site.desk.keep(open_sources).find(body.where, body.query)


@api.post(f"{DRAFT}/insert")
def insert_source(draft_id: str, body: Insertion, access: InStudy) -> Inserted:
    """Cite the `reference` of a search result, or show its `figure`."""
    reference = (body.reference or "").strip()
    if bool(reference) == bool(body.figure):
        raise InputError("Give either a reference or a figure.")
    block = "" if reference else _figure_block(access, body.figure)
    with access.writing() as view:
        text = writing.newest(view, draft_id, body.base).text
        aid: Aid = "reference" if reference else "figure"
        writing.count_use(view, draft_id, aid)
        insert = citing.cite_at if reference else citing.add_block
        changed = insert(text, body.at, reference or block)
        saved = writing.save(view, draft_id, body.base, text=changed, aid=aid)
    cursor = citing.after_mark(text, body.at, changed) if reference else body.at
    return Inserted(**dict(saved), cursor=cursor)


@api.post(f"{DRAFT}/submit")
def submit_draft(draft_id: str, body: OnRevision, access: InStudy) -> Draft:
    """The question's last answer opens the vote, once the model's answers have been added."""
    with access.writing() as view:
        draft = writing.submit(view, draft_id, body.base)
        is_last = writing.has_its_answers(view, draft.question_id)
    if is_last:
        with suppress(TooMany):  # It then shows among the Scientists' tasks.
            open_voting(AboutQuestion(question_id=draft.question_id), access)
    return draft


@api.post("/studies/{study_id}/questions/open-voting", status_code=202)
def open_voting(body: AboutQuestion, access: InStudy) -> Job:
    """A Scientist may do this before the question has all of its answers."""
    with access.writing() as view:
        gathering.ready_answers(view, body.question_id)
    task = QuestionTask(study_id=access.study_id, user=access.user, question_id=body.question_id)
    return access.site.jobs.submit(GATHERING, task, "Opening a question’s vote", access.user)


@pages.get(DRAFT)
def draft_page(request: Request, draft_id: str, access: InStudy) -> Response:
    desk = access.site.desk
    with access.reading() as view:
        draft = writing.own_draft(view, draft_id)
        return study_page(
            request,
            view,
            "draft.html",
            draft=draft,
            revision=writing.newest(view, draft_id),
            question=view.need(StudyQuestion, draft.question_id),
            has_model=bool(reader_for("writer", desk.settings).chat_model),
            has_web=bool(desk.settings.searxng_url),
        )


@pages.get(f"{DRAFT}/preview")
def preview_fragment(request: Request, draft_id: str, access: InStudy) -> Response:
    with access.reading() as view:
        return study_page(request, view, "preview.html", text=writing.newest(view, draft_id).text)


@pages.get("/studies/{study_id}/advice/{job_id}")
def advice_fragment(request: Request, job_id: str, access: InStudy) -> Response:
    job = access.site.jobs.get(job_id, {access.user})
    if job.kind != ASSISTANCE.name or job.state != "done":
        raise NotFound("The assistant gave no such advice.")
    advice = Advice.model_validate(job.result)
    with access.reading() as view:
        values = audit_view(advice.audit) if advice.audit else {}
        return study_page(request, view, "advice.html", advice=advice, **values)


def _figure_block(access: Access, figure_id: str | None) -> str:
    for figure in access.site.desk.library.figures():
        if figure.id == figure_id:
            return "\n\n".join(figure_blocks(figure, f"figure:{figure.id}"))
    raise NotFound("The library has no such figure.")
