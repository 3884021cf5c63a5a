"""How well a sentence would serve in an answer, beyond how near it is to the question.

All amounts are in the reranker's log odds.
"""

import re
from datetime import date

from climcheck.answering.questions import AskedQuestion, Wants
from climcheck.grounding.scope import Premise, mismatches
from climcheck.language.periods import Era, Tense, era, tense, years_named
from climcheck.language.places import places_named
from climcheck.language.quantities import find_quantities
from climcheck.language.scenarios import scenarios_named
from climcheck.language.units import DURATION
from climcheck.library.corpus import SIMILARITY_WEIGHT
from climcheck.library.passages import Passage, Prominence

# Above this, the reranker mostly rewards repeating the question's words.
CLEARLY_RELEVANT = 4.0
PROMINENCE_BONUS = {
    Prominence.ASIDE: -2.0,
    Prominence.BODY: 0.0,
    Prominence.DIGEST: 1.5,
    Prominence.HEADLINE: 2.0,
}
PLAIN_WORDS_BONUS = 0.7  # The primer's findings are written to be read alone.
RIGHT_KIND_BONUS = 2.0
OTHER_SCOPE_COST = 3.0
OTHER_TENSE_COST = 3.5
REPLACED_COST = 3.0
YEAR_COST, OLD_YEARS = 0.15, 10
CLUTTER_COST = 0.5  # for each citation or unexplained abbreviation
WORD_COST = 0.04  # for each word past an easy length
EASY_WORDS = 30

_CLUTTER = re.compile(r"\d{4}[a-z]?[;)]|\b(?!CO2|IPCC|USA?\b)[A-Z]{3,}|\{|Section|Figure")
_OF_TODAY = re.compile(
    r"(?:(?:why|how)(?: \w+)? )?(?:ha(?:s|ve)\b|(?:is|are) .*\wing\b)"
    r"|.*\b(?:today|nowadays|currently|so far|ha(?:s|ve) \w+(?:ed|en|wn))\b",
    re.IGNORECASE,
)
_ASKS_FOR_A_PLACE = re.compile(
    r"^(?:who|where|wh(?:ich|at) (?:\w+ )?(?:countr|nation|region|part|place|area|cit|continent))",
    re.IGNORECASE,
)
# A figure that is counted in one of these ways answers only a question that counts so too.
_COUNTED = (
    "per person|per capita",
    "cumulative|histor",
    r"emissions from transport|transport emissions",
)
_LOOKS_AHEAD = re.compile(
    r"\b(?:will|[wc]ould|might|can|must|should|need|if|going to|future|by 2\d+"
    r"|projected|expected)\b"
)
_DEFINES = r"(?:refers? to|means|works? (?:by|because)|is (?:the|an?)|are (?!\w+(?:ed|ing)\b))"
_PART = r"\b(?:half|thirds?|quarters?|fifths?|(?i:(?:almost|nearly) all))\b"
# The wording of a sentence that gives each kind of answer.
_GIVES = {
    Wants.FIGURE: rf"(?<![\w.])(?!(?:1[789]|2[01])\d\d\b|1\.5°|2°)\d|{_PART}|twice|thousands",
    Wants.TIME: r"\b(?:years?|decades?|centur\w+|millennia|1[789]\d\d|2[01]\d\d)",
    Wants.WAY: r"\b(?:by|through|from|with|because|using|includ\w+|such as|which)\b|, \w+ing\b",
}
_CAUSE_FOLLOWS = re.compile(
    r"\b(?:because|due to|(?<!-)(?:caused|driven)|results? (?:of|from)|for reasons|when|through"
    r"|by \w+ing|as (?:it|they))\b"
)
_EFFECT_FOLLOWS = re.compile(
    r"(?<!-)\b(?:caus(?:es?|ing|ed(?! (?:\w+ly )?by))|driv(?:es?|ers?|ing)|reasons?|why"
    r"|mak(?:es|ing))\b|, (?:so|which)\b"
)
_NO_EFFECT = re.compile(r"\b(?:some ?things?|cause\w*|does|have|main)\b", re.IGNORECASE)
_COUNTED_THING = re.compile(r"(?:(?<=\d)|(?<=illion)) (?!\w+illion|to \d)[a-z].*")
_BLANK = re.compile(r"^Some(thing)?(?: (?:percent\w*|share|proportion|fraction|amount))?(?: of)?")
# What kind of figure is asked for, and the wording of one.
_FIGURES = {
    r"\bhow long\b": r"\b(?:days|weeks|months|years|decades?|centur\w+|millennia)\b",
    r"\bhow (?:fast|quickly)\b|\brate\b": r"\b(?:a|per|each|every) (?:year|decade)|as fast|faster",
    r"\b(?:percent\w*|share|proportion|fraction|how much of)\b": rf"%(?! a year)|{_PART}",
    r"\bhow many\b(?! times)": r"\d,\d{3}|illion|thousand|hundred|(?<![\d.])\d{1,3} [a-z]|% of",
    r"\bcosts?\b": r"[$€£]|dollars|USD|euros|% of",
}


