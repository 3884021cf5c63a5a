"""Compares a gloss with an English sentence: their topics, and which way each says things go.

The multilingual model is small. It often takes a sentence for its opposite, or for one on a
neighbouring subject, so it may only choose among the readings that these rules leave open.
"""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from climcheck.language.places import find_places


def _starts(source: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{source})", re.IGNORECASE)


_GENERAL = 0  # The first line of topics.txt.
_AMOUNT = {
    1: _starts(
        r"ris(?:e|ing)|rose|rais|increas|grow|grew|gain|higher|more\b|expand|advanc|wors|strong"
        r"|intens|frequent|recover|heavier|longer|doubled|acidi|expensive|climb|above|faster"
    ),
    -1: _starts(
        r"f[ae]ll|declin|decreas|shr[iau]nk|los[est]|losing|melt|thaw|retreat|less\b|lower|cut\b"
        r"|cut[st]|reduc|thinn|fewer|drop|rarer|weak|cheaper|below|slower|slowly"
    ),
}
_HEAT = {1: _starts(r"warm|hott|heat(?:ing|ed|s)\b"), -1: _starts(r"cool|cold")}
_NAMES = _starts(r"(?:global|human-caused) (?:warming|heating)|(?:more|less) than \d|increasingly")
_INTENSIFIED = _starts(r"more (?=slower|lower|rarer|weaker|cheaper|cold)|rising (?=cool)")
_LESSENED = _starts(r"less (?:frequent|stronger|higher|worse|expensive|faster|acidic)")
_NOT = _starts(r"(?:no|not|never|nothing|none|cannot|without|zero)\b|non-|\w+n't")
_AS_NOT = _starts(r"hoax|myth|scam|lie\b|stopped|paused|harmless|useless|wrong|unreliable")
_SLIGHT = _starts(
    r"little|small|tiny|negligible|minor|rather than|only|barely|but\b|real\b|unequivocal"
)
_HARDLY = _starts(r"slightly|(?:very )?little\b|tiny|negligible|minor|barely")
_THE_CHANGE = _starts(r"global warming|climate change")
_SPEAKS_OF_IT = _starts(r"warm(?:ing|ed|er)|chang|heat|hotter|temperature|greenhouse")
_CLAUSE = re.compile(r"[,;:.] | (?:but|and|because|as|while|though|although|so) ")
_BEYOND_A_TREND = _starts(
    r"caus|effect|contribut|explain|because|so\b|if\b|than|evidence|natural|hoax|stopped|risk|harm"
    r"|good|limit|produces|releases|absorbs|traps|pollution|other|faster|slower|with\b"
    r"|for\b|real|human|Sun|problem|late|enough|can\b|exaggerated|only|largest|hottest"
)
_COMPARES = _starts(r"more\b|less\b|higher|lower|than\b|faster|slower")
_COMPARED = [
    [_starts(member) for member in family]
    for family in (
        ("coal", "natural gas", r"oil\b", "solar", r"wind\b", "nuclear", "renewable"),
        ("electric\\b", "petrol|diesel"),
        ("volcan", "human|people"),
        (r"land\b", r"ocean|seas?\b(?! (?:ice|level))"),
        ("methane", "carbon dioxide"),
    )
]
_NARROWED = _starts(
    r"develop(?:ed|ing) countr|some\b|a few|certain|parts of|locally|making an?\b|manufactur"
)
_SWEEPING = _starts(r"entirely|all\b|always|everywhere")
_SWEEPS = _starts(r"entire|all\b|always|every|complete")
_CAUSES = _starts(r"causes|explains")
_OF_PEOPLE = re.compile(r"% of (?:the |all )?(?:world's |global )?(?:population|people|households)")
_WORLD = _starts(r"world|global|planet|earth")


@dataclass(frozen=True)
class Gist:
    text: str
    topics: frozenset[int]
    is_negated: bool
    denies: bool  # "Is a hoax" and "has stopped" deny too, and "is no hoax" does not.
    amount: frozenset[int]  # 1 for up and -1 for down. "Not rising" counts as down.
    heat: frozenset[int]
    things: tuple[str, ...]  # Those that could be compared, in their order within each family.
    rivals: tuple[str, ...]  # The two that it compares, if it does.

    @property
    def trend(self) -> int | None:
        """Its direction, if all that it says is that something goes up or down."""
        signs = self.amount or self.heat
        is_plain = not _BEYOND_A_TREND.search(self.text) and not self.rivals
        return next(iter(signs)) if len(signs) == 1 and is_plain else None

    @property
    def has_subject(self) -> bool:
        return bool(self.topics - {_GENERAL})

    def directions_in(self, other: "Gist") -> frozenset[int]:
        """The other's directions, on the scale that this one uses."""
        is_of_heat = not self.amount or "temperature" in self.text
        return (other.heat or other.amount) if is_of_heat else other.amount


