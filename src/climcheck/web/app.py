"""Puts the site together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any, Literal

from fastapi import FastAPI

from climcheck.records import SCHEMA_VERSION, Record
from climcheck.settings import Settings
from climcheck.web import studies
from climcheck.web.exposure import Exposure
from climcheck.web.failures import EXPLAINED, failure_reply
from climcheck.web.guard import Guard
from climcheck.web.jobs.work import JobKind
from climcheck.web.routes import (
    account,
    ask,
    assets,
    audit,
    benchmarks,
    check,
    corpora,
    fact_checks,
    history,
    jobs,
    library,
    review,
    rulings,
    series,
    spreadsheet,
)
from climcheck.web.site import Site
from climcheck.web.visitors import unrouted_reply

_PARTS = (
    check,
    review,
    audit,
    ask,
    spreadsheet,
    library,
    corpora,
    series,
    history,
    rulings,
    fact_checks,
    benchmarks,
    jobs,
    account,
)
ROUTERS = [
    *(router for part in _PARTS for router in (part.api, part.pages)),
    *studies.ROUTERS,
    account.door,
    assets.router,
]
JOB_KINDS: list[JobKind[Any]] = [
    check.KIND,
    review.KIND,
    review.PICTURE_KIND,
    audit.KIND,
    ask.KIND,
    spreadsheet.KIND,
    corpora.UPLOAD,
    corpora.FETCH,
    series.KIND,
    series.UPLOAD,
    fact_checks.KIND,
    *studies.JOB_KINDS,
]


class Health(Record):
    schema_version: int = SCHEMA_VERSION
    status: Literal["ok"] = "ok"


def create_app(settings: Settings, exposure: Exposure) -> FastAPI:
    site = Site(settings, exposure, JOB_KINDS)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with site.jobs.working():
            yield

    app = FastAPI(
        title="climcheck",
        summary="Check statements about climate, with evidence you can look up.",
        version=version("climcheck"),
        lifespan=lifespan,
        docs_url=None,  # FastAPI's own pages load scripts from another host.
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.site = site
    app.add_middleware(Guard, exposure=exposure)
    for kind in (*EXPLAINED, Exception):
        app.add_exception_handler(kind, failure_reply)
    app.add_exception_handler(404, unrouted_reply)
    for router in ROUTERS:
        app.include_router(router)

    @app.get("/healthz", tags=["Server"])
    async def health() -> Health:
        """Answers at once, with no login, however long the queue is."""
        return Health()

    return app
