"""The images that an audit found valid, small enough to send to a model that can see."""

from base64 import b64decode
from functools import cached_property, lru_cache
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote_to_bytes

import PIL.Image

from climcheck.auditing.audit import Audit
from climcheck.auditing.checking.images import decode
from climcheck.bench.briefs import parsed
from climcheck.bench.plan import AuditOptions
from climcheck.chat.messages import Image
from climcheck.library.figures import figure_id_in
from climcheck.library.store import Store
from climcheck.net.fetcher import Fetcher
from climcheck.net.http import FetchError
from climcheck.progress import log

MOST_FOR_AN_ANSWER = 3
LONGEST_SIDE = 1024  # pixels


class Pictures:
    def __init__(self, home: Path, options: AuditOptions) -> None:
        self._home = home
        self._fetcher = None if options.offline else Fetcher(options.allow_private)
        self.picture = lru_cache(maxsize=256)(self._load)

    def of(self, answer: str, audit: Audit | None) -> list[Image]:
        cited = zip(parsed(answer).images, audit.images if audit else (), strict=False)
        valid = [image.url for image, found in cited if found.status == "valid"]
        return [each for each in map(self.picture, valid[:MOST_FOR_AN_ANSWER]) if each]

    @cached_property
    def _library(self) -> Store:
        return Store(self._home)

    def _load(self, url: str) -> Image | None:
        try:
            data = self._bytes(url)
            if decode(data) != "image":
                raise ValueError("it no longer decodes")
            picture = PIL.Image.open(BytesIO(data)).convert("RGBA")
        except (FetchError, OSError, ValueError):
            log.warning("An image could not be shown: %s", url[:100])
            return None
        picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        paper, small = PIL.Image.new("RGB", picture.size, "white"), BytesIO()
        paper.paste(picture, mask=picture)
        paper.save(small, "JPEG", quality=90)
        return Image(small.getvalue(), "image/jpeg")

    def _bytes(self, url: str) -> bytes:
        if url.lower().startswith("data:"):
            return b64decode(unquote_to_bytes(url.partition(",")[2]) + b"==")
        if figure_id := figure_id_in(url):
            held = self._library.picture(figure_id)
            return held[0] if held else b""
        return self._fetcher.get(url).body if self._fetcher else b""
