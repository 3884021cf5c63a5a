"""For a claim in another language, the debate is held in English, where its sentences can be
checked against the sources. The explanation is then translated."""

import re
from dataclasses import replace

from pydantic import BaseModel

from climcheck.chat.errors import ChatError
from climcheck.chat.speaker import Speaker
from climcheck.claims.reader import Claim, Part
from climcheck.debate.chatting.replies import Words
from climcheck.grounding.foreign import ForeignStatement
from climcheck.language.foreign.glossing import gloss
from climcheck.language.foreign.identifying import TESTED, language_name
from climcheck.language.foreign.sentences import statements_in
from climcheck.language.foreign.spelling import folded
from climcheck.progress import log
from climcheck.records import Check

IN_ENGLISH = "The evidence is in English."


class Translation(BaseModel):
    sentences: list[Words]


def with_english_words(claim: Claim) -> Claim:
    """Its gloss as its one part, to search by and to test scope on."""
    if claim.language not in TESTED:
        return claim
    words = " ".join(gloss(each, claim.language).text for each in statements_in(claim.text))
    return replace(claim, parts=(Part(words),)) if re.search(r"[a-z]{3}", words) else claim


def _is_wholly_read(claim: Claim) -> bool:
    """Whether the gloss leaves out nothing that could narrow the claim."""
    sentences = statements_in(claim.text)
    if claim.language not in TESTED or len(sentences) != 1:
        return False
    glossed = gloss(sentences[0], claim.language)
    is_unread = glossed.unknown or glossed.written("unclear") or glossed.has("says", "untrue that")
    return not (is_unread or ForeignStatement(glossed, ()).unchecked(""))


def translated(check: Check, claim: Claim, speaker: Speaker) -> Check:
    """`statements` stay as they were checked. So does a sentence whose figures would change."""
    english = [each.text for each in check.statements]
    asked = {"claim": claim.text, "language": language_name(claim.language), "sentences": english}
    try:
        sentences = speaker.ask(Translation, asked).sentences if english else []
    except ChatError as error:
        log.warning("The explanation stays in English. %s", error)
        sentences = []
    summary, rest = "", check.summary
    for ours, theirs in zip(english, sentences, strict=False):
        before, found, after = rest.partition(ours)
        if found and len(sentences) == len(english) and _digits(ours) == _digits(theirs):
            summary, rest = f"{summary}{before}{' '.join(theirs.split())}", after
    notice = "Written and checked in English, then translated by the model. " * bool(summary)
    changes = {
        "summary": f"{summary}{rest} ({notice}{IN_ENGLISH})",
        "calls": (*check.calls, *speaker.calls),
        "sourced": check.sourced and (not check.credibility or _is_wholly_read(claim)),
    }
    return check.model_copy(update=changes)


def _digits(sentence: str) -> set[str]:
    """Those that no way of writing a number changes, as "billion" changes the zeros."""
    return set(re.findall(r"[1-9]", re.sub(r"(?i)co[2₂]", "", folded(sentence))))
