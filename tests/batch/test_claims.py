import json
from datetime import date

import pytest
import xlsxwriter

from climcheck.batch.claims import MAX_COLUMNS, TableChoice, open_claims
from climcheck.errors import InputError

ICE, SEAS = "Arctic sea ice is shrinking fast.", "Seas rose 20 cm, or more, at 1.1°C."


def read(path, column=None, **choice):
    table = open_claims(path, TableChoice(column, **choice))
    claims = [row.problem or table.claim(row) for row in table.rows()]
    assert table.size == len(claims)
    return claims


@pytest.fixture
def saved(tmp_path):
    def save(name, content, encoding="utf-8"):
        path = tmp_path / name
        if isinstance(content, str):
            path.write_bytes(content.encode(encoding))
        else:
            with xlsxwriter.Workbook(path) as book:
                for title, rows in (
                    content if isinstance(content, dict) else {"S": content}
                ).items():
                    sheet = book.add_worksheet(title)
                    for number, row in enumerate(rows):
                        sheet.write_row(number, 0, row)
        return path

    return save


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f'id,claim\n1,{ICE}\n2,"{SEAS}"\n'),
        ("a.CSV", f"Claims\r\n\r\nWho;Claim Text\r\nx;{ICE}\r\n;\r\ny;{SEAS}"),
        ("a.csv", f'text,kind,form\n{ICE},claim,quote\n"{SEAS}",statement,text\n'),
        ("a.csv", f'text,claim\nA note,{ICE}\nAnother,"{SEAS}"\n'),
        ("a.csv", f"claim\n{ICE}\n{SEAS}\n"),
        ("no-header.csv", f'{ICE}\n"{SEAS}"\n'),
        ("a.tsv", f"Statement\tid\n{ICE}\t1\n{SEAS}\t2\n"),
        ("a.jsonl", f'{{"claim": "{ICE}"}}\n\n{{"n": 2, "Claim": "{SEAS}"}}\n'),
        ("a.txt", f"{ICE}\r\n\r\n  {SEAS}  "),
        ("a.txt", f"Claims:\n{ICE}\n{SEAS}\n"),
        ("a.txt", f"From the debate\nid\tclaim\n1\t{ICE}\n2\t{SEAS}\n"),
        ("a.xlsx", [["Claims"], [], ["id", "Statement"], [1, ICE], [2, SEAS]]),
        ("a.xlsx", [["Claim", "", "Source"], ["ID", "Text", "Who"], [1, ICE, "x"], [2, SEAS, "y"]]),
        ("a.xlsx", [["Claim", "Source", ""], ["", "Who", "Where"], [ICE, "x", "y"], [SEAS, "x"]]),
        ("a.csv", f'Claim,Text\nC1,{ICE}\nC2,"{SEAS}"\n'),
        ("a.csv", f'Claim,Statement\nSea ice,{ICE}\nSea level,"{SEAS}"\n'),
        ("a.csv", f'Saved by,Bo\nid,claim\n1,{ICE}\n2,"{SEAS}"\n'),
        ("a.txt", f"To check\n\nID;Claim\n1;{ICE}\n2;{SEAS}\n"),
        ("a.txt", f"| ID | Claim |\n|---|---|\n| 1 | {ICE} |\n| 2 | {SEAS} |\n"),
        ("a.txt", json.dumps([{"claim": ICE}, {"claim": SEAS}], indent=1)),
        ("a.json", json.dumps([ICE, SEAS])),
        ("a.json", json.dumps({"claims": [ICE, SEAS], "tags": ["a"]})),
        ("a.json", json.dumps({"text": "Ours", "claims": [{"text": ICE}, {"text": SEAS}]})),
        ("a.json", json.dumps({"n": 2, "data": {"items": [{"claim": ICE}, {"claim": SEAS}]}})),
        ("a.json", json.dumps({"c1": {"claim": ICE}, "c2": {"claim": SEAS}}, indent=1)),
        ("a.json", json.dumps({"id": {"0": 1, "1": 2}, "claim": {"0": ICE, "1": SEAS}})),
        ("a.json", json.dumps({"columns": ["id", "claim"], "data": [[1, ICE], [2, SEAS]]})),
        ("no-header.xlsx", [[None, ICE], [], [None, SEAS]]),
    ],
)
def test_files_as_people_save_them(saved, name, content):
    assert read(saved(name, content)) == [ICE, SEAS]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_list_in_any_common_encoding(saved, encoding):
    assert read(saved("a.txt", f"{ICE}\n{SEAS}\n", encoding)) == [ICE, SEAS]


def test_a_line_of_a_list_is_one_claim_whatever_it_holds(saved):
    lines = ['"Seas are rising', "It warms, claim, scientists", "It warms; seas rise"]
    assert read(saved("a.txt", "\n".join(lines))) == lines


@pytest.mark.parametrize(
    ("content", "seen", "column"),
    [
        (f"Heard in the debate last night\nWer;Aussage\nx;{ICE}\ny;{SEAS}\n", "'Wer', ", "aussage"),
        (f'What was said\n{ICE}\n"{SEAS}"\n', "", "What was said"),
    ],
)
def test_an_unknown_column_is_asked_for(saved, content, seen, column):
    path = saved("a.csv", content)
    with pytest.raises(InputError, match=f"(?i)Columns seen: {seen}'{column}'\\. .*--column"):
        read(path)
    assert read(path, column) == [ICE, SEAS]


