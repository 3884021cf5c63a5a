"""Other people's Markdown as HTML that runs nothing and loads nothing of its own choosing."""

import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

_WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)

# From an image's address in the text to one at which the page may load it, if there is any.
ImageSource = Callable[[str], str | None]


def prose(text: str, level: int = 2, image_source: ImageSource | None = None) -> Markup:
    """Every heading is set at `level`. An image with no source is named in its place."""
    parser = _parser()
    tokens = parser.parse(text)
    for token in tokens:
        token.attrs.pop("style", None)
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{level}"
        for child in token.children or ():
            if child.type == "link_open":
                is_safe = _WEB_ADDRESS.match(str(child.attrs["href"]))
                child.attrs = {"href": child.attrs["href"], "rel": "noreferrer"} if is_safe else {}
            elif child.type == "image":
                _settle_image(child, image_source)
    return Markup(parser.renderer.render(tokens, parser.options, {}))


def _settle_image(image: Token, image_source: ImageSource | None) -> None:
    if source := image_source and image_source(str(image.attrs["src"])):
        image.attrs["src"] = source
    else:
        image.type, image.content = "text", f"[Image: {image.content or 'no description'}]"


@cache
def _parser() -> MarkdownIt:
    class Parser(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            return True  # `prose` decides, so that a figure's file is still read as an image.

    return Parser("commonmark", {"html": False}).enable("table")
