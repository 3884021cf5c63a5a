"""Chatbots' Markdown, and plain text, as HTML."""

import re

from markdown_it import MarkdownIt

_FENCED = re.compile(r"\s*(`{3,9})(?:markdown|md|text)? *\n(.*)\n\1\s*", re.DOTALL)
_THINKING = re.compile(r"\s*<think>.*?</think>", re.DOTALL)
_DEFINITION = re.compile(r"^ {0,3}\[([^\[\]\n^]{1,100})\]: *<?([^\s>]+)>?.*$", re.MULTILINE)
_BY_LABEL = re.compile(r"(!?)\[([^\[\]\n]{1,500})\](?:\[([^\[\]\n]{0,100})\])?(?![(:])")
_SPACED_TARGET = re.compile(r"(?<=\]\()https?://[^\n()\"']{1,500}\.\w{3,4}(?=\))")


class _Parser(MarkdownIt):
    """Keeps every address as it was written. Nothing that it makes is shown in a browser."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url


def markdown_html(source: str) -> str:
    source = source.replace("\r\n", "\n").replace("\r", "\n")
    if thinking := _THINKING.match(source):
        source = source[thinking.end() :]
    if (fenced := _FENCED.fullmatch(source)) and fenced[1] not in fenced[2]:
        source = fenced[2]
    source = _SPACED_TARGET.sub(lambda match: match[0].replace(" ", "%20"), source)
    # Markdown's own rule would hide "[1]: address", and read "[1][2]" as one link.
    parser = _Parser("commonmark", {"breaks": True}).enable("table").disable(["reference", "code"])
    tokens = parser.parse(_with_inline_links(source))
    for token in tokens:
        if token.type == "list_item_open" and token.info not in ("", "1"):
            token.attrSet("value", token.info)
    return str(parser.renderer.render(tokens, parser.options, {}))


def _with_inline_links(source: str) -> str:
    targets = {label.casefold(): target for label, target in _DEFINITION.findall(source)}
    of_images: set[str] = set()

    def inline(match: re.Match[str]) -> str:
        mark, text, label = match[1], match[2], (match[3] or match[2]).casefold()
        if label not in targets or (text.lstrip("^").isdecimal() and not mark):
            return match[0]
        if mark:
            of_images.add(label)
        return f"{mark}[{text}](<{targets[label]}>)"

    source = _BY_LABEL.sub(inline, source)
    return _DEFINITION.sub(lambda each: "" if each[1].casefold() in of_images else each[0], source)
