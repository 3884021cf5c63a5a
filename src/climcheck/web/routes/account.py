"""Signing in and out, and a user's own password and API tokens."""

import re
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from climcheck.errors import InputError
from climcheck.web.accounts import Token, User, folded
from climcheck.web.refusals import Forbidden, TooMany
from climcheck.web.rendering import page, see_other
from climcheck.web.routes.fields import Body, Text, Ticked
from climcheck.web.site import CurrentSite, Site
from climcheck.web.visitors import (
    CurrentUser,
    CurrentVisitor,
    OpenRoute,
    api_router,
    cookie_name,
    pages_router,
    set_session,
)

api = api_router("Account")
pages = pages_router()
door = APIRouter(route_class=OpenRoute, include_in_schema=False)

Field = Annotated[str, Form(max_length=2000)]
_OWN_PATH = re.compile(r"/(?!/)[\w/?=&%.+~-]*", re.ASCII)


class NewPassword(Body):
    current: Text
    new: Text
    revoke_tokens: bool = False


@door.get("/login")
def login_page(request: Request, site: CurrentSite, next: str = "/") -> Response:
    return _login_page(request, site, next)


@door.post("/login")
def login(
    request: Request, site: CurrentSite, name: Field = "", password: Field = "", next: Field = "/"
) -> Response:
    try:
        user = _verified(request, site, name, password)
    except Forbidden as refusal:
        return _login_page(request, site, next, name, str(refusal), 401)
    if earlier := request.cookies.get(cookie_name(site)):
        site.accounts.close_session(earlier)
    onward = see_other(next if _OWN_PATH.fullmatch(next) else "/")
    return set_session(onward, site, site.accounts.open_session(user))


@pages.post("/logout")
def logout(site: CurrentSite, visitor: CurrentVisitor) -> Response:
    if visitor.session:
        site.accounts.close_session(visitor.session)
    return set_session(see_other("/"), site, None)


@api.get("/me")
def get_me(user: CurrentUser) -> User:
    return user


@api.put("/me/password", status_code=204)
def change_password(
    request: Request, body: NewPassword, site: CurrentSite, user: CurrentUser
) -> None:
    """This signs you out of every browser. Without `revoke_tokens`, your tokens go on working."""
    _verified(request, site, user.name, body.current)
    site.accounts.set_password(user.name, body.new, revoke_tokens=body.revoke_tokens)


@api.get("/tokens")
def list_tokens(site: CurrentSite, user: CurrentUser) -> list[Token]:
    return site.accounts.tokens(user.name)


@api.delete("/tokens/{token_id}", status_code=204)
def revoke_token(token_id: str, site: CurrentSite, user: CurrentUser) -> None:
    site.accounts.revoke_token(user.name, token_id)


@pages.get("/account")
def account_page(request: Request, site: CurrentSite, user: CurrentUser) -> Response:
    return _account_page(request, site, user)


@pages.post("/account/tokens")
def token_form(
    request: Request,
    site: CurrentSite,
    visitor: CurrentVisitor,
    user: CurrentUser,
    label: Field = "",
) -> Response:
    if not visitor.session:  # Or a leaked token would live on in those that it made.
        raise Forbidden("A token cannot make another. Sign in with your password.")
    return _account_page(request, site, user, made=site.accounts.add_token(user.name, label))


@pages.post("/account/tokens/{token_id}/revoke")
def revoke_form(token_id: str, site: CurrentSite, user: CurrentUser) -> Response:
    revoke_token(token_id, site, user)
    return see_other("/account")


@pages.post("/account/password")
def password_form(
    request: Request,
    site: CurrentSite,
    user: CurrentUser,
    current: Field = "",
    new: Field = "",
    revoke_tokens: Ticked = False,
) -> Response:
    body = NewPassword(current=current, new=new, revoke_tokens=revoke_tokens)
    try:
        change_password(request, body, site, user)
    except TooMany:
        raise
    except InputError as error:
        return _account_page(request, site, user, status=422, problem=str(error))
    return set_session(see_other("/account?changed"), site, site.accounts.open_session(user))


def _verified(request: Request, site: Site, name: str, password: str) -> User:
    guess = (folded(name)[:100], request.client.host if request.client else "")
    site.logins.attempt(*guess)
    if (user := site.accounts.verify(name, password)) is None:
        raise Forbidden("The name or password is wrong.")
    site.logins.forgive(*guess)
    return user


def _login_page(
    request: Request, site: Site, next: str, name: str = "", problem: str = "", status: int = 200
) -> Response:
    return page(
        request,
        "login.html",
        status=status,
        next=next,
        name=name,
        problem=problem,
        no_accounts=not site.accounts.users(),
        needs_https=site.exposure.secure_cookies,
    )


def _account_page(
    request: Request,
    site: Site,
    user: User,
    status: int = 200,
    problem: str = "",
    made: Token | None = None,
) -> Response:
    return page(
        request,
        "account.html",
        status=status,
        tokens=site.accounts.tokens(user.name),
        made=made,
        problem=problem,
        changed="changed" in request.query_params,
    )
