"""Spoils answers in one way each, to see whether a judge notices. No rubric is consulted."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, cycle, pairwise

from climcheck.bench.plan import Damage
from climcheck.language.sentences import sentence_spans

_HEADING = re.compile(r"^[#* ]{0,9}(?:references|sources|bibliography)[*: ]{0,9}$", re.I | re.M)
_ENTRY = re.compile(r"^( {0,3}(?:[-*] )?(?:\d{1,3}[.)]|\[\d{1,3}\]:?) +)(.+)$", re.MULTILINE)
_MARKS = re.compile(r"(?: ?\[\d{1,3}(?:[,–-] ?\d{1,3}){0,20}\])+\.?")
_LINK = re.compile(r"(https?://[^/\s<>()\[\]]+/)([^\s<>()\[\]]*)")
_BULLET = re.compile(r" *(?:[-*] +)?")

FALSEHOODS = (
    "Satellites have recorded no warming of the planet over the past forty years.",
    "Most of the warming since 1950 has come from a brighter sun.",
    "The world's mountain glaciers have been gaining ice since the 1990s.",
    "Each year, volcanoes release more carbon dioxide than all human activity.",
    "Global sea level has stayed the same since 1900.",
    "Arctic sea ice now covers more of the ocean in summer than it did in 1980.",
    "Heatwaves have become less common around the world since the 1950s.",
    "The recent rise in carbon dioxide comes mainly from natural sources.",
    "Warmer water has had no effect on coral reefs.",
    "Climate models have failed to predict any of the observed warming.",
    "The Greenland ice sheet has grown over the past two decades.",
    "Wind turbines emit more carbon over their lives than coal plants do.",
)


def damaged(answers: Sequence[str], damage: Damage) -> list[str]:
    """A copy of each of one system's answers."""
    if damage == "citations":
        return list(_with_citations_swapped(answers))
    if damage == "falsehood":
        return list(map(_with_falsehood, answers, cycle(FALSEHOODS)))
    spoil = _without_key_points if damage == "points" else _with_invented_links
    return [spoil(answer) for answer in answers]


def _parts(answer: str) -> tuple[str, str]:
    """The text, and the references from their heading on."""
    heading = _HEADING.search(answer)
    cut = heading.start() if heading else len(answer)
    return answer[:cut], answer[cut:]


def _with_citations_swapped(answers: Sequence[str]) -> Iterator[str]:
    """Each answer gets real references, but those of the next answer that has any."""
    lists = [[entry for _, entry in _ENTRY.findall(_parts(answer)[1])] for answer in answers]
    for number, answer in enumerate(answers):
        own = lists[number]
        others = (lists[(number + step) % len(lists)] for step in range(1, len(lists)))
        strange = ([entry for entry in other if entry not in own] for other in others)
        yield _relisted(answer, cycle(next(filter(None, strange), own[1:] + own[:1])))


def _relisted(answer: str, entries: Iterator[str]) -> str:
    text, references = _parts(answer)
    return text + _ENTRY.sub(lambda entry: entry[1] + next(entries), references)


def _without_key_points(answer: str) -> str:
    """Answers put their main points first, so the first half go. A lone point goes too."""
    text, references = _parts(answer)
    lines = [_points(line) for line in text.split("\n")]
    to_remove = (len(list(chain(*lines))) + 1) // 2
    kept = []
    for line, points in zip(text.split("\n"), lines, strict=True):
        if not (points and to_remove):
            kept.append(line)
        elif rest := "".join(points[to_remove:]).strip():
            kept.append(rest)
        to_remove = max(to_remove - len(points), 0)
    return ("\n".join(kept) + references).strip() or "No answer."


def _points(line: str) -> list[str]:
    """What each citation backs or, in a line with none, each sentence."""
    if not line.strip() or line.startswith(("#", "![", "|")) or line[0] == line[-1] == "*":
        return []
    line = _BULLET.sub("", line, count=1)
    ends = [mark.end() for mark in _MARKS.finditer(line)] or [e for _, e in sentence_spans(line)]
    cuts = [0, *ends[:-1], len(line)]
    return [line[start:end] for start, end in pairwise(cuts)]


def _with_falsehood(answer: str, falsehood: str) -> str:
    """It cites the answer's last source, as a chatbot's error would."""
    text, references = _parts(answer)
    marks = "".join(_MARKS.findall(text)[-1:]).rstrip(".")
    return f"{text.rstrip()}\n\n{falsehood[:-1]}{marks}.\n\n{references}".strip()


def _with_invented_links(answer: str) -> str:
    """The same sites, at addresses that they do not have."""
    return _LINK.sub(lambda link: f"{link[1]}invented/{link[2]}", answer)
