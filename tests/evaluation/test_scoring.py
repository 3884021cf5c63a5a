import pytest
from evaluation.scripted import NEI, run_of
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from climcheck.evaluation.evaluating import evaluate_predictions
from climcheck.evaluation.labelled import read_labelled
from climcheck.evaluation.scorecards import Evaluation
from climcheck.verdicts import Verdict

ROWS = [
    ("incorrect", "incorrect", 0.95),
    ("incorrect", "inaccurate", 0.95),
    ("incorrect", "misleading", 0.85),
    ("accurate", "lacks_context", 0.85),
    ("accurate", "incorrect", 0.75),
    ("incorrect", NEI, 0.4),
    (NEI, NEI),
    (NEI, "accurate", 0.99),
    ("accurate", None),
]


def tallies(run):
    return {
        level.level: (level.overall.accuracy.count, level.overall.accuracy.total)
        for level in run.levels
    }


def test_each_level_forgives_more():
    assert tallies(run_of(ROWS)) == {1: (1, 6), 2: (2, 6), 3: (3, 6), 4: (4, 6)}


def test_abstentions_failures_and_uncheckable_claims_are_kept_apart():
    run = run_of(ROWS)
    assert run.failed == 1
    assert (run.coverage.count, run.coverage.total) == (5, 6)
    assert (run.abstention.count, run.abstention.total) == (1, 2)
    assert run.levels[3].answered.accuracy.value == 4 / 5


def test_the_constant_answer_is_scored_on_the_same_claims():
    level = run_of(ROWS).levels[3]
    constant = level.overall.constant
    assert (constant.answer, constant.accuracy) == ("not_credible", 4 / 6)
    assert (constant.macro_f1, constant.weighted_f1) == approx((0.8 / 2, 0.8 * 4 / 6))
    assert level.answered.constant.accuracy == 3 / 5


def test_classes_and_their_confusion():
    level = run_of(ROWS).levels[3]
    assert level.confusion.answers == ("credible", "not_credible", NEI)
    assert level.confusion.counts == ((1, 1, 0), (0, 3, 1))
    assert [(c.claims, c.precision, c.recall) for c in level.overall.classes] == [
        (2, 1, 0.5),
        (4, 0.75, 0.75),
    ]
    assert level.overall.macro.f1.value == approx((2 / 3 + 3 / 4) / 2)


def test_confidence_is_judged_at_level_3_on_answered_checkable_claims():
    calibration = run_of(ROWS).calibration
    assert calibration.level == 3
    assert calibration.expected_error == approx((2 * 0.05 + 2 * 0.35 + 0.75) / 5)
    assert calibration.curve[0].coverage == 5 / 6


def test_two_way_labels_are_calibrated_at_level_4():
    assert run_of([("credible", "imprecise", 0.9)]).calibration.level == 4


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([("credible", "accurate"), ("not_credible", NEI)], {4: (1, 2)}),
        ([("accurate", "credible"), ("incorrect", NEI)], {4: (1, 2)}),
        ([("high", "accurate"), ("neutral", "imprecise")], {3: (2, 2), 4: (2, 2)}),
        ([("high", "accurate"), ("very_low", "incorrect")], {2: (1, 2), 3: (2, 2), 4: (2, 2)}),
        (
            [("correct", "correct"), ("credible", "correct")],
            {1: (1, 1), 2: (1, 1), 3: (1, 1), 4: (2, 2)},
        ),
        ([("correct", NEI)], dict.fromkeys((1, 2, 3, 4), (0, 1))),
        ([(NEI, NEI), ("correct", None)], {}),
    ],
)
def test_coarse_labels_are_scored_at_the_levels_they_allow(rows, expected):
    assert tallies(run_of(rows)) == expected


verdicts = st.sampled_from([verdict.value for verdict in Verdict])


@given(st.lists(st.tuples(verdicts, st.none() | verdicts), min_size=1, max_size=8))
def test_any_run_can_be_saved_and_ignores_the_order_of_rows(rows):
    run = run_of(rows)
    assert Evaluation.model_validate_json(run.model_dump_json()) == run
    assert run_of(rows[::-1]).levels == run.levels


def test_the_published_predictions(shared_data):
    table = read_labelled(shared_data / "claims" / "climinator_2024_predictions.csv")
    run = evaluate_predictions(table)
    assert tallies(run) == {1: (63, 170), 2: (118, 170), 3: (158, 170), 4: (159, 170)}
    assert run.levels[3].overall.constant.accuracy == 152 / 170
