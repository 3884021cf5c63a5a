"""A benchmark run as tables and as a page."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from climcheck.auditing.audit import STATUSES, SUPPORTS, TRUTHS, Audit, Rate
from climcheck.bench.analysis import results_of
from climcheck.bench.entries import DIMENSIONS, Answer, Battle, Question, Rubric, Score
from climcheck.bench.results import Results
from climcheck.bench.state import State
from climcheck.ranking.ranking import Ranking
from climcheck.reports import audit, ranking
from climcheck.reports.pages import render
from climcheck.reports.ranking_plots import RatingsPlot, ratings_plot, win_matrix
from climcheck.reports.tables import NO_FIGURE, CellWithAside, ReportTable, words

Name = TypeVar("Name", bound=str)


@dataclass(frozen=True)
class Entrant:
    answer: Answer
    audit: Audit | None
    scores: Sequence[Score]

    @property
    def findings(self) -> str:
        return " ".join(audit.headline(self.audit)) if self.audit else "Not audited."


@dataclass(frozen=True)
class ContestView:
    question: Question
    rubric: Rubric | None
    entrants: Mapping[str, Entrant]
    battles: Sequence[Battle]


class BenchView:
    """What the macros of bench_body.html show."""

    dimensions = DIMENSIONS

    def __init__(self, results: Results) -> None:
        self.results = results
        overall = results.overall
        self.headline = ranking.headline(overall) if overall else "No battle has been scored yet."
        self.method = overall and ranking.method(overall)
        self.plot = overall and ratings_plot(overall)
        self.matrix = overall and win_matrix(overall)
        self.ratings = ranking.ratings_table(overall) if overall else None
        self.gaps = overall and ranking.gaps_table(overall)
        self.kinds = overall and ranking.kinds_table(overall.kinds)
        self.by_dimension = side_by_side("Ratings by dimension", overall, results.dimensions)

    @property
    def slices(self) -> dict[str, dict[str, RatingsPlot]]:
        results = self.results
        groups = {
            "By dimension": {name.capitalize(): each for name, each in results.dimensions.items()},
            "By topic": {str(name): each for name, each in results.topics.items()},
            "By difficulty": {str(name): each for name, each in results.difficulties.items()},
            "By IPCC working group": {f"WG{n}": each for n, each in results.working_groups.items()},
        }
        return {
            heading: {name: ratings_plot(each, *found.values()) for name, each in found.items()}
            for heading, found in groups.items()
            if found
        }

    @property
    def systems(self) -> ReportTable:
        rows: list[list[str | CellWithAside]] = [
            [
                each.system,
                f"{each.answered:,}",
                NO_FIGURE if each.mean_words is None else f"{each.mean_words:,.0f}",
                CellWithAside(f"{score.value:.0%}", f"{score.low:.0%} to {score.high:.0%}")
                if (score := each.rubric_score)
                else NO_FIGURE,
                _rate(each.invented_rate),
                _rate(each.invented_image_rate),
            ]
            for each in self.results.systems
        ]
        return ReportTable(
            "Each system alone",
            ["System", "Answers", "Words", "Rubric score", "Invented sources", "Invented images"],
            rows,
            "The invented share runs from those not found, up to those plus the unverifiable ones.",
        )

    @property
    def evidence(self) -> Iterator[ReportTable]:
        systems = self.results.systems
        for part, title, names in (
            ("references", "References by status", STATUSES),
            ("images", "Images by status", STATUSES),
            ("sentences", "Sentences by support", SUPPORTS),
            ("truths", "Checked sentences by truth", TRUTHS),
        ):
            counts = [getattr(each.evidence, part) for each in systems]
            if used := [name for name in names if any(each.get(name) for each in counts)]:
                rows = [
                    [system.system, *(f"{own[name]:,}" for name in used)]
                    for system, own in zip(systems, counts, strict=True)
                ]
                yield ReportTable(
                    title, ["System", *(words(name).capitalize() for name in used)], rows
                )

    @property
    def ablations(self) -> list[ReportTable]:
        found = {words(name).capitalize(): each for name, each in self.results.ablations.items()}
        if not found:
            return []
        rankings = {name: each.ranking for name, each in found.items()}
        agreements = {f"{name}, with the full method": a.with_full for name, a in found.items()}
        agreements |= {f"{name}, with people": each.with_people for name, each in found.items()}
        return [
            side_by_side("Ratings with a part left out", self.results.overall, rankings, "Full"),
            ranking.agreement_table(agreements),
        ]

    @property
    def judges(self) -> list[ReportTable]:
        results, overall = self.results, self.results.overall
        rows = [
            [
                each.judge,
                "embedded, coarse" if each.coarse else each.model or "imported",
                *map(_count, (each.judgements, each.failed, each.input_tokens, each.output_tokens)),
            ]
            for each in results.judges
        ]
        columns = ["Judge", "Model", "Judgements", "Failed", "Tokens in", "Tokens out"]
        tables = [ReportTable("Judges", columns, rows, text_columns=2)]
        tables += [
            ranking.bias_table(j.biases, f"Signs of bias: {j.judge}") for j in results.judges
        ]
        raters = {each.judge: each.ranking for each in results.judges if results.judges[1:]}
        if raters or results.people:
            raters |= {"People": results.people}
            tables.append(side_by_side("Ratings by who judged", overall, raters, "Panel"))
        agreements = {
            "Among judges": overall.among_raters if overall else None,
            "Judges with people": overall.against if overall else None,
            "Among people": results.people.among_raters if results.people else None,
        }
        return [table for table in (*tables, ranking.agreement_table(agreements)) if table.rows]

    @cached_property
    def contests(self) -> list[ContestView]:
        results = self.results
        rubrics = {each.question_id: each for each in results.rubrics}
        audits = {each.key: each.audit for each in results.audits}
        scores, battles = defaultdict(list), defaultdict(list)
        entrants: defaultdict[str, dict[str, Entrant]] = defaultdict(dict)
        for score in results.scores:
            if score.score is not None:
                scores[score.key[:2]].append(score)
        for each in results.answers:
            entrant = Entrant(each, audits.get(each.key), scores[each.key])
            entrants[each.question_id][each.system] = entrant
        for battle in results.battles:
            battles[battle.question_id].append(battle)
        return [
            ContestView(each, rubrics.get(each.id), entrants[each.id], battles[each.id])
            for each in results.questions
        ]


def side_by_side(
    title: str, first: Ranking | None, others: Mapping[Name, Ranking | None], lead: str = "Overall"
) -> ReportTable:
    """A column of ratings for each ranking, in the order of the first."""
    named: list[tuple[str, Ranking | None]] = [(lead, first), *others.items()]
    rankings = [(name, each) for name, each in named if each]
    columns = [{r.system: ranking.rated(r) for r in each.ratings} for _, each in rankings]
    systems = dict.fromkeys(system for column in columns for system in column)
    return ReportTable(
        title,
        ["System", *(name[:1].upper() + name[1:] for name, _ in rankings)],
        [[system, *(column.get(system, NO_FIGURE) for column in columns)] for system in systems],
    )


def bench_page(results: Results) -> str:
    return render("bench.html", view=BenchView(results))


def save_report(state: State) -> Results:
    """Into the run's folder, where the web app finds it. A reader never meets half a file."""
    results, run = results_of(state), state.run
    for path, text in (
        (run.report_page, bench_page(results)),
        (run.report_json, results.model_dump_json()),
    ):
        unfinished = path.with_name(f"{path.name}.part")
        unfinished.write_text(text, "utf-8")
        unfinished.replace(path)
    return results


def _rate(rate: Rate | None) -> str:
    if rate is None:
        return NO_FIGURE
    return f"{rate.low:.0%}" + (f" to {rate.high:.0%}" if rate.high > rate.low else "")


def _count(number: int | None) -> str:
    return "unknown" if number is None else f"{number:,}"
