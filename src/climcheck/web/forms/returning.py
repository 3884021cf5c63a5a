"""Gives a refused form back on its own page, filled in, with the reason above it.

A route only has to raise. One that renders its own page for a refusal has that page filled in.
"""

import re
from collections.abc import Awaitable, Callable
from urllib.parse import quote, urlencode

import httpx2
from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse
from pydantic import ValidationError
from starlette.datastructures import FormData

from climcheck.web.failures import EXPLAINED, failure_reply, server_log, status_and_message
from climcheck.web.forms.filling import FilledPage
from climcheck.web.forms.sent import Sent
from climcheck.web.refusals import Conflict, NotSignedIn

LOGIN = "/login"
UNSENT = "unsent"  # The field in which the sign-in form carries the form that it interrupted.
SIGNED_OUT = "You were signed out. Sign in, and your form comes back as you filled it in."
SIGNED_IN = "You are signed in again. This form has not been sent yet, so send it now."
_OWN_PAGE = re.compile(r"/(?![/\\])[!-~]{0,8000}")


async def keeping_input(
    request: Request, form: FormData, handle: Callable[[Request], Awaitable[Response]]
) -> Response:
    sent = Sent.of(request.scope["path"], form)
    request.state.form_page = sent.page
    try:
        reply = await handle(request)
    except Exception as error:
        if not sent.page and status_and_message(error)[0] == 422:
            sent.page = quote(sent.action)  # Most forms post to their own page.
        if not sent.page or (isinstance(error, NotSignedIn) and not (sent.fields or sent.files)):
            raise
        if not isinstance(error, EXPLAINED):
            server_log.exception("The form %r failed.", sent.action)
        return await _refused(request, sent, error)
    if reply.status_code >= 400 and isinstance(reply, HTMLResponse):
        return await _filled(reply, reply.body, sent)
    if sent.action == LOGIN and UNSENT in sent.fields:
        return await _resumed(request, reply, sent.fields[UNSENT][0])
    return reply


async def _refused(request: Request, sent: Sent, error: Exception) -> Response:
    status, message = status_and_message(error)
    if isinstance(error, NotSignedIn):
        login, message = f"{LOGIN}?{urlencode({'next': sent.page})}", SIGNED_OUT
        sent = Sent(action=LOGIN, page=login, fields={UNSENT: [sent.model_dump_json()]}, files={})
        reply = Response(status_code=status)
    else:
        reply = failure_reply(request, error)
    if content := await _page(request, sent.page, request.headers.get("cookie", "")):
        return await _filled(reply, content, sent, message)
    return await _filled(reply, reply.body, sent) if isinstance(reply, HTMLResponse) else reply


async def _resumed(request: Request, signed_in: Response, unsent: str) -> Response:
    """It is shown and not sent, since whoever signed in may not be who typed it."""
    try:
        sent = Sent.model_validate_json(unsent)
    except ValidationError:
        return signed_in
    cookie = signed_in.headers["set-cookie"]
    session = cookie.partition(";")[0]
    content = await _page(request, sent.page, session) or await _page(request, "/", session)
    if not content:
        return signed_in
    return await _filled(Response(headers={"set-cookie": cookie}), content, sent, SIGNED_IN)


async def _page(request: Request, path: str, cookie: str) -> bytes | None:
    """What this browser would be shown at `path`. The request never leaves the process."""
    if not _OWN_PAGE.fullmatch(path):
        return None
    headers = {
        b"host": request.headers["host"].encode("latin-1"),
        b"cookie": cookie.encode("latin-1"),
    }
    inward = httpx2.ASGITransport(request.app, raise_app_exceptions=False)
    async with httpx2.AsyncClient(transport=inward, headers=headers) as client:
        reply = await client.get(f"http://localhost{path}")
    is_page = reply.headers.get("content-type", "").startswith("text/html")
    return reply.content if reply.is_success and is_page and b"<main" in reply.content else None


async def _filled(
    reply: Response, content: bytes | memoryview, sent: Sent, message: str = ""
) -> Response:
    """`content`, filled in, with the status and headers of `reply`."""

    def fill() -> bytes:
        page = FilledPage(content)
        # A hidden field may say which version was edited. After a conflict, the newer one was seen.
        page.fill(sent, keep_hidden=reply.status_code != Conflict.status)
        for carried in sent.fields.get(UNSENT, ()):
            page.carry(UNSENT, carried)
        if message:
            page.tell(message)
        return page.content()

    headers = {name: text for name, text in reply.headers.items() if not name.startswith("content")}
    return HTMLResponse(await run_in_threadpool(fill), reply.status_code, headers)
