"""Prompts are text files beside the code that uses them. The user's own files take their place."""

import re
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from climcheck.errors import InputError
from climcheck.formats.decoding import read_text

_PLACEHOLDER = re.compile(r"\{ ?(\w+) ?\}")


@dataclass(frozen=True)
class Prompt:
    text: str
    version: str  # Changes with the text.


def load_prompts(shipped: Path, own: Path | None, job: str, **values: str) -> dict[str, Prompt]:
    """Each NAME.txt in `shipped`, or else in `own`/`job`, with its {placeholders} filled in.

    The values are the program's own words. A user's or a source's text belongs in `as_data`.
    """
    files = {file.stem: file for file in sorted(shipped.glob("*.txt"))}
    if own is not None:
        if not own.is_dir():
            raise InputError(f"The setting prompts names {own}, which is not a folder.")
        known = ", ".join(f"{job}/{name}.txt" for name in files)
        for file in [*own.glob("*.txt"), *(own / job).glob("[!.]*")]:
            if file.parent == own or file.suffix != ".txt" or file.stem not in files:
                raise InputError(f"{file}: replaces no prompt. In {own}, use the names {known}.")
            files[file.stem] = file
    return {name: _filled(file, values) for name, file in files.items()}


def _filled(file: Path, values: dict[str, str]) -> Prompt:
    template = read_text(file).strip()
    if not template:
        raise InputError(f"{file}: is empty.")
    for name in _PLACEHOLDER.findall(template):
        if name not in values:
            known = ", ".join(f"{{{each}}}" for each in values) or "none"
            raise InputError(f"{file}: {{{name}}} is no placeholder. This prompt can use: {known}.")
    text = _PLACEHOLDER.sub(lambda match: values[match[1]], template)
    return Prompt(text, sha256(text.encode()).hexdigest()[:12])
