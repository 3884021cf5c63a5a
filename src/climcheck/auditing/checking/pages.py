"""What a site sent, as text, with what it says of itself."""

import re
from dataclasses import dataclass, field
from email.message import Message
from typing import Any

from climcheck.auditing.checking.findings import CITED, SourceText
from climcheck.auditing.names import is_marked_retracted
from climcheck.errors import InputError
from climcheck.formats import markup, prose
from climcheck.formats.decoding import encoding_of, mend
from climcheck.formats.files import NamedBytes
from climcheck.formats.metadata import doi_in, year_in
from climcheck.formats.readers import read_documents
from climcheck.net.http import HttpReply
from climcheck.net.listings import WorkListing
from climcheck.records import Evidence

LONGEST_ABSTRACT_PAGE = 8000  # characters, with the site's own text around the abstract
SHORTEST_SCRIPTED_PAGE = 150  # With less text, a script is yet to write the page.
_NAME = "page"
_NOT_FREE = re.compile(r'"isAccessibleForFree"\s*:\s*"?false', re.IGNORECASE)


@dataclass(frozen=True)
class Page:
    title: str = ""
    heading: str = ""
    text: str = ""
    source: SourceText | None = None
    listing: WorkListing | None = None  # Publishers describe a paper in its page's meta tags.
    is_marked_paid: bool = False
    scripts: list[str] = field(default_factory=list)


def read_page(reply: HttpReply) -> Page:
    """An empty page, if the reply holds no text that we can read."""
    header = Message()
    header["content-type"] = reply.headers.get("content-type", "text/html")
    kind = header.get_content_type()
    try:
        if b"%PDF-" in reply.body[:1024]:
            return _document(reply, ".pdf")
        if kind.endswith("wordprocessingml.document"):
            return _document(reply, ".docx")
        if not (kind.startswith("text/") or kind.endswith(("xml", "json"))):
            return Page()
        text = mend(_decoded(reply.body, header.get_content_charset()))
        if kind.endswith(("html", "xml")) or re.match(r"(?i)\s*<(?:!doctype|html)", text):
            return _web_page(text, reply.url)
    except InputError:
        return Page()
    paragraphs = filter(None, map(prose.tidy, re.split(r"\n\s*\n", text)))
    passages = tuple(_passage(each, reply.url) for each in paragraphs)
    return Page(
        text=text, source=SourceText(kind="page", passages=passages, is_whole=bool(passages))
    )


def _decoded(body: bytes, charset: str | None) -> str:
    try:
        return body.decode(charset or encoding_of(body, _NAME))
    except (LookupError, UnicodeError):  # Servers often name the wrong one.
        return body.decode(encoding_of(body, _NAME), "replace")


def _document(reply: HttpReply, suffix: str) -> Page:
    skipped: list[str] = []
    (document,) = read_documents(
        NamedBytes(reply.body, reply.url, suffix), skipped.append, ocr=False
    )
    passages = tuple(
        _passage(
            each.text,
            reply.url,
            title=document.title,
            section=each.section,
            page=each.page,
            ocr=each.ocr,
        )
        for each in document.paragraphs
    )
    kind = "pdf" if suffix == ".pdf" else "page"
    headings = dict.fromkeys(each.heading or "" for each in document.paragraphs)
    return Page(
        title=document.title or "",
        text=" ".join([*headings, *(each.text for each in passages)]),
        source=SourceText(kind=kind, passages=passages, is_whole=not skipped),
    )


def _web_page(html: str, url: str) -> Page:
    """All the page's text is kept, since a lost paragraph would count against the answer."""
    tree = markup.parse(html, _NAME)
    listing = _listing(tree)
    title = prose.tidy(tree.findtext(".//title") or "")
    scripts = [f"{each.get('src', '')} {each.text or ''}"[:2000] for each in tree.iter("script")]
    markup.clean(tree)
    blocks = list(markup.passages_of(tree))
    text = " ".join(block.text for block in blocks)
    passages, section = [], None
    for block in blocks:
        if block.kind == "heading":
            section = block.text[:200]
        if block.kind != "heading" or prose.ends_sentence(block.text):
            words = block.text.removeprefix("• ")
            passages.append(_passage(words, url, title=title or None, section=section))
    has_abstract = any(re.match(r"(?i)abstract(?:$|[.:])", block.text) for block in blocks)
    is_abstract = has_abstract and len(text) < LONGEST_ABSTRACT_PAGE
    is_unwritten = len(text) < (SHORTEST_SCRIPTED_PAGE if scripts else 1)
    return Page(
        title=title,
        heading=next((block.text for block in blocks if block.kind == "heading"), ""),
        text=text,
        source=SourceText(
            kind="abstract" if is_abstract else "page",
            passages=tuple(passages),
            is_whole=not (is_abstract or is_unwritten),
        ),
        listing=listing,
        is_marked_paid=bool(_NOT_FREE.search(html)),
        scripts=scripts,
    )


def _listing(tree: Any) -> WorkListing | None:
    def tags(*names: str) -> tuple[str, ...]:
        found = (tag for tag in tree.iter("meta") if tag.get("name", "").lower() in names)
        return tuple(filter(None, (prose.tidy(tag.get("content", "")) for tag in found)))

    if not (titles := tags("citation_title")):
        return None
    dates = tags("citation_publication_date", "citation_date", "citation_online_date")
    return WorkListing(
        registry="The page",
        doi=doi_in(" ".join(tags("citation_doi"))),
        titles=titles,
        people=tags("citation_author"),
        years=tuple(filter(None, map(year_in, dates))),
        journals=tags("citation_journal_title") + tags("citation_journal_abbrev"),
        is_preprint=bool(tags("citation_arxiv_id")),
        is_retracted=is_marked_retracted(titles[0]),
    )


def _passage(text: str, url: str, **place: Any) -> Evidence:
    return Evidence(corpus=CITED, kind="quotation", text=text, url=url, **place)
