"""Tells an answer's list of references, and its notes, from its prose."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from climcheck.auditing.parsing.citations import is_formal, parse_citation
from climcheck.auditing.parsing.lines import LINK, MarkdownLine, visible
from climcheck.auditing.parsing.locators import find_locators, without_locators
from climcheck.formats import prose
from climcheck.formats.metadata import YEAR

RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
LOWERED = str.maketrans(f"{RAISED_DIGITS}˒⁻", "0123456789,-")

_LIST_NAME = (
    r"(?:references?|sources?|citations?|bibliography|(?:foot|end)?notes|readings?|resources|links"
    r"|works|literature|quellen|références|referencias|fuentes)"
)
_HEADING = re.compile(
    r"[\W\d]{0,8}(?:here are (?:some |the |a few )?)?"
    r"(?:(?:key|main|selected|further|additional|suggested|recommended|cited|useful|scientific"
    r"|academic|supporting|primary|data|full|peer-reviewed|for|list of) ){0,3}"
    rf"{_LIST_NAME}(?: ?(?:and|&|/) ?(?:\w+ )?{_LIST_NAME})?"
    r"(?: (?:cited|used|consulted|list|for further reading))?(?: \([^()]{1,40}\))?\W{0,4}"
    r"|learn more\W?",
    re.IGNORECASE,
)
_LABEL = re.compile(
    r"(?:\[(?P<note>\^)?(?P<bracketed>"
    r"(?(note)[^\]\s]{1,40}?|(?:\d{1,3}|[^\[\]]{1,100}(?=\]: ?http))))"
    rf"\^?\][:.]?|(?P<raised>[{RAISED_DIGITS}]{{1,3}})|【(?P<wide>\d{{1,3}})】"
    r"|\ufdd0\[?(?P<linked>\d{1,3})\]?\ufdd2#[^\ufdd3]*\ufdd3\.?"
    r"|(?:\(|(?:Source|Ref\.?|Reference) )?(?P<plain>\d{1,3})[.):](?!\d)) ?"
)
_NEXT_LABEL = re.compile(r"(?<=\S) (?=\[\d{1,3}\] \S)")
_LIST_AFTER_PROSE = re.compile(r"(?<=[.!?\]]) (?=(?:Sources|References|Citations): \[1\] )")
_PLAIN_MARK = re.compile(rf"(?<=.)(?:\[\^?\d|[{RAISED_DIGITS}]|\(\d{{1,2}}\))")
_SOURCE_SIGN = re.compile(
    rf"\({YEAR}[a-z]?[,)]|[,.] {YEAR}[a-z]?(?:[.,;:]|$)|\bet al\b|\bIPCC\b|\bReport\b|[\"“].{{12}}"
)


@dataclass(frozen=True)
class ReferenceEntry:
    text: str
    place: int  # How many lines of prose come before it.
    label: str | None = None
    ids: frozenset[str] = frozenset()
    is_note: bool = False  # A note may be a mere aside.
    depth: int = 0


def split_entries(lines: Sequence[MarkdownLine]) -> tuple[list[MarkdownLine], list[ReferenceEntry]]:
    lines = [part for line in lines for part in _one_entry_each(line)]
    listed, notes = _listed(lines), _note_targets(lines)
    text: list[MarkdownLine] = []
    entries: list[ReferenceEntry] = []
    follows_entry = False
    for index, line in enumerate(lines):
        if index in listed and (line.kind == "heading" or _HEADING.fullmatch(visible(line.text))):
            follows_entry = False
            continue
        entry = _entry(line, len(text), index in listed, index in notes)
        is_marked = bool(entry.label and not _is_plain_number(line)) or index in notes
        if follows_entry and not is_marked and _continues(entries[-1], entry, line):
            rest = entry.text if line.opens else line.text
            entries[-1] = replace(entries[-1], text=f"{entries[-1].text} {rest}")
            continue
        follows_entry = (
            (index in listed and _is_listed_entry(entry, line))
            or (is_marked and (line.opens or follows_entry or has_locator(entry.text)))
            or ((line.opens or follows_entry) and is_formal(visible(entry.text)))
        )
        if follows_entry:
            entries.append(entry)
        else:
            text.append(line)
    has_items = any(entry.label or entry.depth for entry in entries)
    return text, [entry for entry in entries if not _is_subheading(entry, has_items)]


def has_locator(text: str) -> bool:
    is_linked = any(not link["target"].startswith("#") for link in LINK.finditer(text))
    return is_linked or next(find_locators(text), None) is not None


def names_a_source(text: str) -> bool:
    shown = visible(text)
    return has_locator(text) or bool(_SOURCE_SIGN.search(shown) or parse_citation(shown).title)


def _one_entry_each(line: MarkdownLine) -> Iterator[MarkdownLine]:
    """A whole list may stand on one line, even on that of its heading."""
    if tail := _LIST_AFTER_PROSE.search(line.text):
        yield replace(line, text=line.text[: tail.start()])
        line = MarkdownLine(line.text[tail.end() :])
    first, *others = _NEXT_LABEL.split(line.text)
    is_list = _HEADING.fullmatch(first) or (re.match(r"\[\d", first) and has_locator(first))
    if others and is_list and all(map(names_a_source, others)):
        yield replace(line, text=first)
        yield from map(MarkdownLine, others)
    else:
        yield line


def _listed(lines: Sequence[MarkdownLine]) -> set[int]:
    """The lines of the lists of references. "Sources" may as well head the sources of methane."""
    listed: set[int] = set()
    end = 0
    for start, line in enumerate(lines):
        if start < end or not _HEADING.fullmatch(visible(line.text)) or LINK.search(line.text):
            continue
        level = line.depth if line.kind == "heading" else 7
        end = start + 1
        while end < len(lines) and not _ends_list(lines[end], line, level):
            end += 1
        section = lines[start + 1 : end]
        is_surely_a_list = re.search("(?i)referen|citations|biblio|cited", line.text)
        if is_surely_a_list or sum(map(_reads_as_source, section)) > sum(map(_is_prose, section)):
            listed.update(range(start, end))
        else:
            end = start
    return listed or _closing_list(lines)


def _ends_list(line: MarkdownLine, heading: MarkdownLine, level: int) -> bool:
    if heading.kind == "item" and line.depth <= heading.depth:
        return True
    return (line.kind == "heading" and line.depth <= level) or bool(
        _HEADING.fullmatch(visible(line.text))
    )


def _closing_list(lines: Sequence[MarkdownLine]) -> set[int]:
    """A numbered list of sources with no heading, to which the text's marks point."""
    numbers = [_entry(line, 0, False, False).label for line in lines]
    start = max((index for index, number in enumerate(numbers) if number == "1"), default=0)
    items = [index for index in range(start, len(lines)) if numbers[index]]
    is_cited = any(_PLAIN_MARK.search(line.text) for line in lines[:start])
    if is_cited and all(names_a_source(lines[index].text) for index in items):
        return set(items)
    return set()


