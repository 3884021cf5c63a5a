"""Which places a sentence names, and what lies inside what. The names are in gazetteer/."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

_WORD = re.compile(r"(?:[A-Z]\.){1,2}[A-Z]\b|[^\W_]+")
# These are ordinary words until they have a capital.
_NEEDS_CAPITAL = {"turkey", "polish", "chile", "guinea", "swede", "danish", "muscat", "cologne"}
_NEEDS_CAPITAL |= {"manila", "wales", "lima", "panama", "bermuda", "togo", "brit"}
# These are as often a person, a firm or a treaty, so they need a word such as "in" before them.
_NEEDS_LEAD = {"chad", "georgia", "jordan", "victoria", "washington", "charlotte", "austin"}
_NEEDS_LEAD |= {"columbus", "phoenix", "sofia", "santiago", "alexandria", "milan", "brussels"}
_NEEDS_LEAD |= {"paris", "kyoto", "montreal", "copenhagen", "glasgow", "kigali", "doha", "amazon"}
_LEAD = re.compile(
    r"\b(?:in|across|throughout|near|around|over|off|(?:state|city|coast|parts?|much|most) of)"
    r" $",
    re.IGNORECASE,
)
_FOLLOWER = re.compile(
    r"(?:'s)? (?:rain ?forests?|forests?|basin|river|state|coast|floods?|droughts?|heat ?waves?"
    r"|deforestation|(?:wild|bush)?fires|temperatures?|climate(?! [a-z])|summers?|winters?)\b",
    re.IGNORECASE,
)
_PART_OF_A_NAME = re.compile(
    r" ?\$| (?i:dollars?|pigs?|(?:climate )?(?:agreement|accords?|protocol|treaty|pact|amendment)"
    r"|summit)\b| (?:Space Agency|Geophysical|Meteorological|Petroleum|Physical|Enterprise|Times"
    r"|Post|Journal|Institute|(?:State )?University|Academy|Association|Society)\b"
)
_AFTER_A_NAME = re.compile(r"\b(?:University of|Scientific|Bank of) $")
_LONGEST_LEAD = 20


@dataclass(frozen=True, slots=True)
class Mention:
    start: int
    end: int
    place: str


@dataclass(slots=True)
class _Gazetteer:
    names: dict[tuple[str, ...], str] = field(default_factory=dict)
    longest: dict[str, int] = field(default_factory=dict)  # By a name's first word.
    around: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    codes: dict[str, str] = field(default_factory=dict)

    def name(self, spelling: str, place: str) -> None:
        words = tuple(map(_folded, _WORD.findall(spelling)))
        self.names[words] = place
        self.longest[words[0]] = max(len(words), self.longest.get(words[0], 0))


def places_named(text: str) -> frozenset[str]:
    return frozenset(mention.place for mention in find_places(text))


def find_places(text: str) -> list[Mention]:
    """Each place that the text names, in order. The longest name wins."""
    gazetteer = _gazetteer()
    matches = list(_WORD.finditer(text))
    words = [_folded(match[0]) for match in matches]
    found, index = [], 0
    while index < len(words):
        length = 1
        for count in range(min(gazetteer.longest.get(words[index], 0), len(words) - index), 0, -1):
            if place := gazetteer.names.get(tuple(words[index : index + count])):
                length, start, end = count, matches[index].start(), matches[index + count - 1].end()
                if _is_a_place(text, start, end):
                    found.append(Mention(start, end, place))
                break
        index += length
    return found


def lies_within(place: str, region: str) -> bool:
    around = _gazetteer().around.get(place, ())
    return place == region or any(lies_within(area, region) for area in around)


def country_code(place: str) -> str | None:
    """The three letters of ISO 3166-1 for a place that is a country or territory."""
    return _gazetteer().codes.get(place)


def country_of_code(code: str) -> str | None:
    return next((place for place, own in _gazetteer().codes.items() if own == code), None)


def _is_a_place(text: str, start: int, end: int) -> bool:
    written, lead = text[start:end], max(0, start - _LONGEST_LEAD)
    name, before = _folded(written), text[lead:start]
    if _PART_OF_A_NAME.match(text, end) or _AFTER_A_NAME.search(before):
        return False
    if name == "us":
        is_shouted = text[lead : end + _LONGEST_LEAD].isupper() and text != written
        is_marked = "." in written or (written == "US" and not is_shouted)
        return is_marked or before.lower().endswith("the ")
    if name in _NEEDS_LEAD:
        is_the_forest = name == "amazon" and before.lower().endswith("the ")
        return is_the_forest or bool(_LEAD.search(before) or _FOLLOWER.match(text, end))
    return name not in _NEEDS_CAPITAL or written[0].isupper()


def _folded(word: str) -> str:
    if not word.isascii():
        letters = unicodedata.normalize("NFKD", word)
        word = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return word.lower().replace(".", "")


@cache
def _gazetteer() -> _Gazetteer:
    gazetteer = _Gazetteer()
    for file in ("geonames.txt", "regions.txt"):
        lines = (Path(__file__).parent / "gazetteer" / file).read_text("utf-8").splitlines()
        for line in lines:
            for entry in line.split("; ") if line and not line.startswith("#") else ():
                _enter(gazetteer, entry)
    return gazetteer


def _enter(gazetteer: _Gazetteer, entry: str) -> None:
    entry, _, code = entry.partition(" = ")
    entry, _, inside = entry.partition(" > ")
    spellings, _, around = entry.partition(" < ")
    place = spellings.split("/")[0]
    for spelling in spellings.split("/"):
        gazetteer.name(spelling, place)
    if around:
        gazetteer.around[place].update(around.split(", "))
    for part in inside.split(", ") if inside else ():
        gazetteer.name(part, part)
        gazetteer.around[part].add(place)
    if code:
        gazetteer.codes[place] = code
