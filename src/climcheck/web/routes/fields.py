"""Parts of requests that several routes share."""

from typing import Annotated

from fastapi import File, Form, Query, UploadFile
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from climcheck.formats.decoding import mend

MAX_CORPORA = 100

# JSON can hold half of a surrogate pair, which no file or database can.
Text = Annotated[str, BeforeValidator(lambda sent: mend(sent) if isinstance(sent, str) else sent)]
Corpora = Annotated[
    tuple[Text, ...],
    Field(max_length=MAX_CORPORA, description="The corpora to use. Default: all."),
]
Neutral = Annotated[bool, Field(description="Tell the mediator nothing of the corpora's standing.")]
Limit = Annotated[int, Query(ge=1, le=200)]
Offset = Annotated[int, Query(ge=0, le=1_000_000_000)]
Typed = Annotated[Text, Form()]
Ticked = Annotated[bool, Form()]
Picked = Annotated[UploadFile | None, File()]
TickedCorpora = Annotated[list[Text] | None, Form(max_length=MAX_CORPORA)]


class Body(BaseModel):
    """An unknown field is refused, so nobody believes that they chose a model or a path."""

    model_config = ConfigDict(frozen=True, extra="forbid")
