"""Reads the primer's TOML files."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from climcheck.library.passages import Passage, digest

FOLDER = Path(__file__).parent
SOURCES = FOLDER / "sources.toml"


def topic_files() -> list[Path]:
    return sorted(FOLDER.glob("*/**/*.toml"))


def primer_digest() -> str:
    return digest("".join(file.read_text("utf-8") for file in (SOURCES, *topic_files())))


def findings() -> Iterator[Passage]:
    works = cited_works()
    for file in topic_files():
        topic = tomllib.loads(file.read_text("utf-8"))
        for finding in topic["finding"]:
            text = finding.pop("text")
            # A finding that was computed from a dataset has no paragraph, and its own credit.
            if paragraph := finding.pop("paragraph", None):
                finding |= works.get(paragraph) or works[paragraph.rpartition("/")[0]]
            yield Passage(
                text=text,
                spans=((0, len(text)),),
                source_id=f"primer/{digest(text)[:10]}",
                summarises=paragraph,
                **{"written": topic["written"], **finding},
            )


def cited_works() -> dict[str, dict[str, Any]]:
    """By a paragraph's id, or by that id less its last part for a work with many."""
    works = tomllib.loads(SOURCES.read_text("utf-8"))["source"]
    return {key: work for work in works for key in work.pop("ids")}
