"""Audits answers."""

from pathlib import Path

from climcheck.auditing.records import Audit
from climcheck.progress import Progress, no_progress
from climcheck.settings import Settings


class Auditor:
    """Make one for any number of answers, and close it after. Threads may share it.

    `offline` asks nobody. Without `registries`, only the cited sites are asked. With `check`,
    uncited factual sentences go to the claim checker.
    """

    def __init__(
        self,
        settings: Settings,
        *,
        offline: bool = False,
        registries: bool = True,
        allow_private: bool = False,
        check: bool = False,
    ) -> None:
        raise NotImplementedError

    def audit_text(self, text: str, progress: Progress = no_progress) -> Audit:
        """Audit Markdown, HTML or plain text. Raises `InputError` if it is empty or too long."""
        raise NotImplementedError

    def audit_file(self, path: Path, progress: Progress = no_progress) -> Audit:
        """Audit a Markdown, HTML, text, DOCX or PDF file."""
        raise NotImplementedError

    def close(self) -> None:
        raise NotImplementedError
