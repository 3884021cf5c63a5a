"""Gives a sentence the subject that a pronoun or a heading carries for it."""

import re
from collections.abc import Iterator, Sequence

from climcheck.reviewing.sentences import ArticleSentence

LONGEST_SUBJECT = 7  # words

_TOPIC = re.compile(
    r"\b(?:[Tt]he )?(?:(?:[A-Z][a-z]+|global|average|mountain|tropical|summer|atmospheric) ){0,2}"
    r"(?i:carbon dioxide|CO2|methane|greenhouse gas(?:es)?|(?:carbon |CO2 )?emissions|fossil fuels"
    r"|global warming|climate change|temperatures?|sea[- ]levels?(?: rise)?|sea ice|glaciers?"
    r"|ice (?:sheets?|caps?|shel(?:f|ves))|permafrost|oceans?|coral reefs?|corals|reefs?"
    r"|polar bears|penguins|(?:rain)?forests?|peatlands?|heat ?waves|droughts?|floods|wildfires"
    r"|hurricanes|storms|rainfall|snowpack|(?:nuclear|solar|wind) (?:power|energy|panels|farms)"
    r"|wind turbines|renewables|electric (?:cars|vehicles)|heat pumps|coal|natural gas|hydrogen"
    r"|carbon (?:capture|tax(?:es)?)|(?:climate |computer )models|aviation|volcanoes|gulf stream"
    r"|antarctica|greenland|arctic|amazon)\b(?: (?:ice sheet|sea ice|rainforest|[Oo]cean|ice))?"
)
_VERB = re.compile(
    r" (?:(?:is|are|was|were|has|have|had|will|would|can|could|may|might|must|do|does|did)(?:n't)?"
    r"|cannot|won't|\w{2,}[^e\s]ed(?= (?:by|in|to|the|an?|at|from|about|over)\b)"
    r"|fell|rose|grew|lost|(?:absorb|account|cause|come|contain|cover|depend|emit|give|hold|keep|make"
    r"|need|play|produce|provide|release|remain|store|trap|worry|worrie)s?)\b"
)
_NO_SUBJECT = re.compile(
    r"(?:it|its|they|their|there|this|that|these|those|here|we|I|you|he|she|what|who|how|why|if|when"
    r"|as|in|on|at|by|to|for|since|before|after|none|nobody|everyone|let|do|don't|because|while)\b",
    re.IGNORECASE,
)
_TRAILING_ADVERB = re.compile(r"(?: (?:also|now|still|already|never|often|\w+ly))+$")
_PRONOUN = re.compile(
    r"(?P<lead>(?:(?:[Aa]s|[Ww]hen|[Ii]f|[Oo]nce|\w+ of) |(?:Since|In|By|Over) [^,]{1,30}, )?)"
    r"(?P<pronoun>(?i:it|they|its|their|them))(?P<short>'s|'re|'ve|'ll)?\b"
)
_EMPTY_IT = re.compile(
    r"it(?:'s| is| was| will be| would be| has been|'ll be) (?:\w+ )?(?:\w+ (?:that|to|whether)\b"
    r"(?<!ed to)(?<!ing to)(?<!likely to)|time|too late|(?:hot|warm|cold|cool)(?:t?er)?\b"
    r"|the [\w ]{1,20} (?:that|who)\b"
    r"|(?:apparent|clear|obvious|true)\b|\w+ (?:past|o'clock))"
    r"|it (?:takes|took|seems|turns out|appears|sounds|looks|feels|snow|rain)",
    re.IGNORECASE,
)
_PEOPLE = re.compile(
    r"they(?:'re|'ve|'ll)? (?:\w+ ){0,2}(?:say|said|claim|want|think|know|knew|tell|told|believe"
    r"|mention|admit|argue|ignore|forget|wr[io]te|found|ask)",
    re.IGNORECASE,
)
_MEASURE = re.compile(
    r"(?:the )?(?:\w+ )?(?:numbers|populations?|extent|area|volume|mass|thickness|levels?|rate|pace"
    r"|concentrations?|costs?|prices?|loss(?:es)?|decline|rise|melt(?:ing)?|frequency|intensity)"
    r" (?:has|have|is|are|was|were|will|fell|rose|\w+ed)\b"
    r"|(?:up|down|\w+(?:ed|ing)|has|have) (?:by|at|to|since|\d)",
    re.IGNORECASE,
)
_PERFECT = re.compile(r" (?:\w+ )?(?:been|lost|risen|fallen|grown|shrunk|got|\w+ed by \d)")
_LONG_FORMS = {"'s": " is", "'re": " are", "'ve": " have", "'ll": " will", None: ""}


def standing_alone(words: str, before: Sequence[str], sentence: ArticleSentence) -> str:
    """`before` holds the last few sentences, nearest first, as they stand alone themselves."""
    heading = None if sentence.is_heading else sentence.heading
    pronoun = _PRONOUN.match(words)
    if pronoun and not any(
        other.match(words, pronoun.start("pronoun")) for other in (_EMPTY_IT, _PEOPLE)
    ):
        is_plural = pronoun["pronoun"].lower() in ("they", "their", "them")
        rest = words[pronoun.end() :]
        for name in _antecedents(before, heading if sentence.opens_section else None):
            # A sentence that names a thing means something else by its pronoun.
            if _is_plural(name) == is_plural and name.lower() not in rest.lower():
                return _in_place_of(pronoun, name) + rest
    if heading and _is_name(heading) and _MEASURE.match(words) and not _TOPIC.search(words):
        return f"{heading}: {words}"
    return words


def _antecedents(before: Sequence[str], heading: str | None) -> Iterator[str]:
    if heading and _is_name(heading):
        yield heading
    for sentence in before:
        if subject := _subject(sentence):
            yield subject
        yield from _TOPIC.findall(sentence)


def _subject(sentence: str) -> str | None:
    verb = _VERB.search(sentence)
    subject = sentence[: verb.start()].rpartition(", ")[2] if verb else ""
    subject = _TRAILING_ADVERB.sub("", subject)
    is_short = 0 < len(subject.split()) <= LONGEST_SUBJECT
    return subject if is_short and not _NO_SUBJECT.match(subject) else None


def _is_name(heading: str) -> bool:
    return (
        len(heading.split()) <= 5
        and heading[-1:].isalnum()
        and not (_VERB.search(heading) or _NO_SUBJECT.match(heading) or ":" in heading)
    )


def _is_plural(name: str) -> bool:
    head = re.split(r" (?:of|in|on|from|across|around|at) ", name)[0]
    return " and " in head or bool(re.search(r"(?<![su])(?<!ga)s$|people$", head, re.IGNORECASE))


def _in_place_of(pronoun: re.Match[str], name: str) -> str:
    if pronoun["lead"]:
        name = re.sub(r"^(?:The|An?) ", lambda article: article[0].lower(), name)
    if pronoun["pronoun"].lower() in ("its", "their"):
        name += "'" if name.endswith("s") else "'s"
    verb = _LONG_FORMS[pronoun["short"]]
    if verb == " is" and _PERFECT.match(pronoun.string, pronoun.end()):
        verb = " has"
    return f"{pronoun['lead']}{name}{verb}"
