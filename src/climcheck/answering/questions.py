"""Reads what a question asks for, and what it takes for granted."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from climcheck.answering.grammar import AUXILIARY, as_statement, filled_in
from climcheck.claims.clauses import may_have_verb
from climcheck.claims.cleaning import clean_claim
from climcheck.errors import InputError
from climcheck.language.plain import tidy
from climcheck.language.sentences import split_sentences

MAX_QUESTION_CHARACTERS = 2000

_FILLER = re.compile(
    r"^(?:(?:hi|hello|please|so|but|and|ok|(?:can|could) you|tell me(?! about)|explain to me)\b[,!:]? )+"
    r"|,? (?:please|thanks|in (?:simple|plain) (?:terms|words|English))(?=[?.!]?$)"
    r"| (?:really|actually|exactly)\b",
    re.IGNORECASE,
)
_SHORT_FORM = re.compile(r"\b(what|who|where|how|why)'?s\b", re.IGNORECASE)
_GIVEN = re.compile(
    r"(?:(?P<if>if)|since(?! \d)|given that|now that) (?P<clause>[^,]+), (?:then )?", re.IGNORECASE
)
_TERM = re.compile(
    r"(?:(?:what (?:is meant by|is the (?:meaning|definition) of|is|are|was|does|do)|define|explain"
    r"|tell me about|what(?=.* (?:is|are|means)$)) )?(?:an? |the )?(?P<term>.+?)"
    r"(?: means?| stand for| is| are)?",
    re.IGNORECASE,
)
_YES_OR_NO = re.compile(
    rf"(?:is it true that (?P<said>.+)|(?P<verb>{AUXILIARY})(?:n?'t)? (?P<rest>.+))", re.I
)
_OPEN = re.compile(
    r"(?:(?:by|in|for|at|since) )?(?P<word>why|when|where|whose|who|which|what|how(?: much| many)?)\b"
    rf"(?:(?P<thing>(?: \S+){{0,7}}?) (?P<verb>{AUXILIARY})(?P<no>n?'t)?\b)? ?(?P<rest>.*)",
    re.IGNORECASE,
)
_WARMING = r"(?:climate change|global warming|the climate (?:crisis|emergency))"
# Reports never speak of what "I" can do, or of the average person.
_REWORDINGS = [
    (re.compile(asks, re.IGNORECASE), words)
    for asks, words in {
        rf"(?:what|how) (?:can|should) (?:I|one person|individuals|an individual) (?:do|help)"
        rf"(?: to \w+| about| \w+)?(?: {_WARMING}| the \w+)?$": (
            "How can individuals cut their carbon footprint"
        ),
        rf"what (?:can|should|must) (?:we do|be done) (?:about|to \w+) ({_WARMING})$": (
            r"How can we tackle \1"
        ),
        r"(?<=much has the )(?:planet|earth|world|climate) (?:warmed|heated)(?: up)?"
        r"(?: so far| already| to date)?$": "world warmed since pre-industrial times",
        r"\bper head\b": "per person",
    }.items()
]
_ASKING = re.compile(
    r"\b(?:what|which|who|why|when|where|how|much|many|do|does|did|can|could|should|would|has|have"
    r"|were|we|our|us|you|i|my|really|still)\b",
    re.IGNORECASE,
)


class Wants(Enum):
    DEFINITION = auto()
    VERDICT = auto()  # Yes or no.
    FIGURE = auto()
    TIME = auto()
    NAME = auto()
    CAUSE = auto()
    WAY = auto()
    ANYTHING = auto()  # A subject, and no question.


_WANTED = {"why": Wants.CAUSE, "when": Wants.TIME, "how": Wants.WAY, "where": Wants.NAME}
_MEASURE = re.compile(r" (?:the )?(?:percent\w*|share|proportion|fraction|amount|rate|level)\b")
_CAUSES = re.compile(r"what (?:is |are )?(?:the (?:\w+ )?)?(?:caus|driv|mak[ei])", re.IGNORECASE)
_ONE_THING = re.compile(r"(?!the (?:\w+st|main|top) )(?:an? |the )?\S+(?: \S+)?")
_DEGREE = re.compile(r"| \w+er| more| less")
_GAP = re.compile(r"(?<=\bbe)\b|(?<=\bget)\b|(?= than )")  # Where "how hot" came from
_COMMAND = re.compile(r"(?:explain|describe|define|list|name|tell|give)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Question:
    """An answer must bear out `statement`. A `premise` that is false is corrected instead."""

    query: str
    wants: Wants = Wants.ANYTHING
    statement: str = ""
    premise: str = ""
    term: str = ""  # What it may be asking the meaning of.


def valid_question(question: str) -> str:
    if len(question := question.strip()) > MAX_QUESTION_CHARACTERS:
        raise InputError(
            f"The question has {len(question):,} characters, and the limit is "
            f"{MAX_QUESTION_CHARACTERS:,}. Ask one thing at a time."
        )
    if not tidy(question).strip():
        raise InputError("The question is empty. Ask something about climate.")
    return question.encode(errors="replace").decode()


def read_question(text: str) -> Question:
    *before, last = split_sentences(clean_claim(text)) or [""]
    asked = _SHORT_FORM.sub(r"\1 is", _FILLER.sub("", last)).rstrip("?!. ")
    asked = re.sub(r"(?i)^won't\b", "will", asked)
    for asks, words in _REWORDINGS:
        asked = asks.sub(words, asked)
    query = " ".join([*before, asked + "?" * last.endswith("?")])
    granted = " ".join(each for each in before if not each.endswith("?"))
    given = _GIVEN.match(asked)
    wants, statement, premise = _parsed(asked[given.end() :] if given else asked)
    if given and given["if"] and wants is not Wants.CAUSE:
        statement, premise = f"{statement} if {given['clause']}", ""
    elif given:  # "If it is warming, why is it cold?" takes the warming for granted.
        granted, statement = _sentence(given["clause"]), statement * (not given["if"])
    if wants is Wants.ANYTHING and last.endswith("?") and may_have_verb(asked):
        wants, statement = (wants, "") if _COMMAND.match(asked) else (Wants.VERDICT, asked)
    term = _TERM.fullmatch(asked)
    premise = granted or _sentence(premise)
    return Question(query, wants, _sentence(statement), premise, term["term"] if term else "")


def _parsed(asked: str) -> tuple[Wants, str, str]:
    """What is wanted, what an answer must bear out, and what is taken for granted."""
    if closed := _YES_OR_NO.fullmatch(asked):
        statement = closed["said"] or as_statement(closed["verb"], closed["rest"])
        return Wants.NAME if " or " in statement else Wants.VERDICT, statement, ""
    if not (parts := _OPEN.fullmatch(asked)):
        return Wants.ANYTHING, "", ""
    word, thing = parts["word"].lower(), parts["thing"] or ""
    verb, rest = parts["verb"], parts["rest"]
    if word in _WANTED or (word == "how much" and verb and _DEGREE.fullmatch(thing)):
        wants = Wants.FIGURE if word.startswith("how") and (thing or " " in word) else _WANTED[word]
        if wants is Wants.FIGURE:
            rest = _GAP.sub(lambda _: thing, rest, count=1)
        elif thing:  # "Why seas are rising" is in the order of a statement already.
            return wants, (said := asked.partition(" ")[2]), said
        statement = as_statement(verb, rest, bool(parts["no"])) if verb else rest
        return wants, statement, statement * (wants is not Wants.NAME)
    if word.startswith("how") or _MEASURE.match(thing or f" {rest}"):
        wants = Wants.FIGURE
    else:
        wants = (
            Wants.TIME if thing == " year" else Wants.CAUSE if _CAUSES.match(asked) else Wants.NAME
        )
    if not verb:
        return (
            wants,
            f"{'some' if word == 'which' or wants is Wants.FIGURE else 'something'} {rest}",
            "",
        )
    if word == "what" and not thing and wants is Wants.NAME and _ONE_THING.fullmatch(rest):
        return Wants.DEFINITION, "", ""
    return wants, filled_in(f"some{thing or 'thing'}", verb, rest), ""


def _sentence(words: str) -> str:
    return words and f"{words[0].upper()}{words[1:]}."


def subject_of(query: str) -> str:
    """The words that an answer should have, without those that only make it a question."""
    return _ASKING.sub("", query)
