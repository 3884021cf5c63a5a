"""Tests a statement on every dataset that bears on it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date

from climcheck.language.periods import years_named
from climcheck.language.places import places_named
from climcheck.series.finder import SeriesFinder
from climcheck.series.judging import changes, comparisons, directions, leagues, levels, paces, ranks
from climcheck.series.judging.findings import FALSE, KINDNESS, TRUE, UNCLEAR, Case, SeriesFinding
from climcheck.series.judging.streaks import streak
from climcheck.series.judging.weighing import Measured, stance_of, weighed
from climcheck.series.questions import SeriesQuestion, Subject, Test
from climcheck.series.reading.grammar import read_questions
from climcheck.series.reading.times import BEGINNING
from climcheck.series.reading.tokens import read_tokens
from climcheck.series.store import SeriesStore, how_to_get
from climcheck.series.tracks import Track, UncoveredError

__all__ = ["Measured", "measure", "put"]

_TESTS: dict[Test, Callable[[Case], SeriesFinding]] = {
    Test.LEVEL: levels.level,
    Test.COMPARISON: comparisons.comparison,
    Test.CHANGE: changes.change,
    Test.RATE: changes.rate,
    Test.TREND: directions.trend,
    Test.PACE: paces.pace,
    Test.RECORD: ranks.record,
    Test.CLUSTER: ranks.cluster,
    Test.PEAK: ranks.peak,
    Test.LEAGUE: leagues.league,
    Test.STREAK: streak,
}
_OF_CHANGE = (Test.TREND, Test.RATE, Test.CHANGE, Test.PACE, Test.STREAK)
# Much of what these emit comes from land and farms, which the fossil figures leave out.
_LAND_EMITTERS = {"Brazil", "Indonesia", "Australia", "New Zealand", "Argentina", "Ireland"}
_LAND_EMITTERS |= {"Democratic Republic of the Congo", "Colombia", "Bolivia", "Malaysia"}
_NO_SUBJECT = re.compile(r"(?:its?|they|their|is|are|was|were|has|have)\b", re.IGNORECASE)


def measure(statement: str, store: SeriesStore, as_of: date, context: str = "") -> Measured | None:
    """None unless a series can speak to the whole statement, as it stood on `as_of`.

    `context` is the claim that the statement is a clause of, if it is one.
    """
    if context and _leans_on(context, statement):
        return None
    finder = SeriesFinder(store.shelf, as_of)
    tokens = read_tokens(statement, as_of.year, finder.names) or []
    results = [put(question, finder) for question in read_questions(tokens, finder.quantities)]
    found = [result for result in results if result]
    if not found or len(found) < len(results):
        return None
    worst = max(found, key=lambda result: KINDNESS.index(result.verdict))
    rest = [each for result in found if result is not worst for each in result.evidence[:1]]
    evidence = {each.text: each for each in (*worst.evidence[:1], *rest, *worst.evidence[1:])}
    return replace(worst, evidence=tuple(evidence.values()))


def _leans_on(claim: str, clause: str) -> bool:
    """Whether a clause may take its subject, place or year from the rest of the claim."""
    if _NO_SUBJECT.match(clause) and not claim.lower().startswith(clause.lower().rstrip(".")):
        return True
    return any(named(claim) and not named(clause) for named in (places_named, years_named))


def put(question: SeriesQuestion, finder: SeriesFinder) -> Measured | None:
    """Where the words allow several readings, the claim is held to the one that suits it best."""
    results = [result for each in _readings(question) if (result := _put(each, finder))]
    results = [result for result in results if result.evidence] or results
    result = min(results, key=lambda each: KINDNESS.index(each.verdict), default=None)
    shades, is_refuted = question.shades, result and stance_of(result.verdict) == "refutes"
    if not is_refuted:
        return None if "only refutable" in shades else result
    if "inferred" in shades:  # Its subject was lent by the first half, perhaps wrongly.
        return Measured(UNCLEAR, "Its second half could be read in more than one way.")
    is_of_land = "any gas" in shades and not _LAND_EMITTERS.isdisjoint(question.subject.places)
    is_of_land &= question.test in _OF_CHANGE or bool(question.other)
    # With no place, it may be said of the speaker's own country.
    return None if "placeless" in shades or is_of_land else result


def _readings(question: SeriesQuestion) -> Iterator[SeriesQuestion]:
    """Sea ice may be that of the year or of a season, and "Europe" may be the Union."""

    def changed(change: Callable[[Subject], Subject]) -> SeriesQuestion:
        other = question.other and change(question.other)
        return replace(question, subject=change(question.subject), other=other)

    def united(place: str) -> str:
        return "EU" if place == "Europe" else place

    def of_the_union(subject: Subject) -> Subject:
        places, whole = tuple(map(united, subject.places)), subject.whole and united(subject.whole)
        return replace(subject, places=places, whole=whole)

    yield question
    subject = question.subject
    if subject.quantity == "sea-ice" and not subject.season and question.test is not Test.TREND:
        yield changed(lambda each: replace(each, season="minimum"))
        yield changed(lambda each: replace(each, season="maximum"))
    union = replace(changed(of_the_union), field=question.field and united(question.field))
    if union != question:
        yield union


def _put(question: SeriesQuestion, finder: SeriesFinder) -> Measured | None:
    if question.other and "each" in question.shades and not question.figure:
        return _against_each(question, question.other, finder)
    if not (tracks := finder.tracks(question.subject)):
        return _not_stored(question.subject, finder)
    findings, ended = [], []
    for track, other in _pairs(tracks, finder.tracks(question.other) if question.other else None):
        try:
            findings.append(_test(Case(question, track, other, finder)))
        except UncoveredError as error:
            ended += [track] if error.ends_early else []
    if findings:
        return weighed(_fit_to_speak(question, findings))
    newest = max(track.last for track in tracks)
    if not (latest := next((track for track in ended if track.last == newest), None)):
        return None
    return Measured(
        UNCLEAR, f"The series of {latest.what} ends in {latest.last}, too early to tell."
    )


def _against_each(
    question: SeriesQuestion, other: Subject, finder: SeriesFinder
) -> Measured | None:
    """ "More than the US and India" is false only if it fails for one of them alone."""
    question = replace(question, shades=question.shades - {"each"})
    together = _put(question, finder)
    if not together or (together.verdict is TRUE and question.direction > 0):
        return together
    alone = (replace(question, other=replace(other, places=(place,))) for place in other.places)
    apart = [result for each in alone if (result := _put(each, finder))]
    return next((result for result in apart if result.verdict is FALSE), None)


def _not_stored(subject: Subject, finder: SeriesFinder) -> Measured | None:
    if not (missing := finder.missing(subject)):
        return None
    title = finder.quantities[subject.quantity].title
    hint = f"This can be tested on a series of {title}. {how_to_get(missing)}"
    return Measured(UNCLEAR, f"No series of {title} is stored.", hint=hint)


def _pairs(tracks: list[Track], others: list[Track] | None) -> list[tuple[Track, Track | None]]:
    """Two sides are compared only within one publisher's data."""
    if others is None:
        return [(track, None) for track in tracks]
    return [(track, other) for track in tracks for other in others if other.label == track.label]


