"""Compares a citation with what a registry or a publisher lists."""

from collections.abc import Sequence

from climcheck.auditing.checking.findings import SourceFinding
from climcheck.auditing.names import (
    SAME_TITLE,
    content_words,
    fold,
    is_marked_retracted,
    same_author,
    same_journal,
    title_likeness,
)
from climcheck.auditing.parsing.citations import Citation
from climcheck.language.english import is_english
from climcheck.net.listings import WorkListing

LIKE_TITLE = 0.6  # With the right author, it is the same work, loosely named.
DISTINCT_TITLE_WORDS = 5  # Many works share a title with fewer.


def has_telling_title(cited: Citation) -> bool:
    """A style with no titles has the start of a journal's name, such as "Nature Clim", there."""
    return len(content_words(cited.title or "")) >= 3


def is_another_work(cited: Citation, listed: WorkListing) -> bool:
    """Whether the DOI or page that a citation gives is that of some other work."""
    by_them = _is_by(cited, listed)
    if not (cited.title and listed.titles):
        return by_them is False and not _is_of_year(cited, listed)
    if by_them is not False and not (has_telling_title(cited) and (cited.is_exact or not by_them)):
        return False
    if by_them and (listed.is_preprint or not is_english(listed.titles[0])):
        return False  # Preprints are renamed, and titles are translated.
    # A chapter may be cited under its book's DOI.
    is_named = any(f" {fold(title)} " in f" {fold(cited.text)} " for title in listed.titles)
    least = LIKE_TITLE if by_them is not False else SAME_TITLE
    return not is_named and _likeness(cited, listed) < least


def compared(cited: Citation, listed: WorkListing) -> SourceFinding:
    """The finding on a citation of the listed work."""
    if listed.is_retracted or any(map(is_marked_retracted, listed.titles)):
        reason = f"{listed.registry} lists the work as retracted."
        return SourceFinding(status="retracted", reason=reason, doi=listed.doi)
    if faults := _faults(cited, listed):
        reason = f"The work exists, but {' and '.join(faults)}."
        return SourceFinding(
            status="miscited", reason=reason, correction=described(listed), doi=listed.doi
        )
    concern = f" It carries a notice: {listed.concern}." if listed.concern else ""
    reason = f"{listed.registry} lists the work.{concern}"
    return SourceFinding(status="valid", reason=reason, doi=listed.doi)


def best_match(cited: Citation, candidates: Sequence[WorkListing]) -> WorkListing | None:
    """The candidate that is the cited work. A top hit is often some other paper."""

    def is_it(listed: WorkListing) -> bool:
        likeness, by_them = _likeness(cited, listed), _is_by(cited, listed)
        if len(content_words(cited.title or "")) < DISTINCT_TITLE_WORDS:
            is_placed = _is_of_year(cited, listed) or (by_them and _is_in_journal(cited, listed))
            return likeness == 1 and by_them is not False and bool(is_placed and cited.author)
        if by_them:
            return likeness >= (0.75 if _is_of_year(cited, listed) else SAME_TITLE)
        return likeness >= 0.95

    def fit(listed: WorkListing) -> tuple[int, float]:
        return -len(_faults(cited, listed)), _likeness(cited, listed)

    matches = [each for each in candidates if each.titles and is_it(each)]
    if not cited.journal:  # A book or a report has editions, reviews and excerpts.
        matches = [each for each in matches if not _faults(cited, each)]
    return max(matches, key=fit, default=None)


def described(listed: WorkListing) -> str:
    authors = f"{listed.people[0]}{' et al.' if listed.people[1:] else ''}" if listed.people else ""
    year = f"({listed.years[0]})" if listed.years else ""
    parts = [f"{authors} {year}".strip(), *listed.titles[:1], *listed.journals[:1]]
    text = " ".join(part if part[-1] in ".?!" else f"{part}." for part in parts if part)
    return f"{text} https://doi.org/{listed.doi}" if listed.doi else text


def _faults(cited: Citation, listed: WorkListing) -> list[str]:
    """A book's or a chapter's date in a registry is often not the one on its cover."""
    faults = []
    if listed.journals and cited.year and listed.years and not _is_of_year(cited, listed):
        faults.append(f"its year is {listed.years[0]}, not {cited.year}")
    names_journal = cited.journal and listed.journals and cited.title
    if names_journal and not _is_in_journal(cited, listed):
        faults.append(f"it is in {listed.journals[0]}, not {cited.journal}")
    if _is_by(cited, listed) is False:
        faults.append(f"{cited.author} is not among its authors")
    return faults


def _likeness(cited: Citation, listed: WorkListing) -> float:
    return max(title_likeness(cited.title or "", title) for title in listed.titles)


def _is_by(cited: Citation, listed: WorkListing) -> bool | None:
    """None where it cannot be told, as when either side names an organisation."""
    if not cited.author:
        return None
    if any(same_author(cited.author, person) for person in listed.people):
        return True
    is_latin = any(fold(person).isascii() for person in listed.people)
    return False if cited.is_by_people and is_latin else None


def _is_of_year(cited: Citation, listed: WorkListing) -> bool:
    """A year apart is usual between a paper's acceptance, its web edition and its issue."""
    return any(abs(year - (cited.year or 0)) <= 1 for year in listed.years)


def _is_in_journal(cited: Citation, listed: WorkListing) -> bool:
    names = (cited.journal or "", f"{cited.title} {cited.journal}")
    return any(same_journal(ours, theirs) for ours in names for theirs in listed.journals)
