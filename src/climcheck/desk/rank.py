"""Rating systems from votes."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from climcheck.ranking.ranking import Ranking

VoteSource = str | PathLike[str] | Iterable[Mapping[str, object]]


def rank(
    votes: VoteSource,
    *,
    rounds: int = 1000,
    seed: int = 0,
    resample: Literal["questions", "battles"] | None = None,
    control_length: bool = False,
    by_question: bool = False,
    against: VoteSource | None = None,
) -> "Ranking":
    """Rate systems from votes between pairs of them, on the Elo scale with 95% intervals.

    `votes` is the path of a table, or its rows as dicts, with `model_a`, `model_b` and `winner`
    or with `left`, `right` and `winner`. `against` holds other votes to measure agreement with,
    such as people's. The options are those of `climcheck rank`.

    Raises `InputError` for a bad vote or option.
    """
    from climcheck.ranking.analysis import with_diagnostics, with_questions
    from climcheck.ranking.rating import rank_votes
    from climcheck.ranking.votes import read_votes

    battles = read_votes(_path_or_rows(votes))
    others = None if against is None else read_votes(_path_or_rows(against))
    ranking = rank_votes(
        battles, rounds=rounds, seed=seed, resample=resample, control_length=control_length
    )
    ranking = with_diagnostics(ranking, battles, others)
    return with_questions(ranking, battles) if by_question else ranking


def _path_or_rows(source: VoteSource) -> Path | Iterable[Mapping[str, object]]:
    return Path(source) if isinstance(source, str | PathLike) else source
