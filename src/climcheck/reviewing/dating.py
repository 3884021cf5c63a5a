"""The day on which an article says that it was published."""

import re
from contextlib import suppress
from datetime import date

from dateutil.parser import parse

from climcheck.claims.clauses import is_clause
from climcheck.formats.files import File

LINES_READ = 8
LONGEST_DATELINE = 15  # words

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
# Whether 03/04/2019 is in March cannot be told, so such a date is not read.
_DATE = re.compile(
    rf"\b(?:\d{{4}}-\d\d-\d\d|{_DAY} {_MONTH},? \d{{4}}|{_MONTH} {_DAY},? \d{{4}})(?!\d)", re.I
)
_LABEL = re.compile(
    r"\b(?:published|posted|updated|dated?|recorded|aired|released)(?: on)?\b", re.I
)
_DATE_FIELD = re.compile(
    r"article:published_time|datePublished|citation_(?:publication_)?date|dcterms\.issued"
    r"|(?:dc\.|pub|publish[_-]?)?date",
    re.IGNORECASE,
)
_EVENT = re.compile(r"\b(?:on|of|by|from|since|until|to|before|after|deadline|due)\W*$", re.I)


def dateline_in(text: str) -> date | None:
    """From a byline, an agency's dateline or front matter. A date in a sentence is an event's."""
    for line in [each for each in text[:3000].splitlines() if each.strip()][:LINES_READ]:
        line = re.split(r" [-–—]+ (?=\S.{60})", line)[0]
        if (found := _DATE.search(line)) and len(line.split()) <= LONGEST_DATELINE:
            before = _LABEL.sub("", line[: found.start()])
            if not (_EVENT.search(before) or is_clause(f"{before} it{line[found.end() :]}")):
                return _past_day(found[0])
    return None


def declared_date(page: str, name: File) -> date | None:
    """What a web page's markup gives as its date."""
    from climcheck.formats import markup

    tree = markup.parse(page, name)
    values = [
        each.get("content") or each.get("datetime") or ""
        for each in tree.iter("meta", "time")
        if "pubdate" in each.attrib or any(map(_DATE_FIELD.fullmatch, each.attrib.values()))
    ]
    values += re.findall(r'"datePublished"\s*:\s*"([^"]{8,40})"', page)
    values += tree.xpath("(//article//header//time/@datetime)[1]")
    found = (_DATE.search(value.replace("/", "-")) for value in values)
    return next((day for each in found if each and (day := _past_day(each[0]))), None)


def _past_day(written: str) -> date | None:
    with suppress(ValueError, OverflowError):
        day = parse(written).date()
        return day if date(1800, 1, 1) <= day <= date.today() else None
    return None
