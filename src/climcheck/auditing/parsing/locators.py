"""Web addresses, DOIs and arXiv ids in running text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote

_STOP = r"\s\"“”‘|`\ufdd0-\ufdef\U000f0000-\U000fffff。，、；）【】"
# Older DOIs hold angle brackets, as in 1520-0442(2001)014<3433:ABC>2.0.CO;2.
_REST = rf"(?:(?![,;]https?:|\[\^?\d{{1,3}}\](?!\w)|\]\()[^{_STOP}<>—]|<\d[\w:.-]{{1,60}}>)+"
_DOI = rf"10\.\d{{4,9}}/{_REST}"
_ARXIV_ID = r"\d{4}\.\d{4,5}|[a-z-]{2,10}(?:\.[A-Za-z-]{2,9})?/\d{7}"
_ARCHIVES = (
    r"physics|astro-ph|cond-mat|nlin|math|math-ph|cs|q-bio|quant-ph|gr-qc|(?:hep|nucl)-\w{2,3}"
)
_LOCATOR = re.compile(
    rf"(?P<url>\b(?:https?://|www\.(?=\w)|(?:dx\.)?doi\.org/){_REST}"
    rf"|(?<![\w@./-])(?:[a-z\d-]{{1,40}}\.){{1,4}}(?:org|gov|com|edu|int|net|ch|eu|uk)/{_REST})"
    rf"|(?:\bdoi:? ?|(?<![\w./]))(?P<doi>{_DOI})"
    rf"|\barxiv(?: preprint)?(?: id)?:? ?(?P<arxiv>{_ARXIV_ID})(?:v\d+)?"
    rf"|(?<![\w./-])(?P<old>(?:{_ARCHIVES})(?:\.[a-z-]{{2,9}})?/\d{{7}})(?:v\d+)?\b",
    re.IGNORECASE,
)
_DOI_LINK = re.compile(
    r"(?:doi:|https?://(?:dx\.|www\.)?doi\.org/)+ ?(10\.\d{4,9}/\S+)", re.IGNORECASE
)
_DOI_IN_PATH = re.compile(
    r"[/=](10\.\d{4,9}/[^?#&\s]+?)(?:/(?:full|abstract|meta|pdf|html)|\.pdf)?/?(?:[?#&]|$)"
)
_NATURE_PAGE = re.compile(r"https?://(?:www\.)?nature\.com/articles/([\w-]+)")
_ARXIV_PAGE = re.compile(rf"https?://(?:www\.)?arxiv\.org/(?:abs|pdf|html)/({_ARXIV_ID})")
_TRACKING = re.compile(r"(?<=[?&])utm_\w+=[^&]*&?")
ENDS_IN_ADDRESS = re.compile(r"(?:https?:|www\.|\b10\.\d{4,9}/)\S*$")
_REST_OF_ADDRESS = re.compile(r"\S*(?:[/=_%]|\w[.-]\w)\S*")
_NEW_ENTRY = re.compile(r"https?:|www\.|doi:|\d{1,3}[.)] |\[|[A-Z][^\d\s]*,", re.ASCII)
_OPENERS = {")": "(", "]": "[", "}": "{"}


@dataclass(frozen=True)
class Locator:
    """Either a page's address or a DOI. A link to doi.org is a DOI."""

    url: str | None = None
    doi: str | None = None

    @property
    def key(self) -> str:
        """The same for two ways of writing one place."""
        return self.doi.lower() if self.doi else page_key(self.url or "")


def find_locators(text: str) -> Iterator[tuple[int, int, Locator]]:
    for match in _LOCATOR.finditer(text):
        if paper := match["arxiv"] or match["old"]:
            yield *match.span(), Locator(doi=arxiv_doi(paper))
            continue
        written = match["url"] or match["doi"]
        whole = _without_punctuation(written)
        end = match.end() - len(written) + len(whole)
        if match["doi"]:
            yield match.start(), end, Locator(doi=whole)
        else:
            scheme = "" if whole.lower().startswith(("http:", "https:")) else "https://"
            yield match.start(), end, locator_of(scheme + whole)


def arxiv_doi(paper: str) -> str:
    """An id from before April 2007 may name a subject class, which its DOI leaves out."""
    return "10.48550/arXiv." + re.sub(r"\.[A-Za-z-]+(?=/)|v\d+$", "", paper)


def is_cut_address(above: str, below: str, is_full: bool = False) -> bool:
    """Whether an address goes on in the next line. A line that `is_full` may break anywhere."""
    if not ENDS_IN_ADDRESS.search(above[-2000:]) or above.endswith("\ufdd3"):
        return False
    if re.search(r"(?:[-_=]|://|doi\.org/(?:10\.)?|\b10\.\d{4,9}/)$", above[-20:]):
        return not _NEW_ENTRY.match(below)
    is_open = is_full or above.endswith("/") or (above.endswith(".") and not below[0].isupper())
    rest = _REST_OF_ADDRESS.fullmatch(below.partition(" ")[0]) or re.fullmatch(
        r"[a-z\d]+\.?", below
    )
    return bool(is_open and rest and not _NEW_ENTRY.match(below))


def without_locators(text: str) -> str:
    pieces, start = [], 0
    for first, last, _ in find_locators(text):
        pieces.append(text[start:first])
        start = last
    return " ".join(" ".join([*pieces, text[start:]]).split())


def locator_of(target: str) -> Locator:
    """Where a link leads."""
    if doi := _DOI_LINK.match(unquote(re.split(r"\?|#(?<!;2-#)", target)[0])):
        return Locator(doi=_without_punctuation(doi[1]).rstrip("/"))
    return Locator(url=f"https://{target}" if target.startswith("www.") else target)


def doi_suggested_by(url: str) -> str | None:
    """A guess from a publisher's address. It can confirm a work, and never count against one."""
    if page := _ARXIV_PAGE.match(url):
        return arxiv_doi(page[1])
    if page := _NATURE_PAGE.match(url):
        return f"10.1038/{page[1]}"
    found = _DOI_IN_PATH.search(unquote(url[:2000]))
    return found[1] if found else None


def page_key(url: str) -> str:
    address = _TRACKING.sub("", url.partition("#")[0]).rstrip("?&/")
    return re.sub(r"(?i)^https?://(?:www\.)?([^/]*)", lambda match: match[1].lower(), address)


def _without_punctuation(address: str) -> str:
    """A closing bracket belongs to the address only if the address opened it."""
    unopened = {
        last: address.count(last) - address.count(first) for last, first in _OPENERS.items()
    }
    end = len(address)
    while end and ((last := address[end - 1]) in ".,;:!?*'’" or unopened.get(last, 0) > 0):
        if last in unopened:
            unopened[last] -= 1
        end -= 1
    return address[:end]
