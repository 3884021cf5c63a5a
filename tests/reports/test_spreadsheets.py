import csv
import errno
import json
import subprocess
import sys
import zipfile
from datetime import date

import pytest
import xlsxwriter
from lxml import etree, html
from python_calamine import CalamineWorkbook

from climcheck.batch.checking import checked_row
from climcheck.batch.claims import open_claims
from climcheck.errors import ClimcheckError, InputError
from climcheck.records import Check, Evidence
from climcheck.reports.spreadsheets import check_destination, write_rows

AWKWARD = [
    '=HYPERLINK("http://127.0.0.1/")',
    "@SUM(1) _x0041_",
    "-2+3",
    "<r><t>rich</t></r>",
    "<script>alert(1)</script><!-- rows -->",
    'Two\nlines; "1.5°C"',
]
SUMMARY = Evidence(corpus="primer", kind="summary", text="Seas rise.", title="A report")


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "claims.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = ([claim, "007", "-5", "mine"] for claim in AWKWARD)
        csv.writer(file).writerows([["claim", "code", "=change", "Verdict"], *rows])
    return open_claims(path)


def checked(table):
    for row in table.rows():
        check = Check(claim=table.claim(row), verdict="accurate", evidence=[SUMMARY])
        yield checked_row(row, check)


def written(table, suffix):
    path = table.path.with_name(f"out{suffix}")
    check_destination(path, table)
    write_rows(path, table, checked(table))
    return path


@pytest.mark.parametrize(("suffix", "separator"), [(".csv", ","), (".tsv", "\t")])
def test_delimited_files_keep_the_users_columns_and_defuse_formulas(table, suffix, separator):
    with written(table, suffix).open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter=separator))
    assert [row["claim"] for row in rows] == [*(f"'{c}" for c in AWKWARD[:3]), *AWKWARD[3:]]
    assert list(rows[0].items())[1:5] == [
        ("code", "007"),
        ("'=change", "-5"),
        ("Verdict", "mine"),
        ("climcheck_verdict", "accurate"),
    ]
    assert "Model-written summary of A report" in rows[0]["climcheck_evidence"]


def test_a_workbook_holds_text_as_text_and_numbers_as_numbers(table):
    path = written(table, ".xlsx")
    header, *rows = CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python()
    assert header[:5] == ["claim", "code", "=change", "Verdict", "climcheck_verdict"]
    assert [row[:5] for row in rows] == [[c, "007", -5, "mine", "accurate"] for c in AWKWARD]
    with zipfile.ZipFile(path) as archive:
        assert b"<f>" not in archive.read("xl/worksheets/sheet1.xml")


def test_json_lines_are_checks_with_their_rows(table):
    lines = written(table, ".jsonl").read_text().splitlines()
    assert [Check.model_validate_json(line).claim for line in lines] == AWKWARD
    assert json.loads(lines[0])["columns"]["Verdict"] == "mine"


def test_the_page_shows_every_row_as_text(table):
    page = html.fromstring(written(table, ".html").read_bytes())
    assert [each.text.strip() for each in page.xpath("//summary/span[1]")] == AWKWARD
    assert "6 rows: 6 very high credibility" in page.text_content()
    assert not page.xpath("//script")


def test_the_input_is_never_the_output(table):
    link = table.path.with_name("link.csv")
    link.hardlink_to(table.path)
    for path in (table.path, link):
        with pytest.raises(InputError, match="would overwrite"):
            check_destination(path, table)


@pytest.mark.parametrize("name", ["out.docx", "missing/out.csv"])
def test_a_destination_that_cannot_work_is_refused(table, name):
    with pytest.raises(InputError, match="--out needs"):
        check_destination(table.path.parent / name, table)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".jsonl", ".html"])
def test_a_run_that_stops_leaves_the_older_file_whole(table, suffix):
    def stopping():
        yield next(checked(table))
        raise KeyboardInterrupt

    path = written(table, suffix)
    before = path.read_bytes()
    with pytest.raises(KeyboardInterrupt):
        write_rows(path, table, stopping())
    assert path.read_bytes() == before
    assert {each.name for each in path.parent.iterdir()} == {path.name, table.path.name}


