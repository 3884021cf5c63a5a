"""What a corpus keeps of a work that OpenAlex lists."""

import re

from climcheck.language.sentences import sentence_spans
from climcheck.library.passages import Passage
from climcheck.net.openalex import ListedWork

FIELDS = "id,doi,title,publication_year,authorships,is_retracted,abstract_inverted_index"
AUTHORS_NAMED = 6
LONGEST_NOTE = 100  # Characters. Repositories put such things as a file's name in the field.
_LABEL = re.compile(r"(?:Abstract|ABSTRACT|Summary|SUMMARY)[.:]? (?=[A-Z\d])")
_WITHDRAWN = re.compile(r"\[?(?:retracted|withdrawn)(?: article)? ?[:\]]", re.IGNORECASE)


def is_retracted(work: ListedWork) -> bool:
    return bool(work.is_retracted or _WITHDRAWN.match(work.title or ""))


def origins_of(work: ListedWork) -> list[str]:
    """The DOI comes first, because OpenAlex can hold one work under two ids."""
    own = f"https://openalex.org/{work.id}"
    return [work.doi.lower(), own] if work.doi else [own]


def abstract_of(work: ListedWork) -> Passage | None:
    text = work.abstract
    if label := _LABEL.match(text):
        text = text[label.end() :]
    if is_retracted(work) or (len(text) <= LONGEST_NOTE and not text.endswith(".")):
        return None
    names = [name for each in work.authorships if (name := each.author.display_name)]
    authors = "; ".join(names[:AUTHORS_NAMED]) + (" et al." if names[AUTHORS_NAMED:] else "")
    return Passage(
        text=text,
        spans=tuple(sentence_spans(text)),
        source_id=work.id,
        title=work.title or f"Untitled work {work.id}",
        authors=authors or None,
        year=work.publication_year,
        url=work.doi or origins_of(work)[0],
    )
