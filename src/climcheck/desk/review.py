"""Reviewing articles."""

import os
from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING, Literal

from climcheck.desk.check import open_batch
from climcheck.errors import InputError
from climcheck.reviewing.review import Review

if TYPE_CHECKING:
    from climcheck.desk.desk import Desk
    from climcheck.reviewing.reviewer import Reviewer


def review(
    source: str | os.PathLike[str] | None = None,
    *,
    text: str | None = None,
    corpora: Sequence[str] = (),
    neutral: bool = False,
    threshold: float | None = None,
    model: str | None = None,
    base_url: str | None = None,
    advocates: Literal["all", "corpora", "general"] | None = None,
    escalate: bool | None = None,
    max_calls: int | None = None,
    as_of: date | str | None = None,
) -> Review:
    """Find the claims about climate in an article or transcript, and check each.

    `source` is a file or a web address. Or give the words themselves as `text`. The other
    options are those of `check`, but with no `as_of` the article's own date is used.

    A claim whose check fails has an `error`. Raises `InputError` for a bad source or setting, and
    `ClimcheckError` if the run fails.
    """
    from climcheck.chat.errors import whole_run
    from climcheck.desk.desk import Desk
    from climcheck.formats.as_of import valid_as_of
    from climcheck.reviewing import inputs
    from climcheck.settings import load_settings

    day = valid_as_of(as_of)
    settings = load_settings(
        threshold=threshold,
        model=model,
        base_url=base_url,
        advocates=advocates,
        escalate=escalate,
        max_calls=max_calls,
    )
    if source is None and text is not None:
        article = inputs.from_text(text)
    elif source is None or text is not None:
        raise InputError("Give either a file or web address, or text=.")
    else:
        article = inputs.from_file_or_url(os.fspath(source))
    with whole_run():
        return open_reviewer(Desk(settings), corpora, neutral).review(article, as_of=day)


def open_reviewer(desk: "Desk", corpora: Sequence[str] = (), neutral: bool = False) -> "Reviewer":
    from climcheck.reviewing.extracting import ChatExtractor
    from climcheck.reviewing.reviewer import Reviewer
    from climcheck.settings import EMBEDDED

    batch = open_batch(desk, corpora, neutral)
    chatting = desk.settings.model not in (None, EMBEDDED)
    extractor = ChatExtractor(desk.settings, desk.library, desk.chat) if chatting else None
    return Reviewer(desk.library, batch, extractor)
