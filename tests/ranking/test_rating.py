import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from ranking.made_votes import league, record

from climcheck.errors import InputError
from climcheck.ranking.ranking import Vote
from climcheck.ranking.rating import point_ratings, rank_votes

FIELD = record("a", "b", 300, 200) + record("b", "c", 300, 200) + record("a", "c", 350, 150)


def rated(votes, **options):
    ranking = rank_votes(votes, **{"rounds": 300, **options})
    return {rating.system: rating for rating in ranking.ratings}, ranking


def width(interval):
    return interval.high - interval.low


def test_odds_of_three_to_one_are_191_points_and_a_tie_is_half_a_win():
    ratings, ranking = rated(record("a", "b", 50, 10, 20) + record("b", "a", 5, 25, 10))
    assert ratings["a"].rating == pytest.approx(1000 + 200 * math.log10(3))
    assert ratings["b"].rating == pytest.approx(1000 - 200 * math.log10(3))
    [pair] = ranking.pairs
    assert (pair.system, pair.wins, pair.ties, pair.losses, pair.differs) == ("a", 75, 30, 15, True)
    assert [rating.rank for rating in ranking.ratings] == [1, 2]
    assert ranking.notes == ()


def test_the_interval_is_as_wide_as_theory_says():
    [pair] = rank_votes(record("a", "b", 510, 490), rounds=2000).pairs
    assert width(pair) == pytest.approx(2 * 1.96 * 400 / math.log(10) / 250**0.5, rel=0.08)
    assert not pair.differs


def test_an_undefeated_system_is_named_and_leaves_the_others_sound():
    before, _ = rated(FIELD)
    after, ranking = rated(FIELD + record("top", "a", 20) + record("c", "top", losses=20))
    assert ranking.ratings[0].system == "top"
    assert ranking.notes[0].startswith("Undefeated: top.")
    assert [system for system in after if after[system].provisional] == ["top"]
    assert after["top"].high < 2000
    assert after["a"].rating - after["c"].rating == pytest.approx(
        before["a"].rating - before["c"].rating, abs=0.5
    )
    assert width(after["b"]) == pytest.approx(width(before["b"]), rel=0.25)


def test_groups_that_never_meet_are_named_and_never_compared():
    alone, _ = rated(FIELD)
    ratings, ranking = rated(record("x", "y", 90, 10) + FIELD)
    assert "2 groups that never meet" in ranking.notes[0]
    assert [r.group for r in ranking.ratings] == [1, 1, 1, 2, 2]
    assert ratings["a"].rating == pytest.approx(alone["a"].rating)
    assert ratings["x"].rating + ratings["y"].rating == pytest.approx(2000)
    assert len(ranking.pairs) == 3 + 1


def test_a_set_that_never_beats_the_rest_is_named():
    _, ranking = rated(FIELD + record("x", "y", 10, 10) + record("c", "x", 15))
    assert "against another set of systems: " in ranking.notes[0]
    assert {rating.system for rating in ranking.ratings[-2:]} == {"x", "y"}


@pytest.mark.parametrize("wins", range(4))
def test_three_battles_give_a_wide_interval_but_no_wild_one(wins):
    ratings, _ = rated(FIELD + record("new", "b", wins, 3 - wins))
    new = ratings["new"]
    assert new.provisional
    assert new.low < new.rating < new.high
    assert 300 < width(new) < 900
    assert width(ratings["a"]) < 40


@pytest.mark.parametrize(("wins", "differs"), [(1, False), (2, False), (8, True), (40, True)])
def test_a_run_of_wins_must_be_long_to_count(wins, differs):
    assert rank_votes(record("a", "b", wins)).pairs[0].differs is differs


@pytest.mark.parametrize("resample", ["questions", "battles"])
def test_renaming_and_shuffling_change_no_figure(resample):
    votes = league({"a": 1, "b": 0.3, "c": 0, "d": -1})
    names = {"a": "z", "b": "k", "c": "y", "d": "b"}
    other = [v.model_copy(update={"left": names[v.left], "right": names[v.right]}) for v in votes]
    random.Random(0).shuffle(other)
    before, after = (rated(each, resample=resample)[0] for each in (votes, other))
    for old, new in names.items():
        assert dict(after[new]) == pytest.approx({**dict(before[old]), "system": new})


