"""The numbers by which the combiner weighs a reading. None of them describes a claim's tone."""

import re

import numpy as np

from climcheck.debate.embedded.readings import Match, Reading
from climcheck.encoders.encoders import Entailment
from climcheck.language.scope import ScopeComparison
from climcheck.library.corpus import Hit
from climcheck.library.passages import Prominence

# A claim that something could happen is not refuted by what is most likely.
_POSSIBILITY = re.compile(r"\b(?:could|might|may)\b(?! not|n't)|\bpossibl[ey]\b")


def reading_features(reading: Reading) -> dict[str, float]:
    passage, figures = reading.hit.passage, reading.figures
    return {
        **_pair_features(reading.hit, reading.entailment, reading.scope),
        "quotation": passage.written is None,
        "chapter_text": passage.prominence <= Prominence.BODY,
        "figure_agrees": figures.agreeing > 0 and not figures.conflicting,
        "figure_conflicts": figures.conflicting > 0,
        "same_quantity": (figures.conflicting > 0) * (1 + np.tanh(reading.corrected.entails / 5)),
        "figure_gap": min(figures.gap, 1.5),
        "figure_unmatched": figures.unmatched > 0,
        "only_possible": bool(_POSSIBILITY.search(figures.aligned_claim)),
    }


def match_features(match: Match) -> dict[str, float]:
    return _pair_features(match.misconception.statement, match.entailment, match.scope)


def _pair_features(hit: Hit, read: Entailment, scope: ScopeComparison) -> dict[str, float]:
    entails = read.entails - np.logaddexp(0, read.contradicts)
    contradicts = read.contradicts - np.logaddexp(0, read.entails)
    return {
        "bias": 1.0,
        "entails": entails / 4,
        "contradicts": contradicts / 4,
        "entails_chance": 1 / (1 + np.exp(-entails)),
        "contradicts_chance": 1 / (1 + np.exp(-contradicts)),
        "relevance": hit.relevance / 5,
        "similarity": (hit.similarity - 0.6) * 5,
        "coverage": hit.coverage * 3,
        "other_place": scope.other_place,
        "narrower_place": scope.narrower_place,
        "place_missing": scope.place_missing,
        "other_period": scope.other_period,
        "other_tense": scope.other_tense,
        "other_scenario": scope.other_scenario,
    }