def _reads_as_source(line: MarkdownLine) -> bool:
    return names_a_source(line.text) and not _is_prose(line)


def _is_prose(line: MarkdownLine) -> bool:
    text = without_locators(visible(_LABEL.sub("", line.text, count=1)))
    is_wordy = len(re.findall(r"\b[a-z]{2,}\b", text)) > 0.7 * len(text.split()) > 4
    is_cited = bool(_PLAIN_MARK.search(text)) or not has_locator(line.text)
    return is_wordy and is_cited and line.opens and not parse_citation(text).title


def _note_targets(lines: Sequence[MarkdownLine]) -> set[int]:
    """The lines to which an earlier mark links."""
    wanted: set[str] = set()
    found = set()
    for index, line in enumerate(lines):
        if line.ids & wanted and line.kind != "heading":
            found.add(index)
            continue
        links = LINK.finditer(line.text)
        wanted.update(link["target"][1:] for link in links if re.search(r"\d", link["anchor"]))
    return found


def _entry(line: MarkdownLine, place: int, is_listed: bool, is_target: bool) -> ReferenceEntry:
    bullet = prose.BULLET.match(line.text)
    text = line.text[bullet.end() :] if bullet else line.text
    label, is_note = line.number, is_target and not is_listed
    if (mark := _LABEL.match(text)) and text[mark.end() :]:
        names = ("bracketed", "raised", "wide", "linked", "plain")
        label = next(filter(None, mark.group(*names))).translate(LOWERED)
        text, is_note = text[mark.end() :], is_note or bool(mark["note"] or mark["raised"])
    elif line.kind == "row" and (cell := re.match(r"(\d{1,3}) \| ", text)):
        label, text = cell[1], text[cell.end() :]
    return ReferenceEntry(text, place, label, line.ids, is_note, line.depth)


def _is_plain_number(line: MarkdownLine) -> bool:
    """Such a number may as well count the points of the answer."""
    mark = _LABEL.match(line.text.lstrip("•-– "))
    return mark is None or mark["plain"] is not None


def _is_listed_entry(entry: ReferenceEntry, line: MarkdownLine) -> bool:
    """A closing remark often follows the list."""
    if entry.label or line.kind != "text" or has_locator(entry.text):
        return True
    text = visible(entry.text)
    is_remark = _is_prose(line) or (prose.ends_sentence(text) and not names_a_source(text))
    return not is_remark or bool(prose.BULLET.match(line.text))


def _is_subheading(entry: ReferenceEntry, has_items: bool) -> bool:
    is_sign = entry.text.endswith(":") or (has_items and not entry.label and not entry.depth)
    return is_sign and not names_a_source(entry.text)


def _continues(last: ReferenceEntry, entry: ReferenceEntry, line: MarkdownLine) -> bool:
    """Whether a line is the rest of the entry above it: a wrapped line, its link or a remark."""
    is_wrapped = not line.opens and not prose.BULLET.match(line.text)
    if entry.label and line.depth <= last.depth:
        # A wrapped line may start with a page number.
        is_counted = entry.label.isdecimal() and (last.label or "").isdecimal()
        return is_wrapped and not (is_counted and int(entry.label) - int(last.label or 0) < 4)
    if is_formal(visible(entry.text)) and (
        has_locator(last.text) or re.search(YEAR, last.text) or last.text.endswith(":")
    ):
        return False
    if has_locator(entry.text) and has_locator(last.text):
        return is_wrapped and bool(last.label)
    is_only_link = has_locator(entry.text) and len(without_locators(visible(entry.text))) < 20
    is_inside = line.depth > last.depth > 0 or (
        line.depth == last.depth > 0 and line.kind == "text"
    )
    if is_wrapped and not last.label and not is_only_link and not is_inside:
        is_whole = has_locator(last.text) or re.search(YEAR, last.text)
        return not (is_whole and parse_citation(visible(entry.text)).author)
    return is_wrapped or is_inside or (is_only_link and line.kind == "text")
