"""A PDF's title, year and DOI, from its first pages and its metadata."""

import re
from collections.abc import Mapping

from climcheck.formats import prose
from climcheck.formats.documents import Document
from climcheck.formats.metadata import YEAR, doi_in, own_citation, year_in
from climcheck.formats.pdf.blocks import PageBlock, same_size

FRONT_PAGES = 6
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
_DATE = rf"(?:\d\d? )?(?:{_MONTH} )?(?:\d\d?, )?({YEAR})"
# The surest first. Each is looked for outside running text, which dates other things.
_DATINGS = [
    re.compile(rf"\b(?:published|updated|issued|released)(?: online| on| in)?:? {_DATE}", re.I),
    re.compile(rf"(?:©|\bcopyright\b)[^\d\n]{{0,70}}(?:{YEAR}[-–, ]+)*({YEAR})", re.I),
    re.compile(rf"\baccepted:? {_DATE}", re.I),
    re.compile(rf"^(?=.*{_MONTH}){_DATE}$"),
    re.compile(rf"\d[,:]? \(({YEAR})\)"),
]
_FILE_NAME = re.compile(r"\.\w{2,4}$|^Microsoft |^untitled|_|^\S*$", re.IGNORECASE)


def describe(
    front: list[list[PageBlock]], metadata: Mapping[str, str], body: float, years: set[int]
) -> Document:
    """`front` is the first pages that have text; `years` are those that the whole text names."""
    texts = [block.text for blocks in front for block in blocks]
    cited = own_citation("\n".join(texts))
    return Document(
        title=cited.title or _title(front[0], prose.tidy(metadata.get("Title", "")), body),
        paragraphs=(),
        year=cited.year or _printed_year(front) or _file_year(metadata, years),
        authors=cited.authors,
        doi=cited.doi or _doi(front) or doi_in(metadata.get("Subject", "")),
    )


def _title(cover: list[PageBlock], stated: str, body: float) -> str | None:
    """Metadata is often left over from another file, so the cover has to bear it out."""
    stated = "" if _FILE_NAME.search(stated) else stated
    if stated and _letters(stated) in _letters(" ".join(block.text for block in cover)):
        return stated
    worded = [b for b in cover if re.search(r"\w{3} \S|\w{6}", b.text) and len(b.text) < 300]
    largest = max((block.size for block in worded), default=0)
    if largest < 1.15 * body:
        return stated or None
    lines = [block for block in worded if same_size(block.size, largest)]
    return " ".join(b.text for b in lines if b.top - lines[0].bottom < 4 * largest)


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", text.casefold())


def _imprints(front: list[list[PageBlock]]) -> list[str]:
    return [
        block.text
        for blocks in front
        for block in blocks
        if len(block.text) < 300 and not prose.is_reference(block.text)
    ]


def _printed_year(front: list[list[PageBlock]]) -> int | None:
    for rank, dating in enumerate(_DATINGS):
        # Only a copyright line is trusted beyond the first page.
        for text in _imprints(front if rank == 1 else front[:1]):
            match = dating.search(text)
            is_sentence = len(re.findall(r"\b[a-z]+\b", text)) > 5 and prose.ends_sentence(text)
            if match and (rank == 1 or not is_sentence):
                return int(match[1])
    return None


def _file_year(metadata: Mapping[str, str], years: set[int]) -> int | None:
    """A file made long after the latest events in it is a scan or a reprint."""
    year = year_in(metadata.get("CreationDate", "").removeprefix("D:")[:4])
    return year if year and not years.isdisjoint(range(year - 3, year + 1)) else None


def _doi(front: list[list[PageBlock]]) -> str | None:
    """A work's own DOI is on its first page, or stands alone on the imprint page."""
    alone = [text for text in _imprints(front[1:3]) if re.fullmatch(r"(?i)doi:? ?\S+", text)]
    first = [text for text in _imprints(front[:1]) if not re.match(r"\d{1,2} [A-Z]\D", text)]
    return next(filter(None, map(doi_in, first + alone)), None)