def test_a_full_disk_is_named_with_its_cure(table):
    def failing():
        yield next(checked(table))
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(ClimcheckError, match=r"out\.xlsx: cannot be written\. The disk is full"):
        write_rows(table.path.with_name("out.xlsx"), table, failing())


def test_an_output_that_another_program_holds_stays_whole(table, monkeypatch):
    def as_on_windows(*paths):
        raise PermissionError(errno.EACCES, "Access is denied")

    path = written(table, ".xlsx")
    before = path.read_bytes()
    monkeypatch.setattr("pathlib.Path.replace", as_on_windows)
    with pytest.raises(ClimcheckError, match="Close any program that has it open"):
        write_rows(path, table, checked(table))
    assert path.read_bytes() == before


def test_a_second_run_with_the_same_output_is_refused(table):
    path = table.path.with_name("out.csv")
    second = "import sys, pathlib, climcheck.formats.saving as s\n"
    second += "with s.replacing(pathlib.Path(sys.argv[1])): pass"

    def rows():
        done = subprocess.run([sys.executable, "-c", second, path], capture_output=True, text=True)
        assert "another run is writing it" in done.stderr
        yield from checked(table)

    write_rows(path, table, rows())
    assert path.read_text("utf-8").count('"accurate"') == len(AWKWARD)


@pytest.fixture
def workbook(tmp_path):
    path = tmp_path / "claims.xlsx"
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet("Notes").write("A1", "Mine")
        sheet = book.add_worksheet("Data")
        sheet.merge_range("B1:E1", "Heard this week")
        names = [{"header": name} for name in ("Claim", "Date", "Source", "Twice")]
        sheet.add_table("B3:E5", {"columns": names})
        for row, claim in ((3, "Seas <rise> & fall."), (4, "Ice melts away.")):
            sheet.write(row, 1, claim)
            sheet.write(row, 2, date(2023, 3, row), book.add_format({"num_format": "d mmm yy"}))
            sheet.write_url(row, 3, "https://example.org/a", string="Article")
            sheet.write_formula(row, 4, "=2*3", None, 6)
        for place in ("G4", "XFD4", "XFD900000"):
            sheet.write_blank(place, None, book.add_format({"bg_color": "red"}))
        sheet.set_column("F:XFD", None, None, {"hidden": True})
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": "=Data!$E$4:$E$5"})
        sheet.insert_chart("B8", chart)
    return open_claims(path)


def test_a_workbook_comes_back_as_it_was_plus_our_columns(workbook):
    path = workbook.path.with_name("out.xlsx")
    rows = (row.model_copy(update={"key": f"k{row.line}"}) for row in checked(workbook))
    write_rows(path, workbook, rows, "https://example.org/checks/")
    before, after = (
        CalamineWorkbook.from_path(each).get_sheet_by_name("Data").to_python()
        for each in (workbook.path, path)
    )
    assert [row[:4] for row in after] == before
    added = dict(zip(after[2], after[3], strict=True))
    assert (added["verdict"], added["check_link"]) == ("accurate", "https://example.org/checks/k4")

    with zipfile.ZipFile(workbook.path) as old, zipfile.ZipFile(path) as new:
        assert sorted(old.namelist()) == sorted(new.namelist())
        changed = [name for name in old.namelist() if old.read(name) != new.read(name)]
        links, sheet, table = (
            etree.fromstring(new.read(name)) for name in sorted(changed, key=len, reverse=True)
        )
    assert [each.text for each in sheet.iter("{*}f")] == ["2*3"] * 2
    targets = {link.get("Id"): link.get("Target") for link in links}
    opened = [targets[each.values()[1]] for each in sheet.iter("{*}hyperlink")]
    assert [each.rpartition("/")[2] for each in opened] == ["a", "a", "k4", "k5"]
    assert [each.get("name") for each in table.iter("{*}tableColumn")] == after[2]
    assert table.get("ref") == "B3:U5"
    assert [each.get("min") for each in sheet.iter("{*}col") if each.get("hidden")] == ["22"]
