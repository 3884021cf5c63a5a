"""A reference manager's export, as an answer that is all references."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from climcheck.auditing.parsing.answer import ParsedAnswer
from climcheck.auditing.parsing.bibliography import MAX_REFERENCES
from climcheck.auditing.parsing.citations import Citation
from climcheck.auditing.parsing.locators import arxiv_doi, find_locators
from climcheck.errors import InputError
from climcheck.formats.files import File
from climcheck.formats.metadata import year_in
from climcheck.formats.references import bibtex_entries, plain, ris_entries


@dataclass(frozen=True)
class _Entry:
    """A person is written "Surname, Given", and an organisation has no comma."""

    key: object
    authors: Sequence[str]
    year: object
    title: object
    journal: object
    doi: object
    url: object


def read_bibtex(text: str, name: File | str) -> ParsedAnswer:
    warnings: list[str] = []
    found = [_of_bibtex(key, fields) for _, key, fields in bibtex_entries(text, warnings.append)]
    return _answer(found, name, warnings)


def _of_bibtex(key: str, fields: dict[str, str]) -> _Entry:
    from bibtexparser.middlewares import names

    def person(written: str) -> str:
        parts = names.parse_single_name_into_parts(written, strict=False)
        surname, given = (plain(" ".join(each)) for each in (parts.von + parts.last, parts.first))
        return f"{surname}, {given}" if given else surname

    is_arxiv = "arxiv" in (fields.get("archiveprefix", "") + fields.get("eprinttype", "")).lower()
    preprint = arxiv_doi(fields["eprint"]) if is_arxiv and "eprint" in fields else None
    journal = plain(fields.get("journal") or fields.get("journaltitle", ""))
    link = fields.get("url") or fields.get("howpublished", "").removeprefix("\\url{")
    return _Entry(
        key,
        [person(each) for each in names.split_multiple_persons_names(fields.get("author", ""))[:2]],
        fields.get("year") or fields.get("date"),
        plain(fields.get("title", "")),
        journal,
        re.sub(r"[\\{}]", "", fields.get("doi", "")) or (None if journal else preprint),
        re.sub(r"[\\{}]", "", link),
    )


def read_ris(text: str, name: File | str) -> ParsedAnswer:
    found = [
        _Entry(
            each.get("id"),
            each.get("authors") or each.get("first_authors") or [],
            each.get("year") or each.get("publication_year") or each.get("date"),
            each.get("title") or each.get("primary_title"),
            each["type_of_reference"] == "JOUR" and _first(each, *_RIS_JOURNALS),
            each.get("doi"),
            " ".join(each.get("urls", ())),
        )
        for _, each in ris_entries(text)
    ]
    return _answer(found, name)


_RIS_JOURNALS = ("journal_name", "secondary_title", "alternate_title3", "alternate_title2")


def is_csl(record: Any) -> bool:
    first = _items(record)[:1]
    return any("title" in each and ({"type", "issued", "DOI"} & each.keys()) for each in first)


def read_csl(record: Any, name: File | str) -> ParsedAnswer:
    found = [
        _Entry(
            each.get("id"),
            [_csl_name(author) for author in _items(each.get("author"))],
            each.get("issued"),
            each.get("title"),
            "journal" in str(each.get("type")) and each.get("container-title"),
            each.get("DOI"),
            each.get("URL"),
        )
        for each in _items(record)
    ]
    return _answer(found, name)


def _items(record: Any) -> list[dict[str, Any]]:
    record = record.get("items", record) if isinstance(record, dict) else record
    listed = record if isinstance(record, list) else [record]
    return [each for each in listed if isinstance(each, dict)]


def _csl_name(author: dict[str, Any]) -> str:
    surname = _text([author.get("non-dropping-particle"), _first(author, "family", "literal")])
    return f"{surname}, {author['given']}" if author.get("given") else surname


def _first(record: dict[str, Any], *names: str) -> Any:
    return next(filter(None, map(record.get, names)), None)


def _text(value: object) -> str:
    words = " ".join(map(_text, value)) if isinstance(value, list) else str(value or "")
    return " ".join(re.sub(r"</?(?:i|b|su[bp]|span|scp)\b[^<>]*>", "", words[:2000]).split())


def _answer(entries: list[_Entry], name: File | str, warnings: Sequence[str] = ()) -> ParsedAnswer:
    if not entries:
        raise InputError(" ".join([f"{name}: holds no reference that can be read.", *warnings[:1]]))
    if len(entries) > MAX_REFERENCES:
        raise InputError(f"{name}: has over {MAX_REFERENCES:,} references. Audit it in parts.")
    citations: dict[str, Citation] = {}
    for number, entry in enumerate(entries, 1):
        key = _text(entry.key)[:80] or str(number)
        citations[f"{key} ({number})" if key in citations else key] = _citation(entry)
    return ParsedAnswer((), citations, (), tuple(warnings))


def _citation(entry: _Entry) -> Citation:
    title, journal, doi = (_text(each) for each in (entry.title, entry.journal, entry.doi))
    locators = [each for *_, each in find_locators(f"{doi} {_text(entry.url)} {journal}")]
    first = _text(entry.authors[0]) if entry.authors else ""
    year = year_in(_text(entry.year))
    who = f"{first}{' et al.' * (len(entry.authors) > 1)} {f'({year})' if year else ''}".strip()
    parts = (part.rstrip(".") for part in (who, title, journal, doi and f"doi:{doi}") if part)
    return Citation(
        ". ".join(parts) or _text(entry.key),
        url=next((each.url for each in locators if each.url), None),
        doi=next((each.doi for each in locators if each.doi), None),
        title=title or None,
        author=first.partition(",")[0] or None,
        is_by_people="," in first,
        year=year,
        journal=None if "arxiv" in journal.lower() else journal or None,
        is_exact=True,
    )
