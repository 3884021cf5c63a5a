"""Everything that one running server holds."""

from collections.abc import Iterable
from typing import Annotated, Any

from fastapi import Depends, Request

from climcheck.desk.desk import Desk
from climcheck.settings import Settings
from climcheck.web.accounts import Accounts
from climcheck.web.exposure import Exposure
from climcheck.web.forms.repeats import Repeats
from climcheck.web.jobs.queue import JobQueue
from climcheck.web.jobs.work import JobKind
from climcheck.web.schema import open_web_database
from climcheck.web.throttle import LoginThrottle


class Site:
    def __init__(
        self, settings: Settings, exposure: Exposure, kinds: Iterable[JobKind[Any]]
    ) -> None:
        self.settings = settings
        self.exposure = exposure
        self.desk = Desk(settings)
        # Opened now, so that a damaged home stops the server and no two requests race to open it.
        _ = self.desk.library, self.desk.history, self.desk.studies
        database = open_web_database(settings.home)
        self.accounts = Accounts(database)
        self.logins = LoginThrottle()
        self.repeats = Repeats()
        self.jobs = JobQueue(database, self.desk, kinds)


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


async def _site(request: Request) -> Site:
    return site_of(request)


CurrentSite = Annotated[Site, Depends(_site)]