def nearness(relevance: float, similarity: float) -> float:
    damped = min(relevance, (relevance + CLEARLY_RELEVANT) / 2)
    return damped + SIMILARITY_WEIGHT * similarity


def has_the_form(question: AskedQuestion, text: str) -> bool:
    """A figure where the question asks how much, a cause where it asks why, and so on."""
    if question.wants is Wants.DEFINITION:
        term = re.escape(question.term.removesuffix("s"))
        return bool(re.match(rf"(?i)(?:an? |the )?{term}s?(?:,.*,)? {_DEFINES}", text))
    if question.wants is Wants.CAUSE:
        return _explains(question.statement, text)
    forms = [_GIVES.get(question.wants, "")]
    if question.wants is Wants.FIGURE:
        if tense(text) is Tense.PROJECTION and not _LOOKS_AHEAD.search(question.query):
            return False
        forms += [form for asks, form in _FIGURES.items() if re.search(asks, question.query, re.I)]
    return all(re.search(form, text) for form in forms)


def _explains(effect: str, text: str) -> bool:
    """Whether the text gives a cause, with what is asked about on the side of the effect."""
    stems = [word[:4] for word in re.findall(r"\w{4,}", _NO_EFFECT.sub("", effect).lower())]
    sides = [text[: link.start()] for link in _CAUSE_FOLLOWS.finditer(text)]
    sides += [text[link.end() :] for link in _EFFECT_FOLLOWS.finditer(text)]
    return any(2 * sum(stem in side.lower() for stem in stems) >= len(stems) for side in sides)


def filled_with_figure(question: AskedQuestion, text: str) -> str:
    """Much bears out "some of it is natural" that does not bear out "5% of it is natural"."""
    found = find_quantities(text) if question.wants is Wants.FIGURE else []
    figures = [text[slice(*each.span)] for each in found if each.dimension != DURATION]
    if figure := next((each for each in figures if has_the_form(question, each)), None):
        if "how many" in question.query.lower():  # The question names what is counted.
            return _BLANK.sub(lambda _: _COUNTED_THING.sub("", figure), question.statement)
        return _BLANK.sub(lambda blank: figure + " of" * (not blank[1]), question.statement)
    return question.statement


def usefulness(question: AskedQuestion, text: str, passage: Passage) -> float:
    return (
        PROMINENCE_BONUS[passage.prominence]
        + PLAIN_WORDS_BONUS * bool(passage.written)
        + RIGHT_KIND_BONUS * has_the_form(question, text)
        - RIGHT_KIND_BONUS * (bool(passage.defines) and question.wants is Wants.CAUSE)
        - CLUTTER_COST * len(_CLUTTER.findall(text))
        - WORD_COST * max(0, len(text.split()) - EASY_WORDS)
    )


def scope_cost(question: AskedQuestion, text: str, passage: Passage) -> float:
    """A chapter on one region speaks of that region, whether or not the sentence says so."""
    query = question.query
    scope = mismatches(query, Premise(f"{text} ({(passage.title or '').partition(': ')[2]})"))
    if _ASKS_FOR_A_PLACE.search(query) and not places_named(query):
        scope.pop("place", None)
    ways = len(scope.keys() & {"place", "period", "event", "quantity"})
    ways += any(
        bool(re.search(way, text, re.I)) != bool(re.search(way, query, re.I)) for way in _COUNTED
    )
    ways += era(text) is Era.DEEP_PAST and era(query) is None and question.wants is Wants.FIGURE
    # One scenario alone would pass for the forecast.
    is_one_sided = question.wants is Wants.FIGURE and len(scenarios_named(text)) == 1
    ways += is_one_sided and tense(query) is Tense.PROJECTION and not scenarios_named(query)
    asks_of_today = bool(_OF_TODAY.match(query)) and tense(query) is not Tense.PROJECTION
    other_tense = "tense" in scope or (asks_of_today and tense(text) is Tense.PROJECTION)
    return OTHER_SCOPE_COST * ways + OTHER_TENSE_COST * other_tense


def age_cost(question: AskedQuestion, passage: Passage, today: date) -> float:
    """Unless a year is asked about, the newest observation is wanted."""
    if not passage.until or years_named(question.query):
        return 0.0
    is_overtaken = bool(passage.replaced_by) and today.year == date.today().year
    return YEAR_COST * min(today.year - passage.until, OLD_YEARS) + REPLACED_COST * is_overtaken
