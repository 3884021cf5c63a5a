"""A run's results: the JSON beside its report."""

from pydantic import JsonValue

from climcheck.auditing.audit import Counts, Rate
from climcheck.bench.entries import (
    Ablation,
    Answer,
    AnswerAudit,
    Battle,
    Difficulty,
    Dimension,
    Question,
    Rubric,
    Score,
    Topic,
    WorkingGroup,
)
from climcheck.ranking.ranking import Agreement, Biases, Ranking
from climcheck.records import SCHEMA_VERSION, Record
from climcheck.stats.bootstrap import Estimate


class SystemResult(Record):
    """`rubric_score` is the mean over its answers. `strengths` and `weaknesses` are informal."""

    system: str
    answered: int
    failed: int
    mean_words: float | None
    rubric_score: Estimate | None
    evidence: Counts
    invented_rate: Rate | None
    invented_image_rate: Rate | None
    strengths: tuple[str, ...]
    weaknesses: tuple[str, ...]


class JudgeResult(Record):
    """Tokens are null where any call went uncounted. A `coarse` judge is the embedded one."""

    judge: str
    model: str | None
    coarse: bool
    judgements: int
    failed: int
    input_tokens: int | None
    output_tokens: int | None
    biases: Biases
    ranking: Ranking | None
    with_people: Agreement | None


class AblationResult(Record):
    """`with_full` is its agreement with the full method."""

    ranking: Ranking
    with_full: Agreement | None
    with_people: Agreement | None
    biases: Biases


class Results(Record):
    """A ranking is null, or left out of its group, where no battle was scored.

    In `overall`, `among_raters` is the agreement among the judges, and `against` that with people.
    """

    schema_version: int = SCHEMA_VERSION
    name: str
    settings: dict[str, JsonValue]
    notes: tuple[str, ...]
    overall: Ranking | None
    dimensions: dict[Dimension, Ranking]
    topics: dict[Topic, Ranking]
    difficulties: dict[Difficulty, Ranking]
    working_groups: dict[WorkingGroup, Ranking]
    ablations: dict[Ablation, AblationResult]
    people: Ranking | None
    systems: tuple[SystemResult, ...]
    judges: tuple[JudgeResult, ...]
    questions: tuple[Question, ...]
    rubrics: tuple[Rubric, ...]
    answers: tuple[Answer, ...]
    audits: tuple[AnswerAudit, ...]
    scores: tuple[Score, ...]
    battles: tuple[Battle, ...]
