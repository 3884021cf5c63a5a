"""Audits answers."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from datetime import date
from functools import partial

from climcheck.auditing.audit import Audit, CitedImage, Reference, Sentence
from climcheck.auditing.backing import Text, read_sentence
from climcheck.auditing.checking.findings import SourceFinding
from climcheck.auditing.checking.resolver import Resolver
from climcheck.auditing.parsing.answer import ParsedAnswer
from climcheck.auditing.parsing.citations import Citation
from climcheck.auditing.parsing.inputs import answer_in_file, answer_in_text
from climcheck.auditing.truth import checks_of, statements_in
from climcheck.debate.resuming import Batch
from climcheck.encoders.encoders import Encoders
from climcheck.formats.files import File
from climcheck.net.registries import Registries
from climcheck.progress import Progress, no_progress
from climcheck.settings import Settings

LINKS_AT_ONCE = 24
SHOWN_OF_EMBEDDED_IMAGE = 60  # characters


class Auditor:
    """Make one for any number of answers, and close it after. Threads may share it.

    `offline` asks nobody. Without `registries`, only the cited sites are asked. With a `batch`,
    every factual sentence is also checked, whatever it cites.
    """

    def __init__(
        self,
        settings: Settings,
        encoders: Encoders,
        batch: Batch | None,
        *,
        offline: bool,
        registries: bool,
        allow_private: bool,
    ) -> None:
        self._encoders = encoders
        self._batch = batch
        self._registries = Registries(settings) if registries and not offline else None
        self._resolver = Resolver(settings.home, self._registries, offline, allow_private)

    def audit_text(
        self, text: str, progress: Progress = no_progress, as_of: date | None = None
    ) -> Audit:
        """Raises `InputError` if it is empty or too long."""
        return self._audit(answer_in_text(text), progress, as_of)

    def audit_file(
        self, path: File, progress: Progress = no_progress, as_of: date | None = None
    ) -> Audit:
        return self._audit(answer_in_file(path), progress, as_of)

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
        references = (_reference(name, answer.citations[name], findings[name]) for name in findings)
        return Audit(
            references=tuple(references),
            images=tuple(images),
            sentences=tuple(self._sentences(answer, texts, progress, as_of)),
            checked=self._batch is not None,
            warnings=answer.warnings,
        )

    def _sentences(
        self,
        answer: ParsedAnswer,
        texts: dict[str, Text | None],
        progress: Progress,
        as_of: date | None,
    ) -> Iterator[Sentence]:
        """A heading counts as a sentence only where it has a verdict."""
        statements = statements_in(answer.pieces)
        checks = {}
        if self._batch:
            checks = checks_of(statements, self._batch, self._encoders, progress, as_of)
        with progress("Reading sentences against their sources", len(statements)) as advance:
            for number, (piece, said) in enumerate(zip(answer.pieces, statements, strict=True)):
                sentence = Sentence(
                    text=piece.text,
                    references=piece.references,
                    support="uncited",
                    paragraph=piece.paragraph,
                    heading=piece.heading,
                    check=checks.get(number),
                )
                if piece.references and not piece.is_heading:
                    cited = {name: texts[name] for name in piece.references}
                    support, evidence = read_sentence(self._encoders, piece.text, cited, said)
                    yield sentence.model_copy(update={"support": support, "evidence": evidence})
                elif not piece.is_heading or sentence.truth not in (None, "unsettled"):
                    yield sentence
                advance(1)


def _run(jobs: Sequence[Callable[[], SourceFinding]], progress: Progress) -> list[SourceFinding]:
    pool = ThreadPoolExecutor(LINKS_AT_ONCE)
    try:
        with progress("Checking references and images", len(jobs)) as advance:
            futures = [pool.submit(job) for job in jobs]
            for _ in as_completed(futures):
                advance(1)
        return [future.result() for future in futures]
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _reference(name: str, cited: Citation, finding: SourceFinding) -> Reference:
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
        link_unchecked=finding.link_unchecked,
    )


def _shortened(url: str) -> str | None:
    return f"{url[:SHOWN_OF_EMBEDDED_IMAGE]}…" if url.startswith("data:") else url or None
