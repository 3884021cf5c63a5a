"""The IPCC's reports go by many names. This tells which report, and which part, a text names."""

import re
from dataclasses import dataclass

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


def _named(words: str, year: int | None) -> NamedReport | None:
    report = next((name for name, sign in _REPORTS.items() if re.search(sign, words)), None)
    cycle = next((number for number, sign in _CYCLES.items() if re.search(sign, words)), None)
    is_special = bool(report and report.startswith("sr"))
    if not (report or cycle):
        return None
    cycle = 0 if is_special else cycle or _CYCLE_OF_YEAR.get(year or 0, -1 if year else None)
    part = _PART.search(words)
    return NamedReport(report, cycle, part and (part["chapter"] or part.lastgroup))
