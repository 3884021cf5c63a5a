"""Markdown and plain text."""

import re
from collections.abc import Iterator
from itertools import pairwise

from climcheck.formats import prose
from climcheck.formats.decoding import mend, read_text
from climcheck.formats.documents import Document
from climcheck.formats.files import File
from climcheck.formats.metadata import doi_in, names_in, year_in
from climcheck.formats.outline import OutlineItem, paragraphs_of

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n\s*(\w+:.{0,20000}?)\n(?:---|\.\.\.)[ \t]*\n", re.DOTALL)
_FIELD = re.compile(r"^(\w+):(.+)$", re.MULTILINE)
_NOTE_MARK = r"\[\^[\w-]{1,40}\]"


def read_markdown(path: File) -> Document:
    from markdown_it import MarkdownIt

    from climcheck.formats import markup

    source = read_text(path)
    fields: dict[str, str] = {}
    if front := _FRONT_MATTER.match(source):
        fields = _front_matter(front[1])
        source = source[front.end() :]
    source = re.sub(rf"(?m)^{_NOTE_MARK}:", '\n<div class="footnote">\n\n\ufdd0', source)
    source = re.sub("\ufdd0(.+(?:\n.+)*)?", r"\1\n\n</div>", re.sub(_NOTE_MARK, "", source))
    tree = markup.parse(MarkdownIt("commonmark").enable("table").render(source), path)
    markup.clean(tree)
    passages = list(markup.passages_of(tree))
    return Document(
        title=fields.get("title") or next((p.text for p in passages if p.level == 1), None),
        paragraphs=paragraphs_of(passages),
        year=year_in(fields.get("year") or fields.get("date") or ""),
        authors=fields.get("authors") or fields.get("author") or None,
        doi=doi_in(fields.get("doi", "")),
        url=fields.get("url") or None,
    )


def _front_matter(source: str) -> dict[str, str]:
    import yaml

    try:
        fields = yaml.load(source, yaml.BaseLoader)  # It makes only strings, lists and dicts.
    except (yaml.YAMLError, RecursionError):
        fields = None
    if not isinstance(fields, dict):  # People leave a title with a colon unquoted.
        fields = {name: value.strip(" \t\"'") for name, value in _FIELD.findall(source)}
    return {name.lower(): mend(names_in(value) or "") for name, value in fields.items()}


def read_plain_text(path: File) -> Document:
    texts = list(_paragraph_texts(read_text(path)))
    # In a list of short findings with no full stops, a line has no text under it to head.
    leads_text = False
    passages: list[OutlineItem] = []
    for text in reversed(texts):
        is_heading = leads_text and _is_heading(text)
        passages.append(OutlineItem(text, "heading" if is_heading else "text"))
        is_numbered = prose.heading_number(text)[0] is not None
        leads_text = is_numbered if is_heading else not _is_heading(text)
    passages.reverse()
    has_title = (
        any(passage.kind == "heading" for passage in passages[:2])
        and _is_heading(texts[0])
        and not prose.heading_number(texts[0])[0]
    )
    return Document(texts[0] if has_title else None, paragraphs_of(passages))


def _paragraph_texts(source: str) -> Iterator[str]:
    """Paragraphs are wrapped and have blank lines between them, or take one line each."""
    for chunk in re.split(r"\n[^\S\n]*\n", source):
        lines = list(filter(None, map(prose.tidy, chunk.split("\n"))))
        width = max(map(len, lines), default=0)
        is_wrapped = width < 130 and any(
            not prose.ends_sentence(above)
            and (line[0].islower() or (len(above) > 55 and prose.ends_sentence(lines[-1])))
            for above, line in pairwise(lines)
        )
        held = lines[:1]
        for above, line in pairwise(lines):
            ended = prose.ends_sentence(above) or above.endswith(":")
            is_short = len(above) + len(line.split()[0]) < 0.7 * width and not line[0].islower()
            is_item = prose.BULLET.match(line) or (ended and prose.statement_number(line)[0])
            if is_item or is_short or not (is_wrapped or line[0].islower()):
                yield " ".join(held)
                held = []
            held.append(line)
        if held:
            yield " ".join(held)


def _is_heading(text: str) -> bool:
    number, title = prose.heading_number(text)
    return (
        len(title.split()) <= (16 if number else 10)
        and title[0].isupper()
        and not title.endswith((":", ";", ","))
        and (title.endswith("?") or not prose.ends_sentence(title))
    )
