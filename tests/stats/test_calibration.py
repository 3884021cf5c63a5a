from pytest import approx

from climcheck.stats.calibration import coverage_curve, expected_calibration_error, reliability

CONFIDENCES = [0.7, 0.78, 0.9, 0.9, 1.0]
RIGHT = [False, True, True, True, False]


def test_a_bin_includes_its_start_and_the_last_includes_one():
    bins = reliability(CONFIDENCES, RIGHT)
    assert [(b.start, b.accuracy.count, b.accuracy.total) for b in bins] == [
        (0.7, 1, 2),
        (0.9, 2, 3),
    ]


def test_calibration_error_weighs_bins_by_size():
    error = expected_calibration_error(reliability(CONFIDENCES, RIGHT))
    assert error == approx(2 / 5 * (0.74 - 0.5) + 3 / 5 * (2.8 / 3 - 2 / 3))


def test_the_curve_keeps_ties_together():
    points = coverage_curve(CONFIDENCES, RIGHT, questions=10)
    assert [(p.threshold, p.coverage, p.accuracy) for p in points] == [
        (0.7, 0.5, 3 / 5),
        (0.78, 0.4, 3 / 4),
        (0.9, 0.3, 2 / 3),
        (1.0, 0.1, 0),
    ]


def test_a_confidence_meets_its_own_threshold():
    hundredths = [number / 100 for number in range(101)]
    assert [p.threshold for p in coverage_curve(hundredths, [True] * 101, 101)] == hundredths
