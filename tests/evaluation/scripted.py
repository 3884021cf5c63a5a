"""A checker that answers from a script, and short ways to make runs."""

from climcheck.debate.resuming import Batch
from climcheck.evaluation.evaluating import evaluate_checker, evaluate_predictions
from climcheck.evaluation.labelled import Labelled
from climcheck.evaluation.scorecards import Result
from climcheck.records import Assessment, Check, Round
from climcheck.storage.checks.saved import SavedChecks

NEI = "not_enough_information"


class ScriptedChecker:
    """Each claim maps to a verdict, the fields of a Check, or an exception to raise."""

    def __init__(self, script, fingerprint="one"):
        self.script, self.fingerprint, self.asked = script, fingerprint, []

    def check(self, claim, *, as_of=None):
        self.asked.append(claim)
        answer = self.script[claim]
        if isinstance(answer, BaseException):
            raise answer
        fields = answer if isinstance(answer, dict) else {"verdict": answer}
        return Check(claim=claim, as_of=as_of, **fields)


def round_of(**verdicts):
    return Round(
        assessments=[
            Assessment(advocate=name, verdict=verdict, error=None if verdict else "No reply.")
            for name, verdict in verdicts.items()
        ]
    )


def table_of(rows, fields=("claim", "label")):
    results = [
        Result(line=line, **dict(zip(fields, row, strict=False)))
        for line, row in enumerate(rows, 2)
    ]
    return Labelled("claims.csv", "predicted" if "predicted" in fields else None, tuple(results))


def run_of(rows, fields=("label", "predicted", "confidence")):
    return evaluate_predictions(table_of(rows, fields))


def evaluated(table, checker, home, at_once=1):
    return evaluate_checker(table, Batch(checker, SavedChecks(home), at_once))
