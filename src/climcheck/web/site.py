"""Everything that one running server holds."""

from collections.abc import Iterable
from typing import Annotated, Any

from fastapi import Depends, Request

from climcheck.settings import Settings
from climcheck.web.accounts import Accounts
from climcheck.web.exposure import Exposure
from climcheck.web.jobs.queue import JobQueue
from climcheck.web.jobs.work import JobKind
from climcheck.web.schema import open_web_database
from climcheck.web.throttle import LoginThrottle
from climcheck.web.workshop import Workshop


class Site:
    def __init__(
        self, settings: Settings, exposure: Exposure, kinds: Iterable[JobKind[Any]]
    ) -> None:
        self.settings = settings
        self.exposure = exposure
        self.workshop = Workshop(settings)
        database = open_web_database(settings.home)
        self.accounts = Accounts(database)
        self.logins = LoginThrottle()
        self.jobs = JobQueue(database, self.workshop, kinds)


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


async def _site(request: Request) -> Site:
    return site_of(request)


CurrentSite = Annotated[Site, Depends(_site)]
