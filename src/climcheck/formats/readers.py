"""The document reader: any file, or bytes and a name, as paragraphs with their places."""

from collections.abc import Callable, Iterator

from climcheck.errors import InputError
from climcheck.formats.decoding import opening
from climcheck.formats.documents import Document
from climcheck.formats.files import HTML_SUFFIXES, MARKDOWN_SUFFIXES, File
from climcheck.formats.passage_tables import is_export, read_records
from climcheck.formats.plaintext import read_markdown, read_plain_text
from climcheck.formats.references import REFERENCE_SUFFIXES
from climcheck.formats.tables import TABLE_SUFFIXES
from climcheck.progress import Progress, no_progress

SUFFIXES = TABLE_SUFFIXES | HTML_SUFFIXES | MARKDOWN_SUFFIXES | {".docx", ".pdf", ".txt"}


def read_documents(
    path: File, warn: Callable[[str], None], progress: Progress = no_progress, *, ocr: bool = True
) -> Iterator[Document]:
    """Yield the documents in a file, and `warn` of each part that is skipped.

    Raises `InputError`, when iterated, if nothing in the file can be used. Without `ocr`, a
    PDF's scanned pages are skipped.
    """
    is_empty = True
    with opening(path):
        for document in _documents(path, warn, progress, ocr):
            if document.paragraphs:
                is_empty = False
                yield document
    if is_empty:
        raise InputError(f"{path}: holds no text that can be used.")


def _documents(
    path: File, warn: Callable[[str], None], progress: Progress, ocr: bool
) -> Iterator[Document]:
    suffix = path.suffix.lower()
    if suffix in TABLE_SUFFIXES | REFERENCE_SUFFIXES or (suffix == ".txt" and is_export(path)):
        yield from read_records(path, warn)
    elif suffix == ".pdf":
        from climcheck.formats.pdf.reader import read_pdf

        yield read_pdf(path, warn, progress, ocr)
    elif suffix == ".docx":
        from climcheck.formats.word import read_word

        yield read_word(path)
    elif suffix in HTML_SUFFIXES:
        from climcheck.formats.webpages import read_web_page

        yield read_web_page(path)
    elif suffix in MARKDOWN_SUFFIXES:
        yield read_markdown(path)
    elif suffix == ".txt":
        yield read_plain_text(path)
    else:
        raise InputError(
            f"{path}: is not a kind of file that is read ({', '.join(sorted(SUFFIXES))})."
        )
