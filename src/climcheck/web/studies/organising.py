"""Studies themselves, their members and their questions."""

from fastapi import Request, Response, UploadFile
from pydantic import Field

from climcheck.bench import entries as bench
from climcheck.bench.questions import read_questions, starter
from climcheck.formats.lines import text_lines
from climcheck.library.passages import digest
from climcheck.records import Record
from climcheck.reports.ranking import agreement_table, kinds_table
from climcheck.studies import organising
from climcheck.studies.exchange import export_study, import_study
from climcheck.studies.overview import NextTask, Progress, Summary, next_tasks, progress, summary
from climcheck.studies.stalls import members_lacking
from climcheck.studies.study import (
    AIDS,
    AnswersWanted,
    Draft,
    Group,
    Member,
    RatersWanted,
    Study,
    StudyQuestion,
)
from climcheck.web.accounts import folded
from climcheck.web.limits import MAX_STUDIES_EACH
from climcheck.web.refusals import TooMany
from climcheck.web.rendering import download, page
from climcheck.web.routes.fields import Body, Text
from climcheck.web.site import CurrentSite, Site
from climcheck.web.studies.access import AboutQuestion, Access, InStudy, study_page
from climcheck.web.uploads import named_bytes
from climcheck.web.visitors import CurrentUser, CurrentVisitor, api_router, pages_router

api = api_router("Studies")
pages = pages_router()

QUESTIONS_SHOWN = 50


class NewStudy(Body):
    name: bench.Name
    answers: AnswersWanted = 3
    raters: RatersWanted = 2


class Invitation(Body):
    user: Text
    group: Group
    pseudonym: Text | None = Field(None, description="Who they were, in an imported study.")


class NewQuestions(Body):
    questions: tuple[bench.Text, ...] = ()
    starter: bool = Field(False, description="Add the 36 model-written starter questions.")


class Labels(AboutQuestion):
    """What is left out stays as it is."""

    selected: bool | None = None
    topics: tuple[bench.Topic, ...] | None = None
    difficulties: tuple[bench.Difficulty, ...] | None = None
    working_groups: tuple[bench.WorkingGroup, ...] | None = None


class AddedQuestions(Record):
    added: int


@api.get("/studies")
def list_studies(site: CurrentSite, user: CurrentUser) -> list[Summary]:
    """Those that you own or were invited to. Studies need an account, on loopback too."""
    return [
        get_study(Access(site, each, user.name)) for each in site.desk.studies.ids_of(user.name)
    ]


@api.post("/studies", status_code=201)
def create_study(body: NewStudy, site: CurrentSite, user: CurrentUser) -> Summary:
    _check_room(site, user.name)
    study_id = organising.create(site.desk.studies, user.name, Study(**dict(body)))
    return get_study(Access(site, study_id, user.name))


@api.post("/studies/import", status_code=201)
def import_whole_study(file: UploadFile, site: CurrentSite, user: CurrentUser) -> Summary:
    """Make a new study from an exported one."""
    _check_room(site, user.name)
    study_id = import_study(site.desk.studies, user.name, text_lines(named_bytes(file)))
    return get_study(Access(site, study_id, user.name))


@api.get("/studies/{study_id}")
def get_study(access: InStudy) -> Summary:
    with access.reading() as view:
        return summary(view)


@api.delete("/studies/{study_id}", status_code=204)
def delete_study(access: InStudy) -> None:
    access.site.desk.studies.delete(access.study_id, access.user)


@api.post("/studies/{study_id}/close", status_code=204)
def close_study(access: InStudy) -> None:
    """For good: nothing can change after it, and every member sees the results."""
    with access.writing() as view:
        organising.close(view)


@api.get("/studies/{study_id}/export", response_class=Response)
def export_whole_study(access: InStudy) -> Response:
    """JSON Lines, with pseudonyms."""
    with access.reading() as view:
        return download(export_study(view), view.title, "jsonl", "application/jsonl")


