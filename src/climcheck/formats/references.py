"""The entries of a reference manager's BibTeX or RIS export."""

import logging
import re
from collections.abc import Callable, Iterator
from typing import Any

from climcheck.formats.decoding import read_text
from climcheck.formats.files import File
from climcheck.formats.rows import Row

REFERENCE_SUFFIXES = frozenset({".bib", ".ris"})
_MOST_LATEX = 20_000  # characters of one field


def reference_rows(path: File, warn: Callable[[str], None]) -> Iterator[Row]:
    """Each entry as a record, at its line."""
    text = read_text(path)
    if path.suffix.lower() == ".bib":
        for line, _, fields in bibtex_entries(text, lambda message: warn(f"{path}: {message}")):
            worded = {name: plain(fields.get(name, "")) for name in ("title", "abstract")}
            authors = "; ".join(map(plain, re.split(r"\s+and\s+", fields.get("author", ""))))
            links = {name: re.sub(r"[\\{}]", "", fields.get(name, "")) for name in ("doi", "url")}
            yield Row(line, {**fields, **worded, **links, "author": authors})
        return
    for line, entry in ris_entries(text):
        cells = {
            "title": entry.get("title") or entry.get("primary_title"),
            "abstract": entry.get("abstract") or entry.get("notes_abstract"),
            "year": entry.get("year") or entry.get("publication_year") or entry.get("date"),
            "authors": "; ".join(entry.get("authors") or entry.get("first_authors") or ()),
            "doi": entry.get("doi"),
            "url": next(iter(entry.get("urls", ())), None),
        }
        yield Row(line, {name: str(cell or "") for name, cell in cells.items()})


def bibtex_entries(
    text: str, warn: Callable[[str], None]
) -> Iterator[tuple[int, str, dict[str, str]]]:
    """Each entry's line, key and fields, which are still LaTeX."""
    from bibtexparser import entrypoint, middlewares, model
    from bibtexparser.library import Library

    logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)  # We name the bad entries.
    library = entrypoint.parse_string(text, append_middleware=[middlewares.NormalizeFieldKeys()])
    for block in library.blocks:
        line = (block.start_line or 0) + 1
        if isinstance(block, model.ParsingFailedBlock):
            if block.ignore_error_block is None:  # It is there after a repeated key or field.
                warn(f"The entry at line {line} cannot be read.")
                continue
            repeated = Library([block.ignore_error_block])
            block = middlewares.RemoveEnclosingMiddleware().transform(repeated).blocks[0]
        if isinstance(block, model.Entry):
            yield line, block.key, {each.key.lower(): str(each.value) for each in block.fields}


def plain(latex: str) -> str:
    """Exports leave % and & bare, which LaTeX would take for its own."""
    from pylatexenc.latex2text import LatexNodes2Text

    if len(latex) <= _MOST_LATEX and re.search(r"[\\{]|\$[_^]", latex):
        latex = re.sub(r"(?<!\\)([%&])", r"\\\1", latex)
        latex = re.sub(r"(?<=[\s(])~(?=\d)", r"\\textasciitilde{}", latex)  # "about", not a space
        latex = LatexNodes2Text().latex_to_text(latex)
    return " ".join(latex.split())


def ris_entries(text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    import rispy

    # The parser wants two spaces after a tag, and drops a record that has no end mark.
    above, *records = re.split(r"(?m)^(?=TY  -)", re.sub(r"(?m)^([A-Z][A-Z\d]) -", r"\1  -", text))
    line = above.count("\n") + 1
    for record in records:
        yield from ((line, entry) for entry in rispy.loads(f"{record}\nER  - \n"))
        line += record.count("\n")
