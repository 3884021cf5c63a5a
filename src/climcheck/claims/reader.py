"""The one reader of claims, for every command."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from climcheck.claims.clauses import ClauseRole, clauses, may_have_verb, subject_of, with_subject
from climcheck.claims.cleaning import clean_claim
from climcheck.claims.frames import Voice, unframed
from climcheck.claims.rejections import only_rejects
from climcheck.claims.subjects import subject_chances
from climcheck.encoders.encoders import Encoders
from climcheck.language.english import is_english
from climcheck.language.foreign.identifying import ENGLISH, TESTED, language_of
from climcheck.language.foreign.sentences import statements_in
from climcheck.language.mood import is_question
from climcheck.language.plain import has_overlong_word
from climcheck.language.sentences import split_sentences

LONGEST_FRAGMENT = 6  # words
LONGEST_ASIDE = 14  # words
LONGEST_WHOLE = 70  # words; past this only the parts are read
ASIDE_CHANCE = 0.55  # That words are a remark or an opinion, for them to need no witness.
TAG_CHANCE = 0.75
_NARROWS = re.compile(
    r"\d|^(?:not|never|no|except|only|if|unless|at|in|on|for|with|without|since|by|per|over)\b",
    re.IGNORECASE,
)
_OPENING_TAG = re.compile(r"(?P<tag>(?:[^\s,]+ ){0,5}[^\s,]+)[,:] (?P<rest>(?![^,]{0,40},).+)")
_CLOSING_TAG = re.compile(
    r"(?P<rest>.+)(?:, | (?:but|and|so) (?=\S+ \S+ ))(?P<tag>(?:[^\s,]+ ){0,8}[^\s,]+)"
)
_POINTS_BACK = re.compile(r"(?:it|its|they|their|this|that|these|those)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Part:
    """One thing that a claim asserts or, if `denied`, says is not so."""

    text: str
    role: ClauseRole = ClauseRole.STATEMENT
    denied: bool = False
    leans_on: str = ""  # The part before, where this one has no subject without it.
    gloss: str = ""  # Its words in English, if they are in another language.

    @property
    def in_full(self) -> str:
        if not self.leans_on:
            return self.text
        return f"{self.leans_on[:-1]}, and {self.text[0].lower()}{self.text[1:]}"


@dataclass(frozen=True)
class Claim:
    text: str  # As it was given.
    parts: tuple[Part, ...] = ()
    as_of: date | None = None
    set_aside: str | None = None  # Why no evidence could settle it.
    quotes_someone: bool = False  # It also says who said what, which no witness can confirm.
    subject: str = "checkable"
    checkable: float = 1.0
    language: str = ENGLISH

    @property
    def statement(self) -> str:
        """All that it asserts, in plain words."""
        said = [
            part
            for part, following in zip(self.parts, (*self.parts[1:], None), strict=False)
            if not (
                following
                and following.role is ClauseRole.CAUSE
                and part.text[:-1] in following.text
            )
        ]
        return " ".join(_spelled_out(part, number > 0) for number, part in enumerate(said))

    @property
    def whole(self) -> Part | None:
        """The parts as one, where a single witness might settle them all."""
        if len(self.parts) < 2 or any(part.denied or part.gloss for part in self.parts):
            return None
        text = self.statement
        is_new = all(text != part.in_full for part in self.parts)
        return Part(text) if is_new and len(text.split()) <= LONGEST_WHOLE else None

    @property
    def targets(self) -> tuple[Part, ...]:
        return (*self.parts, self.whole) if self.whole else self.parts


def read_claim(text: str, encoders: Encoders, as_of: date | None = None) -> Claim:
    """The claim's parts less its asides, and what sort of statement it is."""
    claim = replace(parse_claim(text), as_of=as_of)
    if claim.set_aside:
        return claim
    claim = replace(claim, parts=tuple(_without_tags(part, encoders) for part in claim.parts))
    if len(claim.parts) > 1:
        chances = subject_chances([part.text for part in claim.parts], encoders)
        main = max(claim.parts, key=lambda part: len(part.text))
        judged = zip(claim.parts, chances, strict=True)
        claim = replace(
            claim, parts=tuple(p for p, c in judged if p is main or not _is_aside(p, c))
        )
    (chance,) = subject_chances([claim.statement], encoders)
    if len(claim.statement.split()) > LONGEST_FRAGMENT:  # Remarks are short.
        rest = 1 - chance.pop("remark")
        chance = {subject: share / rest for subject, share in chance.items()}
    return replace(
        claim, subject=max(chance, key=chance.__getitem__), checkable=chance["checkable"]
    )


