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
    r"^(?:(?:hi|hello|please|so|but|and|ok|(?:can|could) you|tell me(?! about)|explain to me"
    r"|explain(?= why| how| what))\b[,!:]? )+"
    r"|,? (?:please|thanks|in (?:simple|plain) (?:terms|words|English))(?=[?.!]?$)"
    r"| (?:really|actually|exactly)\b",
    re.IGNORECASE,
)
_IS_THAT_SO = re.compile(r"(?:is (?:that|this|it) )?(?:true|right|correct|so)", re.IGNORECASE)
_PUT_FIRST = re.compile(r"^(in|by|on|at|over|during|since(?= \d)) ([^,]+), (.+)", re.IGNORECASE)
_GIVEN = re.compile(
    r"(?:(?P<if>if)|since(?! \d)|given that|now that) (?P<clause>[^,]+), (?:then )?", re.IGNORECASE
)
_TERM = re.compile(
    r"(?:(?:what (?:is meant by|is the (?:meaning|definition) of|is|are|was|does|do)|define|explain"
    r"|tell me about|how (?:does|do)(?=.* work$)|what(?=.* (?:is|are|means)$)) )?"
    r"(?:an? |the )?(?P<term>.+?)(?: means?| stand for| work| is| are)?",
    re.IGNORECASE,
)
_YES_OR_NO = re.compile(
    rf"(?:is it true that (?P<said>.+)|(?P<verb>{AUXILIARY})(?:n?'t)? (?P<rest>.+))", re.I
)
_OPEN = re.compile(
    r"(?:(?:by|in|for|at|since) )?\b(?P<word>wh(?:y|en|ere|ose|o|ich|at)|how(?: much| many)?)\b"
    rf"(?:(?P<thing>(?: \S+){{0,7}}?) (?P<verb>{AUXILIARY})(?P<no>n?'t)?\b)? ?(?P<rest>.*)",
    re.IGNORECASE,
)
_WARMING = r"(?:climate change|global warming|the climate (?:crisis|emergency))"
# Short forms, and everyday words for what reports put otherwise.
_REWORDINGS = [
    (re.compile(asks, re.IGNORECASE), words)
    for asks, words in {
        r"\b(what|who|where|how|why)'?s\b": r"\1 is",
        r"^won't\b": "will",
        rf"(?:what|how) (?:can|should) (?:I|one person|individuals|an individual) (?:do|help)"
        rf"(?: to \w+| about| \w+)?(?: {_WARMING}| the \w+)?$": (
            "How can individuals cut their carbon footprint"
        ),
        rf"what (?:can|should|must) (?:we do|be done) (?:about|to \w+) ({_WARMING})$": (
            r"How can we tackle \1"
        ),
        r"(?<=much has the )(?:planet|earth|world|climate) (?:warmed|heated)(?: up)?"
        r"(?: so far| already| to date)?$": "world warmed since pre-industrial times",
        r"what (?:is|are) (?:the |today's )?(?:current |latest )?(?:carbon dioxide levels?"
        r"|levels? of carbon dioxide)(?: now| today)?$": (
            "How much carbon dioxide is in the atmosphere"
        ),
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
_MEASURE = re.compile(
    r" (?:the (?:\w+ ){0,3})?(?:percent\w*|share|proportion|fraction|amount|rate|concentration"
    r"|(?<!sea )level)\b"
)
_CAUSES = re.compile(r"what (?:is |are )?(?:the (?:\w+ )?)?(?:caus|driv|mak[ei])", re.IGNORECASE)
_ONE_THING = re.compile(r"(?!the (?:\w+st|main|top) |\w+ing )(?:an? |the )?\S+(?: \S+)?")
_HOW_IT_WORKS = re.compile(r"how (?:does|do) .+ work", re.IGNORECASE)
_DEGREE = re.compile(r"| \w+er| more| less")
_GAP = re.compile(r"(?<=\bbe)\b|(?<=\bget)\b|(?= than )")  # Where "how hot" came from
_COMMAND = re.compile(r"(?:explain|describe|define|list|name|tell|give)\b", re.IGNORECASE)


@dataclass(frozen=True)
class AskedQuestion:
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


def read_question(text: str) -> AskedQuestion:
    """Of several questions, the first is read. What is said before it is taken for granted."""
    sentences = split_sentences(clean_claim(text)) or [""]
    first = next((n for n, each in enumerate(sentences) if each.endswith("?")), len(sentences) - 1)
    granted, mark = " ".join(sentences[:first]), "?" * sentences[first].endswith("?")
    asked = _FILLER.sub("", sentences[first]).rstrip("?!. ")
    asked = _PUT_FIRST.sub(lambda put: f"{put[3]} {put[1].lower()} {put[2]}", asked)
    for asks, words in _REWORDINGS:
        asked = asks.sub(words, asked)
    query = f"{granted} {asked}{mark}".lstrip()
    if granted and _IS_THAT_SO.fullmatch(asked):
        return AskedQuestion(granted, Wants.VERDICT, granted)
    given = _GIVEN.match(asked)
    wants, statement, is_presumed = _parsed(asked[given.end() :] if given else asked, bool(mark))
    if given and given["if"] and wants is not Wants.CAUSE:
        statement, is_presumed = f"{statement} if {given['clause']}", False
    elif given:  # "If it is warming, why is it cold?" takes the warming for granted.
        granted, statement = _sentence(given["clause"]), statement * (not given["if"])
    term, statement = _TERM.fullmatch(asked), _sentence(statement)
    premise = granted or statement * is_presumed
    return AskedQuestion(query, wants, statement, premise, term["term"] if term else "")


def _parsed(asked: str, has_mark: bool) -> tuple[Wants, str, bool]:
    """What is wanted, what an answer must bear out, and whether the question presumes that."""
    if _HOW_IT_WORKS.fullmatch(asked):
        return Wants.DEFINITION, "", False
    if closed := _YES_OR_NO.fullmatch(asked):
        statement = closed["said"] or as_statement(closed["verb"], closed["rest"])
        return Wants.NAME if " or " in statement else Wants.VERDICT, statement, False
    if not (parts := _OPEN.fullmatch(asked)):
        if not (has_mark and may_have_verb(asked)) or _COMMAND.match(asked):
            return Wants.ANYTHING, "", False
        return Wants.NAME if _OPEN.search(asked) else Wants.VERDICT, asked, False
    word, thing, verb, rest = (parts[name] or "" for name in ("word", "thing", "verb", "rest"))
    word = word.lower()
    if (word == "how" and thing) or (word == "how much" and verb and _DEGREE.fullmatch(thing)):
        return Wants.FIGURE, as_statement(verb, _GAP.sub(lambda _: thing, rest, count=1)), True
    if word in _WANTED:
        is_inverted = verb and not thing  # As "why seas are rising" is not.
        said = asked[parts.end("word") :].strip()
        statement = as_statement(verb, rest, bool(parts["no"])) if is_inverted else said
        return _WANTED[word], statement + " somewhere" * (word == "where"), word != "where"
    wants = Wants.CAUSE if _CAUSES.match(asked) else Wants.NAME
    if word.startswith("how") or _MEASURE.match(thing or f" {rest}"):
        wants = Wants.FIGURE
    elif word == "what" and verb and not thing and _ONE_THING.fullmatch(rest):
        return Wants.DEFINITION, "", False
    if verb:
        stand_in = f"some{thing or (' things' if verb in ('are', 'were') else 'thing')}"
        return wants, filled_in(stand_in, verb, rest), False
    has_noun = word == "which" or wants is Wants.FIGURE
    return wants, f"{'some' if has_noun else 'something'} {rest}", False


def _sentence(words: str) -> str:
    return words and f"{words[0].upper()}{words[1:]}."


def subject_of(query: str) -> str:
    """The words that an answer should have, without those that only make it a question."""
    return _ASKING.sub("", query)
