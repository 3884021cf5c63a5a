"""Turns weighed readings into a verdict that they justify, with the evidence and the reason."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from climcheck.debate.embedded.combiner import Chances, Weighed
from climcheck.debate.embedded.readings import WHOLE, Dossier, Match, Reading
from climcheck.language.figures import describe_conflict
from climcheck.library.primer.catalogue import PRIMER
from climcheck.records import Evidence, Stance
from climcheck.verdicts import Verdict

LEAST_STRENGTH = 0.5  # A verdict needs one passage this strong, whatever the odds say.
LEAST_OF_OTHERS = 1.0  # Most weaker passages are beside the point, so only the best is shown.
SUREST = 0.999  # Rounding must not turn a chance into a certainty.
SHOWN = 4
SHOWN_SHARE = 0.55  # Of the strongest passage's strength.
SAME_WORDS = 0.7  # Of the shorter passage's.
NEAREST_SHOWN = 2
LONGEST_ASIDE = 6  # words, as in "Let that sink in"

_EXPLAINS = re.compile(
    r"\b(?:caus\w+|because|due to|dr(?:ive|ove)\w*|explain\w*|responsible|blame|reason|effects?|"
    r"traps?|leads? to|results? (?:of|in|from)|down to|so|therefore|natural|will|would)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    confidence: float | None
    reason: str
    deciding: tuple[Weighed, ...] = ()
    evidence: tuple[Evidence, ...] = ()


def judge(
    dossier: Dossier, weighed: Sequence[Weighed], chances: Chances, threshold: float
) -> Judgement:
    credible = chances.credible > chances.not_credible
    confidence = max(chances.credible, chances.not_credible)
    deciding = _deciding(weighed, credible)
    if confidence < threshold or not deciding:
        return _undecided(weighed)
    if credible and (leap := _unbacked_conclusion(dossier, weighed)):
        reason = f"The sources bear out its premise, but no passage backs its conclusion: “{leap}”"
        return replace(_undecided(weighed), reason=reason)
    verdict, reason = (_confirm if credible else _reject)(dossier, weighed, deciding[0])
    stance: Stance = "supports" if credible else "refutes"
    evidence = tuple(_evidence(each.item, stance) for each in deciding)
    return Judgement(verdict, min(round(confidence, 3), SUREST), reason, deciding, evidence)


def _deciding(weighed: Sequence[Weighed], credible: bool) -> tuple[Weighed, ...]:
    """The strongest passages on the winning side, with the best for each part among them."""

    def strength(each: Weighed) -> float:
        return each.support if credible else each.refutation

    ranked = sorted(
        (each for each in weighed if strength(each) >= LEAST_STRENGTH), key=strength, reverse=True
    )
    leaders = {(_target(each), _corpus(each)): each for each in reversed(ranked)}.values()
    wanted = sorted(leaders, key=strength, reverse=True) + [
        each for each in ranked if strength(each) >= SHOWN_SHARE * strength(ranked[0])
    ]
    shown = wanted[:1]
    for each in wanted[1:]:
        is_new = not any(_repeats(each, earlier) for earlier in shown)
        if is_new and strength(each) >= LEAST_OF_OTHERS and not _is_of_another_case(each.item):
            shown.append(each)
    return tuple(sorted(shown[:SHOWN], key=strength, reverse=True))


def _repeats(one: Weighed, other: Weighed) -> bool:
    """Reports repeat themselves. A finding and its quotation are both worth showing."""
    first, second = (_evidence(each.item, "context") for each in (one, other))
    words = [set(re.findall(r"\w{3,}", each.text.lower())) for each in (first, second)]
    shared = len(words[0] & words[1])
    return first.kind == second.kind and shared >= SAME_WORDS * min(map(len, words))


def _is_of_another_case(item: Reading | Match) -> bool:
    """About another place, or with a figure that differs because it counts something else."""
    if isinstance(item, Match):
        return False
    other_figure = item.figures.conflicting > 0 and item.corrected.entails < 0
    return bool(other_figure or item.scope.other_place)


def _borne_out(weighed: Sequence[Weighed]) -> set[int | None]:
    return {_target(each) for each in weighed if each.support >= LEAST_STRENGTH}


def _unbacked_conclusion(dossier: Dossier, weighed: Sequence[Weighed]) -> str | None:
    """A true premise lends its conclusion nothing: that is how cherry-picking works."""
    drawn = {n: part.text for n, part in enumerate(dossier.claim.parts, 1) if part.is_conclusion}
    is_backed = _is_entailed(weighed) or not _borne_out(weighed).isdisjoint(drawn)
    return None if is_backed else next(iter(drawn.values()), None)


def _is_entailed(weighed: Sequence[Weighed]) -> bool:
    """Whether one passage says it all. Most that support a compound claim say only half."""
    return any(
        _target(each) == WHOLE
        and each.support >= LEAST_STRENGTH
        and each.item.entailment.entails > 0
        for each in weighed
    )


def _confirm(dossier: Dossier, weighed: Sequence[Weighed], best: Weighed) -> tuple[Verdict, str]:
    explains = _EXPLAINS.search(dossier.claim.whole)
    mostly = Verdict.MOSTLY_CORRECT if explains else Verdict.MOSTLY_ACCURATE
    borne_out = _borne_out(weighed)
    unconfirmed = [
        part.text
        for number, part in enumerate(dossier.claim.parts, 1)
        if number not in borne_out and len(part.text.split()) > LONGEST_ASIDE
    ]
    if unconfirmed and not _is_entailed(weighed):
        listed = " ".join(f"“{part}”" for part in unconfirmed)
        return Verdict.CORRECT_BUT, (
            f"The sources back the main point, but no passage was found for this: {listed}"
        )
    if isinstance(best.item, Match):
        return mostly, "The claim runs against a known misconception, as the sources do."
    if best.item.figures.at_edge:
        return mostly, "The sources bear this out, but its figure is one end of their range."
    if best.item.figures.unmatched and not any(_figure_agrees(each) for each in weighed):
        return mostly, "The sources bear out the gist, but the passages found lack its figure."
    return Verdict.CORRECT if explains else Verdict.ACCURATE, "The sources bear this out."


def _reject(dossier: Dossier, weighed: Sequence[Weighed], best: Weighed) -> tuple[Verdict, str]:
    refuted = {_target(each) for each in weighed if each.refutation >= LEAST_STRENGTH}
    parts = dict(enumerate(dossier.claim.parts, 1))
    premises = [number for number, part in parts.items() if not part.is_conclusion]
    conclusion = next((part.text for part in parts.values() if part.is_conclusion), None)
    if conclusion and premises and refuted.isdisjoint(premises):
        return Verdict.FLAWED_REASONING, (
            f"Whether or not its premise holds, the sources go against its conclusion: "
            f"“{conclusion}”"
        )
    if isinstance(best.item, Match):
        known = best.item.misconception
        return known.rebuttal.verdict or Verdict.INCORRECT, (
            f"The claim repeats a known misconception: “{known.statement.plain}”"
        )
    text = dossier.targets[best.item.target]
    what = "this claim" if best.item.target == WHOLE else f"the part “{text.rstrip('.')}”"
    if conflict := describe_conflict(text, best.item.hit.plain):
        return Verdict.INACCURATE, f"The sources contradict {what}: {conflict}."
    verdict = Verdict.INCORRECT if _EXPLAINS.search(text) else Verdict.INACCURATE
    return verdict, f"The sources contradict {what}."


def _undecided(weighed: Sequence[Weighed]) -> Judgement:
    readings = [each.item for each in weighed if isinstance(each.item, Reading)]
    hits = sorted((each.hit for each in readings), key=lambda hit: -hit.score)
    nearest = list(dict.fromkeys(hit.evidence() for hit in hits if hit.relevance > 0))
    if not readings:
        reason = "No passage in the sources is on this subject."
    elif _deciding(weighed, True) and _deciding(weighed, False):
        reason = "The passages found point both ways, so no verdict is safe."
    else:
        reason = "No passage was found that clearly confirms or contradicts this claim."
    verdict = Verdict.NOT_ENOUGH_INFORMATION
    return Judgement(verdict, None, reason, evidence=tuple(nearest[:NEAREST_SHOWN]))


def _figure_agrees(each: Weighed) -> bool:
    agrees = isinstance(each.item, Reading) and each.item.figures.agreeing > 0
    return agrees and each.support >= LEAST_STRENGTH


def _target(each: Weighed) -> int | None:
    return each.item.target if isinstance(each.item, Reading) else None


def _corpus(each: Weighed) -> str:
    return each.item.hit.corpus if isinstance(each.item, Reading) else PRIMER


def _evidence(item: Reading | Match, stance: Stance) -> Evidence:
    if isinstance(item, Reading):
        found = item.hit.evidence()
    else:
        found = item.misconception.rebuttal.evidence(PRIMER, 0)
    return found.model_copy(update={"stance": stance})
