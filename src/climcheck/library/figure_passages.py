"""A caption as it is stored: a passage like any other, which also has a picture."""

from hashlib import blake2b

from pydantic import Field

from climcheck.formats.documents import Picture
from climcheck.library.passages import Passage


class FigurePassage(Passage):
    picture_digest: str
    media_type: str
    credit: str | None = None
    data: bytes = Field(b"", exclude=True, repr=False)  # Only on the way into the store.


def with_picture(caption: Passage, picture: Picture | None) -> Passage:
    if picture is None:
        return caption
    digest = blake2b(picture.data, digest_size=16).hexdigest()
    return FigurePassage(**dict(caption), picture_digest=digest, **vars(picture))
