"""Word documents (DOCX)."""

import zipfile

import mammoth

from climcheck.errors import InputError
from climcheck.formats import markup
from climcheck.formats.decoding import MEGABYTE, opening
from climcheck.formats.documents import Document
from climcheck.formats.files import File
from climcheck.formats.metadata import own_citation
from climcheck.formats.outline import paragraphs_of

MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_TAGS = 1_500_000
_STYLES = "p[style-name='Title'] => h1:fresh\np[style-name='caption'] => p.caption:fresh"


def read_word(path: File) -> Document:
    tree = markup.parse(word_html(path), path)
    markup.clean(tree)
    passages = list(markup.passages_of(tree))
    cited = own_citation("\n".join(passage.text for passage in passages))
    title = next((passage.text for passage in passages if passage.level == 1), None)
    return Document(
        cited.title or title, paragraphs_of(passages), cited.year, cited.authors, cited.doi
    )


def word_html(path: File) -> str:
    """The document as HTML, with its links, lists and notes, and its tracked changes accepted."""
    with opening(path), path.open("rb") as file:
        try:
            _check_unpacked_size(zipfile.ZipFile(file), path)
            converted = mammoth.convert_to_html(
                file,
                style_map=_STYLES,
                include_embedded_style_map=False,
                convert_image=lambda picture: [],
            )
        except InputError:
            raise
        except Exception as error:  # The converter passes on whatever a damaged part causes.
            raise InputError(
                f"{path}: is not a Word document, or is damaged or password-protected. "
                "Save it again as .docx."
            ) from error
    return str(converted.value)


def _check_unpacked_size(archive: zipfile.ZipFile, path: File) -> None:
    """The converter holds every tag in memory. No part unpacks to more than its stated size."""
    parts = archive.infolist()
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise zipfile.BadZipFile
    too_large = InputError(
        f"{path}: unpacks to over {MAX_UNPACKED_BYTES // MEGABYTE} MB, or {MAX_TAGS:,} tags. "
        "Split it, or save it as PDF."
    )
    if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        raise too_large
    tags = 0
    for part in parts:
        with archive.open(part) as content:
            while piece := content.read(MEGABYTE):
                tags += piece.count(b"<")
                if tags > MAX_TAGS:
                    raise too_large
                if b"<!ENTITY" in piece and not part.filename.endswith(".svg"):
                    raise zipfile.BadZipFile  # Word writes none, and they expand without end.
