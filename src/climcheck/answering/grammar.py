"""Puts the words of a question back in the order of a statement."""

import re

AUXILIARY = r"(?:is|are|was|were|has|have|had|do|does|did|will|would|can|could|should|might|must)"
_DETERMINER = r"an?|the|any|our|my|your|its|their|this|these|that|some|all|another"
_PREPOSITION = r"in|on|at|by|to|for|from|with|since|after|during|about|into|under|over|near|between"
_ADVERB = r"still|already|ever|just|only|also|not|now|so|too|always|mostly|mainly|partly|likely"
_PARTICIPLE = r"\w{2,}[^e\s]ed|risen|fallen|grown|been|gone|made|lost|shrunk|become|known|done|cut"
_ADJECTIVE = (
    r"good|bad|real|true|safe|natural|low|high|green|clean|due|behind|better|worse|worth|enough|more|less"
    r"|as|\w+(?:able|ible|ous|ful|ive|ant|ent)(?= |$)(?! (?:\w+ )?\w+(?:ing|ed)\b)|\w+er(?= than)"
)
_VERB = (
    r"be|have|get|go|do|absorb|adapt|add|affect|agree|become|cause|collapse|come|contribute|cost"
    r"|cut|damage|die|disappear|drive|emit|fall|fix|grow|happen|harm|help|hurt|keep|kill|know|last"
    r"|lead|limit|lose|make|matter|mean|measure|melt|need|peak|predict|prevent|produce|reach|reduce"
    r"|release|remove|replace|reverse|rise|run|save|solve|start|stay|stop|survive|take|trap|work"
)
_NO_SUBJECT_ENDS = re.compile(rf"(?:{_DETERMINER}|{_PREPOSITION}|of|and|or|global)$", re.I)
_PRONOUN = re.compile(r"(?:it|there|we|they|you|i)$", re.IGNORECASE)
# What may open the predicate, the surest sign first.
_AFTER_BE = (
    rf"{_ADVERB}|{_DETERMINER}|{_ADJECTIVE}|{_PARTICIPLE}|\w{{2,}}ing(?! (?:\w+(?:ing|ed)|real)\b)",
    _PREPOSITION,
)
_AFTER_HAVE = (rf"{_ADVERB}|{_PARTICIPLE}",)
_AFTER_MODAL = (rf"{_ADVERB}|{_VERB}", rf"\w+(?= (?:{_DETERMINER}|{_PREPOSITION}|more|less)\b)")
_NO_SUBJECT = re.compile(
    rf"(?:{_PREPOSITION}|{_ADVERB}|{_PARTICIPLE}|{_VERB}|most|more)\b", re.IGNORECASE
)


def as_statement(auxiliary: str, rest: str, denied: bool = False) -> str:
    """From "is" and "the sea rising", "the sea is rising"."""
    words = rest.split()
    cut = _predicate(auxiliary, words) or max(len(words) - 1, 1)
    needed = [auxiliary.lower()] * (denied or auxiliary.lower() != "do") + ["not"] * denied
    return " ".join([*words[:cut], *needed, *words[cut:]])


def filled_in(stand_in: str, auxiliary: str, rest: str) -> str:
    """The statement with `stand_in` for what is asked, be that its subject or its object."""
    has_own_subject = auxiliary.lower() in ("do", "does", "did") or (
        not _NO_SUBJECT.match(rest) and _has_verb(auxiliary, rest.split())
    )
    is_under_way = auxiliary.lower() in ("is", "are") and re.match(r"\w+ing\b", rest)
    if is_under_way or not has_own_subject:
        return f"{stand_in} {auxiliary} {rest}"
    return f"{as_statement(auxiliary, rest)} {stand_in}"


def _has_verb(auxiliary: str, words: list[str]) -> bool:
    cut = _predicate(auxiliary, words)
    is_verb = re.compile(rf"(?:{_PARTICIPLE}|{_VERB}|\w+ing)$")
    return bool(cut and is_verb.match(words[cut]))


def _predicate(auxiliary: str, words: list[str]) -> int | None:
    if words and _PRONOUN.match(words[0]):
        return 1
    signs = {"is are was were": _AFTER_BE, "has have had": _AFTER_HAVE}
    key = auxiliary.lower()
    for sign in next((signs[each] for each in signs if key in each.split()), _AFTER_MODAL):
        for cut in range(1, len(words)):
            opens = re.match(rf"(?:{sign})\b", " ".join(words[cut : cut + 4]))
            if opens and not _NO_SUBJECT_ENDS.match(words[cut - 1]):
                return cut
    return None
