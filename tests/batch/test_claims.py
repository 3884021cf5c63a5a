import pytest
import xlsxwriter

from climcheck.batch.claims import MAX_COLUMNS, open_claims
from climcheck.errors import InputError

ICE, SEAS = "Arctic sea ice is shrinking fast.", "Seas rose 20 cm, or more, at 1.1°C."


def read(path, column=None):
    table = open_claims(path, column)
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
                sheet = book.add_worksheet()
                for number, row in enumerate(content):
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