@lru_cache(maxsize=4096)
def gist(text: str, is_gloss: bool = False) -> Gist:
    """A gloss keeps its own order of words, so a "not" in it is taken to cover the whole."""
    bare = _LESSENED.sub("less", _INTENSIFIED.sub("", _NAMES.sub("", text)))
    bare = bare if is_gloss else re.sub(r"\bcold\b", "", bare)  # In a source it names a thing.
    clauses = [bare] if is_gloss else _CLAUSE.split(bare)

    def signs(scale: dict[int, re.Pattern[str]]) -> frozenset[int]:
        return frozenset(
            -sign if _NOT.search(clause, 0, len(clause) if is_gloss else word.start()) else sign
            for clause in clauses
            for sign, words in scale.items()
            for word in words.finditer(clause)
        )

    places = list(dict.fromkeys(mention.place for mention in find_places(text)))
    groups = [places, *(_in_order(text, family) for family in _COMPARED)]
    is_negated = bool(_NOT.search(text))
    return Gist(
        text,
        frozenset(number for number, topic in enumerate(_topics()) if topic.search(text)),
        is_negated,
        is_negated != bool(_AS_NOT.search(text)),
        signs(_AMOUNT),
        signs(_HEAT),
        tuple(thing for group in groups for thing in group),
        _rivals(text, groups),
    )


def is_on_topic(ours: Gist, theirs: Gist) -> bool:
    """A share of the world's total is no share of one sector's."""
    if "%" in ours.text and _OF_PEOPLE.search(theirs.text) and "people" not in ours.text:
        return False
    is_of_world = "%" in ours.text and _WORLD.search(ours.text)
    if _THE_CHANGE.search(ours.text) and not _SPEAKS_OF_IT.search(theirs.text):
        return False
    if not set(ours.rivals) <= set(theirs.things) or (ours.trend and theirs.rivals):
        return False
    return ours.topics <= theirs.topics and not (is_of_world and not _WORLD.search(theirs.text))


def could_support(ours: Gist, theirs: Gist) -> bool:
    if _NARROWED.search(theirs.text) and not _NARROWED.search(ours.text):
        return False
    if _SWEEPING.search(ours.text) and not _SWEEPS.search(theirs.text):
        return False
    if (agrees := _ranks_alike(ours, theirs)) is not None:
        return agrees
    if ours.trend:
        return ours.directions_in(theirs) == {ours.trend}
    if ours.is_negated:
        return theirs.is_negated or not ours.denies or bool(_SLIGHT.search(theirs.text))
    if _HARDLY.search(theirs.text) and not _SLIGHT.search(ours.text):
        return False
    has_directions = ours.amount <= theirs.amount | theirs.heat and ours.heat - {1} <= theirs.heat
    return has_directions and (theirs.denies or not ours.denies)


def could_refute(ours: Gist, theirs: Gist) -> bool:
    if _NARROWED.search(theirs.text) and not _SWEEPING.search(ours.text):
        return False
    if (agrees := _ranks_alike(ours, theirs)) is not None:
        return not agrees
    if ours.trend:
        return ours.directions_in(theirs) == {-ours.trend}
    if ours.is_negated and _CAUSES.search(ours.text):
        return False  # To the model, any word on the thing shows it to be the cause.
    if ours.is_negated:
        return ours.denies and not (theirs.denies or _SLIGHT.search(theirs.text))
    # Something in the evidence must stand against it.
    opposes = any(-sign in theirs.amount | theirs.heat for sign in ours.amount | ours.heat)
    return ours.denies != theirs.denies or opposes or bool(_SLIGHT.search(theirs.text))


def could_assert(ours: Gist, misconception: Gist) -> bool:
    if ours.topics - {_GENERAL} != misconception.topics - {_GENERAL}:
        return False
    if _NARROWED.search(misconception.text) and not _NARROWED.search(ours.text):
        return False
    if (agrees := _ranks_alike(ours, misconception)) is not None:
        return agrees
    if ours.trend:
        stalls = ours.trend < 0 and misconception.denies and not misconception.is_negated
        return stalls or ours.directions_in(misconception) == {ours.trend}
    is_opposite = len(ours.amount) == 1 and misconception.amount == {-min(ours.amount)}
    return ours.denies == misconception.denies and not is_opposite


def _ranks_alike(ours: Gist, theirs: Gist) -> bool | None:
    """Where both compare the same two things: whether they put the same one first."""
    if not ours.rivals or len(ours.amount) != 1 or len(theirs.amount) != 1:
        return None
    shared = tuple(each for each in theirs.things if each in ours.rivals)
    if len(shared) != 2 or not _COMPARES.search(theirs.text):
        return None
    return (shared == ours.rivals) == (ours.amount == theirs.amount)


def _rivals(text: str, groups: list[list[str]]) -> tuple[str, ...]:
    pairs = [group for group in groups if len(group) == 2] if _COMPARES.search(text) else []
    # Hindi may name the standard first: "America of than China more".
    return tuple(pairs[0][:: -1 if " of than " in text else 1]) if pairs else ()


def _in_order(text: str, family: list[re.Pattern[str]]) -> list[str]:
    found = [(match.start(), each.pattern) for each in family if (match := each.search(text))]
    return [name for _, name in sorted(found)]


@cache
def _topics() -> list[re.Pattern[str]]:
    lines = Path(__file__).with_name("topics.txt").read_text("utf-8").splitlines()
    return [_starts(line) for line in lines if not line.startswith("#")]
