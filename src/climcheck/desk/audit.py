"""`climcheck.audit`."""

import os
from contextlib import closing
from pathlib import Path

from climcheck.auditing.audit import Audit

_SUFFIXES = (".md", ".markdown", ".txt", ".html", ".htm", ".xhtml", ".docx", ".pdf")


def audit(
    answer: str | os.PathLike[str],
    *,
    offline: bool = False,
    registries: bool = True,
    allow_private: bool = False,
    check: bool = False,
) -> Audit:
    """Check an answer's references and images, and read each sentence against what it cites.

    `answer` is the answer's text, or a file: a `Path`, or one line that names a Markdown, text,
    HTML, DOCX or PDF file.

    `offline` asks nobody. Without `registries`, only the cited sites are asked. `allow_private`
    lets links lead to this computer and its network. With `check`, uncited factual sentences go
    to the claim checker.

    Raises `InputError` for a bad answer or setting, and `ClimcheckError` if the run fails.
    """
    from climcheck.auditing.auditor import Auditor
    from climcheck.chat.errors import whole_run
    from climcheck.settings import load_settings

    auditor = Auditor(
        load_settings(),
        offline=offline,
        registries=registries,
        allow_private=allow_private,
        check=check,
    )
    with closing(auditor), whole_run():
        if isinstance(answer, str) and not _names_a_file(answer):
            return auditor.audit_text(answer)
        return auditor.audit_file(Path(answer))


def _names_a_file(text: str) -> bool:
    """One word with a file's suffix is taken as a name even if there is no such file."""
    if not text.lower().endswith(_SUFFIXES) or "://" in text or "\n" in text:
        return False
    return " " not in text or os.path.isfile(text)  # noqa: PTH113 (Path's raises on long names)