def test_unscored_battles_are_counted_and_are_no_ties():
    failed = [Vote(left="a", right=other, winner=None) for other in ("b", "b", "ghost")]
    _, ranking = rated(FIELD + failed + record("a", "a", 1))
    assert (ranking.battles, ranking.unscored) == (1500, 3)
    assert ranking.ratings == rated(FIELD)[1].ratings
    assert "ghost" in ranking.notes[2]


def test_the_seed_moves_only_the_intervals():
    first, again, other = (rated(FIELD, seed=seed)[0]["a"] for seed in (1, 1, 2))
    assert first == again
    assert (first.rating, first.low != other.low) == (other.rating, True)


def test_repeating_a_question_s_votes_narrows_only_the_intervals_by_battle():
    votes = league({"a": 0.5, "b": 0, "c": -0.5})
    once, ranking = rated(votes)
    assert ranking.resampled == "questions"
    assert width(rated(votes * 9)[0]["a"]) == pytest.approx(width(once["a"]), rel=0.01)
    assert width(rated(votes * 9, resample="battles")[0]["a"]) < width(once["a"]) / 2


def test_one_question_cannot_be_resampled():
    votes = record("a", "b", 30, 20, question="only")
    assert rated(votes)[1].resampled == "battles"
    with pytest.raises(InputError, match="two or more"):
        rank_votes(votes, resample="questions")


def test_length_control_takes_away_a_lead_won_by_length():
    votes = league({"wordy": 0, "good": 0.5, "poor": -0.5}, 600, 0, 3, {"wordy": 2000})
    assert rated(votes, rounds=20)[1].ratings[0].system == "wordy"
    _, ranking = rated(votes, control_length=True)
    assert [rating.system for rating in ranking.ratings] == ["good", "wordy", "poor"]
    assert ranking.length_effect.low < 400 / math.log(10) < ranking.length_effect.high


def test_length_that_never_varies_for_a_system_has_no_effect():
    votes = record("a", "b", 30, 10, left_length=900, right_length=100)
    ratings, ranking = rated(votes, control_length=True)
    assert ranking.length_effect.value == pytest.approx(0, abs=0.01)
    assert ratings["a"].rating == pytest.approx(point_ratings(votes)["a"], abs=0.01)


@pytest.mark.parametrize(
    ("votes", "options", "message"),
    [
        ([], {}, "nothing can be rated"),
        (FIELD, {"rounds": 0}, "rounds"),
        (FIELD, {"seed": -1}, "seed"),
        (FIELD, {"resample": "raters"}, "questions or battles"),
        (FIELD, {"control_length": True}, "length_a"),
        ([Vote(left="a", right=f"{n}", winner="tie") for n in range(1000)], {}, "limit is 1,000"),
    ],
)
def test_what_cannot_be_rated_is_refused(votes, options, message):
    with pytest.raises(InputError, match=message):
        rank_votes(votes, **options)


@pytest.mark.filterwarnings("error")
@given(
    st.lists(
        st.tuples(
            st.permutations("abcdef"),
            st.sampled_from(["left", "right", "tie"]),
            st.sampled_from([None, "q1", "q2", "q3"]),
            st.sampled_from([1, 1, 3, 400]),
        ),
        min_size=1,
        max_size=12,
    )
)
def test_any_votes_give_finite_ratings_with_mean_1000(rows):
    votes = [
        Vote(left=order[0], right=order[1], winner=winner, question=question)
        for order, winner, question, times in rows
        for _ in range(times)
    ]
    ratings = rank_votes(votes, rounds=10).ratings
    assert sum(rating.rating for rating in ratings) / len(ratings) == pytest.approx(1000)
    assert all(-4000 < r.low <= r.rating <= r.high < 6000 for r in ratings)
