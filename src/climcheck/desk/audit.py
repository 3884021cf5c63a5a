"""Auditing answers."""

import os
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from climcheck.auditing.audit import Audit
from climcheck.desk.check import open_batch
from climcheck.formats.files import HTML_SUFFIXES, MARKDOWN_SUFFIXES

if TYPE_CHECKING:
    from climcheck.auditing.auditor import Auditor
    from climcheck.desk.desk import Desk

_SUFFIXES = (*HTML_SUFFIXES, *MARKDOWN_SUFFIXES, ".txt", ".docx", ".pdf", ".json", ".bib", ".ris")


def audit(
    answer: str | os.PathLike[str],
    *,
    offline: bool = False,
    registries: bool = True,
    allow_private: bool = False,
    check: bool = False,
    as_of: date | str | None = None,
) -> Audit:
    """Check an answer's references and images, and read each sentence against what it cites.

    `answer` is the answer's text, or a file: a `Path`, or one line that names a Markdown, text,
    HTML, DOCX or PDF file. It may also be a chat API's JSON reply, or BibTeX, RIS or CSL-JSON.

    `offline` asks nobody. Without `registries`, only the cited sites are asked. `allow_private`
    lets links lead to this computer and its network. With `check`, every factual sentence goes
    to the claim checker, as a claim made on the date `as_of`.

    Raises `InputError` for a bad answer or setting, and `ClimcheckError` if the run fails.
    """
    from climcheck.chat.errors import whole_run
    from climcheck.desk.desk import Desk
    from climcheck.formats.as_of import valid_as_of
    from climcheck.settings import load_settings

    day = valid_as_of(as_of)
    auditor = open_auditor(
        Desk(load_settings()),
        offline=offline,
        registries=registries,
        allow_private=allow_private,
        check=check,
    )
    with closing(auditor), whole_run():
        if isinstance(answer, str) and not _names_a_file(answer):
            return auditor.audit_text(answer, as_of=day)
        return auditor.audit_file(Path(answer), as_of=day)


def open_auditor(
    desk: "Desk",
    *,
    offline: bool = False,
    registries: bool = True,
    allow_private: bool = False,
    check: bool = False,
) -> "Auditor":
    from climcheck.auditing.auditor import Auditor

    return Auditor(
        desk.settings,
        desk.encoders,
        open_batch(desk) if check else None,
        offline=offline,
        registries=registries,
        allow_private=allow_private,
    )


def _names_a_file(text: str) -> bool:
    """One word with a file's suffix is taken as a name even if there is no such file."""
    if not text.lower().endswith(_SUFFIXES) or "://" in text or "\n" in text:
        return False
    return " " not in text or os.path.isfile(text)  # noqa: PTH113 (Path's raises on long names)
