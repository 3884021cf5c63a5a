"""Does this passage bear out this sentence?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from climcheck.encoders.encoders import Encoders
from climcheck.language.figures import compare_figures
from climcheck.language.plain import plain_words
from climcheck.language.sentences import sentence_spans

SENTENCES_READ = 2
# The model is strict: it calls most fair paraphrases neutral, though with higher odds of
# entailment than it gives to unrelated text.
LEAST_ENTAILMENT = -2.0
LEAST_CONTRADICTION = 2.0
LEAST_RELEVANCE = -3.0


@dataclass(frozen=True)
class Support:
    holds: bool
    contradicted: bool
    chance: float
    quote: str  # The deciding slice of the passage.


def bear_out(encoders: Encoders, pairs: Sequence[tuple[str, str]]) -> list[Support]:
    """Read each pair of a passage, of any length, and a sentence that cites it."""
    return [_bear_out(encoders, passage, plain_words(sentence)) for passage, sentence in pairs]


def _bear_out(encoders: Encoders, passage: str, sentence: str) -> Support:
    spans = sentence_spans(passage)
    if not spans:
        return Support(holds=False, contradicted=False, chance=0.0, quote="")
    relevance = encoders.rerank([(sentence, plain_words(passage[slice(*span)])) for span in spans])
    best = sorted(range(len(spans)), key=lambda number: -relevance[number])[:SENTENCES_READ]
    windows = {spans[number]: relevance[number] for number in best}
    if max(best) - min(best) == 1:  # Neighbours may bear it out only together.
        windows[spans[min(best)][0], spans[max(best)][1]] = relevance[best[0]]

    quotes = [passage[start:end] for start, end in windows]
    premises = [plain_words(quote) for quote in quotes]
    figures = [compare_figures(sentence, premise) for premise in premises]
    reads = encoders.entail(
        [(premise, each.aligned_claim) for premise, each in zip(premises, figures, strict=True)]
    )
    found = []
    for quote, read, own, relevant in zip(quotes, reads, figures, windows.values(), strict=True):
        margin = read.entails - max(read.contradicts, LEAST_ENTAILMENT)
        found.append(
            Support(
                holds=margin > 0 and not own.conflicting,
                contradicted=read.contradicts > max(read.entails, LEAST_CONTRADICTION)
                and relevant > LEAST_RELEVANCE,
                chance=1 / (1 + math.exp(-margin)),
                quote=quote,
            )
        )
    return max(found, key=lambda each: (each.holds, each.contradicted, each.chance))
