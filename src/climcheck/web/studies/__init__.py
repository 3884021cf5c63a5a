"""The Editor. Its pages only show a study, and change it through the API."""

from typing import Any

from climcheck.web.jobs.work import JobKind
from climcheck.web.studies import curating, organising, results, voting, writing

_PARTS = (organising, writing, voting, curating, results)
ROUTERS = [router for part in _PARTS for router in (part.api, part.pages)]
JOB_KINDS: list[JobKind[Any]] = [writing.ASSISTANCE, writing.GATHERING, curating.KIND, results.KIND]
