"""A study's benchmark runs, and the check of their judge against people."""

from typing import Annotated
from urllib.parse import quote

from fastapi import Request, Response
from pydantic import Field

from climcheck.bench.benchmark import Benchmark
from climcheck.bench.plan import AuditOptions, Plan, System
from climcheck.bench.results import Results
from climcheck.bench.store import NAME_RULE, valid_run_name
from climcheck.desk.bench import open_tools
from climcheck.records import Record
from climcheck.reports.bench import save_report
from climcheck.reports.validation import validation_tables
from climcheck.studies.benchmarking import supply_of, take_results
from climcheck.studies.study import Sample
from climcheck.studies.validation import Validation, sample_battles, validation_of
from climcheck.web.jobs.job import Job
from climcheck.web.jobs.work import JobKind, Lane, RunningJob
from climcheck.web.routes.benchmarks import report_file, report_page, results_in
from climcheck.web.routes.fields import Body, Text
from climcheck.web.studies.access import Finished, InStudy, StudyTask, show_finished, study_page
from climcheck.web.visitors import api_router, pages_router

api = api_router("Studies: results")
pages = pages_router()

RUNS = "/studies/{study_id}/runs"


class NewRun(Body):
    """A run that exists keeps its other systems and its judges, and does only what is new."""

    name: Annotated[Text, Field(description=NAME_RULE)]
    ask: bool = Field(False, description="Enter the server's own `ask` as a system.")
    offline: bool = Field(False, description="Audit against the library alone.")


class RunTask(NewRun, StudyTask):
    pass


class SampleRequest(Body):
    battles: Annotated[int, Field(ge=1, le=10_000)]


class Sampled(Record):
    sampled: int


def _benchmark(task: RunTask, work: RunningJob) -> Finished:
    studies = work.desk.studies
    supply = supply_of(studies, task.study_id)
    with studies.runs(task.study_id).open_or_create(task.name) as run:
        plan = run.get(Plan) or Plan(name=task.name, approved_only=True)
        systems = plan.systems | ({"ask": System(ask=True)} if task.ask else {})
        audit = AuditOptions(offline=task.offline)
        plan = plan.model_copy(update={"systems": systems, "audit": audit})
        benchmark = Benchmark(open_tools(work.desk, plan), run, work.progress, supply=supply)
        benchmark.work()
        take_results(studies, task.study_id, save_report(benchmark.state))
    return Finished(page=f"{RUNS.format(study_id=task.study_id)}/{quote(task.name)}")


KIND = JobKind("benchmark", "/studies", Lane.BULK, RunTask, _benchmark, show_finished)


@api.get(RUNS)
def list_runs(access: InStudy) -> list[str]:
    """Runs are the owner's alone until the study closes."""
    with access.reading() as view:
        view.need_results()
    return list(access.site.desk.studies.runs(access.study_id).reports())


@api.post(RUNS, status_code=202)
def start_run(body: NewRun, access: InStudy) -> Job:
    """Judge the answers to the questions that have an approved rubric."""
    with access.reading() as view:
        view.need_owner()
    valid_run_name(body.name)
    supply_of(access.site.desk.studies, access.study_id)
    task = RunTask(**dict(body), study_id=access.study_id, user=access.user)
    return access.site.jobs.submit(KIND, task, f"Benchmark {body.name}", access.user)


@api.get(f"{RUNS}/{{name}}")
def get_run(name: str, access: InStudy) -> Results:
    with access.reading() as view:
        view.need_results()
    return results_in(access.site.desk.studies.runs(access.study_id), name)


@api.get(f"{RUNS}/{{name}}/report", response_class=Response)
def download_run_report(name: str, access: InStudy) -> Response:
    return report_file(get_run(name, access))


@api.post(f"{RUNS}/{{name}}/validation")
def sample_run(name: str, body: SampleRequest, access: InStudy) -> Sampled:
    """Send random battles to three raters each."""
    results = get_run(name, access)
    with access.writing() as view:
        return Sampled(sampled=sample_battles(view, results, body.battles))


@api.get(f"{RUNS}/{{name}}/validation")
def get_validation(name: str, access: InStudy) -> Validation:
    with access.reading() as view:
        return validation_of(view, name)


@pages.get(RUNS)
def runs_page(request: Request, access: InStudy) -> Response:
    reported = list_runs(access)
    with access.reading() as view:
        # An imported study has its validations, and not the runs that they came from.
        names = dict.fromkeys([*reported, *(each.run for each in view.all(Sample))])
        found = [validation_of(view, name) for name in names]
        runs = [(each, validation_tables(each)) for each in found]
        return study_page(
            request, view, "runs.html", runs=runs, reported=reported, name_rule=NAME_RULE
        )


@pages.get(f"{RUNS}/{{name}}")
def run_page(request: Request, name: str, access: InStudy, question: str | None = None) -> Response:
    results = get_run(name, access)
    return report_page(request, results, question, f"/api/v1{request.url.path}", "/studies")
