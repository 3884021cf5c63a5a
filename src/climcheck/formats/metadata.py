"""Years and DOIs in running text."""

import re

YEAR = r"(?<!\d)(?:1[89]|20)\d\d(?!\d)"
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"]+")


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
