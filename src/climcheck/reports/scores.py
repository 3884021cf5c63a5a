"""An evaluation's figures, as sentences and tables."""

from climcheck.evaluation.scorecards import (
    Calibration,
    Evaluation,
    Level,
    Scorecard,
    Scores,
)
from climcheck.reports.tables import NO_FIGURE, CellWithAside, ReportTable, counted, percent, words
from climcheck.stats.bootstrap import Estimate, Share

LEVEL_NAMES = {
    1: "the twelve verdicts",
    2: "very high to very low",
    3: "high, neutral or low",
    4: "credible or not",
}
_MOST_NAMED_COLUMNS = 5


def headline(run: Evaluation) -> list[str]:
    sentences = []
    if coverage := run.coverage:
        sentences.append(f"Answered {_of(coverage, 'checkable claim')}.")
    if run.levels and (scores := run.levels[-1].answered):
        sentences.append(
            f"On whether a claim is credible, right on {_of(scores.accuracy, 'answer')}; "
            f"always saying “{words(scores.constant.answer)}” scores "
            f"{percent(scores.constant.accuracy)} on the same claims."
        )
    if abstention := run.abstention:
        sentences.append(f"Abstained on {_of(abstention, 'uncheckable claim')}.")
    if run.failed:
        sentences.append(f"Left out of every figure: {counted(run.failed, 'failed row')}.")
    return sentences


def accuracy_table(run: Evaluation) -> ReportTable:
    return ReportTable(
        "Accuracy at each level",
        ["Level", "Right", "Accuracy", "Constant answer"],
        [
            [
                view,
                f"{scores.accuracy.count:,} of {scores.accuracy.total:,}",
                _percentage(scores.accuracy),
                CellWithAside(percent(scores.constant.accuracy), words(scores.constant.answer)),
            ]
            for view, scores in _views(run)
        ],
        "“All” counts an abstention as wrong, and “answered” leaves it out. Ranges are 95% "
        "bootstrap intervals. The constant answer always gives the commonest label.",
    )


def average_tables(run: Evaluation) -> list[ReportTable]:
    return [
        ReportTable(
            f"{kind.capitalize()} averages",
            ["Level", "Precision", "Recall", "F1", "Constant F1"],
            [
                [
                    view,
                    *(_score(estimate) for _, estimate in getattr(scores, kind)),
                    f"{getattr(scores.constant, f'{kind}_f1'):.2f}",
                ]
                for view, scores in _views(run)
            ],
            note,
        )
        for kind, note in [
            ("macro", "Every class counts the same."),
            ("weighted", "Each class counts by its number of claims."),
        ]
    ]


def class_table(level: Level) -> ReportTable:
    return ReportTable(
        f"Level {level.level}: each class",
        ["Class", "Claims", "Precision", "Recall", "F1"],
        [
            [words(c.name), f"{c.claims:,}", *(f"{x:.2f}" for x in (c.precision, c.recall, c.f1))]
            for c in level.overall.classes
        ],
        "An abstention lowers recall." if level.answered != level.overall else "",
    )


def confusion_table(level: Level) -> ReportTable:
    names = [words(name) for name in level.confusion.labels]
    columns = names
    if len(names) > _MOST_NAMED_COLUMNS:
        columns = [str(number) for number in range(1, len(names) + 1)]
        names = [f"{number} {name}" for number, name in zip(columns, names, strict=True)]
    return ReportTable(
        f"Level {level.level}: labels (rows) against answers (columns)",
        ["Label", *columns, "none"],
        [
            [name, *(f"{count:,}" if count else "·" for count in counts)]
            for name, counts in zip(names, level.confusion.counts, strict=True)
        ],
    )


def calibration_table(calibration: Calibration) -> ReportTable:
    return ReportTable(
        f"Calibration at level {calibration.level}",
        ["Confidence", "Answers", "Mean confidence", "Accuracy"],
        [
            [
                f"{bin.start:.0%} to {bin.end:.0%}",
                f"{bin.accuracy.total:,}",
                percent(bin.confidence),
                _percentage(bin.accuracy),
            ]
            for bin in calibration.bins
        ],
        f"Expected calibration error: {calibration.expected_error:.3f}.",
    )


def coverage_table(calibration: Calibration) -> ReportTable:
    lowest_in_bin = [
        next(point for point in calibration.curve if point.threshold >= bin.start)
        for bin in calibration.bins
    ]
    return ReportTable(
        f"Accuracy against coverage at level {calibration.level}",
        ["Threshold", "Answered", "Accuracy"],
        [[f"{p.threshold:.2f}", percent(p.coverage), percent(p.accuracy)] for p in lowest_in_bin],
        "What is left when answers under the threshold are withheld.",
    )


def debate_tables(run: Evaluation) -> list[ReportTable]:
    if not run.advocates:
        return []
    cards: list[tuple[str, Scorecard]] = [(card.advocate, card) for card in run.advocates]
    failures = "".join(
        f" Left out for {card.advocate}: {counted(card.failed, 'failure')}."
        for card in run.advocates
        if card.failed
    )
    levels = [level.level for level in run.levels]
    total = sum(debates.claims for debates in run.debates)
    return [
        ReportTable(
            "Each advocate alone",
            ["Advocate", "Answered", *(f"Level {level}" for level in levels)],
            [_advocate_row(name, card, levels) for name, card in [*cards, ("The debate", run)]],
            f"Accuracy on the claims answered, then on all of them.{failures}",
        ),
        ReportTable(
            "Debates by number of rounds",
            ["Rounds", "Claims", "Share"],
            [[str(d.rounds), f"{d.claims:,}", percent(d.claims / total)] for d in run.debates],
        ),
    ]


def _advocate_row(name: str, card: Scorecard, levels: list[int]) -> list[str | CellWithAside]:
    figures = {
        level.level: CellWithAside(
            percent(level.answered.accuracy.value) if level.answered else NO_FIGURE,
            percent(level.overall.accuracy.value),
        )
        for level in card.levels
    }
    answered = percent(card.coverage.value) if card.coverage else NO_FIGURE
    return [name, answered, *(figures.get(level, NO_FIGURE) for level in levels)]


def _views(run: Evaluation) -> list[tuple[CellWithAside, Scores]]:
    views = []
    for level in run.levels:
        views.append((CellWithAside(str(level.level), "all"), level.overall))
        if level.answered and level.answered != level.overall:
            views.append((CellWithAside(str(level.level), "answered"), level.answered))
    return views


def _of(share: Share, noun: str) -> str:
    return f"{share.count:,} of {counted(share.total, noun)} ({percent(share.value)})"


def _percentage(estimate: Estimate) -> CellWithAside:
    return CellWithAside(percent(estimate.value), f"{estimate.low * 100:.0f}–{estimate.high:.0%}")


def _score(estimate: Estimate) -> CellWithAside:
    return CellWithAside(f"{estimate.value:.2f}", f"{estimate.low:.2f}–{estimate.high:.2f}")
