"""The author, year, title and journal of a reference, in any common style."""

import re
from dataclasses import dataclass

from climcheck.auditing.parsing.locators import find_locators, without_locators
from climcheck.formats.metadata import YEAR

MAX_PARSED_CHARACTERS = 3000
_SHORTEST_CITATION = 12  # characters

CAPITAL = "[A-ZÀ-ÖØ-ÞĀ-ž]"
PARTICLE = r"(?:(?:v[ao]n|d[aeiou]|de[lnrs]|dos|della|l[ae]|te[nr]?|al|el|bin)[ -]|d['’])"
_WORD = rf"{CAPITAL}[\w'’‐‑–-]{{1,40}}"
SURNAME = rf"{PARTICLE}{{0,2}}{_WORD}(?: {PARTICLE}{{0,2}}{_WORD}){{0,2}}"
_INITIALS = rf"{CAPITAL}\.(?:[ ‐-]?{CAPITAL}\.|-[a-z]\.){{0,4}}"
_JOINT = r"(?:,? (?:&|and|…|\.\.\.) |[,;] )"
_OTHERS = r"(?:,? et al\.?)?"
_SURNAME_FIRST = rf"{SURNAME}, {_INITIALS}(?:,? Jr\.)?"
_VANCOUVER = rf"{SURNAME} {CAPITAL}(?:-?{CAPITAL}){{0,3}}(?: Jr)?(?=[,.;:]| et al)"
_INITIALS_FIRST = rf"{_INITIALS} ?{SURNAME}"
_AUTHOR_LISTS = [
    re.compile(rf"{first}(?:{_JOINT}{other}){{0,200}}{_OTHERS}{end} ")
    for first, other, end in (
        (_SURNAME_FIRST, f"(?:{_SURNAME_FIRST}|{_INITIALS_FIRST}[,.]?)", "[,:]?"),
        (_VANCOUVER, _VANCOUVER, r"(?:[.:]|(?<=\.))"),
        (_INITIALS_FIRST, _INITIALS_FIRST, r"(?:[.,:]|(?<=\.))"),
    )
]
_OTHER_AUTHORS = re.compile(
    rf"{SURNAME}(?:, {SURNAME}(?: {_INITIALS})?)?,? et al\.,? |[A-Z]{{2,8}}\. (?={CAPITAL})"
)
_WITH_INITIALS = re.compile(f"{_SURNAME_FIRST}|{_VANCOUVER}|{_INITIALS_FIRST}")
_PERSON = re.compile(rf"{_WITH_INITIALS.pattern}|.{{2,80}}? et al\b")
_DATE = re.compile(
    rf"\((?:{YEAR}[a-z]?(?:, [\w ]{{3,20}})?|n\.d\.|undated)\)[.,:]? |[.,] {YEAR}[a-z]?[.:] "
)
_QUOTED = re.compile(
    r"""(?:^|(?<=[.,:)–—-] ))(?:["“](?P<double>.{6,400}?)["”]|['‘](?P<single>.{6,400}?)['’])"""
    r"""(?=[.,]|$|(?<=[.,?!].) | [(–—-])"""
)
_STOP = re.compile(r"(?<!\bvs)(?<!\bSt)(?<!\bal)(?<!\.[A-Za-z])(?<!\bspp)(?<!\bNo)\.(?: |$)")
_NUMBERING = re.compile(
    r"\b\d{1,4} ?\(\d[\d–-]*\)|\b\d{1,4}[,:] ?(?:pp?\. ?|no\. ?|[A-Za-z]{1,4})?\d"
    r"|\b[Vv]ol\. ?\d"
)
_JOURNAL = re.compile(
    rf"(?:In:? )?(?P<name>{CAPITAL}[^\d()\[\]]{{1,120}}?)[.,;]* ?"
    rf"(?:\(?{YEAR}(?: \w{{3}}(?: \d\d?)?)?\)?[;,] ?)?(?:[Vv]ol\. ?)?"
    r"\d{1,4}(?: ?\(|[,:] ?\S|\.?$)"
)
# The journals of Copernicus write "Authors: Title, Journal, 12, 45–67, link, 2019."
_COMMA_STYLE = re.compile(rf"(?P<title>.+?), (?P<rest>in: .+|{CAPITAL}[^,]+, \d{{1,4}}, .+)")
_YEAR_AFTER_LINK = re.compile(rf"/\S+, ({YEAR})[a-z]?\.?$")
_NOT_A_JOURNAL = re.compile(
    r"^In\b|\b(?:Press|Report|Paper|Chapter|Section|Conference|Workshop|Series|Brief|Note|No|pp?"
    r"|January|February|March|April|May|June|July|August|September|October|November|December)\b"
)
_ACCESS = re.compile(
    r"[(\[]?\b(?:Retrieved|Accessed|Last accessed|cited)(?: on|:)?"
    rf"(?: [\w ,]{{0,20}}{YEAR}(?: \w{{3}} \d\d?)?)?[)\]]?,?(?: from)?"
    r"|\bAvailable(?: online)? (?:at|from):?|\[(?:Internet|Online|PDF)\]|\b(?:DOI|doi|URL|Link):"
)
_LOWER_WORD = re.compile(r"(?<![\w'’-])(?!and\b|for\b|the\b|v[ao]n\b|de[lnr]\b|eds\b)[a-z]{3,}")


@dataclass(frozen=True)
class Citation:
    """A field is None unless the text's form leaves no doubt of it."""

    text: str
    url: str | None = None
    doi: str | None = None
    title: str | None = None
    author: str | None = None  # The first author's surname, or an organisation.
    is_by_people: bool = False
    year: int | None = None
    journal: str | None = None
    is_exact: bool = False  # Otherwise, what stands in a title's place may be a remark.

    @property
    def address(self) -> str | None:
        return self.url or (self.doi and f"https://doi.org/{self.doi}")


