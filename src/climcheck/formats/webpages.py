"""The article in a saved web page."""

import re
import warnings
from collections.abc import Iterator
from typing import Any

from climcheck.formats import markup, prose
from climcheck.formats.decoding import read_text
from climcheck.formats.documents import Document
from climcheck.formats.files import File
from climcheck.formats.metadata import doi_in, own_citation, year_in
from climcheck.formats.outline import OutlineItem, paragraphs_of

_DATE_FIELDS = (
    "citation_publication_date",
    "citation_date",
    "article:published_time",
    "datepublished",
    "dc.date",
    "dcterms.issued",
    "date",
)
_LINKED_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]{4,40})"')


def read_web_page(path: File) -> Document:
    source = read_text(path)
    tree = markup.parse(source, path)
    fields = _fields(tree)
    markup.clean(tree)
    passages = list(markup.passages_of(tree))
    cited = own_citation("\n".join(passage.text for passage in passages))
    linked_date = _LINKED_DATE.search(source)
    dates = [
        *(fields.get(name, "") for name in _DATE_FIELDS),
        linked_date[1] if linked_date else "",
    ]
    heading = next((passage.text for passage in passages if passage.level == 1), None)
    url = fields.get("canonical") or fields.get("og:url") or ""
    return Document(
        title=fields.get("citation_title")
        or fields.get("og:title")
        or fields.get("title")
        or heading,
        paragraphs=paragraphs_of(_article(passages, tree)),
        year=year_in(" ".join(dates)) or cited.year,
        authors=fields.get("citation_author") or fields.get("author") or cited.authors,
        doi=doi_in(f"{fields.get('citation_doi')} {fields.get('dc.identifier')}") or cited.doi,
        url=url if url.startswith(("http://", "https://")) else None,
    )


def _fields(tree: Any) -> dict[str, str]:
    """What the page says of itself. Only authors are listed more than once."""
    found: dict[str, list[str]] = {"title": [prose.tidy(tree.findtext("head/title") or "")]}
    for element in tree.iter("meta", "link"):
        name = next(filter(None, map(element.get, ("name", "property", "itemprop", "rel"))), "")
        value = prose.tidy(element.get("content") or element.get("href") or "")
        found.setdefault(name.lower(), []).append(value)
    return {
        name: "; ".join(values) if name.endswith("author") else values[0]
        for name, values in found.items()
    }


def _article(passages: list[OutlineItem], tree: Any) -> Iterator[OutlineItem]:
    """Trafilatura tells the article from the site around it, but loses numbers and captions.

    So its text only decides which of our own passages stay.
    """
    with warnings.catch_warnings(action="ignore"):  # about proxies, which are not used here
        import trafilatura

    text = trafilatura.extract(tree, include_comments=False, favor_recall=True, fast=True) or ""
    article = _phrases(text)
    follows_article = False
    for passage in passages:
        phrases = _phrases(passage.text)
        if (
            passage.kind in ("heading", "caption", "footnote")
            or (follows_article and (passage.kind == "table" or _is_brief(passage, phrases)))
            or not article
            or (prose.statement_number(passage.text)[0] and prose.ends_sentence(passage.text))
            or prose.REFERENCES.fullmatch(passage.text)
            or len(phrases & article) > len(phrases) / 2
        ):
            follows_article = True
            yield passage
        else:
            follows_article = False


def _is_brief(passage: OutlineItem, phrases: set[int]) -> bool:
    """A sentence too short to be looked up goes with the one before it."""
    return not phrases and prose.ends_sentence(passage.text)


def _phrases(text: str) -> set[int]:
    words = re.findall(r"[^\W_]+", text)
    return set(map(hash, zip(words, words[1:], words[2:], strict=False)))
