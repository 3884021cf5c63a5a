"""Who is asking. A route of `pages_router` or `api_router` is never reached without this."""

import hmac
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer

from climcheck.web.accounts import SESSION_LIFE, User
from climcheck.web.failures import PROBLEMS, failure_reply
from climcheck.web.forms.returning import keeping_input
from climcheck.web.guard import SAFE_METHODS
from climcheck.web.limits import MAX_BODY_BYTES
from climcheck.web.refusals import Forbidden, NotSignedIn
from climcheck.web.site import Site, site_of

SIGN_IN = "Sign in, or send an API token as: Authorization: Bearer TOKEN"
_bearer = HTTPBearer(auto_error=False, description="Needed wherever the server asks for a login.")


@dataclass(frozen=True)
class Visitor:
    """With no login needed, whoever sits at the machine is `trusted`, signed in or not.

    The first admin `inherits` the jobs that were begun with no account.
    """

    user: User | None
    trusted: bool
    session: str | None = None
    inherits: bool = False

    @property
    def name(self) -> str | None:
        return self.user.name if self.user else None

    @property
    def admitted(self) -> bool:
        return self.trusted or self.user is not None

    @property
    def admin(self) -> bool:
        return self.trusted or bool(self.user and self.user.admin)

    @property
    def editor(self) -> bool:
        return self.admin or bool(self.user and self.user.editor)

    @property
    def owners(self) -> set[str | None]:
        """Whose jobs this visitor may see."""
        return {self.name, None} if self.trusted or self.inherits else {self.name}

    @property
    def csrf_token(self) -> str:
        return (
            hmac.new(self.session.encode(), b"csrf", "sha256").hexdigest() if self.session else ""
        )


def cookie_name(site: Site) -> str:
    # A browser lets no other host, and no plain HTTP page, set a cookie with this prefix.
    return f"{'__Host-' if site.exposure.secure_cookies else ''}climcheck_session"


def set_session(reply: Response, site: Site, secret: str | None) -> Response:
    """Give the browser its session, or with None take it away."""
    reply.set_cookie(
        cookie_name(site),
        secret or "",
        max_age=int(SESSION_LIFE.total_seconds()) if secret else 0,
        secure=site.exposure.secure_cookies,
        httponly=True,
        samesite="lax",
    )
    return reply


async def identify(request: Request) -> Visitor:
    site = site_of(request)
    user = session = None
    if token := await _bearer(request):
        user = await run_in_threadpool(site.accounts.user_of_token, token.credentials)
        if user is None:
            raise NotSignedIn("This API token is unknown, or has been revoked.")
    elif cookie := request.cookies.get(cookie_name(site)):
        user = await run_in_threadpool(site.accounts.user_of_session, cookie)
        session = cookie if user else None
    inherits = bool(
        user and user.admin and user == await run_in_threadpool(site.accounts.first_admin)
    )
    visitor = Visitor(user, not site.exposure.needs_login, session, inherits)
    request.state.visitor = visitor
    return visitor


async def unrouted_reply(request: Request, error: Exception) -> Response:
    """No route has asked who this is, and the page's masthead shows it."""
    with suppress(NotSignedIn):
        await identify(request)
    return await run_in_threadpool(failure_reply, request, error)


class _AdmittingRoute(APIRoute):
    """Turns strangers away before their body is read, which a dependency would do only after.

    A page's form is the exception, if it is small: its sender's session may just have ended.
    """

    open_to_all = False

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def admit(request: Request) -> Response:
            if not (request.state.visitor.admitted or self.open_to_all):
                raise NotSignedIn(SIGN_IN)
            return await handle(request)

        async def receive(request: Request) -> Response:
            visitor = await identify(request)
            is_form = request.method == "POST" and not self.path.startswith("/api/")
            is_small = int(request.headers.get("content-length", MAX_BODY_BYTES)) < MAX_BODY_BYTES
            if not (is_form and (visitor.admitted or is_small)):
                return await admit(request)
            async with request.form() as form:
                act = partial(keeping_input, request, form, admit)
                return await site_of(request).repeats.once(request, form, act)

        return receive


class OpenRoute(_AdmittingRoute):
    open_to_all = True


async def _visitor(request: Request) -> Visitor:
    visitor: Visitor = request.state.visitor
    if visitor.session and request.method not in SAFE_METHODS:
        sent = request.headers.get("x-csrf-token") or str((await request.form()).get("csrf_token"))
        if not hmac.compare_digest(sent.encode(errors="replace"), visitor.csrf_token.encode()):
            raise Forbidden(
                f"That page was from before you signed in as {visitor.name}, so nothing was done. "
                "Send it again."
            )
    return visitor


CurrentVisitor = Annotated[Visitor, Depends(_visitor)]


async def _user(visitor: CurrentVisitor) -> User:
    if visitor.user is None:
        raise NotSignedIn(SIGN_IN)
    return visitor.user


async def _admin(visitor: CurrentVisitor) -> Visitor:
    if not visitor.admin:
        raise Forbidden("Only an admin can do that.")
    return visitor


CurrentUser = Annotated[User, Depends(_user)]  # Needs an account, on loopback too.
CurrentAdmin = Annotated[Visitor, Depends(_admin)]


def pages_router() -> APIRouter:
    return APIRouter(
        route_class=_AdmittingRoute, dependencies=[Depends(_visitor)], include_in_schema=False
    )


def api_router(tag: str) -> APIRouter:
    return APIRouter(
        prefix="/api/v1",
        tags=[tag],
        route_class=_AdmittingRoute,
        dependencies=[Depends(_visitor), Depends(_bearer)],
        responses=PROBLEMS,
    )
