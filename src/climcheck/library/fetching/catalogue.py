"""The reports that can be fetched, and their publishers' terms."""

import tomllib
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from climcheck.records import Record, Standing

PUBLISHERS = ("ipcc", "wmo", "nipcc")


class Report(Record):
    key: str
    title: str
    year: int
    url: str
    only_with_all: bool = False

    @property
    def file_name(self) -> str:
        return f"{self.key}.pdf"

    def address(self, mirror: str | None) -> str:
        """Where to download it. Citations keep `url`."""
        place = urlsplit(self.url)._replace(scheme="", netloc="").geturl()
        return f"{mirror}{place}" if mirror else self.url


class Publisher(Record):
    corpus: str
    standing: Standing
    terms: str
    reports: tuple[Report, ...]

    def wanted(self, everything: bool) -> list[Report]:
        return [report for report in self.reports if everything or not report.only_with_all]


@cache
def publisher_of(corpus: str) -> Publisher:
    with (Path(__file__).parent / "publishers" / f"{corpus}.toml").open("rb") as file:
        return Publisher(corpus=corpus, **tomllib.load(file))
