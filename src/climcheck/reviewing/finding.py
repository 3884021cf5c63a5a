"""Finds claims with the embedder and rules alone. The entailment model is not loaded."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice

from climcheck.debate.embedded.combiner import shipped_combiner
from climcheck.encoders.encoders import Encoders
from climcheck.language.plain import plain_words
from climcheck.language.voice import is_question
from climcheck.progress import Progress
from climcheck.reviewing.attribution import is_rejection, voiced
from climcheck.reviewing.sentences import Found, Sentence
from climcheck.reviewing.standalone import standing_alone

LEAST_CHANCE = 0.5
SHORTEST_CLAIM = 4  # words
REMEMBERED = 3  # Sentences in which a pronoun's subject is looked for.
BATCH = 64

_FILLER = re.compile(r"\b(?:u[hm]+|erm?|you know|I mean), |, (?:u[hm]+|erm?)\b(?=,)", re.IGNORECASE)
_STUTTER = re.compile(r"\b(\w+),? (?=\1\b)")
_LINK = re.compile(
    r"^(?:(?:and|but|yet|meanwhile|however|in fact|in reality|actually)\b,? "
    r"|(?:so|well|yes|no|now|look|still|also|first|second|third|finally|honestly), )+",
    re.IGNORECASE,
)


def find_claims(
    sentences: Sequence[Sentence], encoders: Encoders, progress: Progress
) -> list[Found]:
    candidates = list(_candidates(sentences))
    waiting = iter(candidates)
    found = []
    with progress("Finding claims", len(candidates)) as advance:
        while batch := list(islice(waiting, BATCH)):
            vectors = encoders.embed([plain_words(each.claim) for each in batch])
            for candidate, vector in zip(batch, vectors, strict=True):
                if shipped_combiner().subject_chances(vector)["checkable"] >= LEAST_CHANCE:
                    found.append(candidate)
            advance(len(batch))
    return found


def _candidates(sentences: Sequence[Sentence]) -> Iterator[Found]:
    before: deque[str] = deque(maxlen=REMEMBERED)
    for number, sentence in enumerate(sentences):
        if sentence.is_heading:
            before.clear()
        for part in voiced(sentence, sentences[number + 1 : number + 3]):
            claim = _as_sentence(standing_alone(_bare(part.words), before, sentence.heading))
            before.appendleft(claim)
            if _is_statement(claim):
                yield Found(sentence.start, sentence.end, claim, part.reported)


def _bare(words: str) -> str:
    """Without quotation marks, hesitations, or the link to the sentence before."""
    words = _STUTTER.sub("", _FILLER.sub("", words.replace('"', "")))
    return _LINK.sub("", words.strip(" ,;:"))


def _as_sentence(words: str) -> str:
    stop = "" if words.endswith((".", "!", "?")) else "."
    return f"{words[:1].upper()}{words[1:]}{stop}"


def _is_statement(claim: str) -> bool:
    return len(claim.split()) >= SHORTEST_CLAIM and not (is_question(claim) or is_rejection(claim))
