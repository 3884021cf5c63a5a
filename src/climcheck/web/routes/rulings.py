"""An editor's verdict on a claim: setting it, withdrawing it, and its versions."""

from typing import Annotated

from fastapi import Form, Response
from pydantic import Field

from climcheck.history.rulings import RulingVersion
from climcheck.records import Check
from climcheck.verdicts import Verdict
from climcheck.web.refusals import Forbidden
from climcheck.web.rendering import see_other
from climcheck.web.routes.fields import Body, Text, Typed
from climcheck.web.site import CurrentSite
from climcheck.web.visitors import CurrentVisitor, api_router, pages_router

api = api_router("History")
pages = pages_router()


class Ruling(Body):
    """With no verdict, it withdraws the editor's. A signed-in editor is named by their account."""

    verdict: Verdict | None
    note: Text = ""
    name: Text | None = None
    replaces: int | None = Field(
        None,
        description="The `editor.version` that you saw, or 0 if you saw no editor's verdict. "
        "If that no longer stands, the reply is 409.",
    )


@api.put("/checks/{key}/verdict")
def set_verdict(key: str, body: Ruling, site: CurrentSite, visitor: CurrentVisitor) -> Check:
    """For editors and admins. It holds for every check of the claim, whoever made it."""
    if not visitor.editor:
        raise Forbidden("Only an editor can rule on a claim. Ask an admin for that role.")
    name = visitor.name or body.name
    return site.desk.history.set_verdict(key, body.verdict, body.note, name, body.replaces)


@api.get("/checks/{key}/rulings")
def list_rulings(key: str, site: CurrentSite) -> list[RulingVersion]:
    """Every version of the editor's verdict on this check's claim, newest first."""
    return site.desk.history.rulings(key)


@pages.post("/checks/{key}/verdict")
def verdict_form(
    key: str,
    site: CurrentSite,
    visitor: CurrentVisitor,
    verdict: Annotated[Verdict | None, Form()] = None,
    note: Typed = "",
    name: Typed = "",
    reason: Typed = "",
    replaces: Annotated[int | None, Form()] = None,
) -> Response:
    """The form that withdraws a ruling has no verdict, and a `reason` for its note."""
    ruling = Ruling(verdict=verdict, note=note or reason, name=name, replaces=replaces)
    return see_other(f"/checks/{set_verdict(key, ruling, site, visitor).key}")
