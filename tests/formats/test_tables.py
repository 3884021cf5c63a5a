import csv
import io
import json

import pytest
import xlsxwriter
from hypothesis import assume, given
from hypothesis import strategies as st

from climcheck.errors import InputError
from climcheck.formats.tables import read_rows

CLAIM = "Seas are 1°C warmer, it’s said"


@pytest.fixture
def rows(tmp_path):
    def save_and_read(content, name="claims.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_rows(path, {"claim"}))

    return save_and_read


def workbook(*sheets):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        for cells in sheets:
            sheet = book.add_worksheet()
            for corner, values in cells.items():
                sheet.write_row(corner, values)
    return data.getvalue()


SAME_TABLE = {
    "plain.csv": f'id,claim\n7,"{CLAIM}"\n',
    "semicolons.csv": f"ID;Claim\r\n7;{CLAIM}\r\n;\r\n".encode("cp1252"),
    "titled.csv": f'\ufeffOur claims, by date\n\nid, CLAIM \n\n7, "{CLAIM}"',
    "unicode.tsv": f"id\tclaim\n7\t{CLAIM}\n".encode("utf_16"),
    "lines.jsonl": f'\ufeff\n{{"id": 7, "Claim": "{CLAIM}"}}\n\n',
    "array.json": json.dumps([{"id": 7.0, "claim": CLAIM}], indent=2),
    "fenced.json": f'```json\n[\n{{"id": 7, "claim": "{CLAIM}"}}\n]\n```',
    "pasted.jsonl": f'// Ours\n{{"id": 7, "claim": "{CLAIM.replace(" ", chr(160))}"}}',
    "object.json": json.dumps({"id": "7", "claim": CLAIM}, indent=2),
    "book.XLSX": workbook(
        {}, {"A1": ["Notes"]}, {"B2": ["Ours"], "B4": ["Id", "Claim"], "B5": [7, CLAIM]}
    ),
}


@pytest.mark.parametrize("name", SAME_TABLE)
def test_every_way_of_saving_gives_the_same_row(rows, name):
    [row] = rows(SAME_TABLE[name], name)
    assert (row.get("id"), row.get("statement", "claim"), row.problem) == ("7", CLAIM, None)


def test_cells_keep_the_users_names(rows):
    [row] = rows("Claim,Model A,Note,note\nx,b,,z\n")
    assert row.cells == {"Claim": "x", "Model A": "b", "Note": "", "note (column 4)": "z"}
    assert (row.get("model_a"), row.get("note")) == ("b", None)


def test_commas_in_a_list_of_one_column_are_text(rows):
    found = rows(f'claim\n{CLAIM}\n"Ice" is melting\n')
    assert [row.get("claim") for row in found] == [CLAIM, '"Ice" is melting']


def test_bad_rows_are_reported_in_place(rows):
    found = rows('id,claim\n1,"two\nlines"\n2,a,b\n3,"never closed\n4,fine\n')
    assert [(row.line, bool(row.problem)) for row in found] == [
        (2, False),
        (4, True),
        (5, True),
        (6, False),
    ]
    assert found[-1].get("claim") == "fine"


def test_bad_json_lines_are_reported_in_place(rows):
    found = rows(
        b'{"claim": \n3\n{"claim": "\xff"}\n' + b"[" * 10**5 + b'\n{"claim": "ok"}', "a.jsonl"
    )
    assert [bool(row.problem) for row in found] == [True, True, True, True, False]
    assert found[-1].line == 5


def test_a_cut_off_array_keeps_its_first_rows(rows):
    first, second = rows('[\n{"claim": "a"},\n{"claim": "b', "a.json")
    assert (first.line, first.get("claim"), second.line) == (2, "a", 3)
    assert "nothing after it" in second.problem


def test_a_workbooks_rows_have_the_numbers_that_excel_shows(rows):
    assert rows(SAME_TABLE["book.XLSX"], "a.xlsx")[0].line == 5


def test_an_accent_far_into_a_large_file_is_read(rows):
    found = rows("claim\n" + ("plain words " * 100 + "\n") * 1000 + CLAIM)
    assert found[-1].get("claim") == CLAIM


REFUSED = {
    "columns.csv": ("My list\nid;words\n1;x\n", "needs a column named claim.*'id', 'words'"),
    "columns.jsonl": ('{"words": "x"}', "Columns seen: 'words'"),
    "columns.xlsx": (workbook({"A1": ["id", "words"]}), "Columns seen: 'id', 'words'"),
    "twice.csv": ("claim,Claim\na,b\n", "two columns"),
    "blank.csv": ("", "no rows"),
    "long.csv": ("claim\na\n" + "b" * 10_000_001, "line 3 has over 10,000,000 characters"),
    "binary.csv": (bytes(range(256)) * 9, "not text"),
    "text.xlsx": ("claim\nx\n", "not an Excel workbook"),
    "sparse.xlsx": (workbook({"A1": ["claim"], "XFD1000000": ["x"]}), "spans over"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_an_unusable_table_is_named_with_its_cause(rows, name):
    content, cause = REFUSED[name]
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        rows(content, name)


def test_a_missing_file_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="cannot be read"):
        list(read_rows(tmp_path / "absent.csv", {"claim"}))


@given(st.lists(st.text('ab é°,;"\t\n', min_size=1), max_size=5), st.sampled_from(",;\t"))
def test_what_a_csv_writer_wrote_is_read_back(tmp_path_factory, claims, separator):
    # With tabs, lines that each look like a whole row are taken for rows.
    assume(separator != "\t" or not any({"\t", "\n"} <= set(claim) for claim in claims))
    path = tmp_path_factory.mktemp("table") / "claims.csv"
    with path.open("w", encoding="utf_8", newline="") as file:
        csv.writer(file, delimiter=separator).writerows([("id", "claim"), *enumerate(claims)])
    assert [row.cells["claim"] for row in read_rows(path, {"claim"})] == claims


def test_an_overlong_row_is_named_as_such_and_makes_no_other_rows(rows):
    long, after = rows('id,claim\n1,"' + "word\n" * 2500 + '"\n2,fine\n')
    assert "is over 2,000 lines" in long.problem
    assert (after.line, after.get("claim")) == (2503, "fine")
    stray, *rest = rows('id,claim\n1,"word\n' + "2,fine\n" * 2500)
    assert "not closed" in stray.problem and len(rest) == 2500
