"""All that an answer cites, each source once, under the answer's own number if it has one."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from climcheck.auditing.names import fold, same_author
from climcheck.auditing.parsing.citations import Citation, parse_citation
from climcheck.auditing.parsing.entries import ReferenceEntry, names_a_source
from climcheck.auditing.parsing.lines import IMAGE, LINK, visible
from climcheck.auditing.parsing.locators import Locator, find_locators, locator_of
from climcheck.errors import InputError

MAX_REFERENCES = 1000
_NOT_A_SOURCE = re.compile(r"#|mailto:|tel:|javascript:", re.IGNORECASE)


def is_source(target: str) -> bool:
    return not _NOT_A_SOURCE.match(target)


class Bibliography:
    """A source is known by its place in `citations`."""

    def __init__(self, entries: Sequence[ReferenceEntry]) -> None:
        self.citations: list[Citation] = []
        self._labels: dict[int, str] = {}
        self._by_label: defaultdict[str, list[tuple[int, list[int]]]] = defaultdict(list)
        self._by_id: dict[str, list[int]] = {}
        self._by_key: dict[str, int] = {}
        self._by_year: defaultdict[str, list[int]] = defaultdict(list)
        sources: list[int] = []
        for entry in entries:
            if not re.match(r"(?i)ibid\b", entry.text):
                is_aside = entry.is_note and not names_a_source(entry.text)
                sources = [] if is_aside else list(self._add_entry(entry))
            if entry.label:
                self._by_label[entry.label.casefold()].append((entry.place, sources))
            self._by_id |= dict.fromkeys(entry.ids, sources)

    def has(self, label: str) -> bool:
        return label.casefold() in self._by_label

    def numbered(self, label: str, place: int) -> list[int]:
        """Each part of an answer may have a list of its own, so the next such entry is meant."""
        if not (entries := self._by_label.get(label.casefold())):
            return [self.unlisted(f"[{label}]", label)]
        return next((sources for at, sources in entries if at > place), entries[-1][1])

    def target_of(self, name: str) -> list[int] | None:
        return self._by_id.get(name)

    def dated(self, author: str, year: str) -> int | None:
        """The entry that "(author, year)" points to. A year may have a letter after it."""
        sources = self._by_year.get(year) or self._by_year.get(year[:4], [])
        for source in sources:
            cited = self.citations[source]
            if same_author(author, cited.author or " ".join(cited.text.split()[:3])):
                return source
        named = f" {fold(author)} "
        return next((s for s in sources if named in f" {fold(self.citations[s].text[:80])} "), None)

    def located(self, text: str, locator: Locator, label: str | None = None) -> int:
        """A link in the text. Its words are taken as a citation only if they have that form."""
        if locator.key not in self._by_key:
            cited = parse_citation(text, locator.url, locator.doi)
            if not (cited.is_by_people and cited.year):
                cited = Citation(text, locator.url, locator.doi)
            self._by_key[locator.key] = self._add(cited, label)
        return self._by_key[locator.key]

    def unlisted(self, text: str, label: str | None = None) -> int:
        """A mark, or an author and a year, that leads nowhere."""
        key = f" {fold(text)}"
        if key not in self._by_key:
            self._by_key[key] = self._add(Citation(text), label)
        return self._by_key[key]

    def ids(self) -> list[str]:
        owners = {label: source for source, label in reversed(self._labels.items())}
        own = {source: label for label, source in owners.items()}
        last = max((int(label) for label in owners if label.isdecimal()), default=0)
        spare = count(last + 1)
        return [own.get(source) or str(next(spare)) for source in range(len(self.citations))]

    def _add_entry(self, entry: ReferenceEntry) -> Iterator[int]:
        """An entry is one source, with at most one address and one DOI. Further links are more."""
        text = visible(entry.text)
        locators = {each.key: each for each in _locators(entry.text)}.values()
        page = next((each for each in locators if each.url), Locator())
        work = next((each for each in locators if each.doi), Locator())
        cited = parse_citation(text or page.url or "", page.url, work.doi)
        source = self._add(cited, entry.label)
        for year in set(re.findall(r"\b(\d{4}[a-z]?)\b", text)):
            self._by_year[year].append(source)
        for each in filter(lambda each: each.key, (page, work)):
            self._by_key.setdefault(each.key, source)
        yield source
        for each in locators:
            if each not in (page, work):
                yield self.located(each.url or each.doi or "", each)

    def _add(self, cited: Citation, label: str | None) -> int:
        if len(self.citations) >= MAX_REFERENCES:
            raise InputError(
                f"The answer has over {MAX_REFERENCES:,} references. Audit it in parts."
            )
        if label:
            self._labels[len(self.citations)] = label
        self.citations.append(cited)
        return len(self.citations) - 1


def _locators(text: str) -> Iterator[Locator]:
    """A link's words may show a shortened address, so of them only a DOI counts."""
    for link in LINK.finditer(text):
        if is_source(link["target"]):
            yield locator_of(link["target"])
            yield from (each for *_, each in find_locators(link["anchor"]) if each.doi)
    yield from (each for *_, each in find_locators(LINK.sub(" ", IMAGE.sub(" ", text))))
