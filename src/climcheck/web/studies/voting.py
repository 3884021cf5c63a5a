"""Comparing two answers."""

from typing import Annotated, Literal

from fastapi import Query, Request, Response
from pydantic import Field

from climcheck.bench.entries import DIMENSIONS, Dimension
from climcheck.bench.pictures import Pictures
from climcheck.bench.plan import AuditOptions
from climcheck.desk.desk import Desk
from climcheck.ranking.ranking import Winner
from climcheck.studies import voting
from climcheck.studies.study import StudyQuestion
from climcheck.studies.voting import Pairing
from climcheck.web.refusals import NotFound
from climcheck.web.routes.fields import Body, Text
from climcheck.web.studies.access import AboutQuestion, InStudy, study_page
from climcheck.web.visitors import api_router, pages_router

api = api_router("Studies: voting")
pages = pages_router()

BALLOT = "/studies/{study_id}/ballots/{ballot_id}"
Aspect = Literal["knowledge", "presentation", "citations", "images"]


class Verdicts(Body):
    winner: Winner
    dimensions: dict[Aspect, Winner] = Field(default_factory=dict)
    comment: Annotated[Text, Field(max_length=10_000)] = ""


@api.post("/studies/{study_id}/ballots")
def take_ballot(access: InStudy) -> Pairing | None:
    """The pair that you hold, or else your next one. Null if none waits for you."""
    with access.writing() as view:
        return voting.take(view)


@api.get(BALLOT)
def get_ballot(ballot_id: str, access: InStudy) -> Pairing:
    with access.reading() as view:
        return voting.shown(view, ballot_id)


@api.put(BALLOT, status_code=204)
def cast_vote(ballot_id: str, body: Verdicts, access: InStudy) -> None:
    dimensions: dict[Dimension, Winner] = dict(body.dimensions.items())
    with access.writing() as view:
        voting.vote(view, ballot_id, body.winner, dimensions, body.comment)


@api.post("/studies/{study_id}/questions/end-voting")
def end_voting(body: AboutQuestion, access: InStudy) -> StudyQuestion:
    """A Scientist may do this once the votes link all of the question's answers."""
    with access.writing() as view:
        return voting.end_voting(view, body.question_id)


@pages.get(BALLOT)
def ballot_page(request: Request, ballot_id: str, access: InStudy) -> Response:
    with access.reading() as view:
        pair = voting.shown(view, ballot_id)
        return study_page(request, view, "ballot.html", pair=pair, dimensions=DIMENSIONS)


@pages.get("/studies/{study_id}/picture")
def web_picture(url: Annotated[str, Query(pattern="^https?://")], access: InStudy) -> Response:
    """An answer's image from a public site, drawn afresh, so that a rater's browser asks nobody."""
    if (picture := access.site.desk.keep(_pictures).picture(url)) is None:
        raise NotFound("No image could be fetched from that address.")
    return Response(picture.data, media_type=picture.media_type)


def _pictures(desk: Desk) -> Pictures:
    return Pictures(desk.settings.home, AuditOptions())
