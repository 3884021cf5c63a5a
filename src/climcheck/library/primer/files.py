"""Reads the primer's TOML files."""

import tomllib
from collections.abc import Iterator
from pathlib import Path

from climcheck.library.passages import Passage, digest

FOLDER = Path(__file__).parent
REPORTS = FOLDER / "reports.toml"


def topic_files() -> list[Path]:
    return sorted(FOLDER.glob("*/**/*.toml"))


def primer_digest() -> str:
    return digest("".join(file.read_text("utf-8") for file in (REPORTS, *topic_files())))


def findings() -> Iterator[Passage]:
    reports = tomllib.loads(REPORTS.read_text("utf-8"))
    for file in topic_files():
        topic = tomllib.loads(file.read_text("utf-8"))
        for finding in topic["finding"]:
            text, paragraph = finding.pop("text"), finding.pop("paragraph")
            yield Passage(
                text=text,
                spans=((0, len(text)),),
                source_id=f"primer/{digest(text)[:10]}",
                summarises=paragraph,
                **{"written": topic["written"], **finding},
                **reports[paragraph.rpartition("/")[0]],
            )
