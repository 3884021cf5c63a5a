"""Drafting, editing and approving a question's rubric."""

from urllib.parse import urlencode

from fastapi import Request, Response
from pydantic import Field

from climcheck.bench.entries import Criterion
from climcheck.bench.plan import Plan
from climcheck.desk.bench import open_tools
from climcheck.studies import curating
from climcheck.studies.curating import Curation
from climcheck.web.jobs.job import Job
from climcheck.web.jobs.work import JobKind, Lane, RunningJob
from climcheck.web.routes.fields import Text
from climcheck.web.studies.access import (
    AboutQuestion,
    Finished,
    InStudy,
    QuestionTask,
    show_finished,
    study_page,
)
from climcheck.web.visitors import api_router, pages_router

api = api_router("Studies: rubrics")
pages = pages_router()

RUBRIC = "/studies/{study_id}/rubric"


class RubricEdit(AboutQuestion):
    base: int = Field(description="The version that you edited, or 0 for none.")
    cheat_sheet: Text = ""
    criteria: tuple[Criterion, ...]
    approve: bool = False


def _draft(task: QuestionTask, work: RunningJob) -> Finished:
    desk = work.desk
    with work.progress("Drafting the rubric", None):
        curating.draft_rubric(
            desk.studies, task.study_id, task.user, task.question_id, open_tools(desk, Plan())
        )
    query = urlencode({"question_id": task.question_id})
    return Finished(page=f"{RUBRIC.format(study_id=task.study_id)}?{query}")


KIND = JobKind("rubric", "/studies", Lane.DOCUMENT, QuestionTask, _draft, show_finished)


@api.get(RUBRIC)
def get_rubric(question_id: str, access: InStudy) -> Curation:
    with access.reading() as view:
        return curating.curation(view, question_id)


@api.post(RUBRIC, status_code=202)
def draft_rubric(body: AboutQuestion, access: InStudy) -> Job:
    """Draft the first version, from the answers and the votes."""
    with access.writing() as view:
        curating.curation(view, body.question_id)
    task = QuestionTask(study_id=access.study_id, user=access.user, question_id=body.question_id)
    return access.site.jobs.submit(KIND, task, "Drafting a rubric", access.user)


@api.put(RUBRIC)
def edit_rubric(body: RubricEdit, access: InStudy) -> Curation:
    with access.writing() as view:
        return curating.edit(view, **dict(body))


@pages.get(RUBRIC)
def rubric_page(request: Request, question_id: str, access: InStudy) -> Response:
    with access.reading() as view:
        return study_page(request, view, "rubric.html", it=curating.curation(view, question_id))
