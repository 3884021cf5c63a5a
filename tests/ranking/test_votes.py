import json

import pytest

from climcheck.desk.rank import rank
from climcheck.errors import InputError
from climcheck.ranking.votes import read_votes

CLEAN = "model_a,model_b,winner\nx,y,model_a\ny,z,model_b\nz,x,tie\n"
ROWS = [
    dict(zip(("model_a", "model_b", "winner"), row.split(","), strict=True))
    for row in CLEAN.split()[1:]
]
LINES = [json.dumps(row) for row in ROWS]


@pytest.fixture
def read(tmp_path):
    def read(text, name="votes.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_votes(tmp_path / name)

    return read


def listed(battles):
    names = battles.systems.names
    return [
        (names[left], names[right], outcome)
        for left, right, outcome in zip(battles.left, battles.right, battles.outcomes, strict=True)
    ]


@pytest.mark.parametrize(
    "form",
    [
        (CLEAN,),
        ("left,right,winner\nx,y,left\ny,z,right\nz,x,draw",),
        ("Model A;Model B;Winner\r\nx ;y;Model A\r\ny; z;B\r\nz;x;Tie (bothbad)\r\n",),
        ("winner,left,right\nX,x,y\nz,y,z\nboth_bad,z,x\n",),
        ("Our votes\n\n" + CLEAN,),
        (CLEAN + ",,\n\n",),
        (CLEAN.replace("z,x", "model_a,model_b,winner\nz,x"),),
        (CLEAN.replace("y,z", 'y, "z"'),),
        ("\ufeff" + CLEAN,),
        (CLEAN.replace(",", "\t"), "votes.tsv", "utf-16"),
        ("\n".join(LINES), "votes.jsonl"),
        ("\n".join([*LINES[:2], json.dumps({**ROWS[2], "turn": [1]})]), "votes.jsonl"),
        (json.dumps(ROWS, indent=1), "votes.json"),
    ],
)
def test_every_form_gives_the_same_votes(read, form):
    assert listed(read(*form)) == [("x", "y", 1), ("y", "z", -1), ("z", "x", 0)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "\nx,y,banana\n", "line 6 has the winner 'banana'"),
        (CLEAN + "x,y,z\n", "line 5 has the winner 'z'"),
        ("left,right,winner\nA,B,A\nB,C,A\n", "line 3 has the winner 'A'"),
        (CLEAN + "x,,model_a\n", "line 5 does not name two systems"),
        (CLEAN + "x,y,tie,more\n", "line 5 has 4 cells"),
        ("left,right,winner,length_a\nx,y,tie,1.2\n", "line 2 has the length '1.2'"),
        ("model_a,model_b,result\nx,y,1\n", "needs a column named winner"),
        ("model_a,model_b,winner\n", "holds no rows"),
    ],
)
def test_a_fault_is_refused_with_its_line(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_cut_json_line_is_refused(read):
    with pytest.raises(InputError, match="line 3 is not valid JSON"):
        read("\n".join(LINES)[:-5], "votes.jsonl")


def test_a_column_that_starts_late_is_read(read):
    late = json.dumps({**ROWS[0], "question_id": 7})
    assert read("\n".join([*LINES, late]), "votes.jsonl").questions.codes.tolist() == [-1] * 3 + [0]


def test_systems_may_have_the_names_of_seats(read):
    battles = read("left,right,winner\nModel B,Model A,Model A\nModel A,Model B,tie\n")
    assert battles.outcomes.tolist() == [-1, 0]
    assert read("left,right,winner\nB,A,A\nB,A,left\n").outcomes.tolist() == [-1, 1]


def test_letter_case_does_not_split_a_system(read, caplog):
    assert read(CLEAN + "X,y,model_b\n").systems.names == ["x", "y", "z"]
    assert "'X' is 'x'" in caplog.text


def test_rank_takes_a_path_or_dicts(tmp_path):
    (tmp_path / "votes.csv").write_text(CLEAN + "x,y,\n")
    ranking = rank(str(tmp_path / "votes.csv"), rounds=20)
    assert ranking == rank(iter([*ROWS, {**ROWS[0], "winner": float("nan")}]), rounds=20)
    assert (ranking.battles, ranking.unscored) == (3, 1)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "no votes"),
        ([("x", "y", "tie")], "Row 1 is a tuple"),
        ([*ROWS, {**ROWS[0], "winner": 1}], "Row 4 has the winner '1'"),
    ],
)
def test_bad_dicts_are_refused(rows, message):
    with pytest.raises(InputError, match=message):
        rank(rows)


def test_other_spellings_do_not_split_a_system_a_rater_or_a_question(read):
    battles = read("left,right,winner,judge,prompt\nx 1,y,tie,Zoé,7\nx\xa01,y,tie,zoe\u0301,7.0\n")
    assert battles.systems.names == ["x 1", "y"]
    assert (len(battles.raters.names), battles.questions.names) == (1, ["7"])


FLAGGED = "id,model_a,model_b,winner_model_a,winner_model_b,winner_tie\n1,x,y,1,0,0\n"


def test_arena_logs_with_a_column_for_each_outcome(read):
    battles = read(FLAGGED + "2,y,z,False,True,False\n3,z,x,0.0,0.0,1.0\n4,x,y,0,0,0\n")
    assert listed(battles) == [("x", "y", 1), ("y", "z", -1), ("z", "x", 0), ("x", "y", 2)]


@pytest.mark.parametrize(("flags", "cause"), [("1,1,0", "more than one"), ("0.5,0.5,0", "'0.5'")])
def test_flags_that_name_no_one_outcome_are_refused(read, flags, cause):
    with pytest.raises(InputError, match=f"line 3 .*{cause}"):
        read(f"{FLAGGED}2,x,y,{flags}\n")


def test_missing_values_and_grouped_digits_as_r_and_spreadsheets_write_them(read):
    battles = read(
        'left,right,winner,rater,length_a,length_b\nx,y,tie,NA,NA,"1,200"\nx,y,NA,Bo,1e+05,1 200\n'
    )
    assert str(battles.lengths.tolist()) == "[[nan, 1200.0], [100000.0, 1200.0]]"
    assert (battles.raters.names, battles.outcomes.tolist()) == (["Bo"], [0, 2])


def test_a_full_stop_after_a_name_makes_no_new_system(read):
    assert read(CLEAN + "x.,y,tie\n").systems.names == ["x", "y", "z"]
