"""An image is valid only if its bytes decode as one."""

import base64
import re
import warnings
from hashlib import md5
from io import BytesIO
from typing import Literal
from urllib.parse import unquote, unquote_to_bytes

from lxml import etree  # type: ignore[import-untyped, unused-ignore]
from PIL import Image

from climcheck.auditing.checking.findings import SourceFinding, unverifiable

MAX_PIXELS = 80_000_000
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "AVIF", "BMP", "ICO", "TIFF")  # What browsers show.
_UNDECODED = re.compile(rb".{4}ftyp(?:hei|mif|avi)|\xff\x0a|.{4}JXL ", re.DOTALL)
_WIKIMEDIA = re.compile(
    r"(?P<wiki>https?://(?:upload|thumb)\.wikimedia\.org/\w+/[\w-]+/)(?P<thumb>thumb/)?"
    r"(?P<folders>[0-9a-f]/[0-9a-f]{2})/(?P<name>[^/?#]+)(?(thumb)/.+|(?:[?#].*)?)"
)
Decoded = Literal["image", "no image", "unknown"]


def decode(data: bytes) -> Decoded:
    """It is "unknown" for a picture that is too large, or of a kind that we cannot decode."""
    if b"<svg" in data[:65536] and _is_svg(data):
        return "image"
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(BytesIO(data), formats=_FORMATS) as image,
        ):
            if image.width * image.height > MAX_PIXELS:
                return "unknown"
            image.load()
    except Image.DecompressionBombError:
        return "unknown"
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError):
        return "unknown" if _UNDECODED.match(data) else "no image"
    return "image"


def finding_on(data: bytes) -> SourceFinding:
    match decode(data):
        case "image":
            return SourceFinding(status="valid", reason="It decodes as an image.")
        case "unknown":
            return unverifiable("It is too large to decode, or of a format that is not read.")
        case "no image":
            return SourceFinding(status="not_found", reason="Its bytes do not decode as an image.")


def without_asking(url: str) -> SourceFinding | None:
    """What the address alone settles."""
    if url.lower().startswith("data:"):
        kind, _, content = url.partition(",")
        data = unquote_to_bytes(content)
        try:
            return finding_on(base64.b64decode(data + b"==") if kind.endswith("base64") else data)
        except ValueError:
            return finding_on(b"")
    if path := _WIKIMEDIA.fullmatch(url):
        name = unquote(path["name"]).replace(" ", "_")
        digest = md5(name.encode(), usedforsecurity=False).hexdigest()
        if path["folders"] != f"{digest[0]}/{digest[:2]}":
            reason = "Wikimedia derives a file's folders from its name, and these do not fit it."
            return SourceFinding(status="not_found", reason=reason)
    return None


def original_of(url: str) -> str | None:
    """Wikimedia serves thumbnails at a few widths only, so a real file's can fail."""
    thumbnail = re.fullmatch(r"(.+/)thumb/([0-9a-f]/[0-9a-f]{2}/[^/]+)/[^/]*\dpx-[^/]+", url)
    return thumbnail and (thumbnail[1] + thumbnail[2]).replace("//thumb.", "//upload.")


def _is_svg(data: bytes) -> bool:
    try:
        root = etree.fromstring(data.lstrip(), etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError:
        return False
    return bool(root.tag.rpartition("}")[2] == "svg")
