"""Audits answers."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from datetime import date
from functools import partial

from climcheck.auditing.audit import Audit, CitedImage, Reference, Sentence
from climcheck.auditing.backing import Text, read_sentence
from climcheck.auditing.checking.findings import Finding
from climcheck.auditing.checking.resolver import Resolver
from climcheck.auditing.parsing.answer import Claim, ParsedAnswer, parse_answer
from climcheck.auditing.parsing.citations import Citation
from climcheck.auditing.parsing.inputs import file_lines, text_lines
from climcheck.debate.resuming import ClaimChecker, attempt
from climcheck.encoders.encoders import Encoders
from climcheck.formats.files import File
from climcheck.language.mood import is_question
from climcheck.net.registries import Registries
from climcheck.progress import Progress, no_progress
from climcheck.settings import Settings

LINKS_AT_ONCE = 24
SHORTEST_CHECKED = 4  # words
SHOWN_OF_EMBEDDED_IMAGE = 60  # characters


class Auditor:
    """Make one for any number of answers, and close it after. Threads may share it.

    `offline` asks nobody. Without `registries`, only the cited sites are asked. Uncited factual
    sentences go to the `checker`, if there is one.
    """

    def __init__(
        self,
        settings: Settings,
        encoders: Encoders,
        checker: ClaimChecker | None,
        *,
        offline: bool,
        registries: bool,
        allow_private: bool,
    ) -> None:
        self._encoders = encoders
        self._checker = checker
        self._registries = Registries(settings) if registries and not offline else None
        self._resolver = Resolver(settings.home, self._registries, offline, allow_private)

    def audit_text(
        self, text: str, progress: Progress = no_progress, as_of: date | None = None
    ) -> Audit:
        """Audit Markdown, HTML or plain text. Raises `InputError` if it is empty or too long."""
        return self._audit(parse_answer(text_lines(text)), progress, as_of)

    def audit_file(
        self, path: File, progress: Progress = no_progress, as_of: date | None = None
    ) -> Audit:
        """Audit a Markdown, HTML, text, DOCX or PDF file."""
        return self._audit(parse_answer(file_lines(path)), progress, as_of)

    def close(self) -> None:
        if self._registries:
            self._registries.close()

    def _audit(self, answer: ParsedAnswer, progress: Progress, as_of: date | None) -> Audit:
        jobs = [partial(self._resolver.reference, cited) for cited in answer.citations.values()]
        jobs += [partial(self._resolver.image, image.url) for image in answer.images]
        found = _run(jobs, progress)
        findings = dict(zip(answer.citations, found, strict=False))
        images = [
            CitedImage(
                id=f"image-{number}",
                text=image.alt,
                url=_shortened(image.url),
                status=finding.status,
                reason=finding.reason,
                correction=finding.correction,
                archived_url=finding.archived_url,
            )
            for number, (image, finding) in enumerate(
                zip(answer.images, found[len(findings) :], strict=True), 1
            )
        ]
        texts = {
            name: Text(each.source) if each.source else None for name, each in findings.items()
        }
        sentences = []
        with progress("Reading sentences against their sources", len(answer.claims)) as advance:
            for claim in answer.claims:
                sentences.append(self._sentence(claim, texts, as_of))
                advance(1)
        references = (_reference(name, answer.citations[name], findings[name]) for name in findings)
        return Audit(references=tuple(references), images=tuple(images), sentences=tuple(sentences))

    def _sentence(
        self, claim: Claim, texts: dict[str, Text | None], as_of: date | None
    ) -> Sentence:
        if claim.references:
            cited = {name: texts[name] for name in claim.references}
            support, evidence = read_sentence(self._encoders, claim.text, cited)
            return Sentence(**vars(claim), support=support, evidence=evidence)
        check = None
        if self._checker and _may_be_a_claim(claim.text):
            check = attempt(self._checker, claim.text, as_of)
        # With no rounds, the checker set the sentence aside as no claim about climate.
        is_checked = check and (check.rounds or check.error)
        return Sentence(**vars(claim), support="uncited", check=check if is_checked else None)


def _run(jobs: Sequence[Callable[[], Finding]], progress: Progress) -> list[Finding]:
    pool = ThreadPoolExecutor(LINKS_AT_ONCE)
    try:
        with progress("Checking references and images", len(jobs)) as advance:
            futures = [pool.submit(job) for job in jobs]
            for _ in as_completed(futures):
                advance(1)
        return [future.result() for future in futures]
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _reference(name: str, cited: Citation, finding: Finding) -> Reference:
    source = finding.source
    return Reference(
        id=name,
        text=cited.text,
        url=cited.address,
        status=finding.status,
        reason=finding.reason,
        doi=cited.doi or finding.doi,
        correction=finding.correction,
        archived_url=finding.archived_url,
        read=source.kind if source and source.passages else None,
    )


def _shortened(url: str) -> str | None:
    return f"{url[:SHOWN_OF_EMBEDDED_IMAGE]}…" if url.startswith("data:") else url or None


def _may_be_a_claim(text: str) -> bool:
    is_long_enough = len(text.split()) >= SHORTEST_CHECKED
    is_small_talk = text.startswith(
        ("I ", "I'", "I’", "Let me", "Here ", "Here'", "Here’", "Feel ")
    )
    return is_long_enough and not (is_small_talk or text.endswith(":") or is_question(text))
