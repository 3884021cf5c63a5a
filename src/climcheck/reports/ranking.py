"""A ranking as tables and as a page."""

from collections.abc import Sequence
from itertools import pairwise

from climcheck.ranking.ranking import (
    Agreement,
    Biases,
    KindScore,
    Pair,
    QuestionRanking,
    Ranking,
    Rating,
)
from climcheck.reports.pages import render
from climcheck.reports.ranking_plots import ratings_plot, win_matrix
from climcheck.reports.tables import NO_FIGURE, CellWithAside, ReportTable, counted, percent
from climcheck.stats.bootstrap import Share

MAX_LISTED_QUESTIONS = 200
_LISTED_ANSWERS = 3


def ranking_page(ranking: Ranking, source: str) -> str:
    return render(
        "ranking.html",
        ranking=ranking,
        source=source,
        headline=headline(ranking),
        method=method(ranking),
        plot=ratings_plot(ranking),
        matrix=win_matrix(ranking),
        ratings=ratings_table(ranking),
        gaps=gaps_table(ranking),
        answers=answer_tables(ranking),
        raters=rater_tables(ranking),
    )


def headline(ranking: Ranking) -> str:
    best, *rest = ranking.ratings
    if rest[-1].group > 1:
        return "No system can be called the best, because some never meet."
    if all(pair.differs for pair in ranking.pairs if pair.system == best.system):
        return f"{best.system} is rated highest, and its lead is clear."
    level = [
        pair.other for pair in ranking.pairs if pair.system == best.system and not pair.differs
    ]
    names = ", ".join([best.system, *level[:-1]])
    return f"There is no clear leader: {names} and {level[-1]} are within the margin of error."


def method(ranking: Ranking) -> str:
    text = (
        f"Bradley-Terry ratings from {counted(ranking.battles, 'battle')}, with mean 1000 and ties "
        f"as half a win. The 95% intervals come from {counted(ranking.rounds, 'resample')} of "
        f"{ranking.resampled}, with seed {ranking.seed}."
    )
    if effect := ranking.length_effect:
        text += (
            f" The effect of length is taken out: being twice as long was worth "
            f"{effect.value:+.0f} points ({_span(effect.low, effect.high)})."
        )
    return text


def ratings_table(ranking: Ranking) -> ReportTable:
    grouped = ranking.ratings[-1].group > 1
    names = ["Group"] * grouped + ["Rank", "System"]
    rows: list[list[str | CellWithAside]] = [
        [
            *[str(rating.group)] * grouped,
            str(rating.rank),
            _name(rating),
            rated(rating),
            *(f"{count:,}" for count in (rating.wins, rating.ties, rating.losses)),
        ]
        for rating in ranking.ratings
    ]
    note = "The rank is 1 plus the number of systems shown to be better, by paired intervals."
    if any(rating.provisional for rating in ranking.ratings):
        note += " * Provisional: few battles, or all one way."
    return ReportTable("Ratings", [*names, "Rating", "Won", "Tied", "Lost"], rows, note, len(names))


def gaps_table(ranking: Ranking) -> ReportTable:
    neighbours = set(pairwise(rating.system for rating in ranking.ratings))
    return ReportTable(
        "Each system against the next",
        ["System", "Next", "Lead", "Differ"],
        [
            [
                p.system,
                p.other,
                CellWithAside(f"{p.difference:.0f}", _span(p.low, p.high)),
                _differ(p),
            ]
            for p in ranking.pairs
            if (p.system, p.other) in neighbours
        ],
        "Two systems differ if the 95% interval of their difference leaves out 0. This can be so "
        "even where their own intervals overlap.",
        text_columns=2,
    )


def answer_tables(ranking: Ranking) -> list[ReportTable]:
    if not ranking.questions:
        return []
    return [questions_table(ranking.questions), kinds_table(ranking.kinds)]


