import pytest
from ranking.made_votes import record

from climcheck.ranking.agreement import agreement_among, agreement_between
from climcheck.ranking.analysis import with_questions
from climcheck.ranking.answers import rank_answers, score_kinds
from climcheck.ranking.battles import as_battles
from climcheck.ranking.biases import measure_biases
from climcheck.ranking.ranking import Vote
from climcheck.ranking.rating import rank_votes

KINDS = {"h": "hybrid", "m": "model"}


def in_order(question, *answers):
    return [
        Vote(
            left=a,
            right=b,
            winner="left",
            question=question,
            left_kind=KINDS[a[0]],
            right_kind=KINDS[b[0]],
        )
        for place, a in enumerate(answers)
        for b in answers[place + 1 :]
    ]


def verdicts(rater, letters):
    winners = {"l": "left", "r": "right", "t": "tie"}
    return [
        Vote(left="a", right="b", winner=winners[letter], question=f"{number}", rater=rater)
        for number, letter in enumerate(letters)
    ]


def swapped(votes):
    other = {"left": "right", "right": "left", "tie": "tie"}
    return [
        v.model_copy(update={"left": v.right, "right": v.left, "winner": other[v.winner]})
        for v in votes
    ]


def test_kinds_are_scored_beside_chance():
    votes = (
        in_order("1", "h1", "m", "h2") + in_order("2", "m", "h2", "h1") + in_order("3", "h1", "h2")
    )
    questions = rank_answers(votes)
    assert [answer.answer for answer in questions[0].answers] == ["h1", "m", "h2"]
    hybrid, model = score_kinds(questions)
    assert (hybrid.best_share, hybrid.mrr) == pytest.approx((2 / 3, 2.5 / 3))
    assert hybrid.chance_mrr == pytest.approx((5 / 6 + 5 / 6 + 1) / 3)
    assert (model.questions, model.precision_at_1, model.mrr) == (2, 0.5, 0.75)
    assert (model.best_share, model.chance_precision_at_1) == pytest.approx((1 / 3, 1 / 3))


def test_equal_answers_share_the_lead():
    circle = [Vote(left=a, right=b, winner="left", question="1") for a, b in ("ab", "bc", "ca")]
    [question] = rank_answers(circle)
    assert [answer.rank for answer in question.answers] == [1, 1, 1]
    for kind in score_kinds([question]):
        assert (kind.best_share, kind.mrr) == pytest.approx((1 / 3, kind.chance_mrr))


def test_a_baseline_that_meets_everyone_brings_a_warning():
    star = as_battles(Vote(left="base", right=b, winner="tie", question="1") for b in "abcd")
    assert "PageRank favours" in with_questions(rank_votes(star, rounds=1), star).notes[-1]


def test_agreement_with_people_ignores_the_order_shown():
    judge, people = verdicts("judge", "llrrtl"), verdicts("ann", "lrrrt")
    agreement = agreement_between(swapped(judge), people)
    assert agreement == agreement_between(judge, people)
    assert (agreement.battles, agreement.observed, agreement.observed_without_ties) == (
        5,
        0.8,
        0.75,
    )
    assert agreement.kappa == pytest.approx((0.8 - 9 / 25) / (1 - 9 / 25))


def test_each_side_speaks_by_its_commonest_verdict():
    judge = verdicts("judge", "llr") + swapped(verdicts("judge", "trr"))
    people = verdicts("1", "ltr") + verdicts("2", "ltr") + verdicts("3", "rlt")
    assert agreement_between(judge, people).observed == 1


def test_without_questions_only_the_ratings_are_compared():
    agreement = agreement_between(record("a", "b", 3, 1), record("a", "b", 1, 3))
    assert (agreement.battles, agreement.kappa, agreement.spearman) == (0, None, -1)


def test_a_rater_does_not_agree_with_itself():
    assert agreement_among(verdicts("1", "lr") * 2) is None
    agreement = agreement_among(verdicts("1", "llrr") * 5 + verdicts("2", "lrlr"))
    assert (agreement.battles, agreement.observed, agreement.kappa) == (4, 0.5, 0)


def test_position_bias():
    always_first = verdicts("judge", "llll") + swapped(verdicts("judge", "rrrl"))
    biases = measure_biases(always_first)
    assert (biases.first_wins.count, biases.first_wins.total) == (7, 8)
    assert biases.order_consistency.value == 0.25
    assert biases.longer_wins is None


def test_length_bias_leaves_out_ties_and_equal_lengths():
    votes = record("a", "b", 1, 3, 5, left_length=10, right_length=90)
    longer = measure_biases(votes + record("a", "b", 7, left_length=5, right_length=5)).longer_wins
    assert (longer.count, longer.total) == (3, 4)


def test_self_preference_is_measured_against_others_on_the_same_battles():
    people = verdicts("ann", "llrt")
    [own] = measure_biases(verdicts("maker/B", "rrrrl"), people).self_preference
    assert (own.system, own.battles, own.own_rate, own.others_rate) == ("b", 4, 1, 0.375)
    [named] = measure_biases(verdicts("j", "rrrr") + people, (), {"j": ["b"]}).self_preference
    assert named.excess == own.excess
