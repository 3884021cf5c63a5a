"""Tells which sentences of a text in another language are claims about climate."""

from collections.abc import Sequence

from climcheck.claims.foreign import is_labelled_false, subject_of
from climcheck.encoders.encoders import Encoders
from climcheck.language.foreign.glossing import gloss
from climcheck.language.foreign.sentences import is_question, statements_in
from climcheck.progress import Progress
from climcheck.reviewing.sentences import ArticleSentence, FoundClaim

LEAST_CHANCE = 0.3
LEAST_SUBJECT_WORDS = 2
LONGEST_TITLE = 4  # terms. A heading that is no longer only names a subject.
LONGEST_REJECTION = 6  # terms
_LABELS = ("hoax", "wrong")


def find_foreign_claims(
    sentences: Sequence[ArticleSentence], language: str, encoders: Encoders, progress: Progress
) -> list[FoundClaim]:
    """Each sentence is taken as it stands: no pronoun is resolved."""
    found = []
    with progress("Finding claims", len(sentences)) as advance:
        for number, sentence in enumerate(sentences):
            if _is_checkable(sentence, language, encoders):
                words, label = sentence.words, sentence.heading if sentence.opens_section else None
                if is_labelled_false(gloss(words, language)):
                    label, _, words = words.partition(":")
                following = sentences[number + 1 : number + 2]
                rejected = any(_rejects(each, language) for each in following) or bool(
                    label and is_labelled_false(gloss(label, language))
                )
                found.append(
                    FoundClaim(sentence.start, sentence.end, words.strip(), rejected, rejected)
                )
            advance(1)
    return found


def _is_checkable(sentence: ArticleSentence, language: str, encoders: Encoders) -> bool:
    words = " ".join(statements_in(sentence.words))
    glossed = gloss(words, language)
    kinds = [term.kind for term in glossed.terms if term.kind != "mark"]
    if is_question(words) or (sentence.is_heading and len(kinds) <= LONGEST_TITLE):
        return False
    if kinds.count("subjects") + kinds.count("places") < LEAST_SUBJECT_WORDS:
        return False
    return subject_of(glossed, encoders)["checkable"] >= LEAST_CHANCE


def _rejects(sentence: ArticleSentence, language: str) -> bool:
    """Whether it is a few words such as "That is false"."""
    glossed = gloss(sentence.words, language)
    subjects = {term.english for term in glossed.terms if term.kind == "subjects"}
    is_negated = glossed.has("not", "no")
    rejects = subjects == {"real"} if is_negated else subjects and subjects <= {*_LABELS}
    return bool(rejects) and len(glossed.terms) <= LONGEST_REJECTION