def questions_table(questions: Sequence[QuestionRanking]) -> ReportTable:
    rows = []
    for question in questions[:MAX_LISTED_QUESTIONS]:
        best = [answer for answer in question.answers if answer.rank == 1]
        more = len(best) - _LISTED_ANSWERS
        names = ", ".join(answer.answer for answer in best[:_LISTED_ANSWERS])
        names += f" and {more:,} more" if more > 0 else ""
        rows.append(
            [question.question, names, f"{best[0].pagerank:.3f}", f"{len(question.answers)}"]
        )
    note = f"The first {len(rows)} of {len(questions):,}. " if len(rows) < len(questions) else ""
    return ReportTable(
        "The best answer to each question",
        ["Question", "Best", "PageRank", "Answers"],
        rows,
        f"{note}The JSON ranks every answer.",
        text_columns=2,
    )


def kinds_table(kinds: Sequence[KindScore]) -> ReportTable:
    return ReportTable(
        "Kinds of answer, beside chance",
        ["Kind", "Questions", "Best share", "Precision@1", "MRR"],
        [
            [
                kind.kind,
                f"{kind.questions:,}",
                CellWithAside(percent(kind.best_share), percent(kind.chance_best_share)),
                CellWithAside(percent(kind.precision_at_1), percent(kind.chance_precision_at_1)),
                CellWithAside(f"{kind.mrr:.2f}", f"{kind.chance_mrr:.2f}"),
            ]
            for kind in kinds
        ],
        "The second figure is what a random order would give. Best share is over all questions; "
        "the others are over those that the kind answered.",
    )


def rater_tables(ranking: Ranking) -> list[ReportTable]:
    found = {"Among raters": ranking.among_raters, "With the other votes": ranking.against}
    tables = [agreement_table(found), bias_table(ranking.biases)]
    return [table for table in tables if table.rows]


def agreement_table(
    agreements: dict[str, Agreement | None], title: str = "Agreement"
) -> ReportTable:
    """A column for each agreement that was measured, under its heading."""
    found = {heading: agreement for heading, agreement in agreements.items() if agreement}
    measures = (
        ("Battles judged twice or more", "battles", ","),
        ("Same verdict", "observed", ".1%"),
        ("Same verdict, ties left out", "observed_without_ties", ".1%"),
        ("Kappa", "kappa", ".3f"),
        ("Krippendorff's alpha", "alpha", ".3f"),
        ("Systems rated by both sides", "systems", ","),
        ("Spearman's rho of ratings", "spearman", ".3f"),
        ("Kendall's tau of ratings", "kendall", ".3f"),
    )
    rows = [
        [label, *(_figure(getattr(agreement, field), form) for agreement in found.values())]
        for label, field, form in measures
        if found
    ]
    note = "Among raters, kappa is Fleiss' and the sides are halves of the raters. "
    return ReportTable(title, ["Measure", *found], rows, f"{note}Between two sets, it is Cohen's.")


def bias_table(biases: Biases, title: str = "Signs of bias") -> ReportTable:
    shares = (
        ("The first answer wins", biases.first_wins),
        ("Same verdict in both orders", biases.order_consistency),
        ("The longer answer wins", biases.longer_wins),
    )
    rows: list[list[str | CellWithAside]] = [
        [label, shared(share), f"{share.total:,}"] for label, share in shares if share
    ]
    for own in biases.self_preference:
        excess = CellWithAside(
            f"{own.excess.value:+.1%}", _span(own.excess.low, own.excess.high, ".1%")
        )
        label = f"Win rate of {own.system} with {own.rater} as rater, above that with others"
        rows.append([label, excess, f"{own.battles:,}"])
    note = "Ties are left out of wins. The first or the longer answer may also be the better one."
    return ReportTable(title, ["Sign", "Share", "Battles"], rows, note)


def _name(rating: Rating) -> str:
    return f"{rating.system} *" if rating.provisional else rating.system


def rated(rating: Rating) -> CellWithAside:
    return CellWithAside(f"{rating.rating:.0f}", _span(rating.low, rating.high))


def _differ(pair: Pair) -> str:
    return "yes" if pair.differs else "no"


def shared(share: Share) -> CellWithAside:
    return CellWithAside(percent(share.value), _span(share.low, share.high, ".1%"))


def _span(low: float, high: float, form: str = ".0f") -> str:
    return f"{low:z{form}} to {high:z{form}}"


def _figure(value: float | None, form: str) -> str:
    return NO_FIGURE if value is None else format(value, form)
