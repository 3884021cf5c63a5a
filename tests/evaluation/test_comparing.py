import pytest
from evaluation.scripted import NEI, run_of
from pytest import approx

from climcheck.errors import InputError
from climcheck.evaluation.comparing import compare_runs, read_run

WITH_CLAIMS = ("claim", "label", "predicted")


def test_pairing_finds_a_gain_that_separate_intervals_would_hide():
    shared = [("accurate", "accurate")] * 50 + [("accurate", "incorrect")] * 42
    a = run_of(shared + [("incorrect", "accurate")] * 8)
    b = run_of(shared + [("incorrect", "incorrect")] * 8)
    assert a.levels[3].overall.accuracy.high > b.levels[3].overall.accuracy.low
    level = compare_runs(a, b).levels[3]
    assert (level.accuracy.a, level.accuracy.b) == (0.5, 0.58)
    assert (level.accuracy.change.low, level.accuracy.change.high) == approx(
        (0.03, 0.135), abs=0.01
    )
    assert level.macro_f1.b == approx(b.levels[3].overall.macro.f1.value)


def test_shuffled_and_repeated_claims_are_matched():
    rows = [("A", "accurate", "correct"), ("A", "correct", "correct"), ("B", "incorrect", NEI)]
    comparison = compare_runs(run_of(rows, WITH_CLAIMS), run_of(rows[::-1], WITH_CLAIMS))
    assert (comparison.claims, comparison.changed) == (3, ())
    assert {level.accuracy.change.high for level in comparison.levels} == {0}


def test_changes_are_listed_and_the_unpaired_are_counted():
    a = [("A", "accurate", NEI), ("B", "incorrect", None), ("C", NEI, "correct"), ("D", NEI, NEI)]
    b = [("A", "accurate", "correct"), ("B", "incorrect", "incorrect"), ("C", NEI, NEI)]
    comparison = compare_runs(run_of(a, WITH_CLAIMS), run_of(b, WITH_CLAIMS))
    assert (comparison.failed, comparison.only_in_a, comparison.only_in_b) == (1, 1, 0)
    assert [(c.claim, c.outcome_a, c.outcome_b) for c in comparison.changed] == [
        ("A", "abstained", "right"),
        ("C", "wrong", "abstained"),
    ]
    assert comparison.abstention.change.value == 1
    assert comparison.levels[3].coverage.change.value == 1
    assert comparison.levels[3].accuracy_answered is None


def test_ids_match_a_run_that_has_no_claims():
    a = run_of(
        [("x", "correct", "correct"), ("y", "incorrect", "correct")], ("id", "label", "predicted")
    )
    b = run_of([("y", "Seas fall", "incorrect", "incorrect")], ("id", *WITH_CLAIMS))
    assert [(c.id, c.claim) for c in compare_runs(a, b).changed] == [("y", "Seas fall")]


def test_a_coarser_run_is_compared_at_its_own_level():
    comparison = compare_runs(run_of([("correct", "correct")]), run_of([("credible", "credible")]))
    assert [level.level for level in comparison.levels] == [4]
    assert not comparison.changed


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (run_of([("B", "correct", "correct")], WITH_CLAIMS), "share no claim"),
        (run_of([("A", "incorrect", "correct")], WITH_CLAIMS), "against the same labels"),
        (run_of([("A", NEI, "correct")], WITH_CLAIMS), "against the same labels"),
        (run_of([("correct", "correct")] * 2), "differ in length"),
    ],
)
def test_runs_that_do_not_match_are_refused(other, message):
    with pytest.raises(InputError, match=message):
        compare_runs(run_of([("A", "correct", "correct")], WITH_CLAIMS), other)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_run_is_read_as_shells_save_it(tmp_path, encoding):
    run = run_of([("1.5°C", "correct", "correct")], WITH_CLAIMS)
    (tmp_path / "run.json").write_text(run.model_dump_json(), encoding=encoding)
    assert read_run(tmp_path / "run.json") == run


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not a saved run"),
        (b'{"claim": "A"}', "not a saved run"),
        (b"\x89PNG", "not a saved run"),
        (b"[" * 10_000, "not a saved run"),
        (b'{"schema_version": 99}', "newer climcheck"),
    ],
    ids=["empty", "other JSON", "binary", "deep", "newer"],
)
def test_other_files_are_refused(tmp_path, data, message):
    (tmp_path / "run.json").write_bytes(data)
    with pytest.raises(InputError, match=message):
        read_run(tmp_path / "run.json")