def _test(case: Case) -> SeriesFinding:
    question = case.question
    finding = _TESTS[question.test](case)
    if _reaches_now(question) and not finding.lasting and case.lag > _years_to_spare(case, finding):
        raise UncoveredError(ends_early=True)
    return finding.negated() if case.says("not") and question.test is not Test.TREND else finding


def _years_to_spare(case: Case, finding: SeriesFinding) -> float:
    """A year may still be unpublished, and a long change is not undone by a few more."""
    test, length = case.question.test, finding.used[1] - finding.used[0]
    if test in _OF_CHANGE or (test is Test.COMPARISON and length >= 30):
        return max(3, length / 10)
    is_a_snapshot = test in (Test.LEVEL, Test.COMPARISON, Test.LEAGUE)
    return 2 if is_a_snapshot and case.track.quantity.counted else 1


def _reaches_now(question: SeriesQuestion) -> bool:
    return question.subject.period.reaches_now or question.test in (Test.RECORD, Test.PEAK)


def _fit_to_speak(question: SeriesQuestion, findings: list[SeriesFinding]) -> list[SeriesFinding]:
    """Of the present, only the datasets that reach furthest. A joined record is a last resort."""
    whole = [each for each in findings if not each.track.holding.dataset.continued]
    findings = whole if whole and question.test is not Test.PACE else findings
    subject, other = question.subject, question.other or question.subject
    is_of_it_all = question.test is Test.CHANGE and not subject.period
    if is_of_it_all or BEGINNING in (subject.baseline, other.period.start):
        first = min(each.track.first for each in findings)  # "Since measurements began"
        findings = [each for each in findings if each.track.first == first]
    last = max(each.track.last for each in findings)
    findings = [each for each in findings if each.track.last == last or not _reaches_now(question)]
    return sorted(findings, key=lambda each: not each.track.is_on_its_own_baseline)
