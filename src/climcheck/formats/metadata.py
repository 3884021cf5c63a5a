"""Years, DOIs and titles in running text."""

import re

from climcheck.formats.documents import Document

YEAR = r"(?<!\d)(?:1[89]|20)\d\d(?!\d)"
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"]+")
CITED_AS = re.compile(
    r"(?:be cited as|(?:how to|please) cite(?: this \w+)?(?: as)?|cite (?:this \w+ )?as"
    r"|^(?:suggested |recommended )?citation)\s*(?::|$)",
    re.IGNORECASE,
)
_DATED_TITLE = re.compile(rf"({YEAR})[a-z]?(?::|\)[.,:]?|\.) (.+?)(?:\. | \[|\.?$)")
_CONTAINER = re.compile(r"\bIn:? (.+?)(?:\. | \[|\.?$)")


def year_in(text: str) -> int | None:
    match = re.search(YEAR, text)
    return int(match[0]) if match else None


def doi_in(text: str) -> str | None:
    """The first DOI, without the punctuation of the sentence around it."""
    match = _DOI.search(text)
    if match is None:
        return None
    doi = match[0].rstrip(".,;")
    if doi.endswith((")", "]")) and doi.count(doi[-1]) > doi.count("(" if doi[-1] == ")" else "["):
        doi = doi[:-1].rstrip(".,;")
    return doi


def names_in(authors: object) -> str | None:
    """One name or a list. Each may be a record, with a `name`, or a `given` and a `family` one."""
    names = []
    for each in authors if isinstance(authors, list) else [authors]:
        if isinstance(each, dict):
            parts = (each.get(key) for key in ("given", "firstName", "family", "lastName"))
            whole = each.get("name") or each.get("literal") or each.get("display_name")
            each = whole or " ".join(part for part in parts if isinstance(part, str))
        if isinstance(each, str) and each.strip():
            names.append(each.strip())
    return "; ".join(names) or None


def own_citation(text: str) -> Document:
    """What a work says of itself after "should be cited as". `text` has a paragraph a line."""
    lines = text.split("\n")
    for number, line in enumerate(lines):
        if opening := CITED_AS.search(line[:200]):
            citation = line[opening.end() :]
            if not year_in(citation):
                citation = " ".join([citation, *lines[number + 1 : number + 2]])
            return _parse_citation(citation.strip()[:3000])
    return Document(None, ())


def _parse_citation(citation: str) -> Document:
    match = _DATED_TITLE.search(citation)
    if match is None:
        return Document(None, (), doi=doi_in(citation))
    # Many works are called "Summary for Policymakers", so name the volume too.
    container = _CONTAINER.search(citation, match.end())
    title = f"{container[1]}, {match[2]}" if container else match[2]
    authors = citation[: match.start()].strip(" ,(")
    # Where the year comes last, what precedes it is not only authors.
    if (
        doi_in(title)
        or len(title.split()) < 2
        or re.search(r"[a-z]{3} [a-z]{4,} [a-z]{3}", authors)
    ):
        return Document(None, (), int(match[1]), doi=doi_in(citation))
    return Document(title, (), int(match[1]), authors or None, doi_in(citation))
