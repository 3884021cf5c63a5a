"""The IPCC's reports go by many names. This tells which report, and which part, a text names."""

import re
from dataclasses import dataclass
from datetime import date

from climcheck.auditing.names import fold

_REPORTS = {
    "sr15": r"\bsr ?1 ?5\b|global warming of 1 5|report on 1 5|9781009157940",
    "srocc": r"srocc|ocean and cryosphere in a|report on (?:the )?ocean and cryosphere"
    r"|9781009157964",
    "srccl": r"srccl|climate change and land\b|report on land\b|9781009157988",
    "syr": r"\bsyr\b|synthesis report|9789291691647",
    "wg3": r"\b(?:wg ?|working group )(?:iii|3)\b|\d{4} mitigation of climate|9781009157926",
    "wg2": r"\b(?:wg ?|working group )(?:ii|2)\b|impacts adaptation (?:and )?vulner|9781009325844",
    "wg1": r"\b(?:wg ?|working group )(?:i|1)\b|physical science basis|9781009157896",
}
_CYCLES = {
    6: r"\bar6\b|(?:sixth|6th) assessment|climate change 202[123]|978100",
    5: r"\bar5\b|(?:fifth|5th) assessment|climate change 201[34]",
    4: r"\bar4\b|(?:fourth|4th) assessment|climate change 2007",
}
_CYCLE_OF_YEAR = {2007: 4, 2013: 5, 2014: 5, 2021: 6, 2022: 6, 2023: 6}
_PART = re.compile(
    r"(?P<spm>summary for policy ?makers|\bspm\b)|(?P<ts>technical summary)"
    r"|\b(?:chapter|ch) ?0?(?P<chapter>\d\d?)\b|(?P<lr>longer report)"
)
_BY_THE_IPCC = re.compile(
    r"(?:the )?(?:ipcc|intergovernmental panel)"
    r"|.*\b(?:climate change 20\d\d (?:the physical|impacts adapt|mitigation of|synthesis)"
    r"|contribution of working groups? i|an ipcc special report)"
)
_HOME_PAGE = re.compile(
    r"ipcc\.ch/(?:report/ar[456]/(?:wg[123]|syr)|sr15|srocc|srccl)"
    r"(?:/chapter/(?:spm|summary-for-policymakers|technical-summary|chapter-\d\d?))?"
)
_DOI = re.compile(
    r"10\.1017/9781009(?:157(?:896|926|940|964|988)|325844)(?:\.001)?"
    r"|10\.59327/ipcc/ar6-9789291691647(?:\.001)?"
)
# The year and the number of chapters of each report, by its cycle. Special reports have cycle 0.
_PUBLISHED = {
    (4, "wg1"): (2007, 11),
    (4, "wg2"): (2007, 20),
    (4, "wg3"): (2007, 13),
    (5, "wg1"): (2013, 14),
    (5, "wg2"): (2014, 30),
    (5, "wg3"): (2014, 16),
    (6, "wg1"): (2021, 12),
    (6, "wg2"): (2022, 18),
    (6, "wg3"): (2022, 17),
    (0, "sr15"): (2018, 5),
    (0, "srocc"): (2019, 6),
    (0, "srccl"): (2019, 7),
}
_TITLE_YEARS = {
    "the physical science": (2007, 2013, 2021),
    "impacts adaptation": (2001, 2007, 2014, 2022),
    "mitigation": (2001, 2007, 2014, 2022),
    "synthesis report": (2001, 2007, 2014, 2023),
}
_TITLE = re.compile(rf"climate change (20\d\d) ({'|'.join(_TITLE_YEARS)})")
_LATER_CYCLE = re.compile(r"\bar ?[7-9]\b|(?:seventh|eighth|ninth|[7-9]th) assessment")
_ON_THE_WAY = re.compile(r"outline|scoping|forthcoming|upcoming|plan|cycle|authors|draft|prepar")
TABLES_HOLD_UNTIL = date(2028, 1, 1)  # No part of the seventh assessment is due before then.


@dataclass(frozen=True)
class NamedReport:
    """None stands for what the text leaves open."""

    report: str | None
    cycle: int | None
    part: str | None

    def covers(self, held: "NamedReport") -> bool:
        pairs = zip(vars(self).values(), vars(held).values(), strict=True)
        return all(ours in (None, theirs) for ours, theirs in pairs)


def named_by(text: str, year: int | None) -> NamedReport | None:
    words = fold(text[:1000])
    return _named(words, year) if _BY_THE_IPCC.match(words) else None


def named_at(key: str) -> NamedReport | None:
    """By the key of a report's home page, or of its DOI."""
    if _HOME_PAGE.fullmatch(key) or _DOI.fullmatch(key):
        return _named(fold(key.replace(".001", " spm")), None)
    return None


def why_no_such(text: str, year: int | None, key: str, today: date) -> str | None:
    """If a citation, or the key of its address, names a report or chapter that there is not."""
    words = fold(text[:1000])
    is_theirs = _BY_THE_IPCC.match(words)
    known_until = 9999 if today < TABLES_HOLD_UNTIL else TABLES_HOLD_UNTIL.year
    if is_theirs and re.search(r"\b(?:wg ?|working group )(?:iv|v|4|5)\b", words):
        return "The IPCC has only three working groups."
    title = _TITLE.search(words) if is_theirs else None
    if title and int(title[1]) not in _TITLE_YEARS[title[2]] and int(title[1]) < known_until:
        years = ", ".join(map(str, _TITLE_YEARS[title[2]]))
        return f"The IPCC has no such report for {title[1]}, only for {years}."
    # Its site has pages on the reports to come, so a citation of one of those is left to the link.
    is_later = is_theirs and _LATER_CYCLE.search(words) and not _ON_THE_WAY.search(words)
    if is_later and (year or today.year) < known_until and not key.startswith("ipcc.ch/"):
        return "The IPCC's latest assessment report is its sixth."
    for named in filter(None, (named_by(text, year), named_at(key))):
        published, chapters = _PUBLISHED.get((named.cycle or 0, named.report or ""), (0, 99))
        if (named.part or "").isdecimal() and int(named.part or 0) > chapters:
            return f"That IPCC report has {chapters} chapters, so there is no chapter {named.part}."
        if year and year < published - 1:
            return f"That IPCC report came out in {published}, not {year}."
    return None


def _named(words: str, year: int | None) -> NamedReport | None:
    report = next((name for name, sign in _REPORTS.items() if re.search(sign, words)), None)
    cycle = next((number for number, sign in _CYCLES.items() if re.search(sign, words)), None)
    is_special = bool(report and report.startswith("sr"))
    if not (report or cycle):
        return None
    cycle = 0 if is_special else cycle or _CYCLE_OF_YEAR.get(year or 0, -1 if year else None)
    part = _PART.search(words)
    return NamedReport(report, cycle, part and (part["chapter"] or part.lastgroup))