def test_short_claims_that_each_have_a_comma_are_no_table(saved):
    lines = ["Hot summers, cold winters", "Seas rise, ice melts", "CO2 is food, not poison"]
    assert read(saved("a.txt", "\n".join(lines))) == lines


def test_a_blank_claim_is_not_taken_from_another_column(saved):
    assert read(saved("a.csv", f"claim,text\n,A note\n{ICE},\n")) == ["", ICE]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "holds no"),
        ("a.csv", "id,claim\n", "holds no claims"),
        ("a.txt", "\n \n", "holds no claims"),
        ("a.pdf", "%PDF", "climcheck review"),
        ("a.xlsx", "not a workbook", "not an Excel workbook"),
        ("a.csv", f"claim{',x' * MAX_COLUMNS}\n{ICE}\n", "columns"),
    ],
    ids=lambda value: value[:12],
)
def test_files_that_are_refused(saved, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read(saved(name, content))


def test_a_folder_or_a_missing_file_is_refused(tmp_path):
    for path, cause in ((tmp_path, "not a file"), (tmp_path / "a.csv", "does not exist")):
        with pytest.raises(InputError, match=cause):
            read(path)


@pytest.mark.parametrize(
    "name",
    [
        *(f"{kind}.xlsx" for kind in ("merged", "readme", "hidden", "farformat")),
        *("wrapped.json", "semicolon_title.txt"),
    ],
)
def test_awkward_files_give_their_four_claims(shared_data, name):
    claims = read(shared_data / f"awkward/claims_{name}")
    assert (len(claims), claims[0]) == (4, "Global warming stopped in 1998.")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f"No,Said,Medium\n1,{ICE},Video\n2,{ICE},Text\n3,{ICE},Audio\n"),
        ("a.csv", f"1,{ICE},Text\n2,{ICE},Audio\n"),
        ("a.csv", f"Claims\nID,Said\n1,{ICE}\n2,{ICE}\n"),
        ("a.csv", f"No,Said,Kind\n1,{ICE},Statement\n2,{ICE},Words from a speech\n"),
        ("a.txt", f"Bo\t{ICE}\t2020\n" * 3),
        ("a.txt", f"ID;Said\n1;{ICE}\n2;{ICE}\n"),
        ("a.xlsx", [["Claim", "", "Source"], ["Said", "Day", "Who"], [ICE, 1, "x"], [ICE, 2, "y"]]),
        ("a.xlsx", {"A": [["These are the ones we heard."]], "B": [["ID", "Said"], [1, ICE]]}),
    ],
)
def test_no_other_cell_is_taken_for_the_name_of_the_claims(saved, name, content):
    with pytest.raises(InputError, match=r"Columns seen: .*--column"):
        read(saved(name, content))


@pytest.mark.parametrize("separator", ["\t", ","])
def test_stray_quotation_marks_do_not_join_rows(saved, separator):
    lines = ["id,claim", '1,"It is a hoax', "2,It is plant food", '3,It is the sun"']
    found = read(saved("a.csv", "\n".join(lines).replace(",", separator)))
    assert len(found) == 3 and found[1] == "It is plant food"


def test_the_sheet_taken_is_named_with_the_others_and_can_be_chosen(saved):
    guide = [["Claim", "Who"], ["What was said, word for word", "Who said it"]]
    sheets = {"Read me": guide, "2023": [["Ours"], ["Claim"], [ICE]], "2024": [["Claim"], [SEAS]]}
    path = saved("a.xlsx", sheets)
    table = open_claims(path)
    assert "'Claim' of the sheet '2023', under the header in row 2" in table.describe()
    assert "'2024'" in next(table.warnings())
    assert (read(path), read(path, sheet="2024")) == ([ICE], [SEAS])
    with pytest.raises(InputError, match=r"no sheet named '2025'\. It has 'Read me', '2023'"):
        read(path, sheet="2025")


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_the_header_can_be_chosen(saved, name):
    rows = [["Claim", "Note"], [ICE, "x"], ["Claim", "Who"], [SEAS, "y"]]
    path = saved(name, rows if name == "a.xlsx" else "\n".join(map(";".join, rows)))
    assert read(path, header=3) == [SEAS]
    assert read(path, "1", header=0) == ["Claim", ICE, "Claim", SEAS]


def dated(saved, *cells):
    table = open_claims(saved("a.csv", "Date;Claim\n" + "".join(f"{c};{ICE}\n" for c in cells)))
    return [table.as_of(row) for row in table.rows()], " ".join(table.warnings())


def test_each_row_has_its_own_date_however_it_is_spelled(saved):
    cells = ["2019-06-30", "2019-06-30T23:00:00Z", "30 June 2019", "Jun 30, 2019", "June 2019"]
    assert dated(saved, *cells, "", "NA") == ([date(2019, 6, 30)] * 5 + [None] * 2, "")


@pytest.mark.parametrize(("other", "month"), [("13/02/2019", 2), ("02/13/19", 1)])
def test_other_rows_show_whether_the_day_comes_first(saved, other, month):
    days, warning = dated(saved, "01/02/2019", other)
    assert (days[0].month, days[1], warning) == (month, date(2019, 2, 13), "")


def test_a_doubtful_date_is_named_and_not_guessed(saved):
    days, warning = dated(saved, "01/02/2019", "03/03/2019", "2019", "2999-01-01", "soon")
    assert days == [None, date(2019, 3, 3), None, None, None]
    assert "line 2, '01/02/2019', could have the day or the month first" in warning
    assert all(f"line {line}," in warning for line in (4, 5, 6))
