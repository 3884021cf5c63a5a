"""Whose abstracts to harvest: the ids in a user's file, or the most cited climate authors."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from pydantic import Field

from climcheck.errors import InputError
from climcheck.formats.decoding import read_text
from climcheck.formats.tables import read_rows
from climcheck.library.fetching import checkpoints
from climcheck.library.passages import digest
from climcheck.net.openalex import FIRST_CURSOR, OpenAlex
from climcheck.progress import Progress, log
from climcheck.records import SCHEMA_VERSION, Record

MAX_AUTHORS = 20_000
MOST_CITED = 1000
WORKS_RANKED = 5000
MAX_WARNINGS = 10
_COLUMNS = ("orcid", "orcid_id", "openalex", "openalex_id", "id", "author", "author_id")
_ID = re.compile(
    r"(?<![\w-])(?:A\d{6,12}|000\d(?:[-‐‑– ]?\d{4}){2}[-‐‑– ]?\d{3}[\dX])(?![\w-])",
    re.IGNORECASE | re.ASCII,
)


def read_authors(path: Path) -> set[str]:
    """The ORCID and OpenAlex ids anywhere in a list or a table."""
    ids: set[str] = set()
    skipped: list[int] = []
    for number, line in _lines(path.expanduser()):
        if line.lstrip().startswith("#"):
            continue
        found = [_canonical(text, f"{path}: line {number}") for text in _ID.findall(line)]
        # Above the first id, a line with no long number is a title or a header.
        if not found and re.search(r"\w" if ids else r"\d{4}-\d|\d{5}", line):
            skipped.append(number)
        ids.update(found)
        if len(ids) > MAX_AUTHORS:
            raise InputError(f"{path}: lists over {MAX_AUTHORS:,} authors. Split it.")
    if not ids:
        raise InputError(
            f"{path}: holds no author id. Give ORCID ids (0000-0002-1825-0097) or "
            "OpenAlex ids (A5000000001); names are too often shared."
        )
    if skipped:
        lines = ", ".join(map(str, skipped[:MAX_WARNINGS]))
        more = f" and {len(skipped) - MAX_WARNINGS:,} more" if skipped[MAX_WARNINGS:] else ""
        log.warning("%s: no ORCID or OpenAlex id was found on line %s%s.", path, lines, more)
    return ids


def _lines(path: Path) -> list[tuple[int, str]]:
    if path.suffix.lower() == ".xlsx":
        return [(row.line, "\t".join(row.cells.values())) for row in read_rows(path, _COLUMNS)]
    return list(enumerate(read_text(path).splitlines(), 1))


def _canonical(text: str, place: str) -> str:
    if text[0] in "Aa":
        return text.upper()
    digits = re.sub(r"[^\dX]", "", text.upper())
    total = 0
    for digit in digits[:-1]:  # ISO 7064, modulo 11.
        total = (total + int(digit)) * 2
    if digits[-1] != "0123456789X"[(12 - total) % 11]:
        raise InputError(f"{place} has the ORCID id {text}, whose check digit shows a typing slip.")
    return "-".join(digits[start : start + 4] for start in range(0, 16, 4))


class _Tally(Record):
    schema_version: int = SCHEMA_VERSION
    cursor: str | None = FIRST_CURSOR
    works: int = 0
    citations: dict[str, int] = Field(default_factory=dict)


def most_cited_authors(
    openalex: OpenAlex, scopes: Sequence[str], folder: Path, progress: Progress
) -> set[str]:
    """Ranked by citations of their works in scope. OpenAlex's own counts span every field."""
    citations: Counter[str] = Counter()
    for scope in scopes:
        path = folder / f"authors-{digest(scope)}.json"
        tally = checkpoints.load(path, _Tally())
        with progress("Finding the most cited authors", WORKS_RANKED) as advance:
            advance(tally.works)
            while tally.cursor and tally.works < WORKS_RANKED:
                select = "id,authorships,cited_by_count"
                page = openalex.works(f"{scope},is_retracted:false", select, tally.cursor)
                counts = Counter(tally.citations)
                for work in page.results:
                    for author in filter(None, {each.author.id for each in work.authorships}):
                        counts[author] += work.cited_by_count
                works = tally.works + len(page.results)
                tally = _Tally(cursor=page.next_cursor, works=works, citations=counts)
                checkpoints.save(path, tally)
                advance(len(page.results))
        citations.update(tally.citations)
    return set(sorted(citations, key=lambda author: (-citations[author], author))[:MOST_CITED])
