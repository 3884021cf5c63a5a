"""Turns an error into a reply: JSON for programs, and a page that says what to do for people."""

import logging
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote, urlencode

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.routing import Match

from climcheck.chat.errors import RunStopped
from climcheck.errors import ClimcheckError, InputError
from climcheck.formats.decoding import mend
from climcheck.history.history import UnknownCheck
from climcheck.history.rulings import RulingChanged
from climcheck.library.files import UnknownFile
from climcheck.records import SCHEMA_VERSION, Record
from climcheck.studies.errors import Missing, NotAllowed, Outdated
from climcheck.web.advice import ASK, for_site
from climcheck.web.refusals import NotSignedIn, Refusal, TooMany
from climcheck.web.rendering import page, see_other

EXPLAINED = (ClimcheckError, RunStopped, HTTPException, RequestValidationError)
UNEXPECTED = "Something went wrong on the server. Whoever runs it can find the details in its log."
server_log = logging.getLogger("uvicorn.error")


class Problem(Record):
    """What went wrong, in words that can be shown to a person."""

    schema_version: int = SCHEMA_VERSION
    detail: str


PROBLEMS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "The request was refused."},
    503: {"model": Problem, "description": "The run failed. That says nothing about the claim."},
}


def failure_reply(request: Request, error: Exception) -> Response:
    status, message = status_and_message(error)
    log_for_keeper(_cause(error)[1])
    reply: Response
    if not _wants_page(request):
        reply = JSONResponse(Problem(detail=message).model_dump(), status)
    elif isinstance(error, NotSignedIn):
        here = f"{request.url.path}?{request.url.query}".rstrip("?")
        return see_other(f"/login?{urlencode({'next': here if request.method == 'GET' else '/'})}")
    elif status == 405 and request.method == "GET":
        return see_other(_page_above(request))
    else:
        reply = page(request, "failure.html", status=status, code=status, message=message)
    reply.headers.update(_headers(error))
    return reply


def log_for_keeper(message: str) -> None:
    """The site leaves out what only the server's keeper can act on, so the log has it."""
    if for_site(message).endswith(ASK):
        server_log.warning("%r", message)


def _page_above(request: Request) -> str:
    """A form's address ends up in bookmarks and links, and stands for the page that holds it."""
    for path in map(str, PurePosixPath(request.scope["path"]).parents):
        asked = {"type": "http", "method": "GET", "path": path}
        if any(route.matches(asked)[0] is Match.FULL for route in request.app.routes):
            return quote(path)
    return "/"


def _wants_page(request: Request) -> bool:
    in_api = request.scope["path"].startswith("/api/")
    return not in_api and "application/json" not in request.headers.get("accept", "")


def status_and_message(error: Exception) -> tuple[int, str]:
    status, message = _cause(error)
    return status, for_site(message)


def _cause(error: Exception) -> tuple[int, str]:
    match error:
        case RunStopped():
            return _cause(error.reason)
        case HTTPException():
            return error.status_code, error.detail
        case RequestValidationError():
            first = error.errors()[0]
            place = ".".join(str(part) for part in first["loc"][1:]) or first["loc"][0]
            if first["type"] == "json_invalid":
                return 422, "The body is not valid JSON."
            return 422, mend(f"{place[:80]}: {first['msg'].removeprefix('Value error, ')}")
        case Refusal():
            return error.status, mend(str(error))
        case UnknownCheck() | UnknownFile() | Missing():
            return 404, mend(str(error))
        case NotAllowed():
            return 403, str(error)
        case Outdated() | RulingChanged():
            return 409, mend(str(error))
        case ClimcheckError():
            return 422 if isinstance(error, InputError) else 503, mend(str(error))
    return 500, UNEXPECTED


def _headers(error: Exception) -> Mapping[str, str]:
    match error:
        case TooMany():
            return {"Retry-After": str(error.retry_seconds)}
        case NotSignedIn():
            return {"WWW-Authenticate": "Bearer"}
        case HTTPException():
            return error.headers or {}
    return {}
