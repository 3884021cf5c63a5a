"""The one way in which a piece of evidence is credited to its source."""

from collections.abc import Callable
from dataclasses import dataclass

from climcheck.records import Evidence

_LEADS = {"summary": "Model-written summary of ", "measurement": "Computed from "}


@dataclass(frozen=True)
class SourceLine:
    """A citation, cut around the title so that each format can link or italicise that.

    `address` is a web page's or None. A PDF's opens at the page that is cited.
    """

    before: str
    title: str
    after: str
    address: str | None

    def __str__(self) -> str:
        return f"{self.before}{self.title}{self.after}"

    def marked_up(self, escape: Callable[[str], str], title: Callable[[str], str]) -> str:
        """`escape` may trim its text. `title` marks up the escaped title."""
        gaps = " " * bool(self.before), " " * self.after.startswith(" ")
        before, name, after = map(escape, (self.before, self.title, self.after))
        return f"{before}{gaps[0]}{title(name)}{gaps[1]}{after}"


def cite(evidence: Evidence, same_as: int | None = None, contrarian: bool = False) -> SourceLine:
    """`same_as` numbers an earlier entry that has already named the work.

    `audit` reads this form back, to find the work and the section in the library.
    """
    title, authors = _plain(evidence.title or evidence.corpus), _plain(evidence.authors)
    if f" {authors.casefold()} " in f" {title.casefold().replace(',', ' ').replace(':', ' ')} ":
        authors = ""
    before, year = _LEADS.get(evidence.kind, ""), str(evidence.year or "undated")
    if evidence.kind == "measurement" and evidence.year:
        year = f"data to {year}"
    if same_as:
        title, issued = f"{'the' if before else 'The'} same source as [{same_as}]", ""
    elif before:  # The authors did not write these words, so their name does not lead.
        issued = f" ({authors}, {year})" if authors else f" ({year})"
    else:
        before, issued = authors and f"{_ended(authors)} ", f" ({year})"
    section, page = _plain(evidence.section), f"p. {evidence.page}" * bool(evidence.page)
    place = [issued, *filter(None, (section * (section != title), page))]
    terms = _plain(evidence.source_confidence)
    notes = [
        _ended(", ".join(place)),
        "Read by OCR." * evidence.ocr,
        "Contrarian source." * contrarian,
        terms and f"Source's terms: {terms}.",
    ]
    return SourceLine(before, title, " ".join(filter(None, notes)), _address(evidence))


def work_of(evidence: Evidence) -> tuple[object, ...]:
    """Equal for two pieces of evidence from one work."""
    page = (evidence.url or "").partition("#")[0]
    return evidence.title or evidence.corpus, evidence.authors, evidence.year, page


def wording(evidence: Evidence) -> str:
    """Only a source's own words go in quotation marks."""
    return f"“{_plain(evidence.text)}”" if evidence.kind == "quotation" else _plain(evidence.text)


def _address(evidence: Evidence) -> str | None:
    url = "%20".join((evidence.url or "").split())
    if not url.lower().startswith(("http://", "https://")):
        return None
    return f"{url}#page={evidence.page}" if evidence.page and url.lower().endswith(".pdf") else url


def _plain(text: str | None) -> str:
    return " ".join((text or "").split())


def _ended(text: str) -> str:
    return text if text.endswith((".", "?")) else f"{text}."
