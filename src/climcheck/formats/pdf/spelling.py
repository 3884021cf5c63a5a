"""Mend words that a line's end or a ligature has broken."""

# ruff: noqa: SIM905
import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_HEAD = re.compile(r"[^\W\d_]+(?=-$)")
_TAIL = re.compile(r"[^\W\d_]+")
_GAPPED_WORD = re.compile(r"\b\w{0,30}\ufffd\w*|\ufffd\w+")
_LIGATURES = ("fi", "ff", "fl", "ffi", "ffl")
# For words that the document uses only once, so that it cannot settle their spelling.
_COMPOUND_HEADS = frozenset("cross half high large long low non self short small well".split())
_COMPOUND_TAILS = frozenset(
    "based caused dependent driven free induced level lying related scale specific term".split()
)
_SYLLABLES = frozenset("a an be de for in im is it on or out over re to un under with able".split())


class Speller:
    """Follows the way that the document spells each word away from the ends of lines."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._seen: Counter[str] = Counter()
        broken: list[tuple[str, str]] = []
        for above, line in pairwise(["", *map(str.lower, lines)]):
            words = _WORD.findall(line)
            if halves := _halves(above, line):
                broken.append(halves)
            for word in words[bool(halves) : len(words) - line.endswith("-")]:
                parts = word.split("-")
                self._seen.update(parts)
                self._seen.update(map("-".join, pairwise(parts)))
        whole = sum(self._seen[head + tail] > 0 for head, tail in broken)
        compound = sum(self._seen[f"{head}-{tail}"] > 0 for head, tail in broken)
        self._breaks_words = compound < 3 or whole > compound / 4

    def finish(self, above: str, line: str) -> str:
        """`above` as it should stand in front of `line`: with a space, a hyphen or neither."""
        if above.endswith("\u00ad"):
            return above[:-1]
        if not re.search(r"\S[-–—/]$", above[-2:]) or re.match(r"(?:and|or|to)\s", line):
            return f"{above} "
        halves = None if re.match("(?:and|or|to|of|by)-", line) else _halves(above, line)
        return above[:-1] if halves and self._is_one_word(*halves) else above

    def with_ligatures(self, text: str) -> str:
        """Some fonts do not say what their ligatures stand for. Other words may."""
        return _GAPPED_WORD.sub(self._fill, text) if "\ufffd" in text else text

    def _fill(self, word: re.Match[str]) -> str:
        guesses = (word[0].replace("\ufffd", ligature) for ligature in _LIGATURES)
        return next((guess for guess in guesses if self._seen[guess.lower()]), word[0])

    def _is_one_word(self, head: str, tail: str) -> bool:
        changes_case = head[-1].isupper() != tail[0].isupper()
        head, tail = head.lower(), tail.lower()
        whole, compound = self._seen[head + tail], self._seen[f"{head}-{tail}"]
        if whole or compound:
            return whole > compound
        if changes_case or head in _COMPOUND_HEADS or tail in _COMPOUND_TAILS:
            return False
        are_words = all(self._seen[half] and half not in _SYLLABLES for half in (head, tail))
        return self._breaks_words and not are_words


def _halves(above: str, line: str) -> tuple[str, str] | None:
    head = _HEAD.search(above[-40:]) if above.endswith("-") else None
    tail = head and _TAIL.match(line)
    return (head[0], tail[0]) if head and tail else None
