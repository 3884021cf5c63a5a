"""The reports of benchmark runs. A study's runs have routes of their own, which use these views."""

from functools import lru_cache
from pathlib import Path

from fastapi import Request, Response

from climcheck.bench.results import Results
from climcheck.bench.store import Runs
from climcheck.reports.bench import BenchView, bench_page
from climcheck.web.refusals import NotFound
from climcheck.web.rendering import download, page
from climcheck.web.site import CurrentSite, Site
from climcheck.web.visitors import api_router, pages_router

api = api_router("Benchmarks")
pages = pages_router()


def results_in(runs: Runs, name: str) -> Results:
    if (path := runs.reports().get(name)) is None:
        raise NotFound("No benchmark run of that name has a report.")
    return _read(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=2)
def _read(path: Path, edition: int) -> Results:
    return Results.model_validate_json(path.read_bytes())


def report_page(
    request: Request, results: Results, question: str | None, api_path: str, section: str
) -> Response:
    view = BenchView(results)
    contest = next((each for each in view.contests if each.question.id == question), None)
    if question is not None and contest is None:
        raise NotFound("The run has no such question.")
    return page(
        request,
        "benchmark.html",
        view=view,
        chosen=contest,
        path=request.url.path,
        api_path=api_path,
        section=section,
    )


def report_file(results: Results) -> Response:
    return download(bench_page(results), f"benchmark {results.name}", "html", "text/html")


def _runs(site: Site) -> Runs:
    return Runs.at_home(site.settings.home)


@api.get("/benchmarks")
def list_benchmarks(site: CurrentSite) -> list[str]:
    """The names of the runs that have a report."""
    return list(_runs(site).reports())


@api.get("/benchmarks/{name}")
def get_benchmark(name: str, site: CurrentSite) -> Results:
    return results_in(_runs(site), name)


@api.get("/benchmarks/{name}/report", response_class=Response)
def download_report(name: str, site: CurrentSite) -> Response:
    """One self-contained HTML file."""
    return report_file(get_benchmark(name, site))


@pages.get("/benchmarks")
def benchmarks_page(request: Request, site: CurrentSite) -> Response:
    return page(request, "benchmarks.html", names=list_benchmarks(site))


@pages.get("/benchmarks/{name}")
def benchmark_page(
    request: Request, name: str, site: CurrentSite, question: str | None = None
) -> Response:
    results = get_benchmark(name, site)
    return report_page(request, results, question, f"/api/v1{request.url.path}", "/benchmarks")
