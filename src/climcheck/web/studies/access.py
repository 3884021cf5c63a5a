"""How a request reaches a study: only as the signed-in user."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request, Response

from climcheck.records import SCHEMA_VERSION, Record
from climcheck.studies.overview import summary
from climcheck.studies.store import StudyView
from climcheck.web.jobs.job import Job
from climcheck.web.rendering import page, see_other
from climcheck.web.routes.fields import Body, Text
from climcheck.web.site import CurrentSite, Site
from climcheck.web.visitors import CurrentUser


@dataclass(frozen=True)
class Access:
    site: Site
    study_id: str
    user: str

    def reading(self) -> AbstractContextManager[StudyView]:
        return self.site.desk.studies.reading(self.study_id, self.user)

    def writing(self) -> AbstractContextManager[StudyView]:
        return self.site.desk.studies.writing(self.study_id, self.user)


def _access(study_id: str, site: CurrentSite, user: CurrentUser) -> Access:
    """A stranger is refused here, before a word of the request is judged."""
    access = Access(site, study_id, user.name)
    with access.reading():
        return access


InStudy = Annotated[Access, Depends(_access)]


class AboutQuestion(Body):
    question_id: Text


class StudyTask(Body):
    """A job acts as its user, whose rights are checked again when it runs."""

    study_id: str
    user: str


class QuestionTask(StudyTask):
    question_id: str


class Finished(Record):
    """`page` shows what the job made."""

    schema_version: int = SCHEMA_VERSION
    page: str


def show_finished(request: Request, job: Job) -> Response:
    return see_other(Finished.model_validate(job.result).page)


def study_page(request: Request, view: StudyView, template: str, **values: object) -> Response:
    base = f"/studies/{view.id}"
    return page(
        request,
        f"studies/{template}",
        status=200,
        error=None,
        study=summary(view),
        base=base,
        api=f"/api/v1{base}",
        **values,
    )
