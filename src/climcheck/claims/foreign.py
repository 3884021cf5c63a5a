"""Reads a claim in one of the tested languages other than English, sentence by sentence."""

import json
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from climcheck.claims.reader import Claim, Part
from climcheck.claims.subjects import chances_of_vectors
from climcheck.encoders.encoders import Encoders
from climcheck.encoders.multilingual import as_english, meanings
from climcheck.encoders.runtime import Floats
from climcheck.language.foreign.glossing import Gloss, gloss
from climcheck.language.foreign.identifying import TESTED, language_name, untested
from climcheck.language.foreign.sentences import is_question, statements_in

NAMES_FILE = Path(__file__).with_name("names.json")  # benchmarks/languages.py writes it.
MOST_SENTENCES = 6
LEAST_TERMS = 2
LONGEST_ASIDE = 5  # terms
LONGEST_TAG = 7  # terms
_CLAUSE_END = re.compile(r"[,:;](?!\d)|[，،：；]| [-–—] ")
_IN_A_TAG = {"", "is", "not", "no", "and", "or", "but", "so", "if", "we", "of", "with", "can"}


def read_foreign(claim: Claim, encoders: Encoders) -> Claim:
    """The claim with its parts, or with the reason why its scope cannot be checked."""
    if claim.language not in TESTED:
        return replace(claim, set_aside=untested(claim.language))
    glosses = [gloss(sentence, claim.language) for sentence in statements_in(claim.text)]
    if reason := _why_unreadable(glosses, language_name(claim.language)):
        return replace(claim, set_aside=reason)
    said = [
        gloss(_untagged(each.sentence, claim.language, encoders), claim.language)
        for each in glosses
        if not is_question(each.sentence)
    ]
    judged = [(each, subject_of(each, encoders)) for each in said]
    kept = [(each, chances) for each, chances in judged if not _is_aside(each, chances)] or judged
    chances = max((chances for _, chances in kept), key=lambda each: each["checkable"])
    return replace(
        claim,
        parts=tuple(dict.fromkeys(Part(each.sentence, gloss=each.text) for each, _ in kept)),
        set_aside=None,
        subject=max(chances, key=chances.__getitem__),
        checkable=chances["checkable"],
    )


def subject_of(glossed: Gloss, encoders: Encoders) -> dict[str, float]:
    vector = as_english(encoders, glossed.sentence, glossed.text)
    return chances_of_vectors(vector[np.newaxis])[0]


def names_in(glossed: Gloss, encoders: Encoders) -> list[str]:
    """The words that may name a place that no list has. Most scripts have no capitals to tell."""
    words = [word for word in glossed.unknown if word not in glossed.names and len(word) > 1]
    if glossed.sentence[:1].isupper():  # This writer would have given a name its capital.
        words = [word for word in words if not word.islower()]
    odds = meanings(encoders, words) @ _name_weights()[:-1] + _name_weights()[-1]
    return [*glossed.names, *(word for word, each in zip(words, odds, strict=True) if each > 0)]


def _is_aside(glossed: Gloss, chances: dict[str, float]) -> bool:
    """As "Wake up!" is. "That is a lie" is none, since it turns the claim round."""
    terms = [term for term in glossed.terms if term.kind != "mark"]
    is_empty = all(t.kind in ("grammar", "unknown") for t in terms) and not glossed.has("not", "no")
    return is_empty and len(terms) <= LONGEST_ASIDE and chances["remark"] > chances["checkable"]


def _untagged(sentence: str, language: str, encoders: Encoders) -> str:
    """Less a tag such as "believe it or not", whose "not" would seem to cover the claim."""
    ends = list(_CLAUSE_END.finditer(sentence))
    if ends and _is_tag(gloss(sentence[ends[-1].end() :].strip(), language), encoders):
        sentence = sentence[: ends.pop().start()]
    if ends and _is_tag(gloss(sentence[: ends[0].start()], language), encoders):
        sentence = sentence[ends[0].end() :].strip()
    return sentence


def _is_tag(glossed: Gloss, encoders: Encoders) -> bool:
    terms = [term for term in glossed.terms if term.kind != "mark"]
    if not 0 < len(terms) <= LONGEST_TAG or not {term.english for term in terms} <= _IN_A_TAG:
        return False
    chances = subject_of(glossed, encoders)
    return chances["remark"] > chances["checkable"] and not glossed.names


def _why_unreadable(glosses: list[Gloss], language: str) -> str | None:
    if len(glosses) > MOST_SENTENCES:
        return f"In {language}, a claim has at most {MOST_SENTENCES} sentences. Review the text."
    if all(is_question(each.sentence) for each in glosses):
        return "This is a question. Put it as a statement to have it checked."
    if unclear := [figure for each in glosses for figure in each.written("unclear")]:
        return (
            f"The figure {unclear[0][:30]} cannot be read with certainty in {language}. "
            "Write it with no mark between the thousands, and at most two decimals."
        )
    if any(each.has("says", "untrue that") or _only_rejects(each) for each in glosses):
        return (
            f"This reports or rejects what someone says, which cannot be taken apart in {language}"
            ". Check the statement by itself."
        )
    if sum(t.kind != "mark" for each in glosses for t in each.terms) < LEAST_TERMS:
        return "This is a fragment, and asserts nothing. Give a whole statement."
    return None


def is_labelled_false(glossed: Gloss) -> bool:
    """As in "Myth 3: the ice is growing"."""
    return bool(re.match(r"(?:hoax|wrong)[ \d]*(?::|$)", glossed.text))


def _only_rejects(glossed: Gloss) -> bool:
    if is_labelled_false(glossed):
        return True
    subjects = " ".join(t.english for t in glossed.terms if t.kind in ("subjects", "places"))
    return bool(re.fullmatch(r"(?:(?:hoax|wrong|real) ?)+", subjects)) and not glossed.unknown


@cache
def _name_weights() -> Floats:
    return np.array(json.loads(NAMES_FILE.read_text("utf-8")), np.float32)