def parse_citation(text: str, url: str | None = None, doi: str | None = None) -> Citation:
    words = text[:MAX_PARSED_CHARACTERS]
    link = next((start for start, *_ in find_locators(words)), 0)
    words = words[:link] if link > _SHORTEST_CITATION else words  # A remark may follow the link.
    words = " ".join(_ACCESS.sub("", without_locators(words)).split())
    head, title, rest = _parts(words)
    journal = _JOURNAL.match(rest) if title and _NUMBERING.search(rest) else None
    if journal and _NOT_A_JOURNAL.search(journal[0]):
        journal = None
    last = head.endswith(": ") and _YEAR_AFTER_LINK.search(text[-300:])
    return Citation(
        text,
        url,
        doi,
        title=title.strip(" .,") or None,
        author=_first_author(head),
        is_by_people=bool(_PERSON.match(head) or (journal and "," in head)),
        year=int(last[1]) if last else _year(head, rest),
        journal=journal["name"] if journal else None,
        is_exact=bool(journal or _WITH_INITIALS.match(head) or _QUOTED.match(words, len(head))),
    )


def is_formal(text: str) -> bool:
    """Whether a text is plainly an entry of a bibliography, wherever it stands."""
    cited = parse_citation(text)
    opens_so = _AUTHOR_LISTS[0].match(text) or (cited.journal and cited.is_by_people)
    is_dated = re.match(rf"[^.()]{{2,80}}\.? \({YEAR}[a-z]?\)\. [A-Z].{{15}}.* https?://\S+$", text)
    return bool(cited.title and cited.year and (opens_so or (is_dated and cited.author)))


def _parts(words: str) -> tuple[str, str, str]:
    """What comes before the title, the title, and what follows it."""
    date, quoted = _DATE.search(f"{words} "), _QUOTED.search(words)
    listed = next(filter(None, (style.match(words) for style in _AUTHOR_LISTS)), None)
    if listed and listed[0].endswith(": ") and (placed := _COMMA_STYLE.match(words, listed.end())):
        return listed[0], placed["title"], placed["rest"]
    listed = listed or _OTHER_AUTHORS.match(words)
    if date and not _are_names(words[: date.start()], listed.end() if listed else 0):
        date = None
    start = date.end() if date else listed.end() if listed else None
    if quoted and (
        quoted.start() <= date.end() if date else _are_names(words[: quoted.start()], 0)
    ):
        title = quoted["double"] or quoted["single"]
        return words[: quoted.start()], title, words[quoted.end() :].lstrip(" .,")
    if start is None:
        return "", "", words
    return words[:start], *_title_and_rest(words[start:])


def _are_names(head: str, known: int) -> bool:
    """The first `known` characters are names, and no title follows them."""
    rest = head[known:]
    has_title = known and _STOP.search(rest.rstrip(". ")) and len(rest.split()) > 3
    if has_title and not re.search(rf"{_JOINT}{_SURNAME_FIRST} ?$|et al\.? ?$", rest):
        return False
    return len(_LOWER_WORD.findall(rest)) <= head.count(",") // 6 and not _NUMBERING.search(rest)


def _title_and_rest(text: str) -> tuple[str, str]:
    stop = _STOP.search(text)
    title, rest = (text[: stop.start()], text[stop.end() :]) if stop else (text, "")
    # A title that ends in a question has no full stop after it.
    if asked := re.fullmatch(r"(.+[?!]) (.+)", title):
        is_venue = re.fullmatch(r"\w+|in .*|In: .*", asked[2]) or _NUMBERING.search(asked[2])
        if is_venue or not re.search("[A-Za-z]{3}", rest):
            return asked[1], text[asked.start(2) :]
    numbered = re.fullmatch(rf"(.+), ({CAPITAL}[^,]+,? \d.*)", title)
    if numbered and _NUMBERING.search(numbered[2]):
        return numbered[1], text[numbered.start(2) :]
    # A remark may follow a title after a dash.
    title = title if rest else re.split(r" [–—-] (?=[a-z]|This |An? )", title)[0]
    is_remark = re.match(r"[–—-]|[a-z]+ [a-z]+ ", title)
    is_more_authors = re.search(rf"^&|, {CAPITAL}$|^(?:{_VANCOUVER}, ){{2}}", title)
    is_journal = _JOURNAL.match(title) and _NUMBERING.search(title) and not _NUMBERING.search(rest)
    return ("", text) if is_remark or is_more_authors or is_journal else (title, rest)


def _first_author(head: str) -> str | None:
    name = re.split(rf",|;| et al\b| & |\(|\.? {YEAR}", head, maxsplit=1)[0].strip(" :–—-")
    if initials := re.match(rf"{_INITIALS} ?(?=\w\w)", name):
        name = name[initials.end() :].partition(" and ")[0]
    return (
        re.sub(rf"(?<=[^\WA-Z]) {CAPITAL}(?:-?{CAPITAL}){{0,3}}\.?$", "", name).strip(" .") or None
    )


def _year(head: str, rest: str) -> int | None:
    """After a title, page numbers can look like years."""
    for text, pattern in (
        (head, YEAR),
        (rest, rf"(?<=\(){YEAR}(?=[a-z]?\))|{YEAR}(?=(?: \w{{3}}(?: \d\d?)?)?;)"),
        (rest, rf"(?<![–-])(?<!pp\. )(?<!p\. ){YEAR}(?![–-])"),
    ):
        if found := re.search(pattern, text):
            return int(found[0])
    return None
