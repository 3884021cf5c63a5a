"""Resolves references in the user's library and the primer, with no network."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from climcheck.auditing.checking import ipcc
from climcheck.auditing.checking.findings import SourceFinding, SourceText
from climcheck.auditing.checking.matching import best_match, compared, described, is_another_work
from climcheck.auditing.names import fold, same_author
from climcheck.auditing.parsing.citations import Citation
from climcheck.auditing.parsing.locators import locator_of, without_locators
from climcheck.formats.metadata import YEAR
from climcheck.library.figures import figure_id_in
from climcheck.library.passages import Passage
from climcheck.library.primer.catalogue import PRIMER
from climcheck.library.primer.files import findings
from climcheck.library.works import Works
from climcheck.net.listings import WorkListing

_SUMMARY = re.compile(r"model.written summary", re.IGNORECASE)
_PAGE = re.compile(r"\bp\. ?(\d{1,5})\b")
_ONLY_AN_AUTHOR = re.compile(
    r"(?:ipcc|intergovernmental panel on climate change)(?: ipcc)? (\d{4})"
)


@dataclass(frozen=True, eq=False)
class _Work:
    corpus: str
    title: str
    year: int | None
    authors: str | None
    url: str | None
    passages: Callable[[], list[Passage]]

    @property
    def listing(self) -> WorkListing:
        return WorkListing(
            registry="The library",
            doi=locator_of(self.url).doi if self.url else None,
            titles=(self.title,),
            people=tuple(re.split("; ", self.authors)) if self.authors else (),
            years=(self.year,) if self.year else (),
        )


@dataclass(frozen=True)
class LibraryMatch:
    finding: SourceFinding
    covers_link: bool  # The citation gives no address or DOI that the library does not know.


class _Shelf:
    def __init__(self, works: Sequence[_Work]) -> None:
        self.by_key: defaultdict[str, list[_Work]] = defaultdict(list)
        self.by_opening: defaultdict[tuple[str, ...], list[tuple[str, _Work]]] = defaultdict(list)
        self.of_ipcc: list[tuple[ipcc.NamedReport, _Work]] = []
        for work in works:
            if work.url:
                self.by_key[locator_of(work.url).key].append(work)
            title = fold(work.title)
            self.by_opening[tuple(title.split()[:3])].append((title, work))
            if named := ipcc.named_by(work.title, work.year):
                self.of_ipcc.append((named, work))

    def titled(self, text: str) -> list[_Work]:
        """The works with the longest title that the text holds word for word."""
        words = fold(text).split()
        spaced = f" {' '.join(words)} "
        openings = {tuple(words[at : at + n]) for at in range(len(words)) for n in (1, 2, 3)}
        found = [
            (title, work)
            for opening in sorted(openings)
            for title, work in self.by_opening.get(opening, ())
            if f" {title} " in spaced
        ]
        longest = max((len(title) for title, _ in found), default=0)
        return [work for title, work in found if len(title) == longest]


class LibraryLookup:
    """The library as it stood when this was made."""

    def __init__(self, home: Path) -> None:
        self._store = Works(home)
        self._library = _Shelf(list(_stored(self._store)))

    def has_figure(self, address: str) -> bool:
        return bool((figure_id := figure_id_in(address)) and self._store.picture(figure_id))

    def find(self, cited: Citation) -> LibraryMatch | None:
        """The primer is not the reports, so it answers only for a citation of its own summaries."""
        words = without_locators(cited.text[:2000])
        shelf = _primer() if _SUMMARY.search(words) else self._library
        keys = [
            locator_of(each).key for each in (cited.url, cited.doi and f"doi:{cited.doi}") if each
        ]
        located = [work for key in keys for work in shelf.by_key.get(key, ())]
        titled = [
            work for work in shelf.titled(words) if work in located or _is(cited, words, work)
        ]
        if located and (finding := _fault_of_doi(cited, located[0])):
            return LibraryMatch(finding, covers_link=True)
        works = [work for work in titled if work in located] or located or titled
        places = [ipcc.named_at(key) for key in keys]
        named = None
        if not works:
            named = ipcc.named_by(words, cited.year) or next(filter(None, places), None)
            works = [work for held, work in shelf.of_ipcc if named and named.covers(held)]
            if dated := _ONLY_AN_AUTHOR.fullmatch(fold(words)):
                named = ipcc.NamedReport(None, None, None)
                works = [work for _, work in shelf.of_ipcc if work.year == int(dated[1])]
        if not works:
            return None
        pairs = zip(keys, places, strict=True)
        covers_link = all(key in shelf.by_key or place for key, place in pairs)
        return LibraryMatch(_finding(cited, words, works, named), covers_link)


def _is(cited: Citation, words: str, work: _Work) -> bool:
    """Whether a title that the text holds is what it cites, and not part of a longer title."""
    title, text = fold(work.title), fold(words)
    if cited.title and cited.is_by_people:
        # A work's title and author name it, whether its year is given, missing or wrong.
        is_theirs = any(same_author(cited.author or "", each) for each in work.listing.people)
        is_same = fold(cited.title) == title and (is_theirs or not work.authors)
        return is_same or best_match(cited, [work.listing]) is not None
    is_dated = str(work.year or "undated") in text
    opens = re.match(
        rf"(?:.* summary of |{re.escape(fold(work.authors or ''))} )?{re.escape(title)} ",
        f"{text} ",
    )
    if len(title.split()) <= 3 and cited.author and work.authors:
        return bool(opens) or (is_dated and same_author(cited.author, work.authors))
    pieces = {fold(each) for each in re.split(r'[.,()"“”]| [-–—] ', re.sub(YEAR, ".", words))}
    is_whole_title = opens or fold(cited.title or "") == title or title in pieces
    surnames = [fold(each.partition(",")[0]).split()[-1:] for each in work.listing.people[:1]]
    is_theirs = any(name and name[0] in text.replace(title, "").split() for name in surnames)
    return bool(is_whole_title) and (is_dated or is_theirs or len(title.split()) > 4)


def _fault_of_doi(cited: Citation, work: _Work) -> SourceFinding | None:
    """A paper is held under its own title, which a report need not be."""
    listed = work.listing
    if not (listed.doi and cited.is_by_people) or ipcc.named_by(work.title, work.year):
        return None
    if is_another_work(cited, listed):
        reason = f"This DOI belongs to another work: {work.title}"
        return SourceFinding(status="miscited", reason=reason, correction=described(listed))
    return None


def _finding(
    cited: Citation, words: str, works: list[_Work], named: ipcc.NamedReport | None
) -> SourceFinding:
    work = works[0]
    passages = [(each.corpus, passage) for each in works for passage in each.passages()]
    is_abstract = bool(work.listing.doi) and len(passages) == len(works)
    # Of a whole report, the library may hold only the summary.
    is_partial = named is not None and named.part is None and len(works) < 5
    source = SourceText(
        kind="primer" if work.corpus == PRIMER else "abstract" if is_abstract else "library",
        passages=tuple(each.whole(corpus) for corpus, each in _narrowed(passages, words, work)),
        is_whole=not (is_abstract or is_partial),
    )
    where = "primer" if work.corpus == PRIMER else f"library's corpus {work.corpus}"
    finding = SourceFinding(status="valid", reason=f"It is in the {where}.", doi=work.listing.doi)
    years = [each.year for each in works if each.year]
    is_named_in_full = cited.title and cited.year and years and (named is None or named.report)
    if is_named_in_full and not any(str(y + off) in words for y in years for off in (-1, 0, 1, 2)):
        reason = f"The work exists, but its year is {years[0]}, not {cited.year}."
        finding = finding.changed(
            status="miscited", reason=reason, correction=described(work.listing)
        )
    elif (listed := compared(Citation(""), work.listing)).status == "retracted":
        finding = listed
    return finding.changed(source=source)


def _narrowed(
    passages: list[tuple[str, Passage]], words: str, work: _Work
) -> list[tuple[str, Passage]]:
    """Those in the section, and on the page, that the citation names after the work's title."""
    place = re.split(re.escape(work.title), words, maxsplit=1, flags=re.IGNORECASE)[-1]
    names = {passage.section or passage.heading or "" for _, passage in passages} - {""}
    is_listed_so = work.title.casefold() in words.casefold()
    # A bare number is a section only where it follows the year, or says that it is one.
    before = r"\), " if is_listed_so else r"(?:\b[Ss]ection |\b[Pp]aragraph |§ ?)"
    cited = [
        n for n in names if n in place and re.search(rf"{before}{re.escape(n)}(?!\.?\w)", place)
    ]
    if section := max(cited, key=len, default=None):
        passages = [
            (corpus, passage)
            for corpus, passage in passages
            if f"{passage.section or passage.heading}.".startswith(f"{section}.")
        ]
    page = _PAGE.search(place) if is_listed_so and section else None
    return [each for each in passages if page and each[1].page == int(page[1])] or passages


def _stored(store: Works) -> Iterator[_Work]:
    for work in store.works():
        text = partial(store.text_of, work)
        yield _Work(work.corpus, work.title, work.year, work.authors, work.url, text)


@cache
def _primer() -> _Shelf:
    reports: defaultdict[tuple[str, int | None, str | None], list[Passage]] = defaultdict(list)
    for passage in findings():
        reports[passage.title or "", passage.year, passage.url].append(passage)
    return _Shelf(
        [
            _Work(PRIMER, title, year, None, url, passages.copy)
            for (title, year, url), passages in reports.items()
        ]
    )
