import pytest

from climcheck.errors import InputError
from climcheck.evaluation import labelled
from climcheck.evaluation.labelled import read_labelled


@pytest.fixture
def read(tmp_path):
    def read(text, name="claims.csv", **columns):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return read_labelled(tmp_path / name, **columns)

    return read


@pytest.mark.parametrize(
    ("written", "label"),
    [
        ("Mostly accurate", "mostly_accurate"),
        (" FLAWED-REASONING ", "flawed_reasoning"),
        ('"Correct, but…"', "correct_but"),
        ("NEI", "not_enough_information"),
        ("Not enough info", "not_enough_information"),
        ("Very low", "very_low"),
        ("Not credible", "not_credible"),
        ("TRUE", "credible"),
    ],
)
def test_labels_as_people_write_them(read, written, label):
    assert read(f"Claim,Verdict\nSeas rise,{written}\n").results[0].label == label


def test_a_json_false_is_a_label(read):
    table = read('{"claim": "Seas fall", "label": false}\n', "claims.jsonl")
    assert table.results[0].label == "not_credible"


def test_the_verdict_is_preferred_and_the_label_fills_its_gaps(read, caplog):
    table = read("claim,label,verdict\nA,credible,accurate\nB,not credible,\n")
    assert [result.label for result in table.results] == ["accurate", "not_credible"]
    assert not caplog.text


def test_label_columns_that_disagree_are_pointed_out(read, caplog):
    read("claim,label,verdict\nA,true,incorrect\n")
    assert "disagree on line 2" in caplog.text


@pytest.mark.parametrize(
    "columns", [{"predicted": "verdict"}, {"predicted": "VERDICT", "label": "Label"}]
)
def test_a_verdict_column_can_be_the_prediction(read, columns):
    (result,) = read("label,Verdict\ntrue,incorrect\n", **columns).results
    assert (result.label, result.predicted) == ("credible", "incorrect")


@pytest.mark.parametrize("written", ["0.85", "0,85", ".85", "85%", "85 %", "8.5E-01"])
def test_confidence_as_people_write_it(read, written):
    table = read(f"Label;Prediction;Confidence\ntrue;true;{written}\n")
    assert table.results[0].confidence == 0.85


def test_unlabelled_rows_are_left_out_with_a_warning(read, caplog):
    table = read("claim,label\nA,true\nB,\n")
    assert [result.claim for result in table.results] == ["A"]
    assert "no label: 1, from line 3" in caplog.text


@pytest.mark.parametrize(
    ("text", "columns", "message"),
    [
        ("claim,label\nA,true\nB,dubious\n", {}, "line 3 has the label 'dubious'"),
        ("claim,label\nA,1\n", {}, "line 2 has the label '1'"),
        ("label,predicted\ntrue,perhaps\n", {}, "line 2 has the prediction 'perhaps'"),
        ("label,predicted,confidence\ntrue,true,85\n", {}, "confidence '85'"),
        ("label,predicted,confidence\ntrue,true,high\n", {}, "confidence 'high'"),
        ("claim,rating\nA,true\n", {}, "--label. Columns seen: 'claim', 'rating'"),
        ("claim,label\nA,true\n", {"label": "gold"}, "named 'gold'"),
        ("claim,label\nA,true\n", {"predicted": "guess"}, "named 'guess'"),
        ("claim,label\nA,true\n", {"predicted": "label"}, "a column of labels"),
        ("id,label\n1,true\n", {}, "a column named claim"),
        ("claim,label\nA,\n", {}, "no row has a label"),
        ("claim,label\n", {}, "holds no rows"),
        ("claim,label\nWell, maybe,true\n", {}, "line 2 has 3 cells"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(read, text, columns, message):
    with pytest.raises(InputError, match=message):
        read(text, **columns)


def test_too_many_rows_are_refused(read, monkeypatch):
    monkeypatch.setattr(labelled, "MAX_ROWS", 2)
    with pytest.raises(InputError, match="over 2 rows"):
        read("claim,label\n" + "A,true\n" * 3)


@pytest.mark.parametrize("written", ["", "NA", "n/a", "NaN"])
def test_a_confidence_may_be_missing(read, written):
    assert read(f"label,predicted,confidence\ntrue,NEI,{written}\n").results[0].confidence is None
