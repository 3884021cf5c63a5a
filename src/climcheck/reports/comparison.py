"""A comparison of two runs, as sentences and tables."""

from climcheck.evaluation.scorecards import ChangedClaim, Difference, RunComparison
from climcheck.reports.tables import CellWithAside, ReportTable, counted, percent, words

_OUTCOMES = {"right": "right at level 4", "wrong": "wrong at level 4"}


def comparison_headline(comparison: RunComparison) -> list[str]:
    sentences = [
        f"Compared {counted(comparison.claims, 'claim')}; {len(comparison.changed):,} changed."
    ]
    left_out = {
        "only in A": comparison.only_in_a,
        "only in B": comparison.only_in_b,
        "failed": comparison.failed,
    }
    if reasons := [f"{count:,} {reason}" for reason, count in left_out.items() if count]:
        sentences.append(f"Left out: {', '.join(reasons)}.")
    return sentences


def describe_change(claim: ChangedClaim) -> str:
    place = claim.id or f"line {claim.line}"
    return (
        f"{place}: {claim.claim or ''}\n"
        f"  Label: {words(claim.label)}\n"
        f"  A: {words(claim.a)} ({_OUTCOMES.get(claim.outcome_a, claim.outcome_a)})\n"
        f"  B: {words(claim.b)} ({_OUTCOMES.get(claim.outcome_b, claim.outcome_b)})\n"
    )


def difference_table(comparison: RunComparison) -> ReportTable:
    measures = [
        (str(level.level), name, difference)
        for level in comparison.levels
        for name, difference in [
            ("accuracy, all", level.accuracy),
            ("accuracy, answered", level.accuracy_answered),
            ("macro F1, all", level.macro_f1),
        ]
    ]
    measures += [("", "coverage", level.coverage) for level in comparison.levels[-1:]]
    measures.append(("", "abstention, uncheckable", comparison.abstention))
    return ReportTable(
        "B against A",
        ["Level", "Measure", "A", "B", "Change in points"],
        [[level, name, *_cells(difference)] for level, name, difference in measures if difference],
        "Ranges are paired 95% bootstrap intervals. One that includes 0 may be chance.",
        text_columns=2,
    )


def _cells(difference: Difference) -> list[str | CellWithAside]:
    change = difference.change
    value, low, high = (f"{x * 100:+z.1f}" for x in (change.value, change.low, change.high))
    return [percent(difference.a), percent(difference.b), CellWithAside(value, f"{low} to {high}")]
