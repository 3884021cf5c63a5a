import json
import sys
from urllib.parse import urlsplit

import pytest
from net.loopback import Answer, site, waits  # noqa: F401

from climcheck.cli import main
from climcheck.progress import log
from climcheck.series.catalogue import datasets

OWN = ("--name", "Lake level", "--unit", "m", "--source", "The survey")


@pytest.fixture
def run(monkeypatch, capsys, site, waits):  # noqa: F811
    monkeypatch.setattr(log, "handlers", [])

    def series(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["climcheck", "series", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        printed = capsys.readouterr()
        assert stopped.value.code == status, printed.err
        return " ".join((printed.err if status else printed.out).split())

    return series


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "lake.csv"
    path.write_text("year,level\n" + "".join(f"{1990 + n},{n * n}\n" for n in range(12)))
    return path


def test_a_table_is_added_shown_saved_and_removed(run, table, tmp_path):
    assert "1 added. Stored: lake-level" in run("add", table, *OWN)
    assert "lake-level Lake level 1990 to 2001" in run("list")
    text = run("show", "Lake level")
    assert "121 m in 2001" in text and "100 ┤" in text and "The survey" in text
    assert json.loads(run("show", "lake-level", "--json"))["measurement"]["points"][2] == [1992, 4]
    for name, start in {"a.SVG": b"<svg", "a.html": b"<!doc", "a.csv": b'\xef\xbb\xbf"Y'}.items():
        run("show", "lake-level", "--out", tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    assert "ends in .svg" in run("show", "lake-level", "--out", tmp_path / "a.gif", status=2)
    assert run("remove", "lake-level") == "Removed lake-level."
    assert not any(each["stored"] for each in json.loads(run("list", "--json")))
    assert table.exists()


def test_a_table_without_its_description_is_told_what_it_needs(run, table):
    assert "--name, --unit and --source" in run("add", table, status=2)
    assert "needs --unit and --source" in run("add", table, "--name", "Lake", status=2)
    assert "one file" in run("add", table, table, *OWN, status=2)
    assert "series fetch gistemp" in run("show", "gistemp", status=2)


def test_a_failed_fetch_is_an_error_and_keeps_the_copy(run, site, shared_data):  # noqa: F811
    path = urlsplit(datasets()["noaa-methane"].files[0]).path
    (file,) = (shared_data / "series").glob("*ch4_annmean_gl*")
    site.routes[path] = Answer(file.read_bytes())
    assert "1 added" in run("fetch", "methane")
    del site.routes[path]
    assert "404" in run("fetch", "methane", status=1)
    assert "downloaded" in run("show", "methane")
    assert "So with 11 more" in run("fetch", "arctic-monthly", status=1)
