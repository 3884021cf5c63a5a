"""Tells one edition of the rules from another, so that an upgrade serves no stale verdict."""

from functools import cache
from hashlib import sha256
from pathlib import Path

# With their data: the primer, the weights, the prompts and the models' pinned revisions.
DECIDING = ("debate", "claims", "grounding", "library", "series", "language", "encoders")


@cache
def rules_edition(root: Path = Path(__file__).parents[1]) -> str:
    files = {
        file.relative_to(root).as_posix(): sha256(file.read_bytes()).hexdigest()
        for package in DECIDING
        for file in (root / package).rglob("[!.]*")
        if file.is_file() and file.parent.name != "__pycache__"
    }
    return sha256(repr(sorted(files.items())).encode()).hexdigest()
