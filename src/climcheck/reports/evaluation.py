"""The evaluation report: one HTML file that needs nothing else."""

from dataclasses import dataclass

from climcheck.evaluation.labels import NO_VERDICT, at_level
from climcheck.evaluation.scorecards import Evaluation, Result
from climcheck.reports import scores
from climcheck.reports.pages import render

MAX_LISTED = 500

_GROUPS = {
    "wrong": ("On the wrong side", "Called credible when it is not, or the reverse."),
    "uncheckable": ("Should have abstained", "Labelled uncheckable, and given a verdict."),
    "failed": ("Failed", "Neither a verdict nor an abstention."),
    "abstained": ("Not answered", "Labelled checkable, and given no verdict."),
    "near": ("Near misses", "On the right side, with another verdict than the label's."),
}


@dataclass(frozen=True)
class _Group:
    anchor: str
    title: str
    meaning: str
    results: list[Result]


def evaluation_page(run: Evaluation) -> str:
    return render("evaluation.html", run=run, scores=scores, groups=_errors(run), most=MAX_LISTED)


def _errors(run: Evaluation) -> list[_Group]:
    """The most confident mistakes come first, since they do the most harm."""
    missed: set[int] = set()
    for level in run.levels:
        truths = at_level([result.label for result in run.results], level.level)
        answers = at_level([result.predicted for result in run.results], level.level)
        pairs = enumerate(zip(truths, answers, strict=True))
        missed.update(n for n, (truth, answer) in pairs if truth and answer and truth != answer)
    found: dict[str, list[Result]] = {anchor: [] for anchor in _GROUPS}
    for number, result in enumerate(run.results):
        outcome = result.outcome
        if result.label == NO_VERDICT and outcome == "wrong":
            found["uncheckable"].append(result)
        elif outcome == "failed" or number in missed:
            found["near" if outcome == "right" else outcome].append(result)
    return [
        _Group(anchor, *_GROUPS[anchor], sorted(results, key=lambda r: -(r.confidence or 0)))
        for anchor, results in found.items()
        if results
    ]
