"""From a labelled table to its evaluation."""

from collections import Counter
from collections.abc import Sequence

from climcheck.debate.resuming import Batch
from climcheck.evaluation.labelled import Labelled
from climcheck.evaluation.labels import NO_VERDICT
from climcheck.evaluation.running import check_all
from climcheck.evaluation.scorecards import AdvocateScorecard, Debates, Evaluation, Result
from climcheck.evaluation.scoring import calibrate, score
from climcheck.progress import Progress, no_progress


def evaluate_checker(table: Labelled, batch: Batch, progress: Progress = no_progress) -> Evaluation:
    evaluation = _evaluation(table.name, check_all(table.results, batch, progress))
    return evaluation.model_copy(update={"fingerprint": batch.checker.fingerprint})


def evaluate_predictions(table: Labelled) -> Evaluation:
    evaluation = _evaluation(table.name, table.results)
    return evaluation.model_copy(update={"predicted_column": table.predicted_column})


def _evaluation(name: str, results: Sequence[Result]) -> Evaluation:
    rounds = Counter(len(r.check.rounds) for r in results if r.check and r.predicted)
    return Evaluation(
        **dict(score([r.label for r in results], [r.predicted for r in results])),
        table=name,
        calibration=calibrate(results),
        advocates=_advocates(results),
        debates=tuple(Debates(rounds=n, claims=claims) for n, claims in sorted(rounds.items())),
        results=tuple(results),
    )


def _advocates(results: Sequence[Result]) -> tuple[AdvocateScorecard, ...]:
    """Each one's first answers, before it has heard the others. One not asked has abstained."""
    done = [result for result in results if result.predicted]
    labels = [result.label for result in done]
    openings = [
        {answer.advocate: answer.verdict for answer in result.check.rounds[0].assessments}
        if result.check and result.check.rounds
        else {}
        for result in done
    ]
    return tuple(
        AdvocateScorecard(
            advocate=name,
            **dict(score(labels, [opening.get(name, NO_VERDICT) for opening in openings])),
        )
        for name in dict.fromkeys(name for opening in openings for name in opening)
    )
