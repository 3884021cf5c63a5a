"""What shows, with nobody asked, that a reference cannot be right."""

import re
from datetime import date

from climcheck.auditing.checking import ipcc
from climcheck.auditing.parsing.citations import Citation
from climcheck.auditing.parsing.locators import locator_of, without_locators

# A year in a date's place. One in a title, as in "Outlook 2050" or "(2030-2050)", is not.
_DATED = re.compile(r"(?:\(|[.,;] )(2\d{3})[a-z]?(?:[).,;:](?!\d{3})|$)")
_CALLED_A_DOI = re.compile(r"(?:\bdoi: ?|doi\.org/)(?!https?:|doi|dx\.)(\S+)", re.IGNORECASE)
_DOI = re.compile(r"10(?:\.\d+)+(?:/|%2F)\S|10/[a-z\d]", re.IGNORECASE)
_ARXIV = re.compile(r"arxiv(?:\.org/\w+/|[.: ] ?)(\d\d)(\d\d)\.(\d+)", re.IGNORECASE)
_ISBN = re.compile(r"\bISBN(?:-1[03])?:? ?(97[89](?:[- ]?\d){10}|\d(?:-?\d){8}-?[\dX])\b(?!-)")


def impossibility(cited: Citation, today: date) -> str | None:
    text = f"{cited.text[:3000]} {cited.address or ''}"
    words = without_locators(text)
    return (
        _future_date(cited, words, today)
        or _malformed_doi(text)
        or _malformed_arxiv_id(text, today)
        or _malformed_isbn(text)
        or ipcc.why_no_such(words, cited.year, locator_of(cited.address or "").key, today)
    )


def _future_date(cited: Citation, words: str, today: date) -> str | None:
    """A journal's issue may bear next year's date."""
    years = [int(year) for year in _DATED.findall(words.replace(cited.title or "\0", ""))]
    if not years or min(years) <= today.year + 1 or cited.year not in (None, *years):
        return None
    may_be_a_target = cited.address and years[0] % 5 == 0  # A link's words, as in "Plan (2050)".
    if cited.title or (len(words.split()) <= 8 and not may_be_a_target):
        return f"It is dated {years[0]}, which is in the future."
    return None


def _malformed_doi(text: str) -> str | None:
    for written in _CALLED_A_DOI.findall(text):
        is_attempt = re.match(r"\d+\.\w", written)  # Not "DOI: none".
        if is_attempt and (not _DOI.match(written) or re.match(r"10\.\d{1,3}/", written)):
            return f"{written[:80].rstrip('.,')} is no DOI. One starts like 10.1234/."
    return None


def _malformed_arxiv_id(text: str, today: date) -> str | None:
    if not (paper := _ARXIV.search(text)):
        return None
    month, digits = (2000 + int(paper[1]), int(paper[2])), len(paper[3])
    is_month = 1 <= month[1] <= 12 and (2007, 4) <= month <= (today.year, today.month)
    # arXiv also answers to a number that lacks a leading zero, or has one too many.
    is_number = digits in (4, 5) and (month >= (2015, 1) or int(paper[3]) < 10_000)
    name = f"{paper[1]}{paper[2]}.{paper[3]}"
    return None if is_month and is_number else f"arXiv has given no id of the form {name[:20]}."


def _malformed_isbn(text: str) -> str | None:
    if not (isbn := _ISBN.search(text)):
        return None
    digits = [10 if each == "X" else int(each) for each in re.sub("[- ]", "", isbn[1])]
    if len(digits) == 10:
        remainder = sum(place * digit for place, digit in enumerate(digits, 1)) % 11
    else:
        remainder = (sum(digits[::2]) + 3 * sum(digits[1::2])) % 10
    return f"The ISBN {isbn[1]} fails its check digit." if remainder else None
