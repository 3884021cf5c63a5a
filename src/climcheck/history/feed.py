"""The climate entries of the public ClaimReview feed, which is too large to hold in memory."""

import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

import ijson

from climcheck.errors import ClimcheckError
from climcheck.history.claimreview import reviews_in
from climcheck.net.downloads import download
from climcheck.net.http import FetchError, Http
from climcheck.progress import Progress
from climcheck.records import FactCheck
from climcheck.settings import Settings

_LONE_SURROGATE = re.compile(rb"\\u(?<!\\ud[89ab]..\\u)d[c-f][0-9a-f]{2}", re.IGNORECASE)
_ESCAPE_BYTES = 6
_CLIMATE = re.compile(
    r"\b(?:climat|clima\b|climá|klima|ilmasto|iklim|климат|global (?:warm|heat|cool|temperat)"
    r"|calentamiento global|aquecimento global|riscaldamento globale|réchauffement|erderwärmung"
    r"|greenhouse|treibhaus|efecto invernadero|effet de serre|co2\b|co₂|carbon\b(?! monoxide)"
    r"|methane|emissions\b|net zero|ipcc|cop ?[23]\d\b|paris (?:agreement|accord)|kyoto protocol"
    r"|cap and trade|green new deal|clean power|thunberg|sea levels?\b|sea ice|ice (?:caps?|sheets?"
    r"|age)\b|icebergs?\b|glacier|permafrost|(?:ant)?arctic|polar bear|coral|ocean acid|heat ?wave"
    r"|(?:wild|bush|forest )fire|drought|deforest|geoengineer|fossil fuel|coal\b|fracking"
    r"|renewable|(?:clean|green|solar|wind|nuclear) (?:energy|power|farm|panel|turbine)|windmill"
    r"|electric (?:car|vehicle)|heat pump)|气候|氣候|気候|기후|जलवायु|المناخ"
)


def climate_entries(settings: Settings, progress: Progress) -> Iterator[FactCheck]:
    """Downloads the feed to a file that lasts only while it is read."""
    url = settings.claimreview_url
    settings.cache.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=settings.cache) as folder, closing(Http()) as http:
        path = Path(folder) / "fact-checks.json"
        try:
            download(http, url, path, progress)
        except FetchError as error:
            raise ClimcheckError(f"Could not download {url}: {error}.") from error
        yield from filter(is_about_climate, _entries(path, url))


def is_about_climate(found: FactCheck) -> bool:
    """An address often names the subject where the claim, such as a photo's caption, does not."""
    words = re.sub(r"[-_\s]+", " ", f"{found.claim} {found.url or ''}").casefold()
    return bool(_CLIMATE.search(words))


class _MendedFile:
    """The parser gives up at the second half of a surrogate pair, which a cut-off emoji leaves."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def read(self, size: int) -> bytes:
        piece = bytearray(self._file.read(size))
        while b"\\" in piece[-_ESCAPE_BYTES:] and (more := self._file.read(_ESCAPE_BYTES)):
            piece += more
        return _LONE_SURROGATE.sub(rb"\\ufffd", piece)


def _entries(path: Path, url: str) -> Iterator[FactCheck]:
    is_feed = False
    with path.open("rb") as file:
        try:
            for element in ijson.items(_MendedFile(file), "dataFeedElement.item"):
                is_feed = True
                yield from filter(None, reviews_in(element))
        except (ijson.JSONError, UnicodeError) as error:
            if is_feed:
                raise ClimcheckError(
                    f"The feed at {url} is damaged part of the way through. "
                    "Nothing that was held is lost. Try again later."
                ) from error
    if not is_feed:
        raise ClimcheckError(f"{url} is not a ClaimReview feed: it has no dataFeedElement.")
