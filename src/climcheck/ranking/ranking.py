"""A vote, and all that is worked out from votes."""

from typing import Literal

from pydantic import NonNegativeInt

from climcheck.records import SCHEMA_VERSION, Record
from climcheck.stats.bootstrap import Estimate, Share

Winner = Literal["left", "right", "tie"]
Resample = Literal["questions", "battles"]


class Vote(Record):
    """One rater's choice between two answers, of which `left` was shown first.

    `left` and `right` name systems, or single answers whose kinds are given. With no `winner`,
    the battle is unscored.
    """

    left: str
    right: str
    winner: Winner | None
    question: str | None = None
    rater: str | None = None
    left_length: NonNegativeInt | None = None
    right_length: NonNegativeInt | None = None
    left_kind: str | None = None
    right_kind: str | None = None


class Rating(Record):
    """A system on the Elo scale, with its 95% interval.

    `rank` is 1 plus the number of systems shown to be better. Ratings compare only within a
    `group`. A `provisional` one rests on few battles, or on battles that all went one way.
    """

    system: str
    rating: float
    low: float
    high: float
    rank: int
    wins: int
    ties: int
    losses: int
    group: int = 1
    provisional: bool = False


class Pair(Record):
    """How far `system` is rated above `other`, with the paired 95% interval, and their record."""

    system: str
    other: str
    difference: float
    low: float
    high: float
    differs: bool
    wins: int
    ties: int
    losses: int


class AnswerRank(Record):
    """Answers with equal scores share a rank."""

    answer: str
    kind: str
    pagerank: float
    rank: int


class QuestionRanking(Record):
    question: str
    answers: tuple[AnswerRank, ...]


class KindScore(Record):
    """How often a kind of answer leads, beside what a random order would give.

    `best_share` is over all questions. The others are over the `questions` that it answered.
    """

    kind: str
    questions: int
    best_share: float
    chance_best_share: float
    precision_at_1: float
    chance_precision_at_1: float
    mrr: float
    chance_mrr: float


class Agreement(Record):
    """Agreement on the `battles` judged more than once, and on the order of the `systems`.

    `observed` is the share of verdicts that match. A figure is null where it is undefined.
    """

    battles: int
    observed: float | None
    observed_without_ties: float | None
    kappa: float | None
    alpha: float | None
    systems: int
    spearman: float | None
    kendall: float | None


class SelfPreference(Record):
    """A rater's win rate for its own system, and other raters' in the same battles."""

    rater: str
    system: str
    battles: int
    own_rate: float
    others_rate: float
    excess: Estimate


class Biases(Record):
    """`first_wins` and `longer_wins` leave ties out.

    `order_consistency` is the share of battles judged in both orders that kept their verdict.
    """

    first_wins: Share | None = None
    order_consistency: Share | None = None
    longer_wins: Share | None = None
    self_preference: tuple[SelfPreference, ...] = ()


class Ranking(Record):
    """Systems from best to worst, group by group. `notes` say what limits the ratings.

    `length_effect` is the Elo that an answer gains by being twice as long as the other.
    """

    schema_version: int = SCHEMA_VERSION
    ratings: tuple[Rating, ...]
    pairs: tuple[Pair, ...]
    battles: int
    unscored: int
    resampled: Resample
    rounds: int
    seed: int
    length_effect: Estimate | None = None
    notes: tuple[str, ...] = ()
    biases: Biases = Biases()
    among_raters: Agreement | None = None
    against: Agreement | None = None
    questions: tuple[QuestionRanking, ...] = ()
    kinds: tuple[KindScore, ...] = ()
