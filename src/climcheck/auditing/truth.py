"""Whether an answer's sentences hold up, whatever they cite."""

from collections.abc import Sequence
from contextlib import closing
from datetime import date

from climcheck.auditing.parsing.answer import AnswerSentence
from climcheck.auditing.parsing.locators import without_locators
from climcheck.claims.context import SentenceInText, under_lead_ins
from climcheck.claims.statements import WrittenStatement, statements_of
from climcheck.claims.subjects import subject_chances
from climcheck.debate.resuming import Batch, DatedClaim
from climcheck.encoders.encoders import Encoders
from climcheck.language.plain import tidy
from climcheck.progress import Progress
from climcheck.records import Check
from climcheck.verdicts import Verdict

SURELY_A_REMARK = 0.9
LEAST_CHANCE = 0.5  # That a sentence is checkable, for it to be listed as unsettled.


def statements_in(pieces: Sequence[AnswerSentence]) -> list[list[WrittenStatement]]:
    paragraphs = [None, *(each.paragraph for each in pieces), None]
    sentences = [
        SentenceInText(
            words=tidy(without_locators(each.text)),
            paragraph=each.paragraph,
            heading=each.heading,
            is_heading=each.is_heading,
            opens_section=number > 0 and pieces[number - 1].is_heading,
            is_alone=each.paragraph not in (paragraphs[number], paragraphs[number + 2]),
        )
        for number, each in enumerate(pieces)
    ]
    return list(statements_of(under_lead_ins(sentences)))


def checks_of(
    statements: Sequence[Sequence[WrittenStatement]],
    batch: Batch,
    encoders: Encoders,
    progress: Progress,
    as_of: date | None,
) -> dict[int, Check]:
    """By the number of the sentence. A check that fails has an `error`, and the others go on."""
    asserted = {number: claim for number, claim in enumerate(map(_asserted, statements)) if claim}
    if not asserted:
        return {}
    chances = dict(zip(asserted, subject_chances([*asserted.values()], encoders), strict=True))
    claims = {n: claim for n, claim in asserted.items() if chances[n]["remark"] < SURELY_A_REMARK}
    found = {}
    checks = batch.check_each(DatedClaim(claim, as_of) for claim in claims.values())
    with progress("Checking sentences", len(claims)) as advance, closing(checks):
        for number, check in zip(claims, checks, strict=True):
            is_a_claim = check.rounds and chances[number]["checkable"] >= LEAST_CHANCE
            if is_a_claim or check.verdict is not Verdict.NOT_ENOUGH_INFORMATION:
                found[number] = check
            advance(1)
    batch.finish(claims.values())
    return found


def _asserted(statements: Sequence[WrittenStatement]) -> str:
    """An answer does not vouch for a view that it reports, but does for calling one untrue."""
    own = [each.claim for each in statements if not each.voiced.reported]
    denials = [f"It is not true that {each.claim}" for each in statements if each.voiced.rejected]
    return " ".join(own or denials)