@api.get("/studies/{study_id}/tasks")
def list_tasks(access: InStudy) -> list[NextTask]:
    """What you could do now, with your next task first."""
    with access.reading() as view:
        return next_tasks(view)


@api.get("/studies/{study_id}/progress")
def get_progress(access: InStudy) -> Progress:
    with access.reading() as view:
        return progress(view)


@api.post("/studies/{study_id}/members")
def invite_member(body: Invitation, access: InStudy) -> Member:
    """Invite an account, or change its group."""
    with access.writing() as view:
        view.need_owner()  # Before anyone can learn which accounts exist.
        name = access.site.accounts.get(body.user).name
        return organising.invite(view, name, body.group, body.pseudonym)


@api.delete("/studies/{study_id}/members/{user}", status_code=204)
def remove_member(user: str, access: InStudy) -> None:
    with access.writing() as view:
        organising.dismiss(view, folded(user))


@api.get("/studies/{study_id}/questions")
def list_questions(access: InStudy) -> list[StudyQuestion]:
    with access.reading() as view:
        return view.all(StudyQuestion)


@api.post("/studies/{study_id}/questions")
def add_questions(body: NewQuestions, access: InStudy) -> AddedQuestions:
    typed = [bench.Question(id=digest(text)[:8], question=text) for text in body.questions]
    return _added(access, typed + starter()[0] * body.starter)


@api.post("/studies/{study_id}/questions/file")
def import_questions(file: UploadFile, access: InStudy) -> AddedQuestions:
    """A table with a column named question, such as CLINB-questions.csv."""
    with access.reading() as view:
        view.need_scientist()
    return _added(access, read_questions(named_bytes(file)))


@api.patch("/studies/{study_id}/questions")
def label_question(body: Labels, access: InStudy) -> StudyQuestion:
    """Select a question for writing, or label it."""
    with access.writing() as view:
        return organising.label(view, **dict(body))


@pages.get("/studies")
def studies_page(request: Request, site: CurrentSite, visitor: CurrentVisitor) -> Response:
    studies = list_studies(site, visitor.user) if visitor.user else None
    return page(request, "studies/all.html", studies=studies)


@pages.get("/studies/{study_id}")
def tasks_page(request: Request, access: InStudy) -> Response:
    with access.reading() as view:
        asked = {each.id: each.question for each in view.all(StudyQuestion)}
        own = [each for each in view.all(Draft) if view.me and each.member == view.me.id]
        return study_page(
            request,
            view,
            "tasks.html",
            tasks=next_tasks(view),
            drafts=own,
            asked=asked,
            lacking=members_lacking(view),
        )


@pages.get("/studies/{study_id}/progress")
def progress_page(request: Request, access: InStudy) -> Response:
    with access.reading() as view:
        found = progress(view)
        tables = [kinds_table(found.kinds), agreement_table({"Among raters": found.agreement})]
        return study_page(
            request,
            view,
            "progress.html",
            progress=found,
            aids=AIDS,
            tables=tables,
            lacking=members_lacking(view),
        )


@pages.get("/studies/{study_id}/questions")
def questions_page(request: Request, access: InStudy, start: int = 0) -> Response:
    with access.reading() as view:
        questions, start = view.all(StudyQuestion), max(start, 0)
        return study_page(
            request,
            view,
            "questions.html",
            questions=questions[start : start + QUESTIONS_SHOWN],
            starts=range(0, len(questions), QUESTIONS_SHOWN),
            start=start,
            labels={
                "topics": ("Topic", bench.TOPICS),
                "difficulties": ("Difficulty", bench.DIFFICULTIES),
                "working_groups": ("IPCC working group", bench.WORKING_GROUPS),
            },
        )


def _added(access: Access, questions: list[bench.Question]) -> AddedQuestions:
    with access.writing() as view:
        return AddedQuestions(added=organising.add_questions(view, questions))


def _check_room(site: Site, user: str) -> None:
    if len(site.desk.studies.ids_of(user)) >= MAX_STUDIES_EACH:
        raise TooMany(f"You are in {MAX_STUDIES_EACH} studies already. Delete one first.")
