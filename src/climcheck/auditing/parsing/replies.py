"""A chat API's JSON reply, as the Markdown that a reader of it would see."""

from collections.abc import Iterator
from typing import Any

from climcheck.errors import InputError
from climcheck.formats.files import File

# The fields on the way from a reply to its text, in each of the common APIs.
_HOLDERS = ("choices", "candidates", "output", "message", "content", "parts")
_TEXTS = ("text", "answer", "output_text", "response")
_SOURCES = ("citations", "search_results", "sources", "references")
_UNSPOKEN = ("reasoning", "thinking", "tool_use", "server_tool_use", "web_search_tool_result")


def reply_as_markdown(reply: Any, name: File | str) -> str:
    try:
        text, listed = "".join(_texts(reply)), _listed(reply)
    except (TypeError, AttributeError, LookupError, RecursionError):
        text = ""
    if not text.strip():
        raise InputError(
            f"{name}: is JSON, but no chat API's reply and no CSL-JSON list of references. "
            "Give the answer's text."
        )
    return f"{text}\n\n## References\n\n{listed}" if listed else text


def _texts(node: Any) -> Iterator[str]:
    if isinstance(node, str):
        yield node
    elif isinstance(node, list):
        for each in node:
            yield from _texts(each)
    elif isinstance(node, dict) and not (node.get("type") in _UNSPOKEN or node.get("thought")):
        key = next((key for key in (*_HOLDERS, *_TEXTS) if node.get(key)), "")
        inner = node[key][:1] if key in ("choices", "candidates") else node.get(key)
        yield _with_links("".join(_texts(inner)), node)


def _with_links(text: str, node: dict[str, Any]) -> str:
    """Some APIs give a source beside the text, with the place that it backs."""
    links = []
    for note in node.get("annotations") or ():
        cited = note.get("url_citation", note)
        links.append((cited.get("end_index", len(text)), cited.get("url")))
    if node.get("type") == "text":
        links += [(len(text.rstrip()), each.get("url")) for each in node.get("citations") or ()]
    grounding = node.get("groundingMetadata") or {}
    for support in grounding.get("groundingSupports", ()):
        # This API counts bytes.
        end = len(text.encode()[: support["segment"]["endIndex"]].decode(errors="ignore"))
        chunks = (grounding["groundingChunks"][at] for at in support["groundingChunkIndices"])
        links += [(end, chunk.get("web", {}).get("uri")) for chunk in chunks]
    pieces, start = [], 0
    for end, url in sorted(link for link in links if link[1]):
        if url not in text[max(end - len(url) - 5, 0) : end]:
            pieces += [text[start:end], f" ({url})"]
            start = end
    return "".join(pieces) + text[start:]


def _listed(reply: Any) -> str:
    """The sources to which the text's "[1]" and "[2]" point."""
    sources = isinstance(reply, dict) and next(filter(None, map(reply.get, _SOURCES)), None)
    entries = []
    for number, source in enumerate(sources if isinstance(sources, list) else (), 1):
        words = source if isinstance(source, str) else source.get("url") or source.get("title", "")
        entries.append(f"[{number}] {' '.join(words.split())}\n\n")
    return "".join(entries)
