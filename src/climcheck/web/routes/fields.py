"""Parts of requests that several routes share."""

from datetime import date
from typing import Annotated

from fastapi import File, Form, Query, UploadFile
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from climcheck.formats.as_of import valid_as_of
from climcheck.formats.decoding import mend

MAX_CORPORA = 100

# JSON can hold half of a surrogate pair, which no file or database can.
Text = Annotated[str, BeforeValidator(lambda sent: mend(sent) if isinstance(sent, str) else sent)]
Corpora = Annotated[
    tuple[Text, ...],
    Field(max_length=MAX_CORPORA, description="The corpora to use. Default: all."),
]
Neutral = Annotated[bool, Field(description="Tell the mediator nothing of the corpora's standing.")]
Online = Annotated[
    bool, Field(description="Also search scholarly abstracts. Sends the main words to OpenAlex.")
]
AsOf = Annotated[
    date | None,
    BeforeValidator(valid_as_of),
    Field(description="When it was said. Default: today."),
]
Limit = Annotated[int, Query(ge=1, le=200)]
Offset = Annotated[int, Query(ge=0, le=1_000_000_000)]
Typed = Annotated[Text, Form()]
TypedAsOf = Annotated[AsOf, Form()]
Ticked = Annotated[bool, Form()]
Picked = Annotated[UploadFile | None, File()]
TickedCorpora = Annotated[list[Text] | None, Form(max_length=MAX_CORPORA)]


class Body(BaseModel):
    """An unknown field is refused, so nobody believes that they chose a model or a path."""

    model_config = ConfigDict(frozen=True, extra="forbid")