def parse_claim(text: str) -> Claim:
    """As much of the reading as needs no model."""
    cleaned = clean_claim(text)
    if not has_overlong_word(cleaned) and (language := _language(text, cleaned)) != ENGLISH:
        return Claim(text, set_aside="This does not seem to be in English.", language=language)
    if reason := _why_unreadable(cleaned):
        return Claim(text, set_aside=reason)
    parts: list[Part] = []
    voices = set()
    for part, voice in _parts(cleaned):
        # What follows a quoted speaker is theirs too, until the author concludes something.
        is_quoted = Voice.NAMED in voices and part.role is not ClauseRole.CONCLUSION
        voices.add(voice)
        if voice in (Voice.AUTHOR, Voice.STUDY) and not is_quoted and part not in parts:
            parts.append(part)
    if not parts and voices - {Voice.AUTHOR}:
        reason = (
            "This is about who said, found or believes something, which the science cannot "
            "settle. Find the original words, or check the statement by itself."
        )
    elif len(parts) < 2 and not any(
        may_have_verb(part.text) or len(part.text.split()) > LONGEST_FRAGMENT for part in parts
    ):
        reason = "This is a fragment, and asserts nothing. Give a whole statement."
    quotes_someone = not voices.isdisjoint((Voice.NAMED, Voice.STUDY))
    return Claim(text, tuple(parts), set_aside=reason, quotes_someone=quotes_someone)


def _language(text: str, cleaned: str) -> str:
    """Cleaning writes "CO2" out in English, so a tested language is looked for before that."""
    if not any(map(str.isalpha, cleaned)):
        return ENGLISH
    language = language_of(" ".join(statements_in(text)))
    return ENGLISH if language not in TESTED and is_english(cleaned) else language


def _parts(text: str) -> Iterator[tuple[Part, Voice]]:
    sentences = split_sentences(text)
    subject, before = None, ""
    for sentence, following in zip(sentences, [*sentences[1:], ""], strict=True):
        if before and only_rejects(sentence):
            continue
        # "The sea is rising. That is a lie." denies the first sentence as a whole.
        is_rejected = only_rejects(following)
        for clause, role in (
            [(sentence, ClauseRole.STATEMENT)] if is_rejected else clauses(sentence)
        ):
            framed = unframed(clause)
            if not (words := with_subject(framed.text, subject)):
                continue
            said = _as_sentence(words)
            subject = subject_of(said) or subject
            leans_on = before if _POINTS_BACK.match(said) and not framed.denied else ""
            role = ClauseRole.STATEMENT if not before and role is ClauseRole.CONCLUSION else role
            yield Part(said, role, framed.denied != is_rejected, leans_on), framed.voice
            before = said


def _without_tags(part: Part, encoders: Encoders) -> Part:
    """Without a few words at either end, as in "Friends, the ice is melting, so wake up"."""
    text = part.text
    for pattern in (_OPENING_TAG, _CLOSING_TAG, _CLOSING_TAG):
        match = pattern.fullmatch(text)
        if match and may_have_verb(match["rest"]) and not _NARROWS.search(match["tag"]):
            (chances,) = subject_chances([f"{match['tag'].rstrip('.')}."], encoders)
            if chances["remark"] > TAG_CHANCE:
                text = _as_sentence(match["rest"].rstrip(".,"))
    return replace(part, text=text)


def _is_aside(part: Part, chances: dict[str, float]) -> bool:
    """A conclusion is never an aside: that is how a true premise would carry a false one."""
    is_slight = len(part.text.split()) <= LONGEST_ASIDE and not re.search(r"\d", part.text)
    is_anecdote = len(part.text.split()) > LONGEST_FRAGMENT
    needs_no_witness = chances["checkable"] + chances["local"] * is_anecdote < 1 - ASIDE_CHANCE
    return part.role is ClauseRole.STATEMENT and is_slight and needs_no_witness


def _as_sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def _spelled_out(part: Part, follows: bool) -> str:
    lead = (
        "So " * (follows and part.role is ClauseRole.CONCLUSION)
        + "It is not true that " * part.denied
    )
    return f"{lead}{part.text[0].lower()}{part.text[1:]}" if lead else part.text


def _why_unreadable(text: str) -> str | None:
    if not any(character.isalpha() for character in text):
        return "This has no words to check. To check the claims on a web page, review it."
    if has_overlong_word(text):
        return "This has a word or a figure too long to be real. Correct it, and check again."
    if is_question(text):
        return "This is a question. Ask it, or put it as a statement to have it checked."
    return None
