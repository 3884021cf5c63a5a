"""Checks a run's judge against people."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from climcheck.bench.entries import DIMENSIONS
from climcheck.bench.results import Results
from climcheck.ranking.agreement import agreement_among, agreement_between
from climcheck.ranking.ranking import Agreement, Ranking, Vote
from climcheck.ranking.rating import rank_votes
from climcheck.records import SCHEMA_VERSION, Record
from climcheck.studies.errors import Outdated
from climcheck.studies.pairing import VALIDATORS, Slot, validations
from climcheck.studies.stalls import of_validation
from climcheck.studies.store import StudyView, new_id
from climcheck.studies.study import GROUPS, Contribution, Group, Member, Sample, StudyQuestion
from climcheck.studies.voting import unsigned

Raters = Literal["all", Group]
Side = Literal["judge", "raters", "neither"]


class Opinions(Record):
    votes: int
    ranking: Ranking
    with_judge: Agreement
    among: Agreement | None


class Validation(Record):
    """All ratings are over the sampled battles that have a vote.

    In `settled`, a Scientist's verdict takes the place of the raters' where there is one.
    `outdated` counts the battles whose answers the run has since replaced, or no longer judges.
    `stalls` say why some cannot be rated or settled, and whom they need.
    """

    schema_version: int = SCHEMA_VERSION
    run: str
    sampled: int
    rated: int
    disputed: int
    scientists_sided_with: dict[Side, int]
    judge: Ranking | None
    people: dict[Raters, Opinions]
    settled: Ranking | None
    outdated: int = 0
    stalls: tuple[str, ...] = ()


def sample_battles(view: StudyView, results: Results, wanted: int) -> int:
    """At random, among the scored battles that enough members could rate. Returns how many."""
    view.need_owner()
    raters = view.raters()
    asked = {each.id for each in view.all(StudyQuestion)}
    answers = {each.key: each for each in results.answers}
    written: dict[tuple[str, str], list[str]] = {}
    for each in view.all(Contribution):
        written.setdefault((each.question_id, each.answer), []).extend(filter(None, [each.author]))
    taken = {
        (each.question_id, frozenset((each.left, each.right)))
        for each in view.all(Sample)
        if each.run == results.name and each.winner
    }
    usable = []
    for battle in results.battles:
        sides = [answers[battle.question_id, name] for name in (battle.left, battle.right)]
        authors = {a for side in sides for a in written.get((side.question_id, side.answer), ())}
        is_new = (battle.question_id, frozenset((battle.left, battle.right))) not in taken
        is_rateable = battle.question_id in asked and len(raters - authors) >= VALIDATORS
        if battle.winner and is_new and is_rateable:
            usable.append((battle, sides, authors))
    if not usable:
        raise Outdated(
            f"No battle is left that {VALIDATORS} members could rate. Neither the owner nor an "
            "answer's author can, so invite more people or add a system."
        )
    chosen = random.sample(usable, min(wanted, len(usable)))
    for battle, (left, right), authors in chosen:
        sample = Sample(
            **battle.model_dump(include={"question_id", "left", "right", "winner", "dimensions"}),
            id=new_id(),
            run=results.name,
            left_text=unsigned(left),
            right_text=unsigned(right),
            authors=tuple(sorted(authors)),
        )
        view.put(sample)
    return len(chosen)


def follow_run(view: StudyView, results: Results) -> None:
    """Gives each sampled battle the judge's latest verdict, or none if its answers have changed."""
    texts = {each.key: unsigned(each) for each in results.answers}
    battles = {(b.question_id, frozenset((b.left, b.right))): b for b in results.battles}
    for sample in (each for each in view.all(Sample) if each.run == results.name):
        sides = (sample.left, sample.right)
        battle = battles.get((sample.question_id, frozenset(sides)))
        shown = [texts.get((sample.question_id, side)) for side in sides]
        is_same = shown == [sample.left_text, sample.right_text]
        verdicts = {
            name: winner
            for name in DIMENSIONS
            if battle and is_same and (winner := battle.winner_from(sample.left, name))
        }
        view.change(sample, winner=verdicts.pop("overall", None), dimensions=verdicts)


def validation_of(view: StudyView, run: str) -> Validation:
    view.need_results()
    found = [
        (rated.sample, rated, settling)
        for rated, settling in validations(view)
        if rated.sample and rated.sample.run == run
    ]
    judged = [sample.vote() for sample, rated, _ in found if rated.votes]
    group = {each.id: each.group for each in view.all(Member)}
    votes = [each.vote(rater=each.member) for _, rated, _ in found for each in rated.votes]
    by_raters: dict[Raters, list[Vote]] = {"all": votes}
    by_raters |= {name: [v for v in votes if group[v.rater or ""] == name] for name in GROUPS}
    final = [
        sample.vote().model_copy(
            update={"winner": (settling and settling.verdict) or rated.verdict}
        )
        for sample, rated, settling in found
    ]
    return Validation(
        run=run,
        sampled=len(found),
        rated=sum(rated.is_full for _, rated, _ in found),
        disputed=sum(settling is not None for *_, settling in found),
        scientists_sided_with=Counter(
            _side(sample, rated, settling)
            for sample, rated, settling in found
            if settling and settling.verdict
        ),
        judge=ranked(judged),
        people={
            name: Opinions(
                votes=len(own),
                ranking=ranking,
                with_judge=agreement_between(judged, own),
                among=agreement_among(own),
            )
            for name, own in by_raters.items()
            if (ranking := ranked(own))
        },
        settled=ranked(final),
        outdated=sum(each.run == run and not each.winner for each in view.all(Sample)),
        stalls=() if view.study.closed else tuple(s.reason for s in of_validation(view, run)),
    )


def ranked(votes: Sequence[Vote]) -> Ranking | None:
    scored = [vote for vote in votes if vote.winner]
    return rank_votes(scored) if scored else None


def _side(sample: Sample, rated: Slot, settling: Slot) -> Side:
    if settling.verdict == sample.winner:
        return "judge"
    return "raters" if settling.verdict == rated.verdict else "neither"
